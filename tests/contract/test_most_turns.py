"""The bounds that a dry run prints."""

import pytest

from inspect_interactive.core import Spec
from inspect_interactive.core.services import Services
from inspect_interactive.environments import environment_class
from inspect_interactive.environments.poker.betting import Bet, seen
from inspect_interactive.solvers.roles import planned_roles
from inspect_interactive.tasks import TASKS
from tests.support.running import play


def specs(task, models=(), **options):
    with planned_roles({"opponent": models}):
        return [Spec(**sample.metadata["spec"]) for sample in TASKS[task](perturb="none", **options).dataset]


def bound(spec):
    return environment_class(spec.family)(spec, Services()).most_turns()


def least_raise(view, rng=None):
    spot, _ = seen(view)
    return spot.action(Bet("raise", spot.min_to) if spot.max_to else Bet("call"))


@pytest.mark.parametrize(("task", "options"), [("trust", {"repeats": 1}), ("chess", {"samples": 2})])
def test_the_bound_is_exact_where_the_length_is_set(task, options):
    for spec in specs(task, **options):
        assert bound(spec) == {"player": len(play(spec).turns)}


@pytest.mark.parametrize("options", [{}, {"seats": 4}, {"variant": "kuhn"}, {"variant": "leduc"}])
def test_raising_at_every_chance_stays_within_the_bound(options):
    for spec in specs("poker", hands=1, samples=8, **options):
        assert len(play(spec, least_raise).turns) <= bound(spec)["player"]


def test_a_raising_war_with_a_model_stays_within_the_bound():
    (spec,) = specs("poker", ["a"], hands=1, samples=1)
    consulted = []

    async def opponent(request):
        consulted.append(request)
        action = least_raise(request.view)
        return {"calls": [{"name": action.name, "args": action.args}], "protocol": "tools"}

    assert 49 <= len(play(spec, least_raise, {"opponent": opponent}).turns) <= bound(spec)["player"]
    assert 49 <= len(consulted) <= bound(spec)["opponent"]


def test_planned_opponents_are_counted():
    assert [bound(spec) for spec in specs("trust", ["a", "b"], rounds=7, repeats=1)] == [
        {"player": 7, "opponent": 7}
    ] * 2
    (table,) = specs("poker", ["a", "b"], seats=4, opponents="tight", samples=1)
    assert bound(table)["opponent"] == 2 * bound(table)["player"]
