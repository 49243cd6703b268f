"""What can be counted: cards, counters, events, and the resources spent on a card."""

from __future__ import annotations

from cardlang.dsl.diagnostics import did_you_mean
from cardlang.runtime.for_compiler import SPENT, fold

from .. import english, ir
from ..ir import types
from ..ir.types import COUNTER, NUMBER, TRUTH, Type
from . import expressions, phrases, selections, typed
from .cursor import Cursor, Mismatch
from .typed import expect, operation
from .vocabulary import Scope


def how_many(c: Cursor, scope: Scope) -> ir.Expr:
    """What is inside count(...)."""
    scope = scope.reading()
    return (
        c.attempt(_counters_on, scope)
        or c.attempt(_spent, scope)
        or c.attempt(_different, scope)
        or operation(NUMBER, "count", selections.group(c, scope))
    )


def for_each(c: Cursor, scope: Scope, amount: ir.Expr) -> ir.Expr:
    """An amount, multiplied if "for each ..." comes next."""
    if not c.take("for each"):
        return amount
    if c.take("time"):
        count: ir.Expr = ir.Times(NUMBER, phrases.pattern(c, scope))
        c.need("this turn")
    else:
        c.take("of")
        count = how_many(c, scope)
    return operation(NUMBER, "for each", amount, count)


def counter_kind(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    if not c.sees("text"):
        if (named := scope.names.get(c.peek() or "")) and named.type == COUNTER:
            c.at += 1
            return named
        raise c.missing("a counter's name in quotes")
    name = c.text()
    known = {key: counter for layer in reversed(scope.words.layers) for key, counter in layer.counters.items()}
    if fold(name) in known:
        return ir.CounterName(COUNTER, c.named(known[fold(name)]))
    if c.peek() not in ("counter", "counters"):
        c.at = start
        raise Mismatch
    span, c.at = c.span_from(start), c.at + 1
    hint = did_you_mean(name, [counter.name for counter in known.values()]) or f'declare it: counter "{name}"'
    raise c.complain_of("unknown-word", f'there is no counter "{name}"', span, hint)


def _counted(kind: ir.Expr, holder: ir.Expr) -> ir.Expr:
    if isinstance(kind, ir.CounterName):
        return typed.read(kind.counter.property, holder)
    return operation(NUMBER, "counters", holder, kind)


def _counters_on(c: Cursor, scope: Scope) -> ir.Expr:
    if c.take("counters on"):
        return _of_any_kind(selections.things(c, scope))
    kind = counter_kind(c, scope)
    c.need("counters on")
    start = c.at
    holder = expect(c, selections.things(c, scope), Type("thing", many=isinstance(kind, ir.CounterName)), start)
    counted = _counted(kind, holder)
    return operation(NUMBER, "sum", counted) if holder.type.many else counted


def has_counter(c: Cursor, scope: Scope, holder: ir.Expr) -> ir.Operation:
    """Reads: "shield" counter, or for any kind, counter."""
    if c.take("counter"):
        return operation(
            TRUTH, "has counter", holder, _of_any_kind(holder), *map(typed.words, ["a counter", "counter"])
        )
    kind = counter_kind(c, scope)
    c.need("counter")
    name = f"{kind.counter.name} counter" if isinstance(kind, ir.CounterName) else "such counter"
    one = english.with_article(name) if isinstance(kind, ir.CounterName) else "such a counter"
    words = [typed.words(one), typed.words(name)]
    return operation(TRUTH, "has counter", holder, _counted(kind, holder), *words)


def _of_any_kind(holders: ir.Expr) -> ir.Expr:
    return operation(NUMBER, "all counters", selections.as_group(holders), holders)


def kinds_on(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    holder = expect(c, expressions.member(c, scope, "a card or player"), Type("thing"), start)
    return operation(COUNTER.several, "counter kinds", holder)


def _different(c: Cursor, scope: Scope) -> ir.Expr:
    """ "different names among your hand" """
    c.need("different")
    start = c.at
    built_in = c.one_of("names", "card types")
    stat = None if built_in else scope.words.properties.get(english.drop_s(c.peek() or "?"))
    if stat:
        c.at += 1
    elif not built_in:
        stat = c.need_from(scope.words.properties)
    if stat and stat.type.kind not in ("number", "value"):
        raise c.complain("wrong-type", f"{stat.words} is {stat.type}, which cannot be counted in this way", start)
    c.need("among")
    cards = selections.group(c, scope)
    values: ir.Expr = operation(types.TEXT.several, (built_in or "").removeprefix("card "), cards)
    if stat:
        values = typed.read(stat, expect(c, cards, Type("thing", stat.holders, True), start))
        values = operation(stat.type, "joined", values) if stat.type.many else values
    return operation(
        NUMBER, "different", values, typed.words(english.plural(stat.words) if stat else built_in or ""), cards
    )


def _spent(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    kind = c.need_from(scope.words.resource_kinds)
    c.need("spent on")
    card = expect(c, expressions.member(c, scope, "a card"), scope.words.any_card, start)
    return paid(card, SPENT + kind, types.NUMBER, kind)


def paid(card: ir.Expr, mark: str, kind: Type, words: str) -> ir.Expr:
    """Something that is kept of how a card was played."""
    nothing = ir.Constant(kind, () if kind.many else 0)
    return operation(kind, "paid", card, ir.Constant(types.TEXT, mark), nothing, typed.words(words))
