"""Zones as values. In a shared zone that is in play, each card lies on a side, and a place may mean all sides."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel.state import State
from ..kernel.table import NOTHING
from ..kernel.zones import ANY_SIDE, OWNER, Place

NOWHERE = ("", NOTHING)


def zone_of(g: State, card: int) -> Place:
    zone = g.zone[card]
    return (zone, ANY_SIDE if zone in g.table.sided_zones else g.controller[card]) if zone else NOWHERE


def side_of(g: State, place: Place, player: int) -> Place:
    """A player's own part of a place, if they have one."""
    return place if place[1] in (g.table.itself, NOTHING) else (place[0], player)


def is_same_place(one: Place, other: Place) -> bool:
    return one[0] == other[0] and (one[1] == other[1] or ANY_SIDE in (one[1], other[1]))


def is_at(g: State, card: int, place: Place) -> bool:
    return bool(place[0]) and g.zone[card] == place[0] and place[1] in (ANY_SIDE, g.controller[card])


def cards_at(g: State, place: Place) -> Sequence[int]:
    zone, player = place
    if player == ANY_SIDE:
        return [card for card in g.in_play if g.zone[card] == zone]
    return g.piles[zone][player] if zone and player > NOTHING else ()


def receiver(g: State, card: int, place: Place) -> int:
    """To whose side a card goes."""
    player = place[1]
    return g.owner[card] if player == OWNER else g.controller[card] if player == ANY_SIDE else player


def zones_of(g: State, kind: str, player: int) -> list[Place]:
    """Those of a kind: the shared ones, or else a player's."""
    zones = [(name, zone) for name, zone in g.book.zones.items() if zone.kind == kind]
    return [
        (name, (ANY_SIDE if zone.in_play else g.table.itself) if zone.is_shared else player) for name, zone in zones
    ]


def zone_for(zone: str | None, holder: int) -> Place:
    return (zone, holder) if zone and holder else NOWHERE


def is_of_kind(g: State, place: Place, kind: str) -> bool:
    return bool(place[0]) and g.book.zones[place[0]].kind == kind


def zone_beside(g: State, place: Place, steps: int) -> Place:
    """Among the zones of its kind, in the order declared."""
    row = g.table.kindred.get(place[0], ())
    at = row.index(place[0]) + steps if row else -1
    return (row[at], place[1]) if 0 <= at < len(row) else NOWHERE


def player_of(g: State, thing: int) -> int:
    """A card in one of the table's zones counts as theirs who put it there. The table itself is nobody."""
    player = g.controller[thing]
    return owner_of(g, thing) if player == g.table.itself else player


def owner_of(g: State, thing: int) -> int:
    return NOTHING if g.owner[thing] == g.table.itself else g.owner[thing]


def take_ownership(g: State, source: int, you: int, card: int) -> None:
    if g.zone[card := g.current(card)] and you:
        g.owner[card] = you
        g.touch("owner")


def disown(g: State, source: int, you: int, card: int) -> None:
    take_ownership(g, source, g.table.itself, card)
