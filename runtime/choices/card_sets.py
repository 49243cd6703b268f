"""The sets of cards that a choice could be. There may be billions, so they are made only as they are needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations, islice
from math import inf

from ..errors import GameError
from ..kernel.state import State
from ..model.limits import SETS_TRIED, bounded

_ONLY_THE_EMPTY_SET = ((),)
_MOST_LISTED = 8  # of more cards than this, the sets are not listed unless each must be tested
_TOO_MANY = (
    f"there are over {SETS_TRIED:,} sets of cards to try. Narrow the choice with "
    '"up to", "where" or "with total", or require a count(...) or a sum(...) of it'
)


@dataclass(frozen=True, slots=True)
class CardSets:
    """Those that have from `least` to `most` of the cards, all of `held`, and weights that come to `low` to `high`."""

    cards: tuple[int, ...]
    least: int
    most: int
    weights: Mapping[int, int] | None = None
    low: float = -inf
    high: float = inf
    held: tuple[int, ...] = ()

    def each(self, g: State) -> Iterator[tuple[int, ...]]:
        """Smaller sets come first, and each is in the order of the cards."""
        held, weights = self.held, self.weights
        rest = [card for card in self.cards if card not in held]
        sizes = range(max(0, self.least - len(held)), min(self.most - len(held), len(rest)) + 1)
        if weights is None:
            found: Iterable[tuple[int, ...]] = (some for size in sizes for some in combinations(rest, size))
        else:
            so_far = sum(weights[card] for card in held)
            found = _adding_up(g, rest, weights, sizes, self.low - so_far, self.high - so_far)
        for some in found:
            _count_one(g)
            yield tuple(sorted((*held, *some), key=self.cards.index)) if held else some

    def first(self, g: State, count: int = 1) -> list[tuple[int, ...]]:
        return list(islice(self.each(g), count))

    def holding(self, card: int) -> CardSets:
        return replace(self, held=(*self.held, card))

    def with_no_more(self) -> CardSets:
        return replace(self, most=min(self.most, len(self.held)))

    def next_cards(self, g: State) -> list[int]:
        """Those that are in some set, besides the ones that are held."""
        if self.weights is None:
            has_room = max(self.least, len(self.held) + 1) <= min(self.most, len(self.cards))
            return [card for card in self.cards if card not in self.held] if has_room else []
        found = set(self.held)
        for card in self.cards:
            if card not in found:
                found.update(*self.holding(card).first(g))
        return [card for card in self.cards if card in found and card not in self.held]


def _count_one(g: State) -> None:
    g.sets_tried += 1
    if g.sets_tried > SETS_TRIED:
        raise GameError(_TOO_MANY, blames_cards=True)


def _adding_up(
    g: State, cards: Sequence[int], weights: Mapping[int, int], sizes: range, low: float, high: float
) -> Iterator[tuple[int, ...]]:
    """As `combinations` of each size. It turns back where the total is out of reach, and meets no dead end twice."""
    amounts = [weights[card] for card in cards]
    lightest, heaviest = (list(accumulate(amounts[::-1], end))[::-1] for end in (min, max))
    dead_ends: set[tuple[int, int, int]] = set()

    def completions(start: int, size: int, total: int) -> Iterator[tuple[int, ...]]:
        if not size:
            yield from _ONLY_THE_EMPTY_SET if low <= total <= high else ()
            return
        for at in range(start, len(cards) - size + 1):
            if total + size * lightest[at] > high or total + size * heaviest[at] < low:
                return
            if (state := (at + 1, size - 1, total + amounts[at])) not in dead_ends:
                rest = None
                for rest in completions(*state):
                    yield (cards[at], *rest)
                if rest is None:
                    _count_one(g)
                    dead_ends.add(state)

    for size in sizes:
        yield from completions(0, size, 0)


@dataclass(slots=True)
class _ToTest:
    """Testing a set is no step of the game, so however many there are, it is never taken for a loop."""

    g: State
    sets: CardSets

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        steps = self.g.steps
        for some in self.sets.each(self.g):
            yield some
            self.g.steps = steps


def subsets(
    g: State,
    cards: Sequence[int],
    least: int,
    most: int,
    weights: Mapping[int, int] | None = None,
    low: float = -inf,
    high: float = inf,
) -> Iterable[tuple[int, ...]]:
    """For looking ahead through a choice. Smaller sets come first, and they can be gone through more than once."""
    if weights is None and least <= most:
        if not cards:
            return _ONLY_THE_EMPTY_SET if least <= 0 <= most else ()
        if most == 1:
            return [(), *zip(cards)] if least <= 0 else list(zip(cards))
        if least == 0 and len(cards) <= 2 <= most:
            return ((), (cards[0],)) if len(cards) == 1 else ((), (cards[0],), (cards[1],), tuple(cards))
    return _ToTest(g, CardSets(tuple(cards), least, most, weights, low, high))


def untested_subsets(
    g: State,
    cards: Sequence[int],
    least: int,
    most: int,
    weights: Mapping[int, int] | None = None,
    low: float = -inf,
    high: float = inf,
) -> Iterable[tuple[int, ...] | CardSets]:
    """As `subsets`, for a choice of which nothing more is required. One item may then stand for all of them."""
    if len(cards) <= _MOST_LISTED:
        return subsets(g, cards, least, most, weights, low, high)
    return in_brief(g, CardSets(tuple(cards), least, most, weights, low, high))


def in_brief(g: State, sets: CardSets) -> Sequence[tuple[int, ...] | CardSets]:
    """Nothing if there is no set, the set if there is one, and otherwise what stands for them."""
    some = sets.first(g, 2)
    return [sets] if len(some) > 1 else some


def has_total(g: State, weights: Mapping[int, int], low: float = -inf, high: float = inf) -> bool:
    """Whether one or more of the cards add up so."""
    return bool(CardSets(tuple(weights), 1, len(weights), weights, low, high).first(g))


def count_totals(g: State, weights: Mapping[int, int], low: float = -inf, high: float = inf) -> int:
    """How many sets of one or more of the cards add up so."""
    counts = {0: 1}
    for weight in weights.values():
        for total, count in list(counts.items()):
            _count_one(g)
            counts[total + weight] = counts.get(total + weight, 0) + count
    counts[0] -= 1
    return bounded(sum(count for total, count in counts.items() if low <= total <= high))
