"""Choices of something other than cards in the game, which stand after "let NAME ="."""

from __future__ import annotations

from ... import ir
from ...ir.types import CARD_NAME, NUMBER, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, expect, literal, operation
from . import descriptions, domains, places, zone_choices

_CAN_BE_CHOSEN = ("number", "value", "card name", "thing", "place")


@meaning
def value_pick(node: Node, scope: Scope) -> ir.Expr:
    pick: ir.ValuePick = node["offer"]
    if not scope.may_choose:
        raise node.refuse("misplaced-choice", f'nobody can choose "{node.span.text}" here')
    pick.chooser = pick.chooser and (node["chooser"] or pick.chooser)
    return pick


def _chooser(node: Node, scope: Scope) -> ir.Expr | None:
    return None if node["at_random"] else scope.actor or scope.doer


@meaning
def either(node: Node, scope: Scope) -> ir.ValuePick:
    options = [node.read("option", scope.reading())]
    first = options[0].type
    wanted = Type(first.kind, first.names if first.kind == "value" else frozenset(), first.kind == "thing")
    options += (expect(node, option, wanted, "option") for option in node.each("option", scope.reading()))
    if first.kind not in _CAN_BE_CHOSEN or (first.kind != "thing" and first.many):
        raise node.refuse("wrong-type", f"{first} cannot be chosen in this way")
    many = any(option.type.many for option in options)
    kind = Type(first.kind, frozenset().union(*(option.type.names for option in options)), many)
    operands = tuple(map(as_group, options) if many else options)
    return ir.ValuePick(kind, "either", operands, None, scope.doer, _chooser(node, scope))


@meaning
def one_of_several(node: Node, scope: Scope) -> ir.ValuePick:
    several = node.read("several", scope.reading())
    if several.type.kind == "thing":
        raise node.refuse("wrong-type", "these are cards in the game", "several", 'write "a card among ..."')
    if not several.type.many:
        raise node.refuse("wrong-type", f"this is {several.type}, so there is nothing to choose", "several")
    return ir.ValuePick(several.type.one, "several", (several,), None, scope.doer, _chooser(node, scope))


@meaning
def zone_of_a_kind(node: Node, scope: Scope) -> ir.ValuePick:
    chooser, zones = _chooser(node, scope), zone_choices.zones_of(node["kind"], scope)
    if node.phrase.value and "self" not in scope.names:
        raise node.refuse("unclear-reference", '"another" means "not here", and there is no self here')
    if left_out := places.own_zone(scope) if node.phrase.value else node["left_out"]:
        zones = operation(zones.type, "except", zones, as_group(left_out))
    zones = zone_choices.narrowed(node, scope, zones)
    return ir.ValuePick(zones.type.one, "several", (zones,), None, scope.doer, chooser)


@meaning
def of_a_kind(node: Node, scope: Scope) -> ir.ValuePick:
    with node.matcher.tentatively():  # most values are no count
        count = node["count"] or None
    pick: ir.ValuePick = node.read("values", scope, count, _chooser(node, scope))
    return pick


@meaning
def number_range(node: Node, scope: Scope, count: None, chooser: ir.Expr | None) -> ir.ValuePick:
    return ir.ValuePick(NUMBER, "numbers", domains.numbers_between(node).operands, None, scope.doer, chooser)


@meaning
def value_of_a_list(node: Node, scope: Scope, count: None, chooser: ir.Expr | None) -> ir.ValuePick:
    return ir.ValuePick(Type("value", frozenset([node["list"]])), "list", (), None, scope.doer, chooser)


@meaning
def of_all_cards(node: Node, scope: Scope, count: ir.Expr | None, chooser: ir.Expr | None) -> ir.ValuePick:
    described = node.read("description", scope.reading())
    descriptions.read_tails(node, scope.reading(), described)
    if described.side or described.among or described.extreme or (described.place and not described.place_is_implied):
        raise node.refuse("contradiction", "these cards are not in the game yet, so they are nowhere and nobody's")
    if not described.it.type.overlaps(scope.words.any_card):
        raise Mismatch
    if count and chooser:
        raise node.refuse("wrong-value", 'of all cards, choose one, or take several that are "random"')
    described.place = None
    kind = CARD_NAME.several if count else CARD_NAME
    return ir.ValuePick(kind, "all cards", (count or literal(1),), described, scope.doer, chooser)
