"""Zones, and whose they are."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.source import Span

from ... import english, ir
from ...ir.declarations import Zone
from ...ir.types import A_PLAYER, PLACE, TEXT, TRUTH
from ...phrases.nodes import Node
from ...phrases.table import ENGLISH
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import THE_GAME, expect, made, negated, operation, words
from . import mentions


def has_several_enemies(scope: Scope) -> bool:
    return any(len(m.fullest) - m.fullest.count(team) > 1 for m in scope.words.game.modes for team in m.teams)


def placed(node: Node, whose: Any, player: ir.Expr | None = None, several: bool = False) -> ir.Place:
    """The zone of a node. One that is shared is everyone's, whoever's it is said to be, but in play it has sides."""
    zone = node["zone"]
    if not zone.is_shared or zone.in_play:
        return ir.Place(PLACE, zone, "shared" if zone.is_shared and whose == "anyone" else whose, player, several)
    if whose == "enemy":
        raise node.refuse("wrong-zone", "all players share this zone", hint=f'write "the {zone.name}"')
    return ir.Place(PLACE, zone, "player", THE_GAME)


def zone_of_player(zone: Zone, player: ir.Expr) -> ir.Place:
    return ir.Place(PLACE, zone, "player", THE_GAME if zone.is_shared and not zone.in_play else player)


@meaning
def anyones_zone(node: Node, scope: Scope) -> ir.Expr:
    return placed(node, node.phrase.value)


@meaning
def their_zone(node: Node, scope: Scope) -> ir.Expr:
    zone = node["zone"]
    players = [scope.their] if scope.their else mentions.candidates(scope, lambda one: one.type == A_PLAYER)
    if not (players := mentions.or_the_opponent(node, scope, players)):
        hint = f'write "your", "enemy" or "its owner\'s", or name the player: "NAME.{zone.name}"'
        hint = 'write "your", "your opponent\'s" or "its owner\'s"' if scope.is_printed else hint
        raise node.refuse("unclear-reference", 'nothing here says who "their" means', hint=hint)
    return placed(node, "player", mentions.only_one(node, players))


@meaning
def enemy_zone(node: Node, scope: Scope) -> ir.Expr:
    several = has_several_enemies(scope)
    return placed(node, "enemy", scope.you, several)


@meaning
def your_zone(node: Node, scope: Scope) -> ir.Expr:
    return placed(node, "player", scope.you)


@meaning
def whose_zone(node: Node, scope: Scope) -> None:
    name = node["zone"].name
    if node["zone"].is_shared:
        raise Mismatch
    hint = f'write "your {name}", "enemy {name}" or "any {name}"'
    raise node.refuse("wrong-zone", "each player has one, so say whose", hint=hint)


@meaning
def shared_zone(node: Node, scope: Scope) -> ir.Expr:
    if not node["zone"].is_shared or node["kind"] not in (None, node["zone"].kind):
        raise Mismatch
    return placed(node, "anyone")


@meaning
def zone_of_a_card(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    return made(node, PLACE, expect(node, card, scope.words.any_card))


@meaning
def kind_as_a_part(node: Node, scope: Scope, subject: ir.Expr) -> None:
    kind = node["kind"]
    hint = f'for the {kind} that a card is in, write ".zone"'
    if subject.type == A_PLAYER:
        hint = f"name one of them, or go through them with: for each {kind}:"
    raise node.refuse("wrong-type", f'"{kind}" is a kind of zone, and not a stat', hint=hint)


def own_zone(scope: Scope) -> ir.Expr:
    return ir.Reference(PLACE, ENGLISH["here"].english, operation(PLACE, "zone", scope.names["self"]))


@meaning
def here(node: Node, scope: Scope) -> ir.Expr:
    if not scope.names["self"].type.overlaps(scope.words.any_card):
        raise node.refuse("wrong-type", f"self is {scope.names['self'].type}, which is in no zone")
    return own_zone(scope)


@meaning
def side_of(node: Node, scope: Scope) -> ir.Expr:
    is_yours, place = node["whose"] == "friendly", node["place"]
    if place.type != PLACE or scope.you is None:
        raise Mismatch
    return made(node, PLACE, place, scope.you if is_yours else operation(A_PLAYER, "opponent", scope.you))


@meaning
def players_side(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    return operation(PLACE, "side of", expect(node, node["place"], PLACE, "place"), expect(node, player, A_PLAYER))


@meaning
def zone_beside(node: Node, scope: Scope) -> ir.Expr:
    kind = words(node["kind"])
    return made(node, PLACE, one_zone(node, node["place"]), kind)


@meaning
def any_place(node: Node, scope: Scope) -> ir.Expr:
    found = node.read("it", scope.reading())
    zone = node.read("zone", scope, found) if found.type.kind == "thing" else None
    return expect(node, zone or found, PLACE)


@meaning
def zone_of_a_player(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    expect(node, player, A_PLAYER)
    return placed(node, "player", player)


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


def is_of_kind(place: ir.Expr, kind: str) -> ir.Expr:
    return operation(TRUTH, "of a kind", place, ir.Constant(TEXT, kind), words(english.with_article(kind)))


@meaning
def zone_is_of_kind(node: Node, scope: Scope, place: ir.Expr) -> ir.Expr:
    return negated(is_of_kind(place, node["kind"]), node["deny"])


@meaning
def is_in_a_kind(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    return is_of_kind(operation(PLACE, "zone", expect(node, card, scope.words.any_card, node.lead_span)), node["kind"])
