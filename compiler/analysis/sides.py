"""Whose cards a description finds, and whose a verb can be done to."""

from __future__ import annotations

from .. import ir
from ..ir.declarations import Gap


def side_of(described: ir.Description) -> str | None:
    """ "friendly" or "enemy", if all that it finds are."""
    place, among = described.place, described.among
    if described.side in ("friendly", "enemy"):
        return described.side
    if isinstance(among, ir.Each | ir.Pick):
        return side_of(among.description)
    if not isinstance(place, ir.Place) or place.whose not in ("player", "enemy"):
        return None
    holder = side_of_player(place.player, described.you)
    return holder if place.whose == "player" else "enemy" if holder == "friendly" else None


def side_of_player(player: ir.Expr | None, you: ir.Expr | None) -> str | None:
    if player is None:
        return None
    if ir.is_operation(player, "opponent") and player.operands[0] is you:
        return "enemy"
    return "friendly" if player is you else None


def is_for_your_own(gap: Gap) -> bool:
    described = gap.description
    return described is not None and (described.side == "friendly" or ir.whose(described.place) == "player")
