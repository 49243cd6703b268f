"""What a card has, gets, loses or is: bonuses, base values, keywords and types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import Surcharge

from .. import english, ir
from ..ir import types
from ..ir.declarations import STAYS_IN_PLAY, Gap, Keyword, Property, Value
from ..ir.types import NUMBER
from . import closures, descriptions, expressions, phrases, resources, tallies
from .cursor import Cursor, Mismatch
from .typed import constant, operation
from .vocabulary import Scope

_HOW_TO_LOSE = 'write "... loses all abilities", or "... loses" and a keyword'


class Change(NamedTuple):
    stat: Property
    amount: ir.Expr
    sets_base: bool
    swaps_with: Property | None = None


class Loss(NamedTuple):
    only: Keyword | None


Item = Change | Loss | ir.Use


def changes_and_keywords(c: Cursor, scope: Scope, subject: ir.Expr, *, losses: bool = False) -> list[Item]:
    items = _item(c, scope, subject, losses)
    while c.peek(1) != "kept" and c.one_of(", and", ",", "and"):
        items += _item(c, scope, subject, losses)
    return items


def _item(c: Cursor, scope: Scope, subject: ir.Expr, losses: bool) -> list[Item]:
    if c.take("no"):
        if not losses:
            raise c.complain("misplaced", 'an effect takes things away with "loses"', c.at - 1, _HOW_TO_LOSE)
        return [Loss(None if c.take("abilities") else c.need_from(scope.words.keywords))]
    is_a_keyword = scope.words.keywords.match(c.keys, c.at) and not scope.words.properties.match(c.keys, c.at + 1)
    if not is_a_keyword and c.take("base"):
        stat = _stat(c, scope, subject)
        is_cost = scope.words.game.resources and _is_a_cost(stat)
        return [Change(stat, phrases.cost_or_amount(c, scope) if is_cost else expressions.amount(c, scope), True)]
    if sign := c.one_of("+", "-"):
        if c.sees("number") and scope.words.resource_kinds.match(c.keys, c.at + 1):
            return [_surcharge(c, scope, subject, sign)]
        amount = expressions.short_amount(c, scope)
        stat = _stat(c, scope, subject)
        if sign == "-":
            negative = operation(NUMBER, "negative", amount)
            amount = constant(-amount.value) if isinstance(amount, ir.Constant) else negative
        return [Change(stat, tallies.for_each(c, scope, amount), False)]
    if "swapped" in c.keys[c.at :] and (swaps := c.attempt(_swap, scope, subject)):
        return swaps
    c.want('a bonus with its sign, such as "+1", or a keyword')
    return [keyword_use(c, scope)]


def _surcharge(c: Cursor, scope: Scope, subject: ir.Expr, sign: str) -> Change:
    """ "-1 Red price" """
    start, cost = c.at, resources.cost(c, scope.words)
    stat = _stat(c, scope, subject)
    if not _is_a_cost(stat) or len(cost.symbols) != cost or cost.xs:
        raise c.complain("wrong-type", "only a cost can change by kinds, and each bonus is in kinds or plain", start)
    kinds = [f"{count} {'/'.join(symbol)}" for symbol, count in Counter(cost.symbols).items()]
    change = Surcharge(0, cost.symbols, ()) if sign == "+" else Surcharge(0, (), cost.symbols)
    return Change(stat, ir.Constant(NUMBER, change, sign + " and ".join(kinds)), False)


def _is_a_cost(stat: Property) -> bool:
    return stat.is_cost or (isinstance(stat.formula, ir.Read) and stat.formula.property.is_cost)


def _swap(c: Cursor, scope: Scope, subject: ir.Expr) -> list[Item]:
    start, one = c.at, _stat(c, scope, subject)
    c.need("and")
    other = _stat(c, scope, subject)
    c.need("swapped")
    if one is other or {one.storage, other.storage} != {"field"}:
        raise c.complain("wrong-type", "only two different printed numbers can be swapped", start)
    return [Change(one, constant(0), False, other), Change(other, constant(0), False, one)]


def losses(c: Cursor, scope: Scope) -> list[Item]:
    c.need("loses")
    if c.take("all abilities"):
        return [Loss(None)]
    found: list[Item] = [Loss(c.need_from(scope.words.keywords))]
    while c.peek(1) != "kept" and c.one_of(", and", ",", "and"):
        found.append(Loss(c.need_from(scope.words.keywords)))
    return found


def identity(c: Cursor, scope: Scope, subject: ir.Expr, *, also: bool) -> list[Item]:
    """What a card is: "Red", "a Red unit with base power 2". `also` adds to what it was."""
    start, words = c.at, scope.words
    if (named := scope.names.get(c.peek() or "")) and named.type.kind == "value" and not named.type.many:
        c.at += 1
        return [_named_value(c, scope, subject, named, also)]
    has_article = c.take("a")
    values: dict[Property, list[str]] = {}
    while (at := c.at) < len(c.keys) and (value := c.lookup(words.values)):
        field = descriptions.field_for(value, words)
        if field is None or field.storage != "field":
            raise Mismatch
        if not field.type.many and (also or field in values):
            raise c.complain(
                "wrong-value", f"a card has only one {field.words}", at, 'leave out "also"' if also else None
            )
        values.setdefault(field, []).append(value.name)
    found: list[Item] = []
    noun = c.lookup(words.nouns)
    if noun:
        gained = _gained_type(c, scope, noun.name, start, also)
        _check_holder(c, gained, subject, f"cannot be {english.with_article(noun.name)}", start)
        found.append(Change(gained, constant(True), True))
        subject = ir.Variable(types.Type("thing", subject.type.names | {noun.name.casefold()}), "it")
    for field, names in reversed(values.items()):
        said = " ".join(names)
        said = english.with_article(said) if has_article and not noun and field is next(iter(values)) else said
        _check_holder(c, field, subject, f"has no {field.words}", start)
        found.insert(
            0, Change(field, ir.Constant(field.type, tuple(names) if field.type.many else names[0], said), not also)
        )
    if not found:
        raise Mismatch
    return found + (changes_and_keywords(c, scope, subject) if c.take("with") else [])


def widen(subject: ir.Expr, items: Sequence[Item]) -> None:
    """Lets later lines speak of the stats of the types that a named card has just gained."""
    gained = {item.stat.name.casefold() for item in items if isinstance(item, Change) and item.stat.is_type}
    named = subject.result if isinstance(subject, ir.Pick) else ir.bare(subject)
    if isinstance(named, ir.Variable) and named.role in ("named", "it"):
        named.type = replace(named.type, names=named.type.names | gained)


def _named_value(c: Cursor, scope: Scope, subject: ir.Expr, named: ir.Expr, also: bool) -> Change:
    field = descriptions.field_for(Value("", named.type.names), scope.words)
    if field is None or field.storage != "field":
        raise c.complain("wrong-type", f"no field of a card holds {named.type}", c.at - 1)
    if also and not field.type.many:
        raise c.complain("wrong-value", f"a card has only one {field.words}", c.at - 1, 'leave out "also"')
    _check_holder(c, field, subject, f"has no {field.words}", c.at - 1)
    return Change(field, operation(field.type, "as group", named) if field.type.many else named, not also)


def _gained_type(c: Cursor, scope: Scope, name: str, start: int, also: bool) -> Property:
    game = scope.words.game
    card_type = game.types.get(name.casefold())
    if card_type is None or not card_type.has(STAYS_IN_PLAY):
        raise c.complain("wrong-type", "a card can only gain a card type that stays in play", start)
    if not also:
        hint = 'write "is also" or "also becomes"; to make it another card, write "becomes a copy of"'
        raise c.complain("misplaced", "a card keeps the type that it has", start, hint)
    if card_type.gained is None:
        holders = scope.words.any_card
        gained = Property(card_type.name, f"type {card_type.key}", "stat", types.TRUTH, holders.names, is_type=True)
        gained.subject, gained.formula, gained.shown = ir.Variable(holders, "self", "self"), constant(False), False
        card_type.gained = gained
        game.declared.properties.append(gained)
    return card_type.gained


def keyword_use(c: Cursor, scope: Scope) -> ir.Use:
    keyword: Keyword = c.need_from(scope.words.keywords)
    c.phrase = f"{keyword.name} {keyword.form}" if keyword.form.parts else None
    named = c.phrase

    def argument(gap: Gap, whose: bool) -> ir.Expr:
        c.phrase = named
        return phrases.argument(c, scope.inner(may_choose=False), gap, whose)

    return ir.Use(keyword, tuple(phrases.fill(c, keyword.form, argument)))


def _stat(c: Cursor, scope: Scope, subject: ir.Expr) -> Property:
    start = c.at
    stat = c.need_from(scope.words.properties)
    _check_holder(c, stat, subject, f"has no {stat.words}", start)
    if stat.type != NUMBER:
        raise c.complain("wrong-type", f"{stat.words} is {stat.type}, not a number", start)
    if stat.storage == "mark":
        hint = f"change it in an effect, as in: you.{stat.name.lower()} += 1"
        raise c.complain("wrong-type", f"{stat.words} is a running total, so it takes no bonus", start, hint)
    return stat.maximum or stat


def status(c: Cursor, scope: Scope, subject: ir.Expr) -> tuple[Property, bool]:
    deny, start = c.take("not"), c.at
    found, wanted = c.need_from(scope.words.adjectives)
    _check_holder(c, found, subject, f"cannot be {found.words}", start)
    return found, wanted != deny


def _check_holder(c: Cursor, stat: Property, subject: ir.Expr, lack: str, start: int) -> None:
    if not subject.type.names & stat.holders:
        is_attachment = isinstance(subject, ir.Variable) and subject.role == "self"
        hint = 'if it is attached to another card, that one is "bearer"' if is_attachment else None
        raise c.complain("wrong-type", f"{subject.type.one} {lack}", start, hint)


def given(span: Span, items: Sequence[Item], scope: Scope) -> tuple[ir.Use, ...]:
    """What a card gets. Amounts are worked out once, as it gets them."""
    return tuple(item if isinstance(item, ir.Use) else _as_effect(span, item, scope) for item in items)


def _as_effect(span: Span, item: Change | Loss, scope: Scope) -> ir.Use:
    bundle = closures.new_bundle(scope.words.any_card)
    bundle.is_effect = True
    if isinstance(item, Loss):
        bundle.abilities = (ir.Removal(span, None, item.only),)
        return ir.Use(bundle, ())
    bundle.parameters = (ir.Variable(item.amount.type, "amount", "parameter"),)
    bundle.abilities = (ir.Modifier(span, None, item.stat, bundle.parameters[0], item.sets_base, item.swaps_with),)
    return ir.Use(bundle, (item.amount,))
