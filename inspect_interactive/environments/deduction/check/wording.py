"""Checks that every telling of a game is whole, and that the domains keep nothing of the plain one."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..game import DeductionGame
from ..telling import Telling
from ..words import DOMAINS, TELLINGS

_IDENTIFIER = re.compile(r"[a-z][a-z0-9_]{0,63}")


def wording_problems(game: DeductionGame, codes: Mapping[str, Sequence[int]]) -> Iterator[str]:
    """`codes` holds, for each probe, replies that it can give."""
    tellings = {name: Telling(game, name) for name in TELLINGS}
    for name, telling in tellings.items():
        yield from (f"In the {name} telling {problem}" for problem in _unclear(telling, codes))
    plain = Telling(game)
    plain_parts = _parts(plain, codes)
    for domain in DOMAINS:
        parts = _parts(tellings[domain], codes)
        yield from (f"{part} is not renamed for {domain}." for part, text in parts.items() if text == plain_parts[part])
        actions = tellings[domain].actions()
        params = [text for action in actions for p in action.params for text in (p.name, p.description, *p.choices)]
        whole = " ".join([*parts.values(), *params]).replace("_", " ")
        for form in (form for term in plain.say.terms for form in plain.say.forms(term)):
            if re.search(rf"\b{re.escape(form)}\b", whole, re.IGNORECASE):
                yield f"The plain term {form!r} survives in the {domain} telling."


def _parts(telling: Telling, codes: Mapping[str, Sequence[int]]) -> dict[str, str]:
    game, say = telling.game, telling.say
    parts = {"The text of the rules": say(game.world.rules), "The question": say(game.goal.question)}
    for (key, probe), action in zip(game.probes.items(), telling.actions(), strict=False):
        parts[f"The name of {key}"] = action.name
        parts[f"The description of {key}"] = action.description
        parts |= {f"The reply {probe.reply(code)!r}": say(probe.reply(code)) for code in codes[key]}
    return parts


def _unclear(telling: Telling, codes: Mapping[str, Sequence[int]]) -> Iterator[str]:
    game, say, actions = telling.game, telling.say, telling.actions()
    say(game.world.reveal(game.hypothesis(0)))
    for names in ([a.name for a in actions], *([p.name for p in a.params] for a in actions)):
        if len(set(names)) < len(names) or not all(map(_IDENTIFIER.fullmatch, names)):
            yield f"the names {names} clash or are no identifiers."
    for names in ([say.forms(term)[0] for term in say.terms], *(list(p.choices) for a in actions for p in a.params)):
        if len({name.casefold() for name in names}) < len(names):
            yield f"two of {names} are the same word."
    for key, probe in game.probes.items():
        if len({say(probe.reply(code)) for code in codes[key]}) < len(codes[key]):
            yield f"two replies of {key} have the same words."
