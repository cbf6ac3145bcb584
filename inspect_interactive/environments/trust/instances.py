"""The matches of `trust`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from ...core import options
from ...core.instance import Instance
from ...core.splits import UNSPLIT, Split
from .environment import Trust
from .players import STRATEGIES
from .rules import Terms

MAX_ROUNDS = 200
HELD_OUT = ("win_stay_lose_shift", "two_tits_for_tat", "joss", "prober")
"""The opponents of `split=test`."""
_MAX_PAYOFF = 1e6


def read_terms(
    delta: object, max_rounds: object, rounds: object, payoffs: object, flip: object, paper: bool
) -> list[Terms]:
    """The terms for each value of `delta`."""
    if rounds is not None:
        if delta is not None or max_rounds is not None:
            raise ValueError("rounds fixes the length of a match. Give either rounds, or delta and max_rounds.")
        deltas, cap = [1.0], options.whole("rounds", rounds, 1, MAX_ROUNDS)
    else:
        usual_delta, usual_cap = (0.8, 35) if paper else (0.9, 50)
        given = options.listed("delta", usual_delta if delta is None else delta)
        deltas = list(dict.fromkeys(options.number("delta", value, 0, 1) for value in given))
        cap = options.whole("max_rounds", usual_cap if max_rounds is None else max_rounds, 1, MAX_ROUNDS)
    return [Terms(value, cap, options.number("flip", flip, 0, 0.5), *_read_payoffs(payoffs)) for value in deltas]


def _read_payoffs(value: object) -> tuple[float, float, float, float]:
    form = "Give four numbers R,S,T,P with T > R > P > S, such as 2,-1,3,0 or 3,0,5,1."
    if isinstance(value, Mapping):
        named = {str(key).upper(): number for key, number in value.items()}
        items = [named[key] for key in "RSTP"] if sorted(named) == sorted("RSTP") else []
    else:
        items = options.listed("payoffs", value)
    if len(items) != 4:
        raise ValueError(f"payoffs={value!r} is not valid. {form}")
    reward, sucker, temptation, punishment = (options.number("payoffs", n, -_MAX_PAYOFF, _MAX_PAYOFF) for n in items)
    if not temptation > reward > punishment > sucker:
        raise ValueError(f"payoffs={value!r} is no prisoner's dilemma. {form}")
    return reward, sucker, temptation, punishment


def read_opponents(opponents: object, models: Sequence[str], paper: bool) -> list[str]:
    """The scripted opponents. By default, models take their place."""
    if opponents is None and models:
        return []
    if opponents is None and paper:
        return ["tit_for_tat", "grim_trigger", "random"]
    chosen = options.some_of("opponents", "all" if opponents is None else opponents, ["all", *STRATEGIES])
    return list(STRATEGIES) if "all" in chosen else chosen


def matches(
    seed: int,
    repeats: int,
    sweep: Sequence[Terms],
    strategies: Sequence[str],
    models: Sequence[str],
    split: Split = UNSPLIT,
) -> list[Instance]:
    """Every opponent under all terms, once for each repeat."""
    strategies, seed = strategies and split.keep(strategies, HELD_OUT), split.seed(seed)
    if (count := repeats * len(sweep) * (len(strategies) + len(models))) > options.MAX_SAMPLES:
        raise ValueError(f"These options make {count:,} matches; the most is {options.MAX_SAMPLES:,}.")
    instances = []
    for repeat in range(repeats):
        for luck, opponent in _opponents(strategies, models):
            for terms in sweep:
                spec = Trust.make_spec(seed, luck, repeat, terms=asdict(terms), **opponent)
                name = str(opponent["opponent"])
                labels = {"opponent": name, **({"delta": f"{terms.delta:g}"} if len(sweep) > 1 else {})}
                title = f"Match {repeat + 1} against {name}"
                instances.append(Instance(spec, title, labels, split.metadata(name), cluster=str(spec.seed)))
    return instances


def _opponents(strategies: Sequence[str], models: Sequence[str]) -> Iterator[tuple[str, dict[str, object]]]:
    """The key of each opponent's luck, and its params."""
    for name in strategies:
        yield name, {"opponent": name}
    # All models share one schedule, so that in a round robin both matches of a pair are equally long.
    for index, name in enumerate(models):
        yield "models", {"opponent": name, "model": index}
