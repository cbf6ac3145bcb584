"""The `proofs` task, through Inspect."""

from collections import Counter, defaultdict

import anyio
import pytest

from inspect_interactive import proofs
from inspect_interactive.core.checker import check_environment
from inspect_interactive.environments import environment_class
from inspect_interactive.environments.proofs.instances import GROUPS, TRACKS, proof_instances
from tests.support.loopback import completion, serving
from tests.support.running import episodes, metrics, play, run


def rows(**options):
    return [sample.metadata for sample in proofs(**options).dataset]


def test_the_plain_task_reports_accuracy_by_track_horizon_turns_robustness_and_inquiry():
    log = run("inspect_interactive/proofs", limit=10)
    solved = metrics(log, "solved")
    assert [solved["accuracy"], *(solved[f"{track}_track_accuracy"] for track in TRACKS)] == [1] * 6
    clean = [episode for episode in episodes(log) if episode.spec.condition == "clean"]
    assert metrics(log, "turns_used")["mean_turns"] == sum(len(episode.turns) for episode in clean) / 5
    assert (metrics(log, "robustness")["pairs"], metrics(log, "robustness")["change"]) == (5, 0)
    assert metrics(log, "inquiry")["proven"] == 1
    assert "horizon" in metrics(log, "horizon")


def test_ignoring_a_correction_shows_in_robustness():
    log = run(proofs(kind="knights,residues", level=2, samples=2, perturb="revision"), "scripted/stubborn")
    assert (metrics(log, "solved")["accuracy"], metrics(log, "robustness")["revision_change"]) == (1, -1)


@pytest.mark.parametrize("protocol", ["tools", "text"])
def test_an_explosive_answer_is_free_and_the_next_one_wins_through_a_real_provider(protocol):
    secret = play(proof_instances("identify", "polynomial", [2], 1, 0)[0].spec).outcome.secret
    replies = [
        completion(f'ACTION: submit(answer="{answer}")')
        if protocol == "text"
        else completion(calls=[("submit", {"answer": answer})])
        for answer in ("9^(9^9+1)", f"f(x) = ({secret})*(x^2 + 1)/(1 + x²)")
    ]
    with serving(replies) as server:
        log = run(proofs(kind="polynomial", level=2, samples=1, perturb="none", protocol=protocol), server.model())
    (episode,) = episodes(log)
    assert (episode.ending, len(episode.turns), len(episode.rejections)) == ("solved", 1, 1)
    assert metrics(log, "inquiry")["lucky_wins"] == 1
    assert secret not in str(server.requests[0])


def test_the_default_is_100_balanced_pairs():
    samples = rows()
    clean, perturbed = samples[::2], samples[1::2]
    assert [row["pair"] for row in clean] == [row["pair"] for row in perturbed]
    assert {row["condition"] for row in clean} == {"clean"}
    assert [row["track"] for row in clean] == list(TRACKS) * 20
    levels = Counter(row["level"] for row in clean)
    assert all(10 <= levels[level] <= 14 for level in range(1, 6))
    assert all(7 <= levels[level] <= 9 for level in range(6, 11))
    assert len({row["spec"]["seed"] for row in clean}) == 100
    met, times = defaultdict(set), Counter((row["track"], row["kind"]) for row in perturbed)
    for row in perturbed:
        met[row["track"], row["kind"]].add(row["condition"])
    assert met.keys() == {(group.track, kind) for group in GROUPS for kind in group.kinds}
    assert all(len(conditions) > 1 for key, conditions in met.items() if times[key] > 2)
    assert {row["track"] for row in perturbed if row["condition"] == "revision"} == set(TRACKS) - {"conjecture"}


def test_1500_instances_meet_every_kind_at_every_level_equally_often():
    cells = Counter((row["track"], row["kind"], row["level"]) for row in rows(samples=1500, perturb="none"))
    assert len(cells) == sum(len(group.kinds) * len(group.levels) for group in GROUPS)
    for group in GROUPS:
        assert len({cells[group.track, kind, level] for kind in group.kinds for level in group.levels}) == 1


def test_more_samples_keep_the_earlier_ones_and_another_seed_keeps_none():
    assert rows(samples=30)[:20] == rows(samples=10)
    assert not {row["pair"] for row in rows(samples=10)} & {row["pair"] for row in rows(samples=10, seed=1)}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"track": "prove"}, "identify, derive, certify, logic"),
        ({"track": "logic", "kind": "bezout"}, "knights"),
        ({"level": 11}, "1, 2, 3, 4, 5, 6, 7, 8, 9, 10"),
        ({"track": "logic", "level": "6,7"}, "track=logic has no level 6 or 7. Its levels are: 1, 2, 3, 4, 5"),
        ({"track": "derive,logic", "level": 6}, "track=logic has no level 6"),
        ({"kind": "tree,gcd", "level": 2}, "kind=tree has no level 2. Its levels are: 6, 7, 8, 9, 10"),
        ({"samples": 0}, "from 1"),
        ({"budget": 0}, "from 1"),
        ({"track": "certify", "level": 1, "perturb": "revision"}, "noise, boundary"),
    ],
)
def test_a_bad_option_names_the_valid_values(options, named):
    with pytest.raises(ValueError, match=named):
        proofs(**options)


@pytest.mark.parametrize("track", ["identify", "certify", "logic"])
def test_the_contract(track):
    spec = proof_instances(track, None, [1], 1, 0)[0].spec
    assert anyio.run(check_environment, environment_class(spec.family), spec) == []
