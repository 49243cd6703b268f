"""Guesses at what other players choose in secret. A guess is a chance from 0 to 1, and gives each option a value."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, sqrt

Values = Sequence[float]  # of the options, under one guess

_WHIMS = 0.7  # the share of their choices that are guessed with no regard to habit
_A_REAL_CHANGE = 0.1  # in log-odds, between two options
_GOLDEN, _STIR = 0.618034, 7919.37


def next_guess(chance: float) -> float:
    """Any few of these are spread evenly."""
    return (chance + _GOLDEN) % 1


def choice(habits: Sequence[float], chance: float) -> tuple[int, float]:
    """Their option, and the chance for their next choice in the same guess."""
    best = max(habits)
    odds = [exp(habit - best) for habit in habits]
    whim = _WHIMS / (1 - _WHIMS) * sum(odds) / len(odds)
    odds = [its + whim for its in odds]
    left = chance * sum(odds)
    index = next((index for index, its in enumerate(odds) if (left := left - its) <= 0), len(odds) - 1)
    return index, chance * _STIR % 1


def differ(one: Values, other: Values) -> bool:
    changes = [ours - theirs for ours, theirs in zip(one, other, strict=True)]
    return max(changes) - min(changes) > _A_REAL_CHANGE


def means(guesses: Sequence[Values]) -> list[float]:
    return list(map(_mean, zip(*guesses, strict=True)))


def doubt(guesses: Sequence[Values]) -> float:
    """The standard error of an option's lead over the rest."""
    if len(guesses) < 2:
        return 0
    leads = [[value - _mean(guess) for value in guess] for guess in guesses]
    squares = [(lead - _mean(its)) ** 2 for its in zip(*leads, strict=True) for lead in its]
    return sqrt(_mean(squares) / (len(guesses) - 1))


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
