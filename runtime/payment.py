"""Paying costs from a player's pool and from cards that make resources."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import asking, likeness
from .definitions import Phrase, Said
from .state import State

POOL = "pool "  # with a kind, the mark that holds a player's unspent resources
SPENT = "paid spent "  # with a kind, the mark of how much of it went to a card
_SPENDING = "paid now"
KIND = Phrase("kind", "{0}", ["plain"])

Symbols = Sequence[tuple[str, ...]]
Way = tuple[int, ...]  # how many units come from each supply


class Supply(NamedTuple):
    """Units that are all alike: some of one kind in the pool, or one from each of these cards."""

    kinds: tuple[str, ...]  # none means any
    units: int
    cards: tuple[int, ...] = ()
    is_plain: bool = True  # nothing tells its cards from others that make the same


def supply(g: State, source: int, you: int, amount: int, kind: str) -> None:
    if kind:
        g.mark(you, POOL + kind, min(g.marks[you].get(POOL + kind, 0) + amount, 1_000_000))


def empty_pool(g: State, source: int, you: int) -> None:
    for name in g.marks[you]:
        if name.startswith(POOL):
            g.mark(you, name, 0)


def _supplies(g: State, you: int) -> tuple[list[Supply], int]:
    """The pool first and the most flexible last, with how many cards may be used."""
    key = ("supplies", you)
    if key not in g.cache:
        resources = g.book.resources
        assert resources is not None
        pool = [Supply((name[len(POOL) :],), n) for name, n in sorted(g.marks[you].items()) if name.startswith(POOL)]
        groups: dict[tuple[tuple[str, ...], int | None], list[int]] = {}
        for card in resources.sources(g, you):
            face = g.face[card]
            kinds = resources.kinds_of(g, card) or ()
            kinds = (kinds,) if isinstance(kinds, str) else kinds
            is_plain = not (face.own or face.listens or g.marks[card].keys() - {"token"})
            groups.setdefault((kinds, None if is_plain else card), []).append(card)
        made = [Supply(kinds, len(cards), tuple(cards), not alone) for (kinds, alone), cards in groups.items()]
        made.sort(key=lambda made: (not made.is_plain, not made.kinds, len(made.kinds)))
        most = resources.most_sources(g, you)
        g.cache[key] = [entry for entry in pool if entry.units > 0] + _merge_twins(g, you, made), max(0, most)
    return g.cache[key]  # type: ignore[no-any-return]


def _merge_twins(g: State, you: int, supplies: list[Supply]) -> list[Supply]:
    merged: list[Supply] = []
    for new in supplies:
        for at, old in enumerate(merged):
            if not new.is_plain and not old.is_plain and likeness.alike(g, you, old.cards[0], new.cards[0]):
                merged[at] = Supply(old.kinds, old.units + 1, old.cards + new.cards, False)
                break
        else:
            merged.append(new)
    return merged


def _covers(supplies: Sequence[Supply], left: list[int], symbols: Symbols, cards_left: int, first: int = 0) -> bool:
    """Whether each symbol can be given a unit of its own."""
    if not symbols:
        return True
    for at in range(first, len(supplies)):
        kinds, _, cards, _ = supplies[at]
        if left[at] and (cards_left or not cards) and (not kinds or not set(kinds).isdisjoint(symbols[0])):
            left[at] -= 1
            # Equal symbols take their supplies in order, so that no arrangement is tried twice.
            following = at if symbols[1:2] == symbols[:1] else 0
            found = _covers(supplies, left, symbols[1:], cards_left - bool(cards), following)
            left[at] += 1
            if found:
                return True
    return False


def can_afford(g: State, you: int, cost: int) -> bool:
    if cost <= 0:
        return True
    supplies, most = _supplies(g, you)
    in_pool = from_cards = 0
    for entry in supplies:
        if entry.cards:
            from_cards += entry.units
        else:
            in_pool += entry.units
    if cost > in_pool + min(most, from_cards):
        return False
    symbols = getattr(cost, "symbols", ())
    return not symbols or _covers(supplies, [entry.units for entry in supplies], symbols, most)


def _splits(g: State, supplies: Sequence[Supply], owed: int, cards_left: int) -> Iterator[Way]:
    if not supplies:
        if not owed:
            yield ()
        return
    first, rest = supplies[0], supplies[1:]
    most = min(owed, first.units, cards_left if first.cards else owed)
    for taken in range(most, max(0, owed - sum(entry.units for entry in rest)) - 1, -1):
        g.tick()
        for way in _splits(g, rest, owed - taken, cards_left - (taken if first.cards else 0)):
            yield (taken, *way)


def _worth_asking(supplies: Sequence[Supply], ways: list[Way], most: int) -> list[Way]:
    """Leaves out a way if another uses a less flexible unit in place of one of its own, or leaves the same."""

    def is_no_better(entry: Supply, other: Supply) -> bool:
        narrower = bool(entry.kinds) and (not other.kinds or set(entry.kinds) <= set(other.kinds))
        return narrower and entry.is_plain and other.is_plain and bool(other.cards) and entry is not other

    swaps = [(a, b) for a, x in enumerate(supplies) for b, y in enumerate(supplies) if a < b and is_no_better(x, y)]
    legal = set(ways)
    kept: dict[Way, Way] = {}
    for way in ways:
        if not any(tuple(n + (at == a) - (at == b) for at, n in enumerate(way)) in legal for a, b in swaps):
            # Once no more cards may be used, it does not matter which plain ones were.
            spent = sum(n for n, entry in zip(way, supplies, strict=True) if entry.cards) == most
            effect = tuple(0 if spent and e.cards and e.is_plain else n for n, e in zip(way, supplies, strict=True))
            kept.setdefault(effect, way)
    return list(kept.values())


def spend_on(g: State, source: int, you: int, cost: int, card: int) -> bool:
    """Pays for a card, which is marked with how much of each kind went to it if something asks."""
    card = g.current(card)
    if "spent" in g.book.features:
        g.mark(card, _SPENDING, (cost,))
    return spend(g, card, you, cost)


def spend(g: State, source: int, you: int, cost: int) -> bool:
    """Pays if it can. The player is asked only where the ways to pay really differ."""
    if cost <= 0 or not can_afford(g, you, cost):
        return False
    supplies, most = _supplies(g, you)
    symbols = getattr(cost, "symbols", ())
    ways = [way for way in _splits(g, supplies, cost, most) if _covers(supplies, list(way), symbols, most)]
    if len(ways) > 1 and not (g.stepwise or g.careful or g.rehearsing or _SPENDING in g.marks[source]):
        ways = _worth_asking(supplies, ways, most)
    return _choose(g, source, you, supplies, ways, (0,) * len(supplies))


def _choose(
    g: State, source: int, you: int, supplies: list[Supply], ways: list[Way], paid: Way, asked: Sequence[int] = ()
) -> bool:
    while True:
        if asked:
            at = next(at for at in asked if g.answer[1] in (supplies[at].cards or supplies[at].kinds))
            if supplies[at].cards:
                cards = supplies[at].cards
                rest = tuple(card for card in cards[paid[at] :] if card != g.answer[1])
                chosen = supplies[at]._replace(cards=(*cards[: paid[at]], g.answer[1], *rest))
                supplies = [*supplies[:at], chosen, *supplies[at + 1 :]]
            paid = (*paid[:at], paid[at] + 1, *paid[at + 1 :])
            ways = [way for way in ways if way[at] >= paid[at]]
        if not g.stepwise:
            paid = tuple(map(min, *ways)) if len(ways) > 1 else ways[0]
        asked = [at for at in range(len(supplies)) if any(way[at] > paid[at] for way in ways)]
        if not asked:
            return _take(g, source, you, supplies, paid)
        options = [option for at in asked for option in _options_for(g, supplies[at], paid[at])]
        prompt = f"Choose what pays ({sum(ways[0]) - sum(paid)} more to pay)"
        if asking.ask(g, asking.PAYMENT, you, options, prompt, source):
            return g.pause(_choose, source, you, supplies, ways, paid, asked)


def _options_for(g: State, entry: Supply, used: int) -> list[Said]:
    if not entry.cards:
        return [(KIND, entry.kinds[0])]
    return [(asking.CARD, card) for card in entry.cards[used : None if g.stepwise else used + 1]]


def _take(g: State, source: int, you: int, supplies: Sequence[Supply], way: Way) -> bool:
    if _SPENDING in g.marks[source]:
        _note_kinds(g, source, supplies, way)
    cards: tuple[int, ...] = ()
    for entry, taken in zip(supplies, way, strict=True):
        if entry.cards:
            cards += entry.cards[:taken]
        elif taken:
            supply(g, source, you, -taken, entry.kinds[0])
    return _use_sources(g, you, cards)


def _note_kinds(g: State, card: int, supplies: Sequence[Supply], way: Way) -> None:
    """A unit that could be of several kinds counts as one that the cost still asks for, or else as its first."""
    wanted = list(getattr(g.marks[card][_SPENDING][0], "symbols", ()))
    g.mark(card, _SPENDING, 0)
    for kinds in [entry.kinds for entry, taken in zip(supplies, way, strict=True) for _ in range(taken)]:
        fitting = [(kind, symbol) for symbol in wanted for kind in symbol if not kinds or kind in kinds]
        if fitting:
            wanted.remove(fitting[0][1])
        for kind in [fitting[0][0]] if fitting else kinds[:1]:
            g.mark(card, SPENT + kind, g.marks[card].get(SPENT + kind, 0) + 1)


def _use_sources(g: State, you: int, cards: tuple[int, ...]) -> bool:
    assert g.book.resources is not None
    for at, card in enumerate(cards):
        if g.book.resources.use(g, you, card):
            return g.pause(_use_sources, you, cards[at + 1 :])
    return False
