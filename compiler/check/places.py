"""Zones, and whose they are."""

from __future__ import annotations

from .. import ir
from ..ir.types import A_PLAYER, PLACE
from . import expressions
from .cursor import Cursor, Mismatch
from .typed import expect, operation
from .vocabulary import Scope


def place(c: Cursor, scope: Scope) -> ir.Expr:
    """ "your hand", "enemy graveyard", "their deck", "its owner's hand", "any graveyard"."""
    zones, start = scope.words.zones, c.at
    if c.one_of("its owner 's", "their owner 's"):
        return ir.Place(PLACE, c.need_from(zones), "owner")
    if c.take("their"):
        zone = c.need_from(zones)
        if scope.actor is None:
            hint = f'write "your", "enemy" or "its owner\'s", or name the player: "NAME.{zone.name}"'
            raise c.complain("unclear-reference", 'nothing here says who "their" means', start, hint)
        return ir.Place(PLACE, zone, "player", scope.actor)
    if c.take("any"):
        return ir.Place(PLACE, c.need_from(zones), "anyone")
    if scope.you and c.take("enemy"):
        several = any(len(m.teams) - m.teams.count(team) > 1 for m in scope.words.game.modes for team in m.teams)
        return ir.Place(PLACE, c.need_from(zones), "enemy", scope.you, several)
    if scope.you and c.take("your"):
        return ir.Place(PLACE, c.need_from(zones), "player", scope.you)
    if c.peek() == "the":
        with c.unheeded():
            c.at += 1
            named = c.lookup(zones)
        if named:
            hint = f'write "your {named.name}", "enemy {named.name}" or "any {named.name}"'
            raise c.complain("wrong-zone", "each player has one, so say whose", start, hint)
        c.at = start
    raise Mismatch


def any_place(c: Cursor, scope: Scope) -> ir.Expr:
    """A zone in any spelling: also "opponent's hand", "victim.owner.hand" and a verb's own gap."""
    start = c.at
    found = expressions.member(c, scope.reading(), 'a zone, such as "your hand"')
    if found.type.kind == "thing" and c.take("'s"):
        expect(c, found, A_PLAYER, start)
        return ir.Place(PLACE, c.need_from(scope.words.zones), "player", found)
    return expect(c, found, PLACE, start)


def source(c: Cursor, scope: Scope) -> ir.Expr:
    """Where cards are looked for."""
    start = c.at
    if c.take("play"):
        return ir.Place(PLACE, None, "anyone")
    found = any_place(c, scope)
    if isinstance(found, ir.Place) and found.whose == "owner" and found.zone:
        raise c.complain("unclear-reference", "say whose zone this is", start, f'write "any {found.zone.name}"')
    return found


def destination(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    return one_zone(c, any_place(c, scope), start, for_a_card=True)


def one_zone(c: Cursor, found: ir.Expr, start: int, *, for_a_card: bool = False) -> ir.Expr:
    """Where only one zone will do, an enemy one is the opponent's. What is not a zone passes."""
    if not isinstance(found, ir.Place) or found.zone is None:
        return found
    if found.whose == "anyone" or (found.whose == "owner" and not for_a_card):
        other = "its owner's" if for_a_card else f"NAME.{found.zone.name}"
        raise c.complain("unclear-reference", "say whose zone this is", start, f'write "your", "enemy" or "{other}"')
    if found.whose == "enemy" and found.player:
        return ir.Place(PLACE, found.zone, "player", operation(A_PLAYER, "opponent", found.player))
    return found
