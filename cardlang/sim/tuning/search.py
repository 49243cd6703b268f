"""Chooses which values to try next, from a few noisy measurements. It knows nothing of games.

Games are dear, so one model holds all that has been measured: a Gaussian process that is mostly linear in the
logarithms of the numbers. Each trial then says something of every other candidate.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, product
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .knobs import Knob

Values = tuple[int, ...]  # one for each knob
Floats = NDArray[np.floating[Any]]

_MOST_KNOBS_AT_ONCE = 3
_RUNGS = (48, 7, 4)  # the most values on each side of a number, when so many numbers are changed at once
_MOST_CANDIDATES = 40_000
_FOR_EACH_NUMBER = 0.3  # that a change touches, in the units of its size
_FOR_A_LEAP = 0.5  # so that two small changes come before one that triples a number
_LEAST_SLOPE = 0.12
_BEND, _BEND_LENGTH = 0.3, 0.9  # how far the truth may be from linear, beside the slope, and over what distance
_WORTH_OF_SIZE = 0.9  # in the logarithm of the chance of being in range
_WORTH_A_CHECK, _MAY_WELL = 0.75, 0.3  # the size, beside that of a change that holds, and the chance


def place(value: int, knob: Knob) -> float:
    return log((value + 1) / (knob.value + 1))


def unit_of(knob: Knob) -> int:
    """Round numbers stay round."""
    return next(unit for unit in (100, 10, 1) if unit == 1 or (knob.value % unit == 0 and knob.value >= 10 * unit))


def _ladder(knob: Knob, rungs: int) -> list[int]:
    """Other values, evenly spread in proportion."""
    unit = unit_of(knob)
    values: set[int] = set()
    for end in (max(0, knob.least), min(knob.most, max(3 * knob.value, knob.value + 7))):
        reach = place(end, knob)
        values |= {knob.value + unit * (1 if end > knob.value else -1)}
        values |= {
            unit * round(((knob.value + 1) * np.exp(reach * (at + 1) / rungs) - 1) / unit) for at in range(rungs)
        }
    return sorted(value for value in values if value != knob.value and knob.least <= value <= knob.most)


def _candidates(knobs: Sequence[Knob]) -> list[Values]:
    found = [tuple(knob.value for knob in knobs)]
    for count, rungs in enumerate(_RUNGS[:_MOST_KNOBS_AT_ONCE], 1):
        ladders = [_ladder(knob, rungs) for knob in knobs]
        for chosen in combinations(range(len(knobs)), count):
            if len(found) < _MOST_CANDIDATES:
                changes = (
                    dict(zip(chosen, values, strict=True)) for values in product(*(ladders[at] for at in chosen))
                )
                found += [tuple(change.get(at, value) for at, value in enumerate(found[0])) for change in changes]
    return found


class Search:
    """For values whose measure is within `margin` of zero. `start` is the measure of the values as they are."""

    def __init__(self, knobs: Sequence[Knob], start: float, error: float, margin: float) -> None:
        self._candidates = _candidates(knobs)
        self.unchanged = self._candidates[0]
        self._places = np.log((np.array(self._candidates, float) + 1) / (np.array(self.unchanged, float) + 1))
        self._sizes = (abs(self._places) + _FOR_A_LEAP * self._places**2 + _FOR_EACH_NUMBER * (self._places != 0)).sum(
            1
        )
        self._start, self._margin = start, margin
        slope = max(_LEAST_SLOPE, 0.6 * abs(start))
        self._slopes = slope * np.array([knob.leaning for knob in knobs])
        self._spreads = slope * np.array([knob.doubt * (1.1 - 0.5 * abs(knob.leaning)) for knob in knobs])
        self._bend = _BEND * slope
        self._seen: list[tuple[int, float, float]] = [(0, start, error)]
        self._open = np.ones(len(self._candidates), bool)

    def learn(self, values: Values, measure: float, error: float) -> None:
        self._seen.append((self._candidates.index(values), measure, error))

    def rule_out(self, values: Values, *, and_beyond: bool = False) -> None:
        """With `and_beyond`, also those that change the same numbers as far or further."""
        at = self._candidates.index(values)
        self._open[at] = False
        if and_beyond and at:
            changed = self._places[at] != 0
            self._open &= ~(self._places[:, changed] / self._places[at, changed] >= 1).all(1)

    def _kernel(self, ours: Floats, theirs: Floats) -> Floats:
        apart = (ours**2).sum(1)[:, None] + (theirs**2).sum(1) - 2 * ours @ theirs.T
        linear = (ours * self._spreads**2) @ theirs.T
        found: Floats = 1 + linear + self._bend**2 * np.exp(-apart / (2 * _BEND_LENGTH**2))
        return found

    def _beliefs(self) -> tuple[Floats, Floats]:
        """Each candidate's likely measure, and the standard deviation of that."""
        at, measures, errors = (np.array(part) for part in zip(*self._seen, strict=True))
        prior, tried = self._start + self._places @ self._slopes, self._places[at]
        between = self._kernel(self._places, tried)
        weights = np.linalg.solve(between[at] + np.diag(errors**2 + 1e-6), between.T).T
        own = 1 + self._places**2 @ self._spreads**2 + self._bend**2
        variances = np.maximum(1e-8, own - (weights * between).sum(1))
        return prior + weights @ (measures - prior[at]), np.sqrt(variances)

    def to_try(self, hope: float) -> Values | None:
        """The smallest change that is in range if it turns out `hope` standard deviations better than expected."""
        means, spreads = self._beliefs()
        misses = np.maximum(0, abs(means) - hope * spreads - self._margin / 2)
        return self._lowest(self._sizes + misses / 0.02)

    def best(self) -> Values | None:
        """Weighs the chance of being in range against the size of the change."""
        means, spreads = self._beliefs()
        chances = self._chances(means, spreads)
        return self._lowest(_WORTH_OF_SIZE * self._sizes - np.log(chances + 1e-9) + 5 * abs(means))

    def short_of(self, values: Values) -> Values | None:
        """The smallest change that goes part of the way to these, and may well be in range too."""
        far = self._places[self._candidates.index(values)]
        is_on_the_way = ((self._places * far >= 0) & (abs(self._places) <= abs(far))).all(1)
        is_smaller = (self._sizes > 0) & (self._sizes < _WORTH_A_CHECK * self._sizes[self._candidates.index(values)])
        may_hold = self._chances(*self._beliefs()) >= _MAY_WELL
        return self._lowest(np.where(is_on_the_way & is_smaller & may_hold, self._sizes, np.inf))

    def chance(self, values: Values) -> float:
        """That their measure is in range."""
        return float(self._chances(*self._beliefs())[self._candidates.index(values)])

    def _chances(self, means: Floats, spreads: Floats) -> Floats:
        # The logistic function is near enough to the normal distribution's, and numpy has it.
        low, high = (np.tanh(0.85 * (edge - means) / spreads) / 2 for edge in (-self._margin, self._margin))
        found: Floats = high - low
        return found

    def _lowest(self, costs: Floats) -> Values | None:
        # Rounded, so that the last digits of a sum do not decide between equals.
        costs = np.where(self._open, costs.round(6), np.inf)
        return self._candidates[int(costs.argmin())] if np.isfinite(costs).any() else None
