"""The bounds that keep any card from hanging a game or filling the memory."""

from __future__ import annotations

STEP_BUDGET = 100_000
SETS_TRIED = 2_000_000  # of cards, to find the moves of one decision
CARD_LIMIT = 2_000
NUMBER_LIMIT = 999_999_999

MOST_X = 50


def bounded(number: int) -> int:
    """Keeps a doubling loop from filling the memory with one number."""
    if -NUMBER_LIMIT <= number <= NUMBER_LIMIT:
        return number
    return NUMBER_LIMIT if number > 0 else -NUMBER_LIMIT


def at_least_zero(number: int) -> int:
    return number if number > 0 else 0
