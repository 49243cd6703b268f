"""Chooses small changes to many cards that move their deck's win rate, and make no card stand out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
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
_DOUBT_OF_AN_IMPACT = 0.05
_DOUBT_OF_A_SLOPE, _DOUBT_OF_A_GAIN, _LEAST_SHARE_OF_A_GUESS = 0.5, 0.8, 0.1  # in proportion to the first guess
_FOR_LEAVING_OUT = 0.15  # in log-odds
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


class _Line:
    """A Kalman filter over some levels and slopes. The slopes may each be off, and may all be off alike."""

    def __init__(self, levels: Floats, doubt_of_a_level: float, slopes: Floats, share_in_doubt: float) -> None:
        self._beliefs, self._count, doubts = np.concatenate([levels, slopes]), len(levels), share_in_doubt * slopes
        self._least = _LEAST_SHARE_OF_A_GUESS * slopes
        self._doubts = np.diag(np.concatenate([np.full(len(levels), doubt_of_a_level), doubts]) ** 2)
        self._doubts[len(levels) :, len(levels) :] += np.outer(doubts, doubts)

    def at(self, terms: Floats) -> float:
        return float(terms @ self._beliefs)

    def learn(self, terms: Floats, seen: Effect) -> None:
        gains = self._doubts @ terms / (terms @ self._doubts @ terms + seen.error**2)
        self._beliefs += gains * (seen.value - self.at(terms))
        self._doubts -= np.outer(gains, terms @ self._doubts)
        # Noise must not turn a slope round.
        slopes = self._beliefs[self._count :]
        slopes[:] = np.where(slopes * self._least < self._least**2, self._least, slopes)


class Impacts:
    """What steps would do to the cards' impacts: a line for each card.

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
        self._line = _Line(impacts, _DOUBT_OF_AN_IMPACT, slopes, _DOUBT_OF_A_SLOPE)

    def _terms(self, key: str, taken: Sequence[Step]) -> Floats:
        sizes = np.array([sum(step.size for step in taken if step.key == other) for other in self._keys])
        own = np.array([other == key for other in self._keys], float)
        return np.concatenate([own, self.sign * sizes * (own - self._shares)])

    def of(self, key: str, taken: Sequence[Step]) -> float:
        return self._line.at(self._terms(key, taken))

    def learn(self, key: str, taken: Sequence[Step], seen: Effect) -> None:
        self._line.learn(self._terms(key, taken), seen)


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
    """What steps would do to the deck's win rate: a line in its log-odds, with a slope for each card."""

    def __init__(self, steps: Sequence[Step], keys: Sequence[str], rate: float, games: int, aim: float) -> None:
        self._keys, self._aim, start = keys, log(aim / (1 - aim)), _log_odds(rate, games)
        # The first guess is that a third of the steps are enough.
        guess = (self._aim - start.value) / (sum(step.weight for step in steps) / 3)
        self._line = _Line(np.array([start.value]), start.error, np.full(len(keys), guess), _DOUBT_OF_A_GAIN)

    def _terms(self, taken: Sequence[Step]) -> Floats:
        return np.array([1, *(sum(step.weight for step in taken if step.key == key) for key in self._keys)], float)

    def learn(self, taken: Sequence[Step], rate: float, games: int) -> None:
        self._line.learn(self._terms(taken), _log_odds(rate, games))

    def enough_of(self, steps: Sequence[Step]) -> Sequence[Step]:
        """As many as bring it nearest to the aim. One card's may be left out, as they could go right past it."""
        choices = [
            (kept[:count], _FOR_LEAVING_OUT * bool(key))
            for key in ("", *dict.fromkeys(step.key for step in steps))
            if (kept := [step for step in steps if step.key != key])
            for count in range(1, len(kept) + 1)
        ]
        costs = [round(abs(self._line.at(self._terms(taken)) - self._aim) + extra, 6) for taken, extra in choices]
        return choices[costs.index(min(costs))][0]


def _log_odds(rate: float, games: int) -> Effect:
    smoothed = (rate * games + 1) / (games + 2)
    return Effect(log(smoothed / (1 - smoothed)), ((games + 2) * smoothed * (1 - smoothed)) ** -0.5)
