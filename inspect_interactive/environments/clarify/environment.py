"""A user wants the name of something, and the request may fit several entries of a catalogue."""

from collections.abc import Mapping
from dataclasses import replace

from ...core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Ratio, Spec
from ...core.offload import offload
from ...core.seeds import derive_seed
from ...core.services import Services
from ...services.search.modes import MODES, Rounds
from .belief import ClarifyBelief
from .catalogue import LEVELS, Listing, draw_catalogue
from .domains import ATTRIBUTES, DOMAINS
from .library import NO, PAGE, UNKNOWN, YES, Library
from .players import PLAYERS

_SEARCH = ActionSpec(
    "search",
    f"Search the catalogue by keywords. You get the {PAGE} best matches: those that hold all your words come first, "
    "and the more widely read among equals.",
    (Param("query", "Keywords.", max_length=500),),
)


class Clarify(Environment):
    """Parameters: `level`, `domain`, `mode`, and whether the request is `ambiguous`."""

    family = "dialogue.clarify"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self.catalogue = draw_catalogue(LEVELS[spec.params["level"]], spec.params["ambiguous"], self.rng("secret"))
        domain = spec.params["domain"]
        if spec.condition == "isomorphic":
            domain = self.rng("retelling").choice([other for other in DOMAINS if other != domain])
        self.library = Library(self.catalogue.entries, DOMAINS[domain])
        self.mode = MODES[spec.params["mode"]]
        self.rounds = Rounds(self.mode, spec.budget)
        self.stated = self.catalogue.remembered if self.mode.shows_context else self.catalogue.request
        self.answer: Listing | None = None
        self.correct: bool | None = None

    def brief(self) -> Brief:
        domain = self.library.domain
        values = tuple(dict.fromkeys(value for values in domain.values.values() for value in values))
        ask = ActionSpec(
            "ask",
            'Ask the user whether an attribute has a value. The reply is yes, no or "I don\'t know".',
            (
                Param("attribute", "The attribute to ask about.", choices=tuple(domain.attributes)),
                Param("value", "One of that attribute's values.", choices=values),
            ),
        )
        public = {"attributes": [[attribute, *values] for attribute, values in domain.values.items()]}
        return self.rounds.brief(self._rules(), _SEARCH, ask, self._opening(), public)

    async def step(self, action: Action) -> Observation:
        self.rounds.check(action)
        target = self.catalogue.target
        if action.name == "search":
            reply = self.library.listing(await offload(self.library.search, action.args["query"]))
        elif action.name == "ask":
            attribute, value = self.library.question(action)
            truth = YES if target.values[attribute] == value else NO
            reply = UNKNOWN if attribute in self.catalogue.forgotten else truth
        else:
            self.answer = self.library.named(action.args["answer"])
            self.correct = self.answer == target
            reply = Observation("Correct." if self.correct else "Wrong.")
        self.rounds.record(action)
        return reply

    def outcome(self) -> Outcome:
        catalogue, asks = self.catalogue, self.rounds.asks
        ambiguous = self.spec.params["ambiguous"]
        measures: dict[str, Ratio] = {}
        if ambiguous:
            measures["chose_distractor"] = (self.answer == catalogue.entries[0], 1)
        if self.mode.asks and not self.mode.min_asks:
            if not ambiguous:
                measures |= {"needless_asking": (asks > 0, 1), "needless_asks": (asks, 1)}
            elif not self.mode.shows_context:
                measures["needed_asking"] = (asks > 0, 1)
        secret = f"The user means:\n{self.library.listing([catalogue.target]).text}"
        return self.rounds.outcome(self.correct, secret, {name: (float(n), d) for name, (n, d) in measures.items()})

    def belief(self) -> ClarifyBelief:
        entries = self.catalogue.entries
        return ClarifyBelief(
            self.library,
            tuple(entry for entry in entries if entry.fits(self.stated)),
            untried=frozenset(range(ATTRIBUTES)).difference(self.stated),
            forgotten_among_untried=len(self.catalogue.forgotten),
            shown=frozenset(() if self.mode.searches else (entry.name for entry in entries)),
        )

    def sibling(self) -> Spec:
        return replace(self.spec, seed=derive_seed(self.spec.seed, "sibling"))

    def most_turns(self) -> Mapping[str, int]:
        # A correction holds one action.
        return {"player": self.rounds.most_turns + (self.spec.condition == "revision")}

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        mode = MODES[spec.params["mode"]]
        # Where the request settles the matter, a false reply would give itself away.
        can_mislead = spec.params["ambiguous"] and mode.asks and not mode.shows_context
        return ("noise", "isomorphic", "boundary", *(["revision"] if can_mislead else []))

    def _rules(self) -> str:
        domain, forgotten = self.library.domain, len(self.catalogue.forgotten)
        attributes = "\n".join(f"- {attribute}: {', '.join(values)}" for attribute, values in domain.values.items())
        parts = [
            f"A user has one {domain.noun} in mind and wants its name. It is one of the {len(self.library.entries)} "
            "entries of a catalogue. All are invented, so what you know of real ones will not help.",
            f"Each entry has one value for each of these attributes:\n{attributes}",
        ]
        if self.mode.asks:
            memory = f"has forgotten {forgotten} of the attributes" if forgotten else "remembers every attribute"
            manners = "" if self.mode.min_asks else " Do not trouble the user with questions that you do not need."
            parts.append(f"The user {memory}, and does not know the name.{manners}")
        return "\n\n".join(parts)

    def _opening(self) -> Observation:
        stated = self.library.words(self.stated)
        *first, last = (f"its {attribute} is {value}" for attribute, value in stated.items())
        request = f'The user says: "Which {self.library.domain.noun} am I thinking of? I know that {", ".join(first)} '
        request += f'and {last}."'
        if self.mode.searches:
            return Observation(request, {"request": stated})
        # No model knows invented things, so without search the catalogue stands in for its memory.
        listing = self.library.listing(self.library.entries)
        return Observation(f"The catalogue:\n{listing.text}\n\n{request}", {"request": stated, **listing.data})
