"""Zones of a kind that are picked out by a description: "the row with the most cards in it", "each row where ..."."""

from __future__ import annotations

from dataclasses import dataclass

from cardlang.dsl.diagnostics import Mistake

from ... import english, ir
from ...ir.types import A_PLAYER, NUMBER, PLACE, TEXT, TRUTH
from ...phrases.nodes import Node
from ..meanings import meaning
from ..scope import Scope
from ..typed import made, operation, words
from .descriptions import MAX_NESTED_DESCRIPTIONS


@dataclass
class _Tail:
    """What narrows the zones down. In its `operands`, `it` is the zone in question."""

    operator: str
    operands: tuple[ir.Expr, ...]


def zones_of(kind: str, scope: Scope) -> ir.Expr:
    player = scope.actor or scope.you or operation(A_PLAYER, "active player")
    return operation(PLACE.several, "zones of", ir.Constant(TEXT, kind), player, words(kind))


def narrowed(node: Node, scope: Scope, zones: ir.Expr) -> ir.Expr:
    """By a node's tails. As with cards, the highest is sought among those that meet every "where"."""
    it = ir.Variable(PLACE, "it", "it")
    inside = scope.inner(may_choose=False, may_target=False, depth=scope.depth + 1)
    inside.names["it"] = it
    tails = sorted(node.each("tail", inside), key=lambda tail: tail.operator != "zones where")
    if sum(tail.operator != "zones where" for tail in tails) > 1:
        raise node.refuse("contradiction", "zones can be picked out by only one highest or lowest")
    for tail in tails:
        zones = operation(zones.type, tail.operator, zones, it, *tail.operands)
    return zones


def _described(node: Node, scope: Scope, spoken: str) -> ir.Expr:
    """`spoken` has a gap for the name of their kind."""
    zones = zones_of(kind := node["kind"], scope)
    called = spoken.format(one=kind, several=english.plural(kind), a=english.with_article(kind))
    return narrowed(node, scope, ir.Reference(zones.type, called, zones))


def _about_it(node: Node, scope: Scope, gap: str) -> ir.Expr:
    if scope.depth > MAX_NESTED_DESCRIPTIONS:
        message = f"descriptions can be nested {MAX_NESTED_DESCRIPTIONS} deep at most"
        raise Mistake("too-deep", message, node.last_span, 'name a part of it with "let"')
    found: ir.Expr = node[gap]
    return found


@meaning
def zones_where(node: Node, scope: Scope) -> _Tail:
    return _Tail(node.phrase.operator, (_about_it(node, scope, "test"),))


@meaning
def zones_with(node: Node, scope: Scope) -> _Tail:
    end, amount = node["end"], _about_it(node, scope, "amount")
    if scope.names["it"] not in ir.variables_in(amount):
        hint = 'say what it has to do with each, as in "the most cards in it"'
        raise node.refuse("contradiction", "this is the same for all of them", "amount", hint)
    return _Tail(node.phrase.operator, (amount, words(end)))


@meaning
def each_zone(node: Node, scope: Scope) -> ir.Expr:
    return _described(node, scope, "each {one}")


@meaning
def best_zone(node: Node, scope: Scope) -> ir.Expr:
    """Of those that are tied, the first declared."""
    zones = _described(node, scope, "the {one}")
    if not ir.is_operation(zones, "zones with"):
        raise node.missing('"with the highest" or "with the lowest"')
    return made(node, PLACE, zones)


@meaning
def count_zones(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER, _described(node, scope, "{several}"))


@meaning
def zone_exists(node: Node, scope: Scope) -> ir.Expr:
    return made(node, TRUTH, _described(node, scope, "{a}" if node.phrase.operator == "some zone" else "no {one}"))
