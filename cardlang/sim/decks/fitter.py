"""Makes a draft legal by small changes. The game's deck rules are only ever asked, and never read."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from ...runtime.for_tools import DeckFault, Table, deck_faults, listed
from ..job import Cards
from .profiles import Profile

Draft = list[Profile]
_MOST_REPAIRS = 300
_MOST_RESIZING = 100
_MOST_SWAPS = 600
_A_SHORT_SEARCH = 60
_SPARES_IN_TURN = 16


class NoLegalDeck(Exception):
    """Its message is that of the deck rule which could not be met."""


def counted(draft: Sequence[Profile]) -> dict[str, int]:
    return dict(sorted(Counter(card.key for card in draft).items()))


def faults_of(table: Table, seat: int, cards: Cards) -> list[DeckFault]:
    return deck_faults(table, seat, listed(table.book, cards))


def spread(cards: Cards, profiles: Mapping[str, Profile]) -> Draft:
    """In an order whose every beginning has about the proportions of the whole, so that it can be cut or repeated."""
    places = sorted(((copy + 0.5) / count, key) for key, count in cards.items() for copy in range(count))
    return [profiles[key] for _, key in places]


class Fitter:
    """Fits decks for one seat."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._seat = seat
        self._hopeless: set[tuple[object, ...]] = set()

    def fit(self, wanted: Draft, rest: Draft, spares: Sequence[Profile]) -> dict[str, int]:
        """A legal deck with each wanted card, most of the rest, and spares, of which the first are best."""
        wanted, rest = list(wanted), list(rest)
        full: set[str] = set()
        for _ in range(_MOST_REPAIRS):
            faults = self._faults([*wanted, *rest])
            if not faults:
                return counted([*wanted, *rest])
            if named := next((fault for fault in faults if fault.card), None):
                self._replace_one(named, wanted, rest, spares, full)
            else:
                rest = self._improved(faults, wanted, rest, [spare for spare in spares if spare.key not in full])
        raise NoLegalDeck(faults[0].message)

    def _faults(self, draft: Draft) -> list[DeckFault]:
        return faults_of(self._table, self._seat, counted(draft))

    def _replace_one(
        self, fault: DeckFault, wanted: Draft, rest: Draft, spares: Sequence[Profile], full: set[str]
    ) -> None:
        """A rule that names a card is taken to want fewer of it."""
        assert fault.card is not None
        card = next((card for card in [*rest, *wanted] if card.key == fault.card.key), None)
        if card is None or (card not in rest and wanted.count(card) == 1):
            raise NoLegalDeck(fault.message)
        (rest if card in rest else wanted).remove(card)
        full.add(card.key)
        fitting = [spare for spare in spares if spare.home == card.home and spare.key not in full and not spare.makes]
        if fitting:
            rest.append(min(fitting[:_SPARES_IN_TURN], key=[*wanted, *rest].count))

    def _improved(self, faults: Sequence[DeckFault], wanted: Draft, rest: Draft, spares: Sequence[Profile]) -> Draft:
        # Many cards break a rule in the same way, and one long search is enough to learn that it cannot be mended.
        problem = (*sorted({card.home for card in wanted}), *faults, *counted(rest).items())
        if problem not in self._hopeless:
            zones = sorted({card.home for card in [*wanted, *rest, *spares]})
            zones.sort(key=lambda zone: zone != self._table.book.deck_zone)
            # A rule that the wanted cards break all by themselves is seldom mended by other cards.
            is_theirs = set(faults) & set(self._faults(wanted)) - set(self._faults([]))
            for changes in (_resized, _swapped):
                for changed in islice(changes(rest, spares, zones), _A_SHORT_SEARCH if is_theirs else None):
                    if sum(not fault.card for fault in self._faults([*wanted, *changed])) < len(faults):
                        return changed
        self._hopeless.add(problem)
        raise NoLegalDeck(faults[0].message)


def _split(cards: Sequence[Profile], zone: str) -> tuple[Draft, Draft]:
    return [card for card in cards if card.home == zone], [card for card in cards if card.home != zone]


def _resized(rest: Draft, spares: Sequence[Profile], zones: Sequence[str]) -> Iterator[Draft]:
    for distance in range(1, _MOST_RESIZING + 1):
        for zone in zones:
            inside, outside = _split(rest, zone)
            if distance <= len(inside):
                yield [*outside, *inside[:-distance]]
            if more := list(islice(cycle(inside or _split(spares, zone)[0]), distance)):
                yield [*rest, *more]


def _swapped(rest: Draft, spares: Sequence[Profile], zones: Sequence[str]) -> Iterator[Draft]:
    """Random exchanges within a zone, which start small and with the best spares."""
    chance = random.Random(0).random  # the one method whose numbers no version of Python changes
    for attempt in range(_MOST_SWAPS):
        zone = zones[attempt % len(zones)]
        (inside, outside), (offered, _) = _split(rest, zone), _split(spares, zone)
        reach = 3 + attempt // 100
        for _ in range(min(len(inside), int(chance() * reach))):
            del inside[int(chance() * len(inside))]
        for _ in range(int(chance() * reach) if offered else 0):
            inside.append(offered[int(chance() ** 2 * len(offered))])
        yield [*outside, *inside]
