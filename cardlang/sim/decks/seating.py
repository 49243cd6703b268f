"""Who can sit where in a mode, and the lineups that follow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product

from ...compiler.ir.declarations import Program
from ...runtime.errors import GameError
from ...runtime.for_tools import Rules, Table
from .builder import Deck
from .drafter import Drafter
from .fitter import NoLegalDeck, faults_of
from .profiles import Profile, profiles_of

Seated = tuple[Deck, ...]  # a deck for each seat


def sides_of(teams: Sequence[int]) -> list[tuple[int, ...]]:
    """The seats of each team."""
    return [tuple(seat for seat, its in enumerate(teams) if its == team) for team in dict.fromkeys(teams)]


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

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return profiles_of(self.program, self.table)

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
        if seat not in self._starters:
            mode, decks = self.table.mode.name, self.rules.catalog.decks_by_name
            meant = [deck for name, deck in self.declared.items() if mode in (decks[name].modes or [mode])]
            for candidates in (meant, self.declared.values(), self._made):
                if legal := [deck for deck in candidates if self.is_legal(deck, seat)]:
                    break
            else:
                legal = self._make_starters(seat, meant or list(self.declared.values()))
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
