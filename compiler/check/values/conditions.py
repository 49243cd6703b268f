"""Conditions, and values of any type."""

from __future__ import annotations

from cardlang.runtime.for_compiler import PAID

from ... import english, ir
from ...ir.declarations import STAYS_IN_PLAY, Property
from ...ir.types import A_PLAYER, DESCRIPTION, NUMBER, TEXT, TRUTH, Type
from ...phrases.nodes import Node
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import ANY_THING, as_group, converted, each_of, expect, made, negated, operation, read_as
from . import places, selections


@meaning
def condition(node: Node, scope: Scope) -> ir.Expr:
    found = node.read("it", scope.reading())
    if found.type != TRUTH and node["goes_on"]:
        raise node.missing('"is", "has" or a comparison such as "==" or ">"')
    return expect(node, found, TRUTH)


@meaning
def junction(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    return made(node, TRUTH, left, read_as(node, "right", TRUTH))


@meaning
def negation(node: Node, scope: Scope) -> ir.Expr:
    return negated(read_as(node, "test", TRUTH))


@meaning
def denied(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return negated(node.read("it", scope, subject))


@meaning
def maybe_denied(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return negated(node.read("it", scope, subject), node["deny"])


@meaning
def exists(node: Node, scope: Scope) -> ir.Expr:
    quantity = node["quantity"]
    described = node.read("description", scope, True, quantity == "other")
    return negated(made(node, TRUTH, each_of(described)), quantity == "none")


@meaning
def was_paid(node: Node, scope: Scope) -> ir.Expr:
    mark, spoken = node["cost"]
    return negated(
        made(node, TRUTH, scope.names["self"], ir.Constant(TEXT, PAID + mark), typed.words(spoken)), node["deny"]
    )


@meaning
def named_cost(node: Node, scope: Scope) -> tuple[str, str]:
    return f'"{node["name"].casefold()}"', node["name"]


@meaning
def kind_of_cost(node: Node, scope: Scope) -> tuple[str, str]:
    return node.phrase.operator, node.phrase.english


@meaning
def fact_of_the_game(node: Node, scope: Scope) -> ir.Expr:
    return negated(made(node, TRUTH), node["deny"])


@meaning
def stack_is_empty(node: Node, scope: Scope) -> ir.Expr:
    if (zone := scope.words.zones.get("stack")) and zone.holds_deck and not scope.in_rules:
        hint = "for the cards, write: count(each card in your stack) == 0"
        raise node.refuse("ambiguous", f"in {scope.words.game.title}, a stack is a player's deck", hint=hint)
    return fact_of_the_game(node, scope)


@meaning
def test(node: Node, scope: Scope) -> ir.Expr:
    left = selections.without_exceptions(node, scope, node["left"])
    return node.read("rest", scope, left) or left


@meaning
def single_equals(node: Node, scope: Scope) -> None:
    raise node.refuse("unexpected-word", '"=" does not compare', node.own_span, 'write "=="')


@meaning
def comparison(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    is_equality = node.phrase.operator in ("==", "!=")
    if not is_equality or left.type.kind != "value":
        expect(node, left, left.type.one if is_equality else NUMBER, node.lead_span)
    return _compared(node, scope, node.phrase.operator, left)


@meaning
def is_equal(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    return _compared(node, scope, "!=" if node["deny"] else "==", left)


def _compared(node: Node, scope: Scope, sign: str, left: ir.Expr) -> ir.Expr:
    right = node.read("right", scope, left)
    if not left.type.many and (right.type == NUMBER or sign not in ("==", "!=")):
        left, right = converted(left, NUMBER, scope), converted(right, NUMBER, scope)
    if left.type.many:
        return negated(operation(TRUTH, "one of", right, left), sign == "!=")
    return operation(TRUTH, sign, places.one_zone(node, left), places.one_zone(node, right, "right"))


@meaning
def text_constant(node: Node, scope: Scope) -> ir.Expr:
    return ir.Constant(TEXT, node["text"])


@meaning
def comparable(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    found = node.read("it", scope.reading())
    is_an_amount = converted(node.matcher.notes.get(found, found), left.type, scope).type == NUMBER
    is_ordered = not left.type.many and scope.words.ordered_list(left.type)
    if is_ordered and is_an_amount and isinstance(found, ir.Constant):
        raise node.refuse("wrong-value", f'there is no {is_ordered} "{found.value}"', "it")
    return expect(node, found, NUMBER if is_ordered and is_an_amount else left.type.one, "it")


@meaning
def about_several(node: Node, scope: Scope, subject: ir.Expr) -> None:
    hint = 'write "there is a ...", "there is no ..." or count(...)'
    raise node.refuse("wrong-type", f"{node.lead_span.text} is {subject.type}, and a condition is about one", hint=hint)


@meaning
def about_one(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    claim: ir.Expr = node.read("claim", scope.reading(), subject)
    return claim


@meaning
def zone_is_in_play(node: Node, scope: Scope, zone: ir.Expr) -> ir.Expr:
    return negated(made(node, TRUTH, zone), node["deny"])


@meaning
def missing(node: Node, scope: Scope, value: ir.Expr) -> ir.Expr:
    return negated(made(node, TRUTH, value), node["deny"])


def _described_field(node: Node) -> ir.Read:
    field = read_as(node, "field", DESCRIPTION)
    assert isinstance(field, ir.Read)
    return field


@meaning
def fits(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    field = _described_field(node)
    return made(node, TRUTH, subject, field, field.subject, operation(A_PLAYER, "controller", field.subject))


@meaning
def still_fits(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    field = _described_field(node)
    return made(node, TRUTH, subject, field, field.subject, ir.Constant(TEXT, field.property.key))


@meaning
def played(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    card = expect(node, subject, scope.words.any_card)
    return negated(node.read("origin", scope, card) or made(node, TRUTH, card), node["deny"])


@meaning
def played_from(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    place = node["place"]
    if not isinstance(place, ir.Place) or place.zone is None or place.zone.in_play:
        raise node.refuse("wrong-zone", "no card is played from there", "place")
    return made(node, TRUTH, card, place)


@meaning
def shared_field(node: Node, scope: Scope) -> Property:
    field: Property = node["field"]
    if field.type.kind != "value":
        raise node.refuse("wrong-type", f"{field.words} is {field.type}", hint='compare it with "=="')
    return field


@meaning
def shares(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    field = node["field"]
    other = read_as(node, "other", Type("thing", field.holders))
    held = [as_group(typed.read(field, card)) for card in (subject, other)]
    return made(node, TRUTH, subject, other, typed.words(english.with_article(field.words)), *held)


@meaning
def is_in(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    it = ir.Variable(expect(node, subject, scope.words.any_card).type, "it", "it")
    return ir.Matches(TRUTH, subject, ir.Description(it, scope.you, (), place=node["place"]))


@meaning
def linked(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, TRUTH, subject)


@meaning
def among(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, TRUTH, subject, node["group"])


@meaning
def is_described(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    described = node.read("description", scope, bool(node.phrase.value), node.phrase.value == "other")
    kind, wanted = subject.type, described.it.type
    # An effect may give a card another type that stays in play. Whether any does is known only at the end.
    staying = {key for key, card_type in scope.words.game.types.items() if card_type.has(STAYS_IN_PLAY)}
    if kind.names and not kind.overlaps(wanted) and not (kind.names & staying and wanted.names & staying):
        raise node.refuse("wrong-type", f"this is {kind}, so it is never {node.own_span.text}", node.own_span)
    return ir.Matches(TRUTH, subject, described)


@meaning
def result(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, TRUTH, expect(node, subject, A_PLAYER))


@meaning
def has_keyword(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return typed.read(node["keyword"].property, subject)


def _barred(node: Node) -> ir.Expr:
    return node["barred"] or ir.Constant(ANY_THING, ())


@meaning
def has_targets(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    return made(node, TRUTH, card, scope.doer, _barred(node))


@meaning
def can_go_ahead_for_free(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    return has_targets(node, scope, card)


@meaning
def can_go_ahead(node: Node, scope: Scope, card: ir.Expr) -> ir.Expr:
    price = node["price"]
    return made(node, TRUTH, card, scope.doer, _barred(node), price)


@meaning
def can_afford(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    price = node.read("price", scope, True)
    return made(node, TRUTH, expect(node, subject, A_PLAYER), price)


@meaning
def allowed(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    found = node.read("event", scope, subject)
    if any(not isinstance(one, ir.Expr) or one.type.many or ir.whose(one) == "anyone" for one in found.fillers):
        raise node.refuse("wrong-type", '"can" asks about particular cards, so name each one', "event")
    return ir.Allowed(TRUTH, found.event, found.form, found.fillers, scope.you)
