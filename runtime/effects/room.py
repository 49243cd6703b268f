"""Zones that hold only so many cards."""

from __future__ import annotations

from ..kernel.state import State
from ..model.rulebook import Phrase

NO_ROOM = Phrase("no room", "There is no room for {0} in {1}", ["thing", "place"])


def has_room(g: State, card: int, zone: str, player: int) -> bool:
    room_left = g.book.zones[zone].room_left
    return room_left is None or g.crowded is not None or room_left(g, player, card) > 0


def finds_room(g: State, card: int, zone: str, player: int) -> bool:
    """As `has_room`, for a card that is on its way."""
    if zone not in g.table.limited_zones:
        return True
    if g.crowded is not None:
        g.crowded += ((g.face[card], zone, player),)
    elif not has_room(g, card, zone, player):
        g.log = ((NO_ROOM, card, (zone, player)), g.log)
        return False
    return True


def is_overfull(g: State) -> bool:
    """Whether the cards that came in while the limits were lifted have left a zone with too many."""
    for face, zone, player in g.crowded or ():
        room_left = g.book.zones[zone].room_left
        assert room_left is not None
        if any(g.printed(card) is face and room_left(g, player, card) < 0 for card in g.piles[zone][player]):
            return True
    return False
