"""Chooses small changes to many cards that move their deck's win rate, and make no card stand out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import copysign, log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..analysis.statistics import Effect
from . import search
from .knobs import Knob
from .search import Floats

_STEP = 0.1  # of a number
_USUAL_SLOPE, _LEAST_SLOPE = 0.2, 0.05  # the impact that a card gains for each unit of the size of a step
_DOUBT_OF_AN_IMPACT, _DOUBT_OF_A_SLOPE = 0.05, 0.4  # the second in proportion
_MOST_STEPS = 24
_LEAST_LEANING = 0.5


class Member(NamedTuple):
    """A card of the deck."""

    key: str
    values: Mapping[Knob, int]  # of the numbers that are free to change
    impact: float
    copies: int
    in_rivals: float = 0.0  # the copies that the other decks have, on average
    untuned_impact: float | None = None  # if it has been tuned. It may then only go back towards its old numbers.


class Step(NamedTuple):
    key: str
    knob: Knob
    value: int
    size: float
    weight: float  # how far it should move the deck, beside the other steps


class Impacts:
    """What steps would do to the cards' impacts: a line for each card, and a Kalman filter over what is then seen.

    A `sign` of 1 strengthens the deck, and -1 weakens it.
    """

    def __init__(self, members: Sequence[Member], sign: int) -> None:
        self.members, self.sign, self._keys = members, sign, [one.key for one in members]
        self._shares = np.array([one.copies for one in members]) / sum(one.copies for one in members)
        shown = [_slope_of(one) for one in members]
        usual = max(_USUAL_SLOPE, fmean([slope for slope in shown if slope] or [0]))
        slopes = np.array([slope or usual for slope in shown])
        # Each card is measured against the rest, so what a tuned one has lost, the others have gained.
        is_untuned = np.array([one.untuned_impact is None for one in members])
        lost = np.array([(one.untuned_impact or one.impact) - one.impact for one in members]) @ self._shares
        impacts = np.array([one.impact for one in members]) + lost * is_untuned
        self._beliefs, doubts = np.concatenate([impacts, slopes]), _DOUBT_OF_A_SLOPE * slopes
        self._doubts = np.diag(np.concatenate([np.full(len(members), _DOUBT_OF_AN_IMPACT), doubts]) ** 2)
        self._doubts[len(members) :, len(members) :] += np.outer(doubts, doubts)  # the slopes may all be off alike

    def _terms(self, key: str, taken: Sequence[Step]) -> Floats:
        sizes = np.array([sum(step.size for step in taken if step.key == other) for other in self._keys])
        own = np.array([other == key for other in self._keys], float)
        return np.concatenate([own, self.sign * sizes * (own - self._shares)])

    def of(self, key: str, taken: Sequence[Step]) -> float:
        return float(self._terms(key, taken) @ self._beliefs)

    def learn(self, key: str, taken: Sequence[Step], seen: Effect) -> None:
        terms = self._terms(key, taken)
        gains = self._doubts @ terms / (terms @ self._doubts @ terms + seen.error**2)
        self._beliefs += gains * (seen.value - terms @ self._beliefs)
        self._doubts -= np.outer(gains, terms @ self._doubts)
        self._beliefs[len(self._keys) :] = self._beliefs[len(self._keys) :].clip(_LEAST_SLOPE)


def _slope_of(member: Member) -> float | None:
    """As its tuning showed it."""
    size = sum(abs(search.place(value, knob)) for knob, value in member.values.items())
    if member.untuned_impact is None or not size:
        return None
    return max(_LEAST_SLOPE, abs(member.untuned_impact - member.impact) / size)


def ladder(impacts: Impacts, limit: float, is_legal: Callable[[Step], bool]) -> list[Step]:
    """Each step goes to the card that it leaves furthest from standing out, and takes none beyond the `limit`."""
    taken: list[Step] = []

    def next_of(member: Member) -> Step | None:
        return next(filter(is_legal, _steps_of(member, taken, impacts.sign)), None)

    def standing(step: Step) -> float:
        # Rounded, so that the last digits of a sum do not decide between equals.
        return round(impacts.sign * impacts.of(step.key, [*taken, step]), 6)

    waiting = {one.key: (one, next_of(one)) for one in impacts.members if one.copies > one.in_rivals}
    while len(taken) < _MOST_STEPS:
        step = min((step for _, step in waiting.values() if step), key=standing, default=None)
        if step is None or standing(step) > limit:
            break
        taken.append(step)
        member = waiting[step.key][0]
        waiting[step.key] = member, next_of(member)
    return taken


def _steps_of(member: Member, taken: Sequence[Step], sign: int) -> list[Step]:
    """The smallest and surest first."""
    values = {**member.values, **{step.knob: step.value for step in taken if step.key == member.key}}
    changed = {(knob.line, knob.start): knob for knob, value in values.items() if value != knob.value}
    found = []
    for knob, value in values.items():
        unit = search.unit_of(knob)
        turned = value + int(copysign(unit * max(1, round(_STEP * value / unit)), sign * knob.leaning))
        least, most = (knob.least, knob.most) if member.untuned_impact is None else sorted((value, knob.value))
        turned = min(most, max(0, least, turned))
        # A cost may be written in two ways, and only one of them can change.
        is_free = changed.get((knob.line, knob.start), knob) == knob
        if turned != value and is_free and abs(knob.leaning) >= _LEAST_LEANING:
            size = abs(search.place(turned, knob) - search.place(value, knob))
            found.append(Step(member.key, knob, turned, size, size * (member.copies - member.in_rivals)))
    return sorted(found, key=lambda step: step.size / abs(step.knob.leaning))


class Response:
    """How a deck's win rate follows the steps taken: a line in its log-odds, fitted to all that has been played."""

    def __init__(self, rate: float, games: int, aim: float) -> None:
        self._seen: list[tuple[float, float, float]] = []
        self.learn([], rate, games)
        self._aim = log(aim / (1 - aim))

    def learn(self, taken: Sequence[Step], rate: float, games: int) -> None:
        smoothed = (rate * games + 1) / (games + 2)
        weight = sum(step.weight for step in taken)
        self._seen.append((weight, log(smoothed / (1 - smoothed)), games * smoothed * (1 - smoothed)))

    def enough_of(self, steps: Sequence[Step]) -> Sequence[Step]:
        """As many as bring it nearest to the aim. The first guess is a third of them."""
        sums, total = list(accumulate(step.weight for step in steps)), sum(trust for _, _, trust in self._seen)
        middle, level = (sum(seen[at] * seen[2] for seen in self._seen) / total for at in (0, 1))
        guess = (self._aim - self._seen[0][1]) / (sums[-1] / 3)
        trust_in_guess = (sums[-1] / 3) ** 2
        rise = sum(trust * (weight - middle) * (odds - level) for weight, odds, trust in self._seen)
        run = sum(trust * (weight - middle) ** 2 for weight, _, trust in self._seen)
        slope = (rise + trust_in_guess * guess) / (run + trust_in_guess)
        slope = slope if slope * guess > 0 else guess / 10
        misses = [abs(level + slope * (weight - middle) - self._aim) for weight in sums]
        return steps[: misses.index(min(misses)) + 1]
