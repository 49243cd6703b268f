"""Who can sit where in a mode, and the lineups that follow."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, product
from math import comb
from pathlib import Path

from ...compiler.ir.declarations import Program
from ...runtime import names
from ...runtime.errors import GameError
from ...runtime.for_tools import Rules, Table
from .builder import Deck
from .drafter import Drafter
from .fitter import NoLegalDeck, faults_of
from .profiles import Profile, profiles_of

Seated = tuple[Deck, ...]  # a deck for each seat
NO_DECK = Deck("", {}, is_declared=True)  # each seat's, where all draw from the table's
_MOST_GROUPS = 500  # of decks that meet, in a round robin of more than two sides


def sides_of(teams: Sequence[int]) -> list[tuple[int, ...]]:
    """The seats of each team."""
    return [tuple(seat for seat, its in enumerate(teams) if its == team) for team in dict.fromkeys(teams)]


def _groups(decks: Sequence[Deck], size: int) -> list[Seated]:
    """Decks that meet. They come in a mixed order, so that a run which stops early has favoured none."""
    if len(decks) < size:
        return [tuple(decks[(first + at) % len(decks)] for at in range(size)) for first in range(len(decks))]
    chance = random.Random(0).random  # the one method whose numbers no version of Python changes
    if comb(len(decks), size) > _MOST_GROUPS:
        return [tuple(sorted(decks, key=lambda _: chance())[:size]) for _ in range(_MOST_GROUPS)]
    return sorted(combinations(decks, size), key=lambda _: chance())


class Seating:
    def __init__(self, program: Program, rules: Rules, table: Table) -> None:
        self.program = program
        self.rules = rules
        self.table = table
        self.seats = len(table.players)
        self.sides = sides_of(table.mode.teams)
        self._legal: dict[tuple[Deck, int], bool] = {}
        self._starters: dict[int, list[Deck]] = {}
        self._made: list[Deck] = []

    def shared_deck(self, choice: str | None) -> Deck | None:
        """The table's: the one chosen, or else the game's own."""
        book = self.table.book
        if not book.shared_deck_zone:
            if choice is not None:
                raise GameError(f"{book.title} has no shared deck")
            return None
        cards = {face.key: count for face, count in self.rules.catalog.deck_for(self.table, self.seats, choice)}
        if choice is not None:
            return self.declared.get(names.fold(choice)) or Deck(Path(choice).stem, cards)
        alike = (deck for deck in self.declared.values() if deck.cards == cards)
        return next(alike, Deck("The table's deck", cards, is_declared=True))

    def with_more(self, shared: Deck, keys: Sequence[str]) -> Deck:
        """The table's deck with as many of each new card as it usually has of that type, where its rules allow."""
        cards, faces, added = Counter(shared.cards), self.table.book.cards, list[str]()
        for key in (key for key in keys if key not in shared.cards):
            alike = sorted((n, other) for other, n in shared.cards.items() if faces[other].type == faces[key].type)
            copies = alike[len(alike) // 2][0] if alike else 1
            more = cards + Counter({key: copies})
            in_place = [more - Counter({other: copies}) for _, other in reversed(alike) if cards[other] >= copies]
            for changed in (more, *in_place):
                if not faults_of(self.table, self.seats, changed):
                    cards, added = changed, [*added, key]
                    break
        if not added:
            return shared
        rest = f" and {len(added) - 1} more" if added[1:] else ""
        return Deck(f"{shared.name} with {added[0]}{rest}", dict(cards), base=shared)

    @cached_property
    def _types_in_decks(self) -> dict[bool, set[str]]:
        """By whether the declared deck is the table's."""
        types: dict[bool, set[str]] = {True: set(), False: set()}
        for deck in self.rules.catalog.decks_by_name.values():
            types[deck.is_shared].update(self.table.book.cards[key].type for key in deck.cards)
        return types

    def may_be_shared(self, key: str) -> bool:
        """Whether a card may be meant for the table. A deck built around it could then be no deck of this game."""
        return not self.table.has_seat_decks or self.table.book.cards[key].type in self._types_in_decks[True]

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        """Of the cards that a player's deck could hold."""
        only_shared = self._types_in_decks[True] - self._types_in_decks[False]
        return {key: one for key, one in profiles_of(self.program, self.table).items() if one.type not in only_shared}

    def drafter(self, seat: int) -> Drafter:
        return Drafter(self.table, seat, self.profiles)

    @cached_property
    def declared(self) -> dict[str, Deck]:
        decks = self.rules.catalog.decks_by_name.items()
        return {name: Deck(deck.name, dict(sorted(deck.cards.items())), is_declared=True) for name, deck in decks}

    def is_legal(self, deck: Deck, *seats: int) -> bool:
        for seat in seats:
            if (deck, seat) not in self._legal:
                self._legal[deck, seat] = not faults_of(self.table, seat, deck.cards)
        return all(self._legal[deck, seat] for seat in seats)

    def starters(self, seat: int) -> list[Deck]:
        """The declared decks that suit a seat. If none is legal, some that are made to be."""
        if not self.table.has_seat_decks:
            return [NO_DECK]
        if seat not in self._starters:
            mode, decks = self.table.mode.name, self.rules.catalog.decks_by_name
            own = {name: deck for name, deck in self.declared.items() if not decks[name].is_shared}
            meant = [deck for name, deck in own.items() if mode in (decks[name].modes or [mode])]
            for candidates in (meant, own.values(), self._made):
                if legal := [deck for deck in candidates if self.is_legal(deck, seat)]:
                    break
            else:
                legal = self._make_starters(seat, meant or list(own.values()))
                self._made += legal
            self._starters[seat] = legal
        return self._starters[seat]

    def _make_starters(self, seat: int, models: Sequence[Deck]) -> list[Deck]:
        drafter, made = self.drafter(seat), []
        for model in models:
            with suppress(NoLegalDeck):
                made.append(Deck(f"{model.name}, refitted", drafter.refitted(model.cards, {})))
        try:
            return made or [Deck("Sample deck", drafter.from_nothing())]
        except NoLegalDeck as error:
            message = (
                f"no legal deck could be built for seat {seat + 1} of {self.table.mode.name} ({error}): give a deck"
            )
            raise GameError(message, blames_cards=True) from None

    def _by_side(self, decks: Sequence[Deck]) -> Seated:
        """Teammates play the same list."""
        seated = {seat: deck for side, deck in zip(self.sides, decks, strict=True) for seat in side}
        return tuple(seated[seat] for seat in range(self.seats))

    def can_play(self, seated: Seated) -> bool:
        return all(self.is_legal(deck, seat) for seat, deck in enumerate(seated))

    def round_robin(self, decks: Sequence[Deck]) -> list[Seated]:
        """Every way to give the sides different decks. A side for which none is legal gets the starter decks."""
        pools = [[d for d in decks if self.is_legal(d, *side)] or self.starters(side[0]) for side in self.sides]
        if len(pools) > 2 and all(pool == pools[0] for pool in pools):
            return [
                turned for group in _groups(pools[0], len(pools)) for turned in self._rotations(self._by_side(group))
            ]
        order = {deck: at for at, deck in enumerate(dict.fromkeys(deck for pool in pools for deck in pool))}
        ways = sorted(product(*pools), key=lambda way: sorted(order[deck] for deck in way))
        variety = max(len(set(way)) for way in ways)
        return [self._by_side(way) for way in ways if len(set(way)) == variety]

    def in_turn(self, decks: Sequence[Deck]) -> list[Seated]:
        """The decks in the seats given, with each starter in the others, and then with the sides exchanged."""
        pools = [self.starters(seat) for seat in range(len(decks), self.seats)]
        pools = [[deck for deck in pool if deck not in decks] or pool for pool in pools]
        rounds = range(max(map(len, pools), default=1))
        lineups = [(*decks, *(pool[at % len(pool)] for pool in pools)) for at in rounds]
        return [turned for seated in lineups for turned in self._rotations(seated) if self.can_play(turned)]

    def _rotations(self, seated: Seated) -> Iterator[Seated]:
        for shift in range(len(self.sides) if len({len(side) for side in self.sides}) == 1 else 1):
            moved = dict(zip(sum(self.sides, ()), sum(self.sides[shift:] + self.sides[:shift], ()), strict=True))
            yield tuple(seated[moved[seat]] for seat in range(self.seats))

    def against_starters(self, deck: Deck) -> list[tuple[Seated, tuple[int, ...]]]:
        """On each side where the deck is legal, with that side."""
        pools = [self.starters(side[0]) for side in self.sides]
        ours = [at for at, side in enumerate(self.sides) if self.is_legal(deck, *side)]
        lineups = [
            (
                self._by_side([deck if at == us else pool[turn % len(pool)] for at, pool in enumerate(pools)]),
                self.sides[us],
            )
            for turn in range(max(map(len, pools)))
            for us in ours
        ]
        return list(dict.fromkeys(lineups))
