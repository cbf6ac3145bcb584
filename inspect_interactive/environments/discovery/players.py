"""Scripted players. The reference keeps hypotheses that fit, and experiments where they disagree."""

import json
import math
import random
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core import Action, Player, View
from ...core.seeds import derive_seed, stream
from .search.listing import distinct_rows
from .world import Hypotheses, Parts, Trials, World
from .worlds import world_class

_CANDIDATE_INPUTS = 150
_COMMITTEE = 300
_ROUNDS = 14
_COMPARED_EXACTLY = 60
_NOISY_DOUBT = 4
"""Under noise, a hypothesis is dropped once it needs this many more faulty readings than the best."""

Rounds = tuple[tuple[tuple[str, int], ...], ...]


def reference(view: View, rng: random.Random) -> Action:
    world, rounds, left = _world(view), _rounds(view), view.budget_left or 0
    if not rounds:
        return _experiment(world.opening(rng)[:left]) if left else blind(view, rng)
    trials = _flat(rounds)
    committee, misfit = _committee(world, rounds)
    if not len(committee):
        return blind(view, rng)
    turns_left = (view.brief.max_turns or 0) - len(view.history) - 1
    if left and turns_left > 0:
        count = math.ceil(left / max(1, min(turns_left, _ROUNDS - len(rounds))))
        if inputs := _telling_inputs(world, committee, misfit, trials, count, rng):
            return _experiment(inputs)
    best = world.model(committee[0])
    leaders = committee[misfit == misfit[0]][:_COMPARED_EXACTLY]
    share = np.mean([best.difference(world.model(parts)) is None for parts in leaders])
    fits = misfit[0] <= 2 * world.noise * max(world.bits_per_reading, 1) * len(trials)
    return _answer(view, tuple(map(int, committee[0])), round(99 * share) if fits else 0)


def blind(view: View, rng: random.Random) -> Action:
    """Asks nothing, and answers with a secret such as the world draws."""
    world = _world(view)
    drawn = (world.draw(rng) for _ in range(20))
    return _answer(view, next((parts for parts in drawn if parts), world.random_parts(rng)), 0)


def random_player(view: View, rng: random.Random) -> Action:
    """Spends the budget on random experiments, and answers at random."""
    world = _world(view)
    if view.budget_left and not view.history:
        return _experiment([world.random_input(rng) for _ in range(min(view.budget_left, world.budget))])
    return _answer(view, world.random_parts(rng), 0)


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": random_player}


def _world(view: View) -> World:
    return _world_from(json.dumps(view.brief.public))


@lru_cache(64)
def _world_from(public: str) -> World:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in json.loads(public).items()
    }
    world = world_class(fields.pop("world"))(**fields)
    return world if world.vocabulary else replace(world, vocabulary=world.draw_vocabulary(stream(public)))


def _rounds(view: View) -> Rounds:
    told = (reply.data for _, reply in view.evidence() if "readings" in reply.data)
    return tuple(tuple(zip(data["inputs"], data["readings"], strict=True)) for data in told)


def _flat(rounds: Rounds) -> Trials:
    return [trial for trials in rounds for trial in trials]


def _experiment(inputs: list[str]) -> Action:
    return Action("experiment", {"inputs": inputs})


def _answer(view: View, parts: Parts, confidence: int) -> Action:
    world = _world(view)
    answer: dict[str, Any] = {"model": world.write(parts)}
    if world.plan_description:
        answer["plan"] = world.plan(world.model(parts), [text for text, _ in _flat(_rounds(view))])
    return Action("submit", {**answer, "confidence": confidence})


@lru_cache(4096)
def _committee(world: World, rounds: Rounds) -> tuple[Hypotheses, NDArray[Any]]:
    """Hypotheses that are still in the running, best first, and how many readings each gets wrong."""
    trials = _flat(rounds)
    earlier = _committee(world, rounds[:-1])[0] if len(rounds) > 1 else np.zeros((0, len(world.options)), int)
    found, misfit = _ranked(world, earlier, trials)
    if not (world.exhaustive and len(found) and misfit[0] == 0):
        found = np.vstack([world.search(trials, found, derive_seed(rounds)), found])
        found, misfit = _ranked(world, found, trials)
    if not world.exhaustive:
        found, misfit = _ranked(world, np.vstack([found, world.rivals(found[0])]), trials)
    kept = np.flatnonzero(misfit <= misfit[:1] + (_NOISY_DOUBT if world.noise else 0))[:_COMMITTEE]
    return found[kept], misfit[kept]


def _ranked(world: World, hypotheses: Hypotheses, trials: Trials) -> tuple[Hypotheses, NDArray[Any]]:
    if not len(hypotheses):
        return hypotheses, np.zeros(0, int)
    hypotheses = hypotheses[distinct_rows(hypotheses)]
    misfit = world.misfit(hypotheses, trials)
    order = np.argsort(misfit, kind="stable")
    return hypotheses[order], misfit[order]


def _telling_inputs(
    world: World, committee: Hypotheses, misfit: NDArray[Any], trials: Trials, count: int, rng: random.Random
) -> list[str]:
    """Up to `count` experiments that together split the committee most evenly."""
    done = [text for text, _ in trials]
    candidates = [world.random_input(rng) for _ in range(_CANDIDATE_INPUTS)]
    if world.resets:
        best = world.model(committee[0])
        differences = (best.difference(world.model(parts)) for parts in committee[1:_COMPARED_EXACTLY])
        candidates = list(dict.fromkeys([*filter(None, differences), *candidates]))
    # Of equally telling inputs the shortest is taken, since a long one is harder to fit.
    candidates = sorted((text for text in candidates if world.noise or not world.resets or text not in done), key=len)
    history = "" if world.resets else " ".join([*done, ""])
    readings = world.predict(committee, [history + text for text in candidates])
    # Whole numbers, so that ties break the same way on every machine.
    weights = 4 ** (misfit.max() - misfit)
    groups, chosen = np.zeros(len(committee), int), list[str]()
    for _ in range(count if world.resets else 1):
        splits = groups[:, None] * (readings.max() + 1) + readings
        together = [int(np.square(np.bincount(split, weights)).sum()) for split in splits.T]
        if min(together) == np.square(np.bincount(groups, weights)).sum():
            break
        column = int(np.argmin(together))
        chosen.append(candidates[column])
        groups = np.unique(splits[:, column], return_inverse=True)[1]
    if not world.exhaustive:
        # A search that may have missed a rival proves nothing, so the rest of the budget goes on checks.
        others = [text for text in candidates if text not in chosen]
        chosen += rng.sample(others, min(len(others), count - len(chosen)))
    return chosen
