"""What follows "has" and "gets": bonuses, base values and keywords."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardlang.dsl.source import Span
from cardlang.runtime import turns

from .. import ir, types
from ..model import Gap, Keyword, Property
from ..types import NUMBER
from . import expressions, phrases, selections
from .cursor import Cursor
from .typed import constant, operation
from .vocabulary import Scope

_DURATIONS = {
    "until end of turn": turns.END_OF_TURN,
    "until the end of turn": turns.END_OF_TURN,
    "until the end of the turn": turns.END_OF_TURN,
    "this turn": turns.END_OF_TURN,
    "until your next turn": turns.NEXT_TURN,
    "until the end of your next turn": turns.END_OF_NEXT_TURN,
    "for the rest of the game": "",
}


class Change(NamedTuple):
    stat: Property
    amount: ir.Expr
    sets_base: bool


def duration(c: Cursor) -> str | None:
    words = c.one_of(*_DURATIONS)
    return None if words is None else _DURATIONS[words]


def changes_and_keywords(c: Cursor, scope: Scope, subject: ir.Expr) -> list[Change | ir.Use]:
    items = [_item(c, scope, subject)]
    while c.one_of(", and", ",", "and"):
        items.append(_item(c, scope, subject))
    return items


def _item(c: Cursor, scope: Scope, subject: ir.Expr) -> Change | ir.Use:
    if c.take("base"):
        stat = _stat(c, scope, subject)
        return Change(stat, expressions.amount(c, scope), True)
    if sign := c.one_of("+", "-"):
        amount = expressions.short_amount(c, scope)
        stat = _stat(c, scope, subject)
        if sign == "-":
            negative = operation(NUMBER, "negative", amount)
            amount = constant(-amount.value) if isinstance(amount, ir.Constant) else negative
        if c.peek(1) == "each" and c.take("for"):
            amount = operation(NUMBER, "for each", amount, selections.group(c, scope.reading()))
        return Change(stat, amount, False)
    c.want('a bonus with its sign, such as "+1", or a keyword')
    return keyword_use(c, scope)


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


def gifts(c: Cursor, scope: Scope, subject: ir.Expr) -> tuple[ir.Use, ...]:
    """What a card gets. Amounts are worked out once, as it gets them."""
    start = c.at
    items = changes_and_keywords(c, scope, subject)
    span = c.span_from(start)
    return tuple(i if isinstance(i, ir.Use) else own_change(span, i.stat, i.amount, scope, i.sets_base) for i in items)


def own_change(span: Span, stat: Property, amount: ir.Expr, scope: Scope, sets_base: bool) -> ir.Use:
    bundle = new_bundle(types.Type("thing", stat.holders), [ir.Variable(amount.type, "amount", "parameter")])
    bundle.abilities = (ir.Modifier(span, None, stat, bundle.parameters[0], sets_base),)
    return ir.Use(bundle, (amount,))


def new_bundle(holder: types.Type, parameters: Sequence[ir.Variable] = ()) -> ir.Bundle:
    this, you = ir.Variable(holder.one, "self", "self"), ir.Variable(types.A_PLAYER, "you", "you")
    return ir.Bundle(this, you, tuple(parameters))
