"""Measures a card by games between its deck and a twin that lacks it.

Where games draw most of a deck, a card comes sooner or later, so its draws say little of what it is worth.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from math import sqrt

from ..tally import WIN, Tally
from .impact import Measure
from .statistics import Effect, variance_of_rate
from .verdicts import Standard

_MOSTLY_DRAWN = 0.47  # the share of draws, at most, that decide whether a card comes at all
_LEAST_TO_TEST, _LEAST_TO_CLEAR = 16, 40  # games
_FEW_CARDS = 6


def are_needed(tally: Tally, cards: Container[str]) -> bool:
    """Whether the draws of these cards say little."""
    draws = [sums for holding, sums in tally.draws.items() if holding.card in cards]
    return sum(sums["decisive"] for sums in draws) < _MOSTLY_DRAWN * sum(sums["weight"] for sums in draws)


def games_of(tally: Tally) -> Counter[str]:
    found: Counter[str] = Counter()
    for game, count in tally.twins.items():
        found[game.card] += count
    return found


def measures(tally: Tally, by_draws: Mapping[str, Measure], standard: Standard, even: float) -> dict[str, Measure]:
    """Each card needs twin games of its own, so among many, one that shows nothing amiss is left to its draws."""
    games, effects, found = games_of(tally), _effects(tally, even), {}
    for card, count in games.items():
        usual, tried = effects.get((card, False)), effects.get((card, True))
        drawn = by_draws[card].usual if card in by_draws else None
        is_cleared = len(games) > _FEW_CARDS and count >= _LEAST_TO_CLEAR
        is_cleared &= bool(usual and abs(usual.value) <= standard.fine_within)
        is_cleared &= bool(drawn and abs(drawn.value) <= max(drawn.reach, standard.margin))
        if usual and not is_cleared:
            found[card] = Measure("inclusion", usual, tried)
    return found


def _effects(tally: Tally, even: float) -> dict[tuple[str, bool], Effect]:
    """The twin takes each side in turn, so with a card of no account it would win an even share.

    The effect is of one copy, as that of a draw is.
    """
    withheld: Counter[tuple[str, bool]] = Counter()
    results: defaultdict[tuple[str, bool], defaultdict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for game, count in tally.twins.items():
        results[game.card, game.is_tried][game.side][game.result] += count
        withheld[game.card, game.is_tried] += game.copies * count
    sides, found = len({game.side for game in tally.twins}), {}
    for arm, by_side in results.items():
        rates = [
            (sum(result * count for result, count in its.items()) / WIN / its.total(), its.total())
            for _, its in sorted(by_side.items())
        ]
        copies = withheld[arm] / sum(games for _, games in rates)
        gain = even - sum(rate for rate, _ in rates) / len(rates)
        error = sqrt(sum(variance_of_rate(*rate) for rate in rates)) / len(rates)
        is_testable = len(rates) == sides and sides * min(games for _, games in rates) >= _LEAST_TO_TEST
        found[arm] = Effect(gain / copies, error / copies, is_testable)
    return found
