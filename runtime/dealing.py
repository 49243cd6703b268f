"""Lays out decks before a game, and checks them against the game's deck rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import narration, zones
from .abilities import Face
from .definitions import Phrase
from .state import CARD_LIMIT, State, Table

DeckList = tuple[tuple[Face, int], ...]


class DeckFault(NamedTuple):
    message: str
    card: Face | None = None


def empty_table(table: Table) -> State:
    g = State(table)
    for player in table.players:
        table.book.start_totals(g, player)
    return g


def home_of(table: Table, face: Face) -> str:
    """The zone that a card starts the game in."""
    if face not in table.homes:
        g = State(table)
        card = g.number(face, 1, 1, "", 0)
        homes = [n for n, zone in table.book.zones.items() if zone.starts_with and zone.starts_with(g, 1, card)]
        table.homes[face] = homes[0] if homes else table.book.deck_zone
    return table.homes[face]


def deal(table: Table, decks: Sequence[DeckList]) -> State:
    g = empty_table(table)
    for player, deck in zip(table.players, decks, strict=True):
        for face, count in deck:
            for _ in range(count):
                zones.add_card(g, face, player, home_of(table, face), player)
    return g


def deck_faults(table: Table, seat: int, deck: DeckList) -> list[DeckFault]:
    size = sum(count for _, count in deck)
    most = CARD_LIMIT // 4
    if size > most:
        return [DeckFault(f"no deck can hold more than {most} cards, and this one has {size}")]
    faults = [DeckFault(f'"{face.name}" is a token, so it cannot be in a deck', face) for face, _ in deck if face.token]
    g = deal(table, [deck if other == seat else () for other in range(len(table.players))])
    broken: list[tuple[Any, ...]] = []
    table.book.check_deck(g, seat + 1, broken)
    for said in broken:
        phrase: Phrase = said[0]
        named = [g.face[said[at]] for at in phrase.things if g.zone[said[at]]]
        faults.append(DeckFault(narration.say(g, narration.ALL_SEEING, said), named[0] if named else None))
    return list(dict.fromkeys(faults))


def copies(g: State, card: int) -> int:
    """How many cards of this name its owner has, in all zones."""
    name, owner = g.printed(card).name, g.owner[card]
    return sum(g.printed(other).name == name and g.owner[other] == owner for other in g.all_cards())
