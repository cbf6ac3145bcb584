"""Which episodes and turns are fit to train on."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from inspect_ai.log import EvalSample

from ...core.actions import Action
from ...core.causes import diagnose, is_loss
from ...core.episode import Episode, Turn
from ..baselines import REFERENCE, NoBaseline, play_baseline
from ..logs import Run
from .chat import Chat, Json, Style, contexts_of

INCLUDABLE = ("lucky_wins", "invalid_turns", "outside_data", "benchmark")

REASONS = {
    "outside_data": "episodes from an outside dataset (--include outside_data)",
    "benchmark": "episodes of the benchmark itself: seed 0, split=test, or bundled puzzles (--include benchmark)",
    "no_episode": "samples without a scored episode",
    "other_cause": "episodes that were not lost for the chosen cause",
    "lost": "lost episodes (--cause exports the reference's play of them)",
    "no_reference": "episodes that no scripted reference wins here",
    "lucky_wins": "lucky wins (--include lucky_wins)",
    "images": "episodes in which the player saw images",
    "no_pair": "episodes without a turn for which a better action is known",
    "invalid_turns": "invalid turns (--include invalid_turns)",
    "after_forced": "turns after a move that was forced on the player",
    "duplicates": "duplicate rows",
}

_WEAK = 0.5
"""A question is wasted if it is worth less than this share of the reference's, for its cost."""


@dataclass(frozen=True)
class Training:
    """Turns samples into rows, and counts what it leaves out."""

    pairs: bool
    style: Style
    causes: Collection[str]
    include: Collection[str]
    left_out: Counter[str]

    def rows(self, run: Run, sample: EvalSample, episode: Episode | None) -> Iterator[Json]:
        if episode is None or not episode.scorable:
            self.left_out["no_episode"] += 1
            return
        said = [message.text for message in sample.messages if message.role == "assistant"]
        reason = self._unwanted(run, sample, episode)
        if self.causes and not self.pairs and not reason:
            try:
                episode, said = play_baseline(REFERENCE, episode.spec, episode.placement, episode.protocol), []
                reason = "no_reference" if is_loss(episode) else None
            except NoBaseline:
                reason = "no_reference"
        if reason := reason or self._unfit(episode):
            self.left_out[reason] += 1
            return
        chat = Chat(episode, self.style)
        contexts = contexts_of(episode, said, "invalid_turns" in self.include, self.left_out)
        if not self.pairs:
            yield from map(chat.demonstration, contexts)
            return
        better = _better_actions(episode)
        pairs = [
            chat.preference(context, index, better[id(move.event)], move.event.action)
            for context in contexts
            for index, move in enumerate(context.moves)
            if move.event.kind == "turn" and id(move.event) in better
        ]
        self.left_out["no_pair"] += not pairs
        yield from pairs

    def _unwanted(self, run: Run, sample: EvalSample, episode: Episode) -> str | None:
        if _is_outside(run, sample):
            if "outside_data" not in self.include:
                return "outside_data"
        elif _is_benchmark(run, episode) and "benchmark" not in self.include:
            return "benchmark"
        if self.causes and not ((found := diagnose(episode)) and found.cause in self.causes):
            return "other_cause"
        return None

    def _unfit(self, episode: Episode) -> str | None:
        if not self.pairs and is_loss(episode):
            return "lost"
        if _is_lucky(episode) and "lucky_wins" not in self.include:
            return "lucky_wins"
        seen = [episode.brief.opening, *(event.observation for event in episode.events if event.kind == "turn")]
        return "images" if any(observation.images for observation in seen) else None


def _better_actions(episode: Episode) -> dict[int, Action]:
    """By the identity of each turn whose action was clearly worse, what to prefer in the same state."""
    declared = episode.review.better_actions
    return {
        id(turn): better
        for number, turn in enumerate(episode.turns, 1)
        if (better := _more_informative(episode, turn) if declared is None else declared.get(number))
    }


def _more_informative(episode: Episode, turn: Turn) -> Action | None:
    appraisal = turn.appraisal
    if appraisal is None or appraisal.misled or not appraisal.hypotheses:
        return None
    advised = appraisal.reference_action
    if advised is None or advised == turn.action:
        return None
    if any(action.final and action.name == advised.name for action in episode.brief.actions):
        return advised if appraisal.settled and appraisal.support != 1 else None
    if turn.final:
        return advised if appraisal.support != 1 and appraisal.reference_gain else None
    worth, best = appraisal.gain / max(1, turn.cost), appraisal.reference_gain / max(1, appraisal.reference_cost)
    return advised if worth < _WEAK * best else None


def _is_benchmark(run: Run, episode: Episode) -> bool:
    options = run.header.eval.task_args
    split = str(options.get("split")).strip().casefold()
    if split in ("train", "test"):
        return split == "test"
    return str(options.get("seed", 0)) == "0" or episode.traits.fixed_benchmark


def _is_outside(run: Run, sample: EvalSample) -> bool:
    dataset = str(run.header.eval.task_args.get("dataset") or "bundled").strip().casefold()
    return sample.metadata.get("origin") in ("paper", "user") or dataset not in ("bundled", "generated")


def _is_lucky(episode: Episode) -> bool:
    turns = episode.turns
    if episode.ending != "solved" or not turns or not turns[-1].appraisal or turns[-1].appraisal.support == 1:
        return False
    # Where certainty is not worth its price, the best decision under doubt is no luck.
    return float(turns[-1].observation.notes.get("expected_loss", 1)) > 1e-9
