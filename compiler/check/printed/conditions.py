"""Conditions in words."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from ... import english, ir
from ...analysis.mentions import is_a_card
from ...ir.types import A_PLAYER, NUMBER, PLACE, TEXT, TRUTH, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..effects import facts
from ..meanings import meaning
from ..scope import Scope
from ..typed import all_of, as_group, each_of, expect, literal, negated, operation
from ..values import descriptions, mentions, places, tallies
from .amounts import price_of, stat_of
from .descriptions import HOW_MANY, noted, of_a_player


class Bound(NamedTuple):
    sign: str
    amount: ir.Expr

    def on(self, amount: ir.Expr) -> ir.Expr:
        return operation(TRUTH, self.sign, amount, self.amount)


AT_LEAST_ONE = Bound(">", literal(0))


@meaning
def bound(node: Node, scope: Scope) -> Bound:
    return Bound(node.phrase.value, node["amount"])


def _amount(node: Node, stat: Any, holder: ir.Expr) -> ir.Expr:
    return expect(node, stat_of(node, stat, holder), NUMBER)


@meaning
def is_bounded(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    return negated(node["bound"].on(expect(node, left, NUMBER)), node["deny"])


@meaning
def is_even(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    left_over = operation(NUMBER, "remainder", expect(node, left, NUMBER), literal(2))
    return operation(TRUTH, "==", left_over, literal(node.phrase.value))


@meaning
def has_so_much(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    stat, found = node["stat"], node["bound"]
    test: ir.Expr = found.on(_amount(node, stat, subject))
    return test


@meaning
def has_either(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    amount = _amount(node, node["stat"], subject)
    return operation(TRUTH, "or", *(Bound("==", literal(node[gap])).on(amount) for gap in ("one", "other")))


@meaning
def has_none(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return Bound("<=", literal(0)).on(_amount(node, node["stat"], subject))


@meaning
def has_some(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return AT_LEAST_ONE.on(_amount(node, node["stat"], subject))


@meaning
def has_exactly(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return Bound("==", literal(node["amount"])).on(_amount(node, node["stat"], subject))


def _other(node: Node) -> ir.Expr:
    return expect(node, node["other"], Type("thing"), "other")


@meaning
def has_more(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    sign, stat = node["sign"], node["stat"]
    return Bound(sign, _amount(node, stat, _other(node))).on(_amount(node, stat, subject))


@meaning
def has_the_most(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    player, it = typed.built_in_noun("player", scope), typed.it_of(A_PLAYER.names)
    leaders = ir.Description(it, scope.you, (player,), extreme=(node["end"], _amount(node, node["stat"], it)))
    return operation(TRUTH, "among", subject, each_of(leaders))


@meaning
def has_so_many_counters(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    test: ir.Expr = node["bound"].on(tallies.counted(node["kind"], subject))
    return test


def _cost(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    return _amount(node, scope.words.properties.get("cost") or price_of(node, scope), card)


@meaning
def costs_so_much(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    test: ir.Expr = node["bound"].on(_cost(node, scope, subject))
    node.read("unit")
    return test


@meaning
def unit_of_a_price(node: Node, scope: Scope) -> bool:
    """What cards are paid for with: the game has a verb to pay it."""
    name = english.drop_s(node["stat"].words.casefold())
    forms = (form.parts for _, form, _ in scope.words.forms("verbs") if form.parts[0] == "pay")
    if not any(isinstance(parts[-1], str) and english.drop_s(parts[-1].casefold()) == name for parts in forms):
        raise Mismatch
    return True


@meaning
def costs_about(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    by, _, is_more = node["by"], node["unit"], node["sign"] == ">"
    if node.phrase.value == "<=" and not is_more:
        raise Mismatch
    limit = operation(NUMBER, "+" if is_more else "-", _cost(node, scope, _other(node)), by)
    return Bound(node.phrase.value, limit).on(_cost(node, scope, subject))


@meaning
def is_more_than_theirs(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    """ "your health is lower than your opponent's" """
    sign, own = node["sign"], ir.bare(left)
    if not isinstance(own, ir.Read):
        raise Mismatch
    return Bound(sign, _amount(node, own.property, _other(node))).on(left)


@meaning
def has_not_so_much(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return negated(has_so_much(node, scope, subject))


@meaning
def no_more_often(node: Node, scope: Scope, subject: ir.Expr) -> list[ir.Ability]:
    """ "cannot play more than one spell each turn" """
    pattern = node.read("event", scope.inner(is_past=True), subject)
    most = noted(node, pattern, HOW_MANY)
    if subject.type.many or not isinstance(most, Bound) or most.sign != ">":
        raise Mismatch
    test = Bound(">=", most.amount).on(ir.Times(NUMBER, replace(pattern, variable=replace(pattern.variable))))
    return [facts.on_condition(ir.Restriction(node.span, pattern), test, scope)]


@meaning
def costs_more(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return Bound(node["sign"], _cost(node, scope, _other(node))).on(_cost(node, scope, subject))


@meaning
def shares_a_type(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    other = expect(node, node["other"], scope.words.any_card, "other")
    held = [operation(TEXT.several, "types", as_group(card)) for card in (subject, other)]
    return operation(TRUTH, "shares", subject, other, typed.words("a card type"), *held)


def _count(described: ir.Description) -> ir.Expr:
    return operation(NUMBER, "count", each_of(described))


def _held(node: Node, scope: Scope, described: ir.Description, holder: ir.Expr | None) -> ir.Description:
    """`holder` is a player or a zone."""
    if holder is not None and holder.type == PLACE:
        if described.place and not described.place_is_implied:
            raise node.refuse("contradiction", "this already says where to look")
        return replace(described, place=places.as_a_source(node, holder), place_is_implied=False)
    if holder is None or (isinstance(described.place, ir.Place) and described.place.player):
        return described
    return of_a_player(node, described, holder, scope)


def _about(scope: Scope, holder: ir.Expr | None) -> Scope:
    if holder is None or holder.type == PLACE:
        return scope
    return scope.inner(holder=holder, actor=scope.actor if holder is scope.you else holder)


def _so_many(quantity: Bound | str, described: ir.Description) -> ir.Expr:
    if isinstance(quantity, Bound):
        return quantity.on(_count(described))
    return negated(operation(TRUTH, "exists", each_of(described)), quantity == "none")


@meaning
def holds_so_many(node: Node, scope: Scope, holder: ir.Expr | None = None) -> ir.Expr:
    quantity = node["quantity"]
    described = node.read("description", _about(scope, holder), True, quantity == "other")
    return _so_many(quantity, _held(node, scope, described, holder))


@meaning
def holds_more(node: Node, scope: Scope, holder: ir.Expr | None = None) -> ir.Expr:
    sign, own = node["sign"], node.read("description", _about(scope, holder))
    other = expect(node, node["other"], A_PLAYER, "other")
    if holder is None or holder.type == PLACE:
        raise Mismatch
    theirs = _held(node, scope, node.read("description", _about(scope, other)), other)
    if isinstance(theirs.place, ir.Place) and theirs.place.player is not other:
        theirs = replace(theirs, place=replace(theirs.place, whose="player", player=other))
    return Bound(sign, _count(theirs)).on(_count(_held(node, scope, own, holder)))


@meaning
def things_held(node: Node, scope: Scope, holder: ir.Expr) -> ir.Expr:
    tests = [node.read("holding", scope, holder), *node.each("more", scope, holder)]
    return all_of(*tests)


@meaning
def there_is_one(node: Node, scope: Scope) -> ir.Expr:
    card = mentions.only_one(node, mentions.singular_ones(scope, is_a_card))
    if card.type.many:
        return negated(operation(TRUTH, "exists", card), bool(node.phrase.value))
    return operation(TRUTH, "==" if node.phrase.value else "!=", card, typed.NO_SOURCE)


@meaning
def titled_cost(node: Node, scope: Scope) -> tuple[str, str]:
    name = " ".join(node["name"])
    return f'"{name.casefold()}"', name


@meaning
def controls_it(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    card = expect(node, node["card"], scope.words.any_card, "card")
    theirs = ir.Description(typed.it_of(card.type.names), player, (), side="friendly")
    return negated(ir.Matches(TRUTH, card, theirs), node["deny"])


@meaning
def there_are(node: Node, scope: Scope) -> ir.Expr:
    test: ir.Expr = node["holding"]
    return test


@meaning
def zone_holds(node: Node, scope: Scope, zone: ir.Expr) -> ir.Expr:
    test: ir.Expr = node.read("holding", scope, zone)
    return test


@meaning
def is_holding(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    if (hand := scope.words.zones.get("hand")) is None:
        raise Mismatch
    return negated(node.read("holding", scope, ir.Place(PLACE, hand, "player", player)), node["deny"])


@meaning
def is_empty(node: Node, scope: Scope, zone: ir.Expr) -> ir.Expr:
    card = typed.built_in_noun("card", scope)
    cards = _held(node, scope, ir.Description(typed.it_of(card.kinds), scope.you, (card,)), zone)
    return _so_many("some" if node["deny"] else "none", cards)


@meaning
def some_such(node: Node, scope: Scope) -> ir.Expr:
    """ "an opponent has 10 or less health" """
    quantity = node["quantity"]
    described = node.read("description", scope.reading(), True, quantity == "other")
    test = node.read("claim", descriptions.inside(scope), described.it)
    return _so_many(quantity, replace(described, filters=(*described.filters, ir.Filter("where", test, test))))


@meaning
def whose_turn_it_is(node: Node, scope: Scope) -> ir.Expr:
    whose = node["whose"]
    if isinstance(whose, ir.Description) and not whose.side:
        raise Mismatch
    active = operation(A_PLAYER, "active player")
    test = ir.Matches(TRUTH, active, whose) if isinstance(whose, ir.Description) else operation(TRUTH, "active", whose)
    return negated(test, node["deny"])


def _times(node: Node, pattern: ir.Pattern, quantity: Bound | str | None, deny: bool = False) -> ir.Expr:
    bounds = [one for one in (quantity, noted(node, pattern, HOW_MANY)) if isinstance(one, Bound)]
    if len(bounds) > 1:
        raise Mismatch
    return negated((bounds or [AT_LEAST_ONE])[0].on(ir.Times(NUMBER, pattern)), deny or quantity == "none")


@meaning
def has_done(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    deny = node["deny"]
    return _times(node, node.read("event", scope, subject), None, deny)


@meaning
def did_not(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return _times(node, node.read("event", scope, subject), None, True)


@meaning
def some_did(node: Node, scope: Scope) -> ir.Expr:
    quantity = node["quantity"]
    described = node.read("description", scope.reading(), True, quantity == "other")
    return _times(node, node.read("event", scope, described), quantity)
