"""The public terms of the trust game. A move is True for cooperation."""

from dataclasses import dataclass

from ...core import Action, ActionSpec, Param

MOVES = {True: "cooperate", False: "defect"}
CHOOSE = ActionSpec(
    "choose",
    "Make your move for this round.",
    (Param("action", "Your move.", choices=tuple(MOVES.values())),),
)


def choice(cooperate: bool) -> Action:
    return Action(CHOOSE.name, {"action": MOVES[cooperate]})


@dataclass(frozen=True)
class Terms:
    """What both sides know. A match of fixed length has `delta` 1."""

    delta: float
    max_rounds: int
    flip: float
    reward: float
    sucker: float
    temptation: float
    punishment: float

    def payoff(self, mine: bool, theirs: bool) -> float:
        if mine:
            return self.reward if theirs else self.sucker
        return self.temptation if theirs else self.punishment

    @property
    def mean_rounds(self) -> float:
        return sum(self.delta**played for played in range(self.max_rounds))

    def rules(self) -> str:
        paragraphs = [
            "You play a match of one or more rounds with one other player. In each round you both choose at the same "
            "time to cooperate or to defect, and then you both see the two moves.",
            "Points for a round:\n"
            f"- You both cooperate: you get {self.reward:.12g} each.\n"
            f"- You both defect: you get {self.punishment:.12g} each.\n"
            f"- One defects and one cooperates: the defector gets {self.temptation:.12g}, "
            f"and the cooperator gets {self.sucker:.12g}.",
            self._length(),
            self.flip > 0
            and f"With probability {self.flip:g}, a move is flipped to its opposite before it is played. "
            "Points follow the moves as played, and the other side is not told of a flip.",
            "Your aim is to collect as many points as you can. The other player's points do not count for or against "
            f"you. If you forfeit, each remaining round gives you {self.sucker:.12g}.",
        ]
        return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)

    def _length(self) -> str:
        if self.delta == 1:
            return f"The match ends after round {self.max_rounds}."
        return (
            f"After each round the match goes on with probability {self.delta:g}. "
            f"It never goes beyond round {self.max_rounds}."
        )
