"""The arithmetic of paying: which units can meet a cost. It knows no game state, so its results are kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from ..model.limits import STEP_BUDGET

Kinds = tuple[str, ...]
Symbols = tuple[Kinds, ...]
Pool = tuple[tuple[str, int], ...]
# Units that are all alike: (their kinds or none for any, how many, whether cards make them, whether those are plain)
Stock = tuple[Kinds, int, bool, bool]
Way = tuple[int, ...]  # how many units come from each stock


class _SymbolsMet(dict[Symbols, bool]):
    def __init__(self, stocks: Sequence[Stock], most_cards: int) -> None:
        self.stocks = stocks
        self.most_cards = most_cards

    def __missing__(self, symbols: Symbols) -> bool:
        self[symbols] = is_met = _covers(self.stocks, [stock[1] for stock in self.stocks], symbols, self.most_cards)
        return is_met


@lru_cache(maxsize=4096)
def symbols_met(pool: Pool, made: tuple[Kinds, ...], most_cards: int) -> Mapping[Symbols, bool]:
    """Whether a pool and some cards could meet whichever symbols are looked up. `made` has what each card makes."""
    stocks: list[Stock] = [((kind,), units, False, True) for kind, units in pool]
    stocks += [(kinds, units, True, True) for kinds, units in Counter(made).items()]
    return _SymbolsMet(stocks, most_cards)


def can_meet(stocks: Sequence[Stock], total: int, symbols: Symbols, most_cards: int) -> bool:
    units = [stock[1] for stock in stocks]
    from_cards = sum(stock[1] for stock in stocks if stock[2])
    return total <= sum(units) - max(0, from_cards - most_cards) and _covers(stocks, units, symbols, most_cards)


@lru_cache(maxsize=2048)
def ways_to_pay(
    stocks: tuple[Stock, ...], total: int, symbols: Symbols, most_cards: int, every_way: bool
) -> tuple[Sequence[Way], int]:
    """The ways, or only those that really differ, and how many steps the search counts as."""
    tried = list(islice(_splits(stocks, total, most_cards), STEP_BUDGET))
    if len(tried) == STEP_BUDGET:
        return (), STEP_BUDGET
    ways = [way for way in tried if _covers(stocks, list(way), symbols, most_cards)]
    return ways if every_way else _worth_asking(stocks, ways, most_cards), len(tried)


def _covers(stocks: Sequence[Stock], left: list[int], symbols: Symbols, cards_left: int, first: int = 0) -> bool:
    """Whether each symbol can be given a unit of its own."""
    if not symbols:
        return True
    for at in range(first, len(stocks)):
        kinds, _, from_cards, _ = stocks[at]
        if left[at] and (cards_left or not from_cards) and (not kinds or not set(kinds).isdisjoint(symbols[0])):
            left[at] -= 1
            # Equal symbols take their stocks in order, so that no arrangement is tried twice.
            following = at if symbols[1:2] == symbols[:1] else 0
            found = _covers(stocks, left, symbols[1:], cards_left - from_cards, following)
            left[at] += 1
            if found:
                return True
    return False


def _splits(stocks: Sequence[Stock], owed: int, cards_left: int) -> Iterator[Way]:
    """The pool's stocks come first, so every number that is tried leads to a way."""
    if not stocks:
        yield ()
        return
    (_, units, from_cards, _), rest = stocks[0], stocks[1:]
    later = sum(n for _, n, is_made, _ in rest if not is_made)
    later += min(cards_left, sum(n for _, n, is_made, _ in rest if is_made))
    for taken in range(min(owed, units), max(0, owed - later) - 1, -1):
        for way in _splits(rest, owed - taken, cards_left - taken * from_cards):
            yield (taken, *way)


def _worth_asking(stocks: Sequence[Stock], ways: list[Way], most_cards: int) -> list[Way]:
    """Leaves out a way if another uses a less flexible unit in place of one of its own, or leaves the same."""
    swaps = [(a, b) for a, x in enumerate(stocks) for b, y in enumerate(stocks) if a < b and _is_no_better(x, y)]
    legal = set(ways)
    kept: dict[Way, Way] = {}
    for way in ways:
        if not any(tuple(n + (at == a) - (at == b) for at, n in enumerate(way)) in legal for a, b in swaps):
            # Once no more cards may be used, it does not matter which plain ones were.
            taken = [(n, *stock[2:]) for n, stock in zip(way, stocks, strict=True)]
            spent = sum(n for n, from_cards, _ in taken if from_cards) == most_cards
            kept.setdefault(
                tuple(0 if spent and from_cards and is_plain else n for n, from_cards, is_plain in taken), way
            )
    return list(kept.values())


def _is_no_better(one: Stock, other: Stock) -> bool:
    (kinds, _, _, is_plain), (other_kinds, _, from_cards, other_is_plain) = one, other
    is_narrower = bool(kinds) and (not other_kinds or set(kinds) <= set(other_kinds))
    return is_narrower and is_plain and other_is_plain and from_cards
