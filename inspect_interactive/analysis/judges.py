"""How much the choice of judge matters."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .entrants import Entrants
from .paired import Sheet, shared
from .pools import JUDGE, Pool


@dataclass(frozen=True)
class JudgeEffect:
    """The same players and instances under several judges."""

    title: str
    figure: str
    instances: int
    values: dict[str, dict[str, float]]
    """By judge, then by player."""
    largest_shift: float
    kendall_tau: float
    """The least between any two judges' rankings."""
    reversed_pairs: list[tuple[str, str]]
    missing: int
    """Episodes without a result, which `values` leave out."""


def judge_effects(entered: Sequence[Entrants], but_for_the_judge: Sequence[Pool]) -> list[JudgeEffect]:
    effects = []
    for family in but_for_the_judge:
        judged = {
            own.pool.setup[JUDGE]: own
            for own in entered
            if own.pool.task == family.task
            and JUDGE in own.pool.setup
            and own.pool.setup == {**family.setup, JUDGE: own.pool.setup[JUDGE]}
        }
        names = [name for name in family.players if all(name in own.results for own in judged.values())]
        if len(judged) > 1 and names and (effect := _judge_effect(family.title, judged, names)):
            effects.append(effect)
    return effects


def _judge_effect(title: str, judged: Mapping[str, Entrants], names: Sequence[str]) -> JudgeEffect | None:
    from scipy.stats import kendalltau

    figure = next(iter(judged.values())).compared_by
    cells = list(itertools.product(judged, names))
    sheets = shared([Sheet.of(judged[judge].results[name], figure) for judge, name in cells])
    if not all(sheet.values for sheet in sheets):
        return None
    found = {cell: sheet.estimate().value for cell, sheet in zip(cells, sheets, strict=True)}
    values = {judge: {name: found[judge, name] for name in names} for judge in judged}
    columns = [list(column.values()) for column in values.values()]
    ranking = [column for column in columns if len(set(column)) > 1]
    taus = [float(kendalltau(a, b).statistic) for a, b in itertools.combinations(ranking, 2)]
    leads = {(a, b): [own[a] - own[b] for own in values.values()] for a, b in itertools.combinations(names, 2)}
    return JudgeEffect(
        title,
        figure,
        len(sheets[0].epochs),
        values,
        largest_shift=max(max(row) - min(row) for row in zip(*columns, strict=True)),
        kendall_tau=min(taus) if taus and len(ranking) == len(columns) else math.nan,
        reversed_pairs=[pair for pair, lead in leads.items() if min(lead) < 0 < max(lead)],
        missing=sum(sheet.missing for sheet in sheets),
    )
