"""What a card has, gets, loses or is: bonuses, base values, keywords and types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import KEPT, Cost, Surcharge

from ... import english, ir
from ...analysis import mentions
from ...ir.declarations import STAYS_IN_PLAY, CardType, Keyword, Property, Value
from ...ir.types import CARD_NAME, DURATION, NUMBER, TRUTH, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, literal, operation
from ..values import expressions, tallies
from . import closures, durations
from .compounds import over_members

_HOW_TO_LOSE = 'write "... loses all abilities", or "... loses" and a keyword'


class Change(NamedTuple):
    stat: Property
    amount: ir.Expr
    sets_base: bool
    swaps_with: Property | None = None
    overrides: bool = False


class Loss(NamedTuple):
    only: Keyword | None


Gift = Change | Loss | ir.Use


@meaning
def gifts(node: Node, scope: Scope, subject: ir.Expr, may_lack: bool = False) -> list[Gift]:
    found = [gift for some in node.each("gift", scope, subject, may_lack) for gift in some]
    return _each_multiplied(found) if scope.is_printed else found


def _each_multiplied(found: list[Gift]) -> list[Gift]:
    """On a card, "+1 power and +1 health for each ..." multiplies both."""
    last = found[-1].amount if isinstance(found[-1], Change) else None
    if not ir.is_operation(last, "for each"):
        return found
    return [
        one._replace(amount=operation(NUMBER, "for each", one.amount, last.operands[1]))
        if isinstance(one, Change) and not one.sets_base and not ir.is_operation(one.amount, "for each")
        else one
        for one in found
    ]


@meaning
def lack(node: Node, scope: Scope, subject: ir.Expr, may_lack: bool) -> list[Gift]:
    if not may_lack:
        raise node.refuse("misplaced", 'an effect takes things away with "loses"', hint=_HOW_TO_LOSE)
    return [node["what"]]


@meaning
def loss(node: Node, scope: Scope) -> Loss:
    return Loss(node["keyword"])


@meaning
def losses(node: Node, scope: Scope) -> list[Gift]:
    return [*map(Loss, node.each("keyword"))] or [Loss(None)]


@meaning
def base_value(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    stat = node.read("stat", scope, subject)
    return [Change(stat, node.read("amount", scope, scope.words.game.resources and _is_a_cost(stat)), True)]


@meaning
def surcharge(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    """ "-1 Red price" """
    is_more, cost, stat = node["sign"] > 0, node["cost"], node.read("stat", scope, subject)
    return [change_in_kinds(node, stat, cost, is_more, node.span_since("cost"))]


def change_in_kinds(node: Node, stat: Property, cost: Cost, is_more: bool, span: Span) -> Change:
    if not _is_a_cost(stat) or len(cost.symbols) != cost or cost.xs:
        message = "only a cost can change by kinds, and each bonus is in kinds or plain"
        raise node.refuse("wrong-type", message, span)
    kinds = [f"{count} {'/'.join(symbol)}" for symbol, count in Counter(cost.symbols).items()]
    change = Surcharge(0, cost.symbols, ()) if is_more else Surcharge(0, (), cost.symbols)
    return Change(stat, ir.Constant(NUMBER, change, "-+"[is_more] + " and ".join(kinds)), False)


def _is_a_cost(stat: Property) -> bool:
    return stat.is_cost or (isinstance(stat.formula, ir.Read) and stat.formula.property.is_cost)


@meaning
def bonus(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    amount = node["amount"] if node["sign"] > 0 else expressions.minus(node["amount"])
    return [Change(node.read("stat", scope, subject), tallies.multiplied(node, amount), False)]


@meaning
def swap(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    return swapping(node, node.read("one", scope, subject), node.read("other", scope, subject))


def swapping(node: Node, one: Property, other: Property) -> list[Gift]:
    if one is other or {one.storage, other.storage} != {"field"}:
        raise node.refuse("wrong-type", "only two different printed numbers can be swapped")
    return [Change(one, literal(0), False, other), Change(other, literal(0), False, one)]


@meaning
def keyword_gift(node: Node, scope: Scope) -> list[Gift]:
    return [node["use"]]


@meaning
def keyword_use(node: Node, scope: Scope) -> ir.Use:
    keyword = node["keyword"]
    return ir.Use(keyword, tuple(node.read("arguments", scope.reading(), keyword.form, 0, keyword.name)))


@meaning
def changed_stat(node: Node, scope: Scope, subject: ir.Expr) -> Property:
    return bonus_stat(node, node["stat"], subject)


def bonus_stat(node: Node, stat: Property, subject: ir.Expr) -> Property:
    """What a bonus to this stat changes."""
    _check_holder(node, stat, subject, f"has no {stat.words}")
    if stat.type != NUMBER:
        raise node.refuse("wrong-type", f"{stat.words} is {stat.type}, not a number")
    if stat.storage == "mark":
        hint = f"change it in an effect, as in: you.{stat.name.lower()} += 1"
        raise node.refuse("wrong-type", f"{stat.words} is a running total, so it takes no bonus", hint=hint)
    return stat.maximum or stat


@meaning
def status_given(node: Node, scope: Scope, subject: ir.Expr) -> tuple[Property, bool]:
    status, wanted = node["status"]
    _check_holder(node, status, subject, f"cannot be {status.words}", "status")
    return status, wanted != node["deny"]


def _check_holder(node: Node, stat: Property, subject: ir.Expr, lack: str, where: str | None = None) -> None:
    if not subject.type.names & stat.holders:
        is_attachment = isinstance(subject, ir.Variable) and subject.role == "self"
        hint = 'if it is attached to another card, that one is "bearer"' if is_attachment else None
        raise node.refuse("wrong-type", f"{subject.type.one} {lack}", where, hint)


@meaning
def named_identity(node: Node, scope: Scope, subject: ir.Expr, also: bool) -> list[Gift]:
    named = node["it"]
    if named.type.kind != "value" or named.type.many:
        raise Mismatch
    field = typed.field_for(Value("", named.type.names), scope.words)
    if field is None or field.storage != "field":
        raise node.refuse("wrong-type", f"no field of a card holds {named.type}")
    if also and not field.type.many:
        raise node.refuse("wrong-value", f"a card has only one {field.words}", hint='leave out "also"')
    _check_holder(node, field, subject, f"has no {field.words}")
    return [Change(field, operation(field.type, "as group", named) if field.type.many else named, not also)]


@meaning
def identity(node: Node, scope: Scope, subject: ir.Expr, also: bool) -> list[Gift]:
    """What a card is: "Red", "a Red unit with base power 2". `also` adds to what it was."""
    values: dict[Property, list[str]] = {}
    for value in node.each("value"):
        field = typed.field_for(value, scope.words)
        if field is None or field.storage != "field":
            raise Mismatch
        if not field.type.many and (also or field in values):
            hint = 'leave out "also"' if also else None
            raise node.refuse("wrong-value", f"a card has only one {field.words}", "value", hint)
        values.setdefault(field, []).append(value.name)
    found: list[Gift] = []
    if noun := node["noun"]:
        gained = _gained_type(node, scope, noun.name, also)
        _check_holder(node, gained, subject, f"cannot be {english.with_article(noun.name)}")
        found.append(Change(gained, literal(True), True))
        subject = ir.Variable(Type("thing", subject.type.names | {noun.name.casefold()}), "it")
    for field, names in reversed(values.items()):
        said = " ".join(names)
        said = english.with_article(said) if node["has_article"] and not noun and field is next(iter(values)) else said
        _check_holder(node, field, subject, f"has no {field.words}")
        held = tuple(names) if field.type.many else names[0]
        found.insert(0, Change(field, ir.Constant(field.type, held, said), not also))
    if not found:
        raise Mismatch
    return [*found, *(node.read("gifts", scope, subject) or ())]


def _gained_type(node: Node, scope: Scope, name: str, also: bool) -> Property:
    game = scope.words.game
    card_type = game.types.get(name.casefold())
    if card_type is None or not card_type.has(STAYS_IN_PLAY):
        raise node.refuse("wrong-type", "a card can only gain a card type that stays in play")
    if not also:
        hint = 'write "is also" or "also becomes"; to make it another card, write "becomes a copy of"'
        raise node.refuse("misplaced", "a card keeps the type that it has", hint=hint)
    return type_stat(card_type, scope)


def type_stat(card_type: CardType, scope: Scope) -> Property:
    """It says whether effects have left a card of this type."""
    if card_type.gained is None:
        holders = scope.words.any_card
        gained = Property(card_type.name, f"type {card_type.key}", "stat", TRUTH, holders.names, is_type=True)
        gained.subject, gained.formula, gained.shown = ir.Variable(holders, "self", "self"), literal(False), False
        card_type.gained = gained
        scope.words.game.declared.properties.append(gained)
    return card_type.gained


def as_statement(node: Node, scope: Scope, subject: ir.Expr, found: Sequence[Gift]) -> ir.Statement:
    """Amounts are worked out once, as the card gets them."""
    span = node.span
    uses = tuple(gift if isinstance(gift, ir.Use) else _as_effect(span, gift, scope) for gift in found)
    until = node.read("until", durations.after(subject, scope))
    is_outside = mentions.is_found_outside_play(subject) or mentions.identity(subject) in scope.out_of_play
    stats = [gift.stat if isinstance(gift, Change) else None for gift in found]
    if scope.is_printed and is_outside and mentions.go_into_play(stats) and isinstance(until, ir.Constant):
        until = (
            operation(DURATION, "kept for a while", until)
            if until.value not in ("", KEPT)
            else ir.Constant(DURATION, KEPT)
        )
    return over_members(ir.Gets(span, subject, scope.doer, uses, until))


def _as_effect(span: Span, gift: Change | Loss, scope: Scope) -> ir.Use:
    bundle = closures.new_bundle(scope.words.any_card)
    bundle.is_effect = True
    if isinstance(gift, Loss):
        bundle.abilities = (ir.Removal(span, None, gift.only),)
        return ir.Use(bundle, ())
    bundle.parameters = (ir.Variable(gift.amount.type, "amount", "parameter"),)
    bundle.abilities = (ir.Modifier(span, None, gift.stat, bundle.parameters[0], *gift[2:]),)
    return ir.Use(bundle, (gift.amount,))


@meaning
def gets(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    return as_statement(node, scope, subject, node.read("gifts", scope, subject))


@meaning
def loses(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    return as_statement(node, scope, subject, node["losses"])


@meaning
def becomes(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    found = node.read("identity", scope, subject, node.phrase.value)
    # Later lines may speak of the stats of the types that a named card has just gained.
    gained = {gift.stat.name.casefold() for gift in found if isinstance(gift, Change) and gift.stat.is_type}
    named = subject.result if isinstance(subject, ir.Pick) else ir.bare(subject)
    if isinstance(named, ir.Variable) and named.role in ("named", "it"):
        named.type = replace(named.type, names=named.type.names | gained)
    return as_statement(node, scope, subject, found)


@meaning
def becomes_so(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    status, wanted = node.read("status", scope, subject)
    if status.storage != "mark":
        return as_statement(node, scope, subject, [Change(status, literal(wanted), sets_base=True)])
    if node["is_limited"]:
        raise node.refuse("misplaced", f"the rules decide how long a card stays {status.words}", "status")
    return ir.Assign(node.span, typed.read(status, subject), "=", literal(wanted))


@meaning
def becomes_a_copy(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    expect(node, subject, scope.words.any_card.several)
    if (original := node["original"]).type != CARD_NAME:
        expect(node, original, scope.words.any_card, "original")
    uses = node["keywords"] or ()
    return ir.Copy(node.span, subject, original, scope.doer, uses, node.read("until", durations.after(subject, scope)))
