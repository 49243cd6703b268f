"""Intervals and tests, from sums."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil, floor, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeVar

from ..results import Estimate, Flag

CONFIDENCE = 0.95
_NORMAL = NormalDist()
Z = _NORMAL.inv_cdf((1 + CONFIDENCE) / 2)
Key = TypeVar("Key")


class Effect(NamedTuple):
    """A difference between win rates, with its standard error."""

    value: float
    error: float
    is_testable: bool = True  # it rests on enough games for the normal approximation

    def estimate(self, shown: float | None = None) -> Estimate:
        """The interval is stretched, if need be, to hold a value that is shown in place of the measured one."""
        shown = self.value if shown is None else shown
        figures = min(shown, self.value - Z * self.error), shown, max(shown, self.value + Z * self.error)
        low, value, high = (max(-1.0, min(1.0, figure)) for figure in figures)
        return Estimate(value=value, low=low, high=high)

    @property
    def reach(self) -> float:
        """Of the interval, either way."""
        return Z * self.error

    def chance(self, margin: float) -> float:
        """The p-value of the claim that the true difference is within the margin, on either side."""
        return sum(_NORMAL.cdf((edge - abs(self.value)) / self.error) for edge in (margin, -margin))


def rate(share: float, trials: int) -> Estimate | None:
    """Wilson's interval, which holds up near 0 and 1."""
    if not trials:
        return None
    pull = Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(value=share, low=max(0.0, centre - reach), high=min(1.0, centre + reach))


def variance_of_rate(share: float, trials: int) -> float:
    """As if there had been one more win and one more loss, so that a short run of wins is not taken as certain."""
    smoothed = (share * trials + 1) / (trials + 2)
    return smoothed * (1 - smoothed) / trials


def _moments(counts: Mapping[int, int]) -> tuple[int, float, float]:
    """How many values there are, their mean, and the sum of their squared distances from it."""
    size = sum(counts.values())
    total = sum(value * count for value, count in counts.items())
    squares = sum(value**2 * count for value, count in counts.items())
    return size, total / size, (squares * size - total**2) / size


def mean(counts: Mapping[int, int]) -> Estimate | None:
    if sum(counts.values()) < 2:
        return None
    size, average, spread = _moments(counts)
    reach = Z * sqrt(spread / (size - 1) / size)
    return Estimate(value=average, low=average - reach, high=average + reach)


def paired_change(half_wins: Mapping[int, int]) -> Effect:
    """From how many games gained each number of half wins. Half a game is added each way, as Agresti and Min do."""
    size, average, spread = _moments(half_wins)
    return Effect(average / 2, sqrt(spread / 4 + 1) / size)


def quantile(counts: Mapping[int, int], share: float) -> Estimate | None:
    """Its interval is between two of the values seen, whose ranks follow from the binomial distribution."""
    size = sum(counts.values())
    if not size:
        return None
    middle, reach = share * size, Z * sqrt(size * share * (1 - share))
    low, value, high = (
        _ranked(counts, rank) for rank in (floor(middle - reach), ceil(middle), ceil(middle + reach) + 1)
    )
    return Estimate(value=value, low=low, high=high)


def _ranked(counts: Mapping[int, int], rank: int) -> int:
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            return value
    return max(counts)


def flags(effects: Mapping[Key, Effect], margin: float = 0.0, risk: float = 1 - CONFIDENCE) -> dict[Key, Flag]:
    """Holm's method: the chance of even one false flag among all these effects is at most `risk`.

    Nothing is flagged whose interval reaches back to the margin.
    """
    flagged: dict[Key, Flag] = {}
    effects = {key: effect for key, effect in effects.items() if effect.is_testable}
    for key, effect in sorted(effects.items(), key=lambda item: item[1].chance(margin)):
        if effect.chance(margin) * (len(effects) - len(flagged)) > risk or abs(effect.value) - effect.reach <= margin:
            break
        flagged[key] = "strong" if effect.value > 0 else "weak"
    return flagged
