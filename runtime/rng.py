"""SplitMix64 (Steele, Lea and Flood, 2014): its state is one integer, the same on every platform."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

MASK = (1 << 64) - 1
T = TypeVar("T")


def draw(state: int) -> tuple[int, int]:
    """The next state and a 64-bit number."""
    state = (state + 0x9E3779B97F4A7C15) & MASK
    mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MASK
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MASK
    return state, mixed ^ (mixed >> 31)


def shuffled(state: int, items: Iterable[T]) -> tuple[int, list[T]]:
    """Fisher-Yates. One number serves several swaps, while 32 of its bits are unused."""
    order = list(items)
    number = room = 0
    for size in range(len(order), 1, -1):
        if room < 1 << 32:
            state, number = draw(state)
            room = MASK
        number, other = divmod(number, size)
        room //= size
        order[size - 1], order[other] = order[other], order[size - 1]
    return state, order
