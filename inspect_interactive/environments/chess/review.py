"""The costliest move of a game and its blunders, from the engine's notes in the record."""

from ...core import Action, Episode, Review
from ...core.causes import lost_game
from ...core.review import Diagnosis, costliest_turn

BLUNDER = 300


def review_game(episode: Episode) -> Review:
    turns = episode.turns
    losses = [turn.observation.notes.get("centipawn_loss", 0) for turn in turns]
    better = {
        number: Action(turn.action.name, {"move": turn.observation.notes["best_move"]})
        for number, (turn, loss) in enumerate(zip(turns, losses, strict=True), 1)
        if loss >= BLUNDER
    }
    if not lost_game(episode):
        return Review(better_actions=better)
    if not any(losses):
        # Chess has no luck: the engine's short search missed the mistake.
        return Review(Diagnosis("outplayed", max(1, len(turns)), "The engine found no single mistake."), better)
    return Review(costliest_turn(losses, "centipawns"), better)
