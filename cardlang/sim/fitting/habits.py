"""Fits habits to what looking ahead chose, so that the next bot's lines are played better and fewer are needed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from ...bots.fitted import Weighing, of_sketch, routine_of
from ...runtime.for_tools import Face
from ..lessons import Lesson, thawed
from .values import rounded

MOST_DECISIONS = 15_000
_MOST_FEATURES = 1500
_LEAST_USES = 6
_CLOSE = 0.06  # a difference in log-odds that makes one option e times as fit as another
_NOT_WEIGHED = 2.0  # how many such differences an option that was not looked into is taken to fall short by
_RIDGE, _ROUNDS, _PACE = 1.0, 80, 0.15
_LEAST_FOR_A_ROUTINE, _ROUTINE_REGRET = 10, 0.006


def fit_habits(lessons: Sequence[Lesson], cards: Mapping[str, Face], roominess: float = 1) -> dict[str, float]:
    decisions = [decision for lesson in lessons for decision in lesson.decisions][-int(MOST_DECISIONS * roominess) :]
    if not decisions:
        return {}
    counts = Counter(sketch for decision in decisions for sketch in decision.sketches)
    spelt = [list(of_sketch(thawed(sketch, cards))) for sketch in counts]
    uses: Counter[str] = Counter()
    for features, count in zip(spelt, counts.values(), strict=True):
        for name, _ in features:
            uses[name] += count
    names = sorted((name for name in uses if uses[name] >= _LEAST_USES), key=lambda name: (-uses[name], name))
    column = {name: at for at, name in enumerate(names[:_MOST_FEATURES])}
    cells = [(row, column[n], amount) for row, features in enumerate(spelt) for n, amount in features if n in column]
    if not cells:
        return {}
    rows, columns, amounts = (np.array(part) for part in zip(*cells, strict=True))
    row_of = {sketch: row for row, sketch in enumerate(counts)}
    options = np.array([row_of[sketch] for decision in decisions for sketch in decision.sketches])
    sizes = np.array([len(decision.sketches) for decision in decisions])
    starts = np.cumsum(sizes) - sizes
    shortfalls = np.array([shortfall for decision in decisions for shortfall in _shortfalls(decision)])
    wanted = np.exp(-shortfalls / _CLOSE)
    wanted /= np.repeat(np.add.reduceat(wanted, starts), sizes)
    weights, mean, square = (np.zeros(len(column)) for _ in range(3))
    for done in range(1, _ROUNDS + 1):  # Adam
        habits = np.bincount(rows, amounts * weights[columns], len(counts))[options]
        odds = np.exp(habits - np.repeat(np.maximum.reduceat(habits, starts), sizes))
        errors = wanted - odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        by_sketch = np.bincount(options, errors, len(counts))
        slope = np.bincount(columns, amounts * by_sketch[rows], len(column)) - _RIDGE * weights
        mean, square = 0.8 * mean + 0.2 * slope, 0.99 * square + 0.01 * slope**2
        pace = _PACE * min(1.0, 2 * (1 - done / (_ROUNDS + 1)))
        weights += pace * mean / (1 - 0.8**done) / (np.sqrt(square / (1 - 0.99**done)) + 1e-3)
    return {name: round(rounded(weights[at]), 2) for name, at in column.items() if abs(weights[at]) >= 0.03}


def _shortfalls(decision: Weighing) -> list[float]:
    best, worst = max(decision.values.values()), min(decision.values.values())
    unweighed = max(best - worst, _NOT_WEIGHED * _CLOSE) + _CLOSE
    return [best - decision.values[at] if at in decision.values else unweighed for at in range(len(decision.sketches))]


def routines(lessons: Sequence[Lesson], cards: Mapping[str, Face]) -> frozenset[str]:
    """The options that were as good as any whenever habit favoured them."""
    regrets: defaultdict[str, list[float]] = defaultdict(list)
    for lesson in lessons:
        for sketches, favourite, values in lesson.decisions:
            regret = min(1.0, max(values.values()) - values[favourite])
            regrets[routine_of(thawed(sketches[favourite], cards))].append(regret)
    return frozenset(
        name
        for name, its in regrets.items()
        if len(its) >= _LEAST_FOR_A_ROUTINE and sum(its) < _ROUTINE_REGRET * len(its)
    )
