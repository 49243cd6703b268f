"""Arithmetic for scoring: shares, sets and runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable


def divided(number: int, by: int) -> int:
    return number // by if by else 0


def remainder(number: int, by: int) -> int:
    return number % by if by else 0


def _counts(values: Iterable[Hashable]) -> list[int]:
    """How often each value comes. A card that leaves a field out has no value in it."""
    return [count for value, count in Counter(values).items() if value != ""]


def most_alike(values: Iterable[Hashable]) -> int:
    return max(_counts(values), default=0)


def sets_alike(size: int, values: Iterable[Hashable]) -> int:
    return sum(divided(count, max(0, size)) for count in _counts(values))


def sets_unlike(size: int, values: Iterable[Hashable]) -> int:
    """The most sets of so many different values. No value can serve more often than there are sets."""
    counts = _counts(values)
    sets = divided(sum(counts), max(0, size))
    while sets and sum(min(count, sets) for count in counts) < size * sets:
        sets -= 1
    return sets


def sum_of_best(count: int, numbers: Iterable[int], sign: int) -> int:
    """The highest for a `sign` of 1, and the lowest for -1."""
    return sum(sorted(numbers, reverse=sign > 0)[: max(0, count)])


def longest_run(numbers: Iterable[int]) -> int:
    lengths: dict[int, int] = {}
    for number in sorted(set(numbers)):
        lengths[number] = lengths.get(number - 1, 0) + 1
    return max(lengths.values(), default=0)


def are_alike(values: Collection[Hashable]) -> bool:
    return 0 < len(values) == most_alike(values)


def is_a_run(numbers: Collection[int]) -> bool:
    return 0 < len(numbers) == longest_run(numbers)


def runner_up(numbers: Iterable[int], sign: int) -> int | None:
    """The second highest of the different numbers, or with a sign of -1, the second lowest."""
    ranked = sorted(set(numbers), reverse=sign > 0)
    return ranked[1] if len(ranked) > 1 else None
