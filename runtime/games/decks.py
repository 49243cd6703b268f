"""Judges a deck by the game's deck rules."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..kernel.table import Table
from ..knowledge import narration
from ..knowledge.narration import ALL_SEEING
from ..model.abilities import Face
from ..model.limits import CARD_LIMIT
from ..model.rulebook import Phrase
from ..turns import setup
from ..turns.setup import DeckList


class DeckFault(NamedTuple):
    message: str
    card: Face | None = None


def deck_faults(table: Table, seat: int, deck: DeckList) -> list[DeckFault]:
    """The seat after the players' is the table's."""
    if seat not in table.deck_seats:
        return [DeckFault(f"in {table.book.title}, players have no decks of their own")] if deck else []
    size = sum(count for _, count in deck)
    most = CARD_LIMIT // 4
    if size > most:
        return [DeckFault(f"no deck can hold more than {most} cards, and this one has {size}")]
    faults = [DeckFault(f'"{face.name}" is a token, so it cannot be in a deck', face) for face, _ in deck if face.token]
    g = setup.deal(table, [deck if other == seat else () for other in range(len(table.holders))])
    broken: list[tuple[Any, ...]] = []
    is_second_kind = seat + 1 == table.itself and table.has_seat_decks
    if check := table.book.check_shared_deck if is_second_kind else table.book.check_deck:
        check(g, seat + 1, broken)
    for said in broken:
        phrase: Phrase = said[0]
        named = [g.face[said[at]] for at in phrase.things if g.zone[said[at]]]
        faults.append(DeckFault(narration.say(g, ALL_SEEING, said), named[0] if named else None))
    return list(dict.fromkeys(faults))
