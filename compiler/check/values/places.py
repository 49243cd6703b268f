"""Zones, and whose they are."""

from __future__ import annotations

from cardlang.dsl.source import Span

from ... import ir
from ...ir.types import A_PLAYER, PLACE
from ...phrases.nodes import Node
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, operation


@meaning
def anyones_zone(node: Node, scope: Scope) -> ir.Expr:
    return ir.Place(PLACE, node["zone"], node.phrase.value)


@meaning
def their_zone(node: Node, scope: Scope) -> ir.Expr:
    zone = node["zone"]
    if scope.actor is None:
        hint = f'write "your", "enemy" or "its owner\'s", or name the player: "NAME.{zone.name}"'
        raise node.refuse("unclear-reference", 'nothing here says who "their" means', hint=hint)
    return ir.Place(PLACE, zone, "player", scope.actor)


@meaning
def enemy_zone(node: Node, scope: Scope) -> ir.Expr:
    several = any(len(m.teams) - m.teams.count(team) > 1 for m in scope.words.game.modes for team in m.teams)
    return ir.Place(PLACE, node["zone"], "enemy", scope.you, several)


@meaning
def your_zone(node: Node, scope: Scope) -> ir.Expr:
    return ir.Place(PLACE, node["zone"], "player", scope.you)


@meaning
def whose_zone(node: Node, scope: Scope) -> None:
    name = node["zone"].name
    hint = f'write "your {name}", "enemy {name}" or "any {name}"'
    raise node.refuse("wrong-zone", "each player has one, so say whose", hint=hint)


@meaning
def any_place(node: Node, scope: Scope) -> ir.Expr:
    found = node.read("it", scope.reading())
    zone = node.read("zone", scope, found) if found.type.kind == "thing" else None
    return expect(node, zone or found, PLACE)


@meaning
def zone_of_a_player(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    expect(node, player, A_PLAYER)
    return ir.Place(PLACE, node["zone"], "player", player)


@meaning
def all_of_play(node: Node, scope: Scope) -> ir.Expr:
    return ir.Place(PLACE, None, "anyone")


@meaning
def source(node: Node, scope: Scope) -> ir.Expr:
    return as_a_source(node, node["it"])


def as_a_source(node: Node, found: ir.Expr) -> ir.Expr:
    if isinstance(found, ir.Place) and found.whose == "owner" and found.zone:
        raise node.refuse("unclear-reference", "say whose zone this is", hint=f'write "any {found.zone.name}"')
    return found


@meaning
def destination(node: Node, scope: Scope) -> ir.Expr:
    return one_zone(node, node["it"], for_a_card=True)


def one_zone(node: Node, found: ir.Expr, where: str | Span | None = None, *, for_a_card: bool = False) -> ir.Expr:
    """Where only one zone will do, an enemy one is the opponent's. What is not a zone passes."""
    if not isinstance(found, ir.Place) or found.zone is None:
        return found
    if found.whose == "anyone" or (found.whose == "owner" and not for_a_card):
        other = "its owner's" if for_a_card else f"NAME.{found.zone.name}"
        raise node.refuse("unclear-reference", "say whose zone this is", where, f'write "your", "enemy" or "{other}"')
    if found.whose == "enemy" and found.player:
        return ir.Place(PLACE, found.zone, "player", operation(A_PLAYER, "opponent", found.player))
    return found
