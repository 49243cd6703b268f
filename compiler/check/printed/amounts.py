"""Amounts and zones in words."""

from __future__ import annotations

from typing import Any

from ... import english, ir
from ...ir.declarations import Property
from ...ir.types import A_PLAYER, COUNTER, NUMBER, PLACE, TEXT, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, made, operation
from ..values import expressions, places

CURRENT = "current"  # what is left of a pool, and not the most that it can hold


def stat_of(node: Node, stat: Property, holder: ir.Expr) -> ir.Expr:
    if holder.type.kind != "thing" or (holder.type.names and not holder.type.names & stat.holders):
        raise node.refuse("wrong-type", f"{holder.type.one} has no {stat.words}")
    return typed.read(stat, holder)


def price_of(node: Node, scope: Scope) -> Property:
    """What a card "costs" is its price, in a game that keeps that apart from its printed cost."""
    found = scope.words.properties.get("price") or scope.words.properties.get("cost")
    if found is None or found.type != NUMBER:
        raise node.refuse("unknown-word", f"no card of {scope.words.game.title} has a cost")
    return found


@meaning
def printed_stat(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    stat = node["stat"].maximum or node["stat"]
    if stat.storage != "field":
        raise Mismatch
    names = (ir.Constant(TEXT, one) for one in (stat.key, stat.words))
    return operation(stat.type, "printed", expect(node, subject, Type("thing", stat.holders)), *names)


@meaning
def in_any_kinds(node: Node, scope: Scope, cost: ir.Expr) -> ir.Expr:
    return operation(NUMBER, "generic", expect(node, cost, NUMBER))


@meaning
def over_a_group(node: Node, scope: Scope) -> ir.Expr:
    numbers = stat_of(node, node["stat"], node.read("group", scope.reading()))
    return made(node, NUMBER, expect(node, numbers, NUMBER.several))


@meaning
def current_stat(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    read = stat_of(node, node["stat"], subject)
    return ir.Reference(read.type, CURRENT, read)


@meaning
def stat_of_a_thing(node: Node, scope: Scope) -> ir.Expr:
    is_current, stat = node["is_current"], node["stat"]
    read = stat_of(node, stat, node["holder"])
    return ir.Reference(read.type, CURRENT, read) if is_current else read


@meaning
def whole_stat(node: Node, scope: Scope) -> ir.Expr:
    """ "for each 2 health you have" """
    size, stat = node["size"], node["stat"]
    amount = expect(node, stat_of(node, stat, expect(node, node["holder"], Type("thing"), "holder")), NUMBER)
    return operation(NUMBER, "/", amount, typed.literal(size)) if size and size > 1 else amount


@meaning
def things_that_were(node: Node, scope: Scope) -> ir.Expr:
    """ "spells you've cast this turn" """
    described, subject, verb = node["description"], node["subject"], node["event"].casefold()
    for _, form, event in scope.words.forms("events"):
        word = form.parts[1] if len(form.parts) == 3 and len(form.gaps) == 2 else None
        if isinstance(word, str) and verb in (english.past(word), english.participle(word)):
            doer, thing = form.gaps
            if subject.type.overlaps(doer.type) and described.it.type.overlaps(thing.type):
                described.place = None if described.place_is_implied else described.place
                return ir.Times(
                    NUMBER, ir.Pattern(event, form, ir.Variable(ir.types.EVENT, "event", "event"), (subject, described))
                )
    raise Mismatch


@meaning
def past_event(node: Node, scope: Scope, subject: Any = None) -> ir.Pattern:
    matcher = node.matcher
    if isinstance(subject, ir.Description) and subject.place_is_implied:
        subject.place = None  # a card that died is no longer in play
    was, matcher.is_past = matcher.is_past, True
    try:
        found: ir.Pattern = node.read("it", scope.inner(is_past=True), subject)
    finally:
        matcher.is_past = was
    return found


@meaning
def all_in_play(node: Node, scope: Scope) -> ir.Expr:
    zone = node["zone"]
    if not zone.in_play:
        raise Mismatch
    is_all = sum(one.in_play for one in scope.words.game.zones) == 1
    return ir.Place(PLACE, None, "anyone") if is_all else places.placed(node, "anyone")


@meaning
def holders_zone(node: Node, scope: Scope) -> ir.Expr:
    """ "you have no cards in hand" """
    node.read("zone")
    if scope.holder is None:
        raise Mismatch
    return places.placed(node, "player", scope.holder)


@meaning
def into_play(node: Node, scope: Scope) -> ir.Expr:
    zones = [zone for zone in scope.words.game.zones if zone.in_play]
    zone = node["zone"] or (zones[0] if len(zones) == 1 else scope.words.zones.get("field"))
    if zone is None or not zone.in_play or zone.is_shared:
        raise Mismatch
    side = node["side"] or scope.actor or scope.doer
    return (
        ir.Place(PLACE, zone, "owner")
        if side == "owner"
        else ir.Place(PLACE, zone, "player", expect(node, side, A_PLAYER))
    )


@meaning
def unquoted_counter(node: Node, scope: Scope) -> ir.Expr:
    return ir.CounterName(COUNTER, node["it"])


@meaning
def unquoted_card(node: Node, scope: Scope) -> ir.Expr:
    return expressions.name_of_a_card(node, node["it"])


@meaning
def undeclared_counter(node: Node, scope: Scope) -> None:
    node.read("name")
    name = node.span_of("name").text
    raise node.refuse("unknown-word", f'there is no counter "{name}"', "name", f'declare it first: counter "{name}"')


@meaning
def so_many_of(node: Node, scope: Scope) -> ir.Expr:
    """ "for every two cards in your hand" """
    size, cards = node["size"], typed.each_of(node.read("description", scope.reading()))
    node.read("rounded down")
    return operation(NUMBER, "/", operation(NUMBER, "count", cards), size)
