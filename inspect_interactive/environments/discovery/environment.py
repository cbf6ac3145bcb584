"""The episode that every world shares: experiments, then one answer, judged exactly."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from ...core import (
    Action,
    ActionSpec,
    Brief,
    Environment,
    Observation,
    Outcome,
    Param,
    Player,
    Rejected,
    Review,
    Spec,
    View,
)
from ...core.episode import Episode
from ...core.offload import offload
from ...core.services import Services
from .generator import generate
from .judge import Judgement, judge_answer
from .loss import diagnose
from .players import PLAYERS
from .worlds import world_class

MOST_TURNS = 25

_AIM = (
    "Find out how a black box works by experiment, then submit a model of it. You win only if your model behaves "
    "exactly as the box does on every possible input; it need not be written the same way, or have as many parts. "
    "You may submit once. Each experiment costs 1, and you may send several in one turn."
)


class Discovery(Environment):
    family = "discovery"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        kind = world_class(spec.params["world"])
        whole, secret = generate(kind, spec.params["level"], self.rng("vocabulary"), self.rng("secret"))
        self.budget = whole.budget if spec.budget is None else spec.budget
        self.secret = whole.write(secret)
        self.truth = whole.read(self.secret)
        # All that the player reads comes from this, so a hidden vocabulary cannot leak.
        self.world = whole if spec.params["vocabulary"] == "stated" else replace(whole, vocabulary=())
        self.trials: list[tuple[str, int]] = []
        self._rounds = 0
        self._confidence: float | None = None
        self._judgement: Judgement | None = None

    def brief(self) -> Brief:
        world = self.world
        inputs = Param("inputs", "The experiments, in order.", "strings")
        plan = (Param("plan", world.plan_description),) if world.plan_description else ()
        answer = (
            Param("model", "Your model, in the notation of the rules."),
            *plan,
            Param("confidence", "The chance in percent that you win.", "number", minimum=0, maximum=100),
        )
        return Brief(
            f"{_AIM}\n\n{world.rules()}",
            (
                ActionSpec("experiment", "Run one or more experiments, at a cost of 1 each.", (inputs,)),
                ActionSpec("submit", "Give your answer. This ends the episode.", answer, cost=0, final=True),
            ),
            budget=self.budget,
            public={"world": self.spec.params["world"], **asdict(world)},
            max_turns=MOST_TURNS,
        )

    def cost(self, action: Action) -> int | None:
        return len(self._inputs(action)) if action.name == "experiment" else None

    async def step(self, action: Action) -> Observation:
        if action.name == "experiment":
            return self._experiment(self._inputs(action))
        if 0 < action.args["confidence"] < 1:
            raise Rejected("A confidence between 0 and 1 is ambiguous. Give a whole percent, such as 90 for 0.9.")
        model, plan = action.args["model"], action.args.get("plan")
        judgement = await offload(judge_answer, self.world, self.truth, self.trials, model, plan, self.rng("exam"))
        self._judgement, self._confidence = judgement, action.args["confidence"] / 100
        return Observation(judgement.words)

    def _inputs(self, action: Action) -> list[str]:
        if self._rounds == MOST_TURNS - 1:
            raise Rejected("This is your last turn. Submit your answer.")
        if not action.args["inputs"]:
            raise Rejected("Give at least one experiment.")
        inputs = []
        for number, text in enumerate(action.args["inputs"], 1):
            try:
                inputs.append(self.world.read_input(text))
            except Rejected as rejection:
                raise Rejected(f"Nothing was run, because of experiment {number}. {rejection}") from None
        return inputs

    def _experiment(self, inputs: list[str]) -> Observation:
        world, earlier = self.world, [text for text, _ in self.trials]
        noise = self.rng("readings", self._rounds)
        readings = [world.observe(self.truth.run(text), noise) for text in world.from_fresh(earlier, inputs)]
        self.trials += zip(inputs, readings, strict=True)
        self._rounds += 1
        return self._told(inputs, readings)

    def _told(self, inputs: list[str], readings: list[int]) -> Observation:
        lines = (f"{text}: {self.world.say(reading)}" for text, reading in zip(inputs, readings, strict=True))
        return Observation("\n".join(lines), {"inputs": inputs, "readings": readings})

    def outcome(self) -> Outcome:
        judgement = self._judgement
        measures = {
            "agreement": (judgement.agreement if judgement else 0.0, 1.0),
            "budget_used": (len(self.trials) / self.budget if self.budget else 0.0, 1.0),
        }
        outcome = Outcome(None, self.secret, measures, intervals=("agreement",), bounds=dict.fromkeys(measures, (0, 1)))
        if judgement is None:
            return outcome
        facts = {"confidence": self._confidence, **asdict(judgement)}
        return replace(outcome, ending="solved" if judgement.won else "wrong", facts=facts)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        """Where readings are noisy, a false one is part of the rules."""
        noisy = world_class(spec.params["world"]).noise_at(spec.params["level"])
        return ("noise", "boundary") if noisy else ("noise", "boundary", "revision")

    def false_reply(self, view: View, action: Action, truth: Observation) -> Observation | None:
        """One reading of the turn is changed."""
        if self.world.noise:
            return None
        rng, readings = self.rng("false reply"), list(truth.data["readings"])
        place = rng.randrange(len(readings))
        readings[place] = (readings[place] + rng.randrange(1, self.world.readings)) % self.world.readings
        return self._told(truth.data["inputs"], readings)

    @classmethod
    def review(cls, episode: Episode) -> Review:
        return Review(diagnose(episode)) if episode.ending == "wrong" else Review()
