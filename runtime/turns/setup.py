"""Lays out the decks, and begins a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .. import rng
from ..kernel import driver, zones
from ..kernel.state import State, Watcher
from ..kernel.table import Table
from ..model.abilities import Face
from ..model.rulebook import Rulebook
from . import rounds

DeckList = tuple[tuple[Face, int], ...]


def empty_table(table: Table) -> State:
    g = State(table)
    for player in table.players:
        table.book.start_totals(g, player)
    if table.itself:
        table.book.start_table(g, table.itself)
    return g


def home_of(table: Table, face: Face, is_shared: bool = False) -> str:
    """The zone that a card of a player's deck, or of the shared one, starts the game in."""
    is_shared = is_shared or not table.has_seat_decks
    if (face, is_shared) not in table.homes:
        g, book = State(table), table.book
        card = g.number(face, 1, 1, "", 0)
        zones = [(name, zone.starts_with) for name, zone in book.zones.items() if zone.is_shared == is_shared]
        homes = [name for name, starts_with in zones if starts_with and starts_with(g, 1, card)]
        table.homes[face, is_shared] = homes[0] if homes else book.shared_deck_zone if is_shared else book.deck_zone
    return table.homes[face, is_shared]


def deal(table: Table, decks: Sequence[DeckList]) -> State:
    """There is a deck for each seat, and then one for the table."""
    g = empty_table(table)
    for holder, deck in zip(table.holders, decks, strict=True):
        for face, count in deck:
            for _ in range(count):
                zones.add_card(g, face, holder, home_of(table, face, holder == table.itself), holder)
    return g


def copies(g: State, card: int) -> int:
    """How many cards of this name its owner has, in all zones."""
    name, owner = g.printed(card).name, g.owner[card]
    return sum(g.printed(other).name == name and g.owner[other] == owner for other in g.all_cards())


def merged(entries: Sequence[tuple[Face, int]]) -> DeckList:
    """In a fixed order, so that the order of a list's lines does not change a game."""
    counts: dict[Face, int] = {}
    for face, count in entries:
        counts[face] = counts.get(face, 0) + count
    return tuple(sorted(counts.items(), key=lambda entry: entry[0].sorted_as))


def listed(book: Rulebook, counts: Mapping[str, int]) -> DeckList:
    """From the keys of cards."""
    return merged([(book.cards[key], count) for key, count in counts.items()])


class Source(NamedTuple):
    """What a game was compiled from, which its saves carry."""

    fingerprint: str
    texts: tuple[tuple[str, str], ...]  # each with the name of its file


@dataclass(frozen=True, slots=True)
class Start:
    """All that a game begins from."""

    source: Source
    layout: State  # the cards dealt to their zones, and not yet shuffled
    decks: tuple[DeckList, ...]
    seed: int = 0

    def with_seed(self, seed: int) -> Start:
        return Start(self.source, self.layout, self.decks, seed)

    def begin(self, watch: Callable[[State], Watcher] | None = None) -> State:
        g = self.layout.copy()
        g.watcher = watch(g) if watch else None
        g.random = self.seed & rng.MASK
        g.agenda.append((rounds.start, ()))
        driver.run(g)
        return g
