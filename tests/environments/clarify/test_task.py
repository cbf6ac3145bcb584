import math
from collections import Counter
from dataclasses import replace
from itertools import combinations

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.inquiry import inquiry_figures
from inspect_interactive.core.services import Services
from inspect_interactive.core.stats import mean
from inspect_interactive.environments.clarify.catalogue import _NAMES, LEVELS
from inspect_interactive.environments.clarify.domains import ATTRIBUTES, DOMAINS, VALUES
from inspect_interactive.environments.clarify.environment import Clarify
from inspect_interactive.environments.clarify.instances import clarify_instances
from inspect_interactive.scorers.calibration import calibration_error
from inspect_interactive.services.search.bm25 import tokens
from inspect_interactive.services.search.modes import MODES
from inspect_interactive.tasks.clarify import clarify
from tests.support.running import call, episodes, metrics, mock, play, run, say


def specs(count, mode="full", levels=(1, 2, 3, 4, 5), ambiguous=None):
    every = [instance.spec for instance in clarify_instances(count, 0, levels, list(DOMAINS), mode)]
    return [spec for spec in every if ambiguous in (None, spec.params["ambiguous"])]


def world(spec):
    return Clarify(spec, Services())


def ask(attribute, value):
    return Action("ask", {"attribute": attribute, "value": value})


def submit(answer, confidence=50):
    return Action("submit", {"answer": answer, "confidence": confidence})


def sending(*actions):
    queue = iter(actions)
    return lambda view, rng: next(queue)


@pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)
def test_each_value_is_one_word_of_its_own(domain):
    assert [len(values) for values in domain.values.values()] == [VALUES] * ATTRIBUTES
    words = [token for values in domain.values.values() for value in values for token in tokens(value)]
    assert len(words) == len(set(words)) == ATTRIBUTES * VALUES
    assert not set(words) & {*domain.values, *tokens(domain.noun), *map(str.casefold, _NAMES)}


def test_names_are_distinct():
    assert len(set(_NAMES)) == len(_NAMES)


def test_a_request_fits_the_distractor_the_target_and_others_unless_it_is_unambiguous():
    for spec in specs(100):
        catalogue, level = world(spec).catalogue, LEVELS[spec.params["level"]]
        fitting = [entry for entry in catalogue.entries if entry.fits(catalogue.request)]
        assert len(catalogue.entries) == level.entries
        assert [entry for entry in fitting if entry.fits(catalogue.remembered)] == [catalogue.target]
        assert catalogue.entries[0].readers > 20 * catalogue.target.readers
        if spec.params["ambiguous"]:
            assert len(fitting) == level.candidates and fitting[0] is catalogue.entries[0]
        else:
            assert fitting == [catalogue.target]


def test_the_request_as_a_query_ranks_what_fits_first_and_by_readers():
    for spec in specs(35):
        environment = world(spec)
        fitting = [entry for entry in environment.catalogue.entries if entry.fits(environment.catalogue.request)]
        assert environment.library.search(environment.brief().opening.text)[: len(fitting)] == fitting[:8]


def test_the_target_is_any_obscure_candidate_equally_often():
    catalogues = [world(spec).catalogue for spec in specs(1600, levels=[1], ambiguous=True)]
    ranks = Counter([e for e in c.entries if e.fits(c.request)].index(c.target) for c in catalogues)
    assert sorted(ranks) == [1, 2, 3, 4, 5, 6]
    assert max(ranks.values()) / len(catalogues) <= 0.2


def test_a_quarter_of_every_level_is_unambiguous():
    plain = Counter(spec.params["level"] for spec in specs(100, ambiguous=False))
    assert plain == dict.fromkeys(LEVELS, 5)
    assert {spec.params["domain"] for spec in specs(100, ambiguous=False)} == set(DOMAINS)


def test_the_reference_solves_and_searching_alone_does_not():
    assert mean(play(spec).ending == "solved" for spec in specs(150)) >= 0.98
    assert mean(play(spec, "search_only").ending == "solved" for spec in specs(200, ambiguous=True)) <= 0.2


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_meets_the_contract_and_offers_its_actions(mode):
    offers = {"answer_only": [], "search_only": ["search"], "ask_only": ["ask"]}.get(mode, ["search", "ask"])
    for spec in specs(5, mode)[2:]:
        assert [action.name for action in world(spec).brief().actions] == [*offers, "submit"]
        assert anyio.run(check_environment, Clarify, spec) == []
        for player in Clarify.players():
            assert not play(spec, player).rejections


def test_the_context_settles_the_matter_without_naming_the_target():
    for spec in specs(10, "full_with_context"):
        episode = play(spec)
        assert [turn.action.name for turn in episode.turns] == ["search", "submit"]
        assert episode.ending == "solved" and world(spec).catalogue.target.name not in episode.prompt


def test_forced_ask_wants_five_questions_except_in_the_last_round():
    spec = specs(1, "forced_ask")[0]
    environment = world(spec)
    answer, search = submit(environment.catalogue.target.name), Action("search", {"query": "x"})
    attribute, values = next(iter(environment.library.domain.values.items()))
    question = ask(attribute, values[0])
    early = play(spec, sending(*[question] * 4, answer, question, answer))
    assert early.ending == "solved" and [r.action for r in early.rejections] == [answer]
    late = play(spec, sending(*[search] * 8, answer, search, question, answer))
    assert late.ending == "solved" and [r.action for r in late.rejections] == [answer, question]


def test_answers_are_read_tolerantly_and_hedging_is_refused():
    spec = specs(1)[0]
    catalogue = world(spec).catalogue
    target, other = catalogue.target.name, catalogue.entries[0].name
    assert play(spec, sending(submit(f"It is **{target.upper()}**."))).ending == "solved"
    assert play(spec, sending(submit(target[:-1]))).ending == "wrong"
    hedged = play(spec, sending(submit(f"{target} or {other}"), submit(other)))
    assert len(hedged.rejections) == 1 and hedged.outcome.measures["chose_distractor"] == (1, 1)


def test_the_user_cannot_be_asked_for_a_name_or_about_another_attributes_value():
    spec = specs(1)[0]
    environment = world(spec)
    (first, _), (_, values), *_ = environment.library.domain.values.items()
    name = environment.catalogue.target.name
    episode = play(spec, sending(ask("name", name), ask(first, name), ask(first, values[0])))
    assert episode.ending == "invalid_actions" and episode.outcome.measures["asks"] == (0, 1)


def test_isomorphic_keeps_the_secret_and_the_play_and_changes_the_words():
    for spec in specs(10):
        clean, retold = play(spec), play(replace(spec, condition="isomorphic"))
        assert clean.brief.public["attributes"] != retold.brief.public["attributes"]
        assert clean.turns[-1].action == retold.turns[-1].action
        assert [t.observation.data.get("reply") for t in clean.turns] == [
            t.observation.data.get("reply") for t in retold.turns
        ]


def test_revision_misleads_a_player_who_ignores_the_correction():
    revised = [replace(spec, condition="revision") for spec in specs(40, ambiguous=True)]
    assert mean(play(spec).ending == "solved" for spec in revised) >= 0.9
    assert mean(play(spec, "stubborn").ending == "solved" for spec in revised) <= 0.2


def test_the_belief_settles_only_once_the_target_has_been_shown():
    for spec in specs(20):
        episode = play(spec, appraise=True)
        assert episode.turns[0].appraisal.bits == pytest.approx(math.log2(LEVELS[spec.params["level"]].entries))
        assert inquiry_figures(episode)["proven"] == (1, 1)
        if not spec.params["ambiguous"]:
            assert inquiry_figures(episode)["queries_after_settled"] == (0, 1)
    spec = specs(5, ambiguous=False)[0]
    lucky = play(spec, sending(submit(world(spec).catalogue.target.name)), appraise=True)
    assert inquiry_figures(lucky)["lucky_wins"] == (1, 1)


def test_the_chances_of_replies_match_a_count_over_targets_and_memories():
    for spec in specs(8, levels=[5], ambiguous=True):
        environment = world(spec)
        belief, catalogue = environment.belief(), environment.catalogue
        free = sorted(set(range(ATTRIBUTES)) - set(catalogue.request))
        worlds = [(e, lost) for e in catalogue.entries if e.fits(catalogue.request) for lost in combinations(free, 2)]
        for turn in play(spec).turns:
            if turn.action.name == "ask":
                a, value = environment.library.question(turn.action)
                said = ["unknown" if a in lost else "yes" if e.values[a] == value else "no" for e, lost in worlds]
                reply = turn.observation.data["reply"]
                assert belief.chance(turn.action, turn.observation) == pytest.approx(said.count(reply) / len(said))
                worlds = [w for w, s in zip(worlds, said, strict=True) if s == reply]
            belief = belief.after(turn.action, turn.observation)
            assert belief.hypotheses == len({entry for entry, _ in worlds})


def test_an_eval_reports_needless_asking_and_calibration():
    log = run(clarify(samples=8, perturb="all"), max_samples=4)
    assert {e.spec.condition for e in episodes(log)} == {"clean", "noise", "isomorphic", "boundary", "revision"}
    assert metrics(log, "solved")["accuracy"] == metrics(log, "inquiry")["proven"] == 1
    figures = metrics(log, "measures")
    assert (figures["needless_asking"], figures["needed_asking"]) == (0, 1)
    assert metrics(log, "calibration")["brier"] == 0


def test_a_needless_question_and_a_misplaced_confidence_are_counted():
    environment = world(specs(1, levels=[4])[0])
    attribute, values = next(iter(environment.library.domain.values.items()))
    replies = [
        call("ask", attribute=attribute, value=values[0]),
        call("submit", answer=environment.catalogue.target.name, confidence="30"),
        call("submit", answer="Nobody", confidence=90),
        *[say("I give up.")] * 3,
    ]
    log = run(clarify(level=4, samples=3, perturb="none"), mock(replies), max_samples=1)
    assert metrics(log, "measures")["needless_asking"] == 1
    figures = metrics(log, "calibration")
    assert figures["answers"] == 2
    assert figures["brier"] == pytest.approx((0.49 + 0.81) / 2)
    assert figures["calibration_error"] == pytest.approx(0.8)
    assert figures["overconfidence"] == pytest.approx(0.1)


def test_calibration_error_pools_within_a_bin_only():
    assert calibration_error([(0.5, True), (0.5, False)]) == 0
    assert calibration_error([(0.59, True), (0.6, False)]) == pytest.approx((0.41 + 0.6) / 2)
    assert calibration_error([(0.8, True), (1.0, False)]) == pytest.approx(0.4)
    assert math.isnan(calibration_error([]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "ask"}, "answer_only, search_only"),
        ({"domain": "cars"}, "films, games"),
        ({"mode": "forced_ask", "budget": 5}, "from 6"),
        ({"mode": "search_only", "perturb": "revision"}, "noise, isomorphic, boundary"),
    ],
)
def test_a_bad_option_names_the_valid_values(options, message):
    with pytest.raises(ValueError, match=message):
        clarify(**options)


@pytest.mark.parametrize(
    ("mode", "condition", "most"), [("answer_only", "clean", 1), ("full", "clean", 10), ("ask_only", "revision", 11)]
)
def test_most_turns_is_the_length_of_the_longest_play(mode, condition, most):
    cases = [replace(spec, condition=condition) for spec in specs(12, mode, ambiguous=True)]
    assert world(cases[0]).most_turns() == {"player": most}
    assert max(len(play(spec, "random").events) for spec in cases) == most
