"""Puts cards into a deck that already works, or makes such a deck from nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from math import ceil

from ...runtime.for_tools import Table
from ..job import Cards
from .fitter import Draft, Fitter, NoLegalDeck, counted, spread
from .profiles import Profile, Symbol, affinity, unpaid

CARDS_TO_A_COPY = 15  # so that a card under test is seen in many games, but not in all
_FIRST_GUESS_AT_SIZE = 40
_SHARE_OF_MAKERS = 0.4
_KINDS_IN_A_NEW_DECK = 2


class Drafter:
    """Drafts decks for one seat."""

    def __init__(self, table: Table, seat: int, profiles: Mapping[str, Profile]) -> None:
        self.profiles = profiles
        self._table = table
        self._fitter = Fitter(table, seat)
        self._ranked: dict[tuple[tuple[str, int], ...], Draft] = {}

    def around(self, cards: Sequence[Profile], base: Cards, without: Profile | None = None) -> dict[str, int]:
        """The base with these cards, those that they go with, and the means to pay for them."""
        rest = [card for card in spread(base, self.profiles) if card is not without]
        company = [other for card in cards for other in self._company(card, base)]
        wanted: Draft = []
        for card in dict.fromkeys([*cards, *company]):
            if card is not without:
                pile = sum(other.home == card.home for other in [*wanted, *rest])
                copies = max(1, ceil(pile / CARDS_TO_A_COPY)) if card.is_drawn_blind else 1
                _put(card, copies, wanted, rest)
        for symbol in sorted({symbol for card in wanted for symbol in card.needs}):
            if any(symbol in unpaid(card, [*wanted, *rest]) for card in wanted):
                self._provide(symbol, wanted, rest)
        return self._fitter.fit(wanted, rest, [spare for spare in self._spares(base) if spare is not without])

    def _company(self, card: Profile, base: Cards) -> Draft:
        """The cards that it names and, if it is never drawn, one that fetches it."""
        company = [self.profiles[key] for key in sorted(card.names) if key not in base]
        fetchers = [] if card.is_drawn_blind else [p for p in self.profiles.values() if card.key in p.names]
        return company + ([] if any(fetcher.key in base for fetcher in fetchers) else fetchers[:1])

    def _provide(self, symbol: Symbol, wanted: Draft, rest: Draft) -> None:
        """Turns a third of the deck's makers into ones that can pay this symbol."""
        makers = [card for card in [*wanted, *rest] if card.makes]
        if payer := self._plainest_payer(symbol, {card.home for card in makers}):
            _put(payer, ceil(len(makers) / 3), wanted, rest)

    def _plainest_payer(self, symbol: Symbol, homes: set[str]) -> Profile | None:
        payers = [card for card in self.profiles.values() if card.pays(symbol)]
        return min(payers, key=lambda card: (card.home not in homes, card.abilities, len(card.makes)), default=None)

    def _spares(self, base: Cards) -> Draft:
        name = tuple(base.items())
        if name not in self._ranked:
            deck = spread(base, self.profiles)
            payable = [card for card in self.profiles.values() if not (card.is_unfinished or unpaid(card, deck))]
            self._ranked[name] = sorted(payable, key=lambda card: (card.key not in base, -affinity(card, deck)))
        return self._ranked[name]

    def refitted(self, cards: Cards, base: Cards) -> dict[str, int]:
        """A list from other rules or settings. The base's cards stand in for those that are unknown here."""
        known, base = ({key: n for key, n in deck.items() if key in self.profiles} for deck in (cards, base))
        rest = spread(known, self.profiles)
        stand_ins = spread(Counter(base) - Counter(known), self.profiles)
        rest += stand_ins[: sum(cards.values()) - len(rest)]
        return self._fitter.fit([], rest, self._spares(counted(rest)))

    def from_nothing(self) -> dict[str, int]:
        demand = Counter(symbol for card in self.profiles.values() for symbol in sorted(card.needs) if len(symbol) == 1)
        main = self._table.book.deck_zone
        symbols = [symbol for symbol, _ in demand.most_common(_KINDS_IN_A_NEW_DECK)]
        payers = [self._plainest_payer(symbol, {main}) for symbol in symbols]
        makers = list(filter(None, payers)) or [card for card in self.profiles.values() if card.makes][:1]
        spares = [card for card in self.profiles.values() if not (card.is_unfinished or unpaid(card, makers))]
        spares.sort(key=lambda card: not any(map(card.pays, symbols)))
        piles = sorted({card.home for card in spares if card.is_drawn_blind} - {main})
        # A seat may want another pile as well as its deck, or in place of it.
        choices = [[main], *([pile] for pile in piles), *([main, pile] for pile in piles)]
        for zones in choices:
            with suppress(NoLegalDeck):
                return self._fitter.fit([], self._first_draft(zones, makers, spares), spares)
        return self._fitter.fit([], [], spares)

    def _first_draft(self, zones: Sequence[str], makers: Draft, spares: Draft) -> Draft:
        draft: Draft = []
        for zone in zones:
            paying = [card for card in makers if card.home == zone]
            others = [card for card in spares if card.home == zone and not (paying and card.makes)]
            pile = list(islice(cycle(paying), round(_FIRST_GUESS_AT_SIZE * _SHARE_OF_MAKERS)))
            draft += [*pile, *islice(cycle(others), _FIRST_GUESS_AT_SIZE - len(pile))]
        return spread(counted(draft), self.profiles)


def _put(card: Profile, copies: int, wanted: Draft, rest: Draft) -> None:
    """In a pile, each new copy takes the place of the most similar card, so that the deck keeps its shape."""
    held = rest.count(card)
    rest[:] = [other for other in rest if other is not card]
    wanted += [card] * max(copies, held)
    for _ in range(copies - held if card.is_drawn_blind else 0):
        pile = [other for other in rest if other.home == card.home]
        if pile:
            rest.remove(max(pile, key=lambda other: _likeness(card, other, rest)))


def _likeness(card: Profile, other: Profile, rest: Draft) -> tuple[bool, bool, bool, int]:
    return bool(other.makes) == bool(card.makes), not other.names, other.type == card.type, rest.count(other)
