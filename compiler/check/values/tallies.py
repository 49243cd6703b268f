"""What can be counted: cards, counters, events, and the resources spent on a card."""

from __future__ import annotations

from cardlang.dsl.diagnostics import did_you_mean
from cardlang.runtime.for_compiler import SPENT, fold

from ... import english, ir
from ...ir.declarations import Property
from ...ir.types import COUNTER, NUMBER, TEXT, TRUTH, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, expect, made, operation, read_as
from .past_deeds import counted_by_their_deed


@meaning
def how_many(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node.read("tally", scope.reading())
    return found


@meaning
def for_each_time(node: Node, scope: Scope) -> ir.Expr:
    return ir.Times(NUMBER, node["event"])


def multiplied(node: Node, amount: ir.Expr) -> ir.Expr:
    multiple = node["multiple"]
    return operation(NUMBER, "for each", amount, multiple) if multiple else amount


@meaning
def count(node: Node, scope: Scope) -> ir.Expr:
    group = node["group"]
    return counted_by_their_deed(group, scope) or made(node, NUMBER, group)


@meaning
def named_counter(node: Node, scope: Scope) -> ir.Expr:
    named: ir.Expr = node["it"]
    if named.type != COUNTER:
        raise Mismatch
    return named


@meaning
def quoted_counter(node: Node, scope: Scope) -> ir.Expr:
    name = node["name"]
    known = {key: counter for layer in reversed(scope.words.layers) for key, counter in layer.counters.items()}
    if counter := known.get(fold(name)):
        node.stands_for("name", counter)
        return ir.CounterName(COUNTER, counter)
    if not node["noun"]:
        raise Mismatch
    hint = did_you_mean(name, [counter.name for counter in known.values()]) or f'declare it: counter "{name}"'
    raise node.refuse("unknown-word", f'there is no counter "{name}"', "name", hint)


def counted(kind: ir.Expr, holder: ir.Expr) -> ir.Expr:
    if isinstance(kind, ir.CounterName):
        return typed.read(kind.counter.property, holder)
    return operation(NUMBER, "counters", holder, kind)


def _of_any_kind(holders: ir.Expr) -> ir.Expr:
    return operation(NUMBER, "all counters", as_group(holders), holders)


@meaning
def all_counters(node: Node, scope: Scope) -> ir.Expr:
    return _of_any_kind(node["holders"])


@meaning
def counters(node: Node, scope: Scope) -> ir.Expr:
    kind = node["kind"]
    holder = read_as(node, "holder", Type("thing", many=isinstance(kind, ir.CounterName)))
    return operation(NUMBER, "sum", counted(kind, holder)) if holder.type.many else counted(kind, holder)


@meaning
def has_counter(node: Node, scope: Scope, holder: ir.Expr) -> ir.Operation:
    kind = node["kind"]
    name = "counter" if kind is None else f"{kind.counter.name} counter" if isinstance(kind, ir.CounterName) else ""
    spoken = (english.with_article(name), name) if name else ("such a counter", "such counter")
    return made(node, TRUTH, holder, counted(kind, holder) if kind else _of_any_kind(holder), *map(typed.words, spoken))


@meaning
def countable_stat(node: Node, scope: Scope) -> Property:
    stat: Property = node["stat"]
    if stat.type.kind not in ("number", "value"):
        raise node.refuse("wrong-type", f"{stat.words} is {stat.type}, which cannot be counted in this way")
    return stat


def _distinguished(node: Node, *, plural: bool, cards: ir.Expr | None = None) -> tuple[ir.Expr, ...]:
    """The values that tell some cards apart, what those are called, and the cards."""
    what, cards = node["what"], cards or node["cards"]
    if not isinstance(what, Property):
        return operation(TEXT.several, what[0], cards), typed.words(what[1] if plural else what[1][:-1]), cards
    values: ir.Expr = typed.read(what, expect(node, cards, Type("thing", what.holders, True), node.span_since("what")))
    values = operation(what.type, "joined", values) if what.type.many else values
    return values, typed.words(english.plural(what.words) if plural else what.words), cards


@meaning
def different(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER, *_distinguished(node, plural=True))


@meaning
def sets_of(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER, node["size"], *_distinguished(node, plural=node.phrase.operator == "sets unlike"))


@meaning
def meld(node: Node, scope: Scope, cards: ir.Expr) -> ir.Expr:
    is_a_run = node.phrase.operator == "a run"
    values, name, _ = _distinguished(node, plural=is_a_run, cards=cards)
    values = typed.converted(values, NUMBER, scope) if is_a_run else values
    if ir.is_operation(values, "joined") or (is_a_run and values.type != NUMBER.several):
        wanted = "a number, or one value of a list that is in order" if is_a_run else "one value on each card"
        raise node.refuse("wrong-type", f"this needs {wanted}", "what")
    return made(node, TRUTH, values, name, cards)


@meaning
def any_sets(node: Node, scope: Scope) -> ir.Expr:
    size, cards = node["size"], node["cards"]
    return made(node, NUMBER, size, operation(NUMBER, "count", cards), cards)


@meaning
def spent(node: Node, scope: Scope) -> ir.Expr:
    kind = node["kind"]
    return typed.paid(expect(node, node["card"], scope.words.any_card), SPENT + kind, NUMBER, kind)


@meaning
def spent_from(node: Node, scope: Scope) -> ir.Expr:
    makers = typed.anywhere(node["makers"])
    card = expect(node, node["card"], scope.words.any_card)
    return made(node, NUMBER, card, typed.each_of(makers), typed.in_the_plural(makers))
