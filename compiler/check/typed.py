"""Builds typed expressions, and holds them to the type that is wanted."""

from __future__ import annotations

from functools import reduce

from cardlang.dsl.source import Span

from .. import ir
from ..ir.declarations import Noun, Property, Value
from ..ir.types import A_PLAYER, NO_THING, NUMBER, TEXT, THE_TABLE, TRUTH, Type
from ..phrases.nodes import Node
from ..phrases.vocabulary import Vocabulary
from ..text.terms import Terms
from .scope import Scope

ANY_THING = Type("thing", many=True)
NO_SOURCE = ir.Constant(NO_THING, 0)
THE_GAME = ir.Operation(THE_TABLE, "the game", ())
_NO_VALUE = {"value": "", "card name": "", "place": ("", 0)}


def literal(value: int | bool) -> ir.Constant:
    return ir.Constant(TRUTH if type(value) is bool else NUMBER, value)


def operation(result: Type, operator: str, *operands: ir.Expr) -> ir.Operation:
    return ir.Operation(result, operator, operands)


def made(node: Node, result: Type, *operands: ir.Expr) -> ir.Operation:
    """The operation that a node's entry names."""
    return ir.Operation(result, node.phrase.operator, operands)


def negated(test: ir.Expr, deny: bool | None = True) -> ir.Expr:
    return operation(TRUTH, "not", test) if deny else test


def expect(node: Node, expr: ir.Expr, wanted: Type, where: str | Span | None = None) -> ir.Expr:
    """Things fit if they could be of a wanted type: those that turn out not to be are passed over."""
    if wanted.kind == "value":
        expr = node.matcher.notes.get(expr, expr)  # a built-in word that is also a list's value, such as Two
    kind = (expr if expr.type.kind == wanted.kind else (expr := converted(expr, wanted, node.scope))).type
    if not kind.overlaps(wanted) or (kind.many and not wanted.many):
        hint = "count(...) counts cards, and sum(...) adds up their stats" if wanted == NUMBER and kind.many else None
        span = node.span_at(where)
        raise node.refuse("wrong-type", f"{span.text} is {kind}, but this needs {wanted.one}", span, hint)
    if kind.names - wanted.names and wanted == A_PLAYER:
        span = node.span_at(where)
        hint = f"write {span.text}.controller, which for a player is that player"
        raise node.refuse("wrong-type", f"{span.text} may be a card, but this needs a player", span, hint)
    return expr


def converted(expr: ir.Expr, wanted: Type, scope: Scope) -> ir.Expr:
    """A value of a list that is in order is also an amount, a number may be in a list, and nothing is of any kind."""
    if wanted.kind == "number" and (name := scope.words.ordered_list(expr.type)):
        return operation(NUMBER.several if expr.type.many else NUMBER, "amount of", expr, ir.Constant(TEXT, name))
    if isinstance(expr, ir.Constant) and expr.type == NUMBER and wanted.kind == "value":
        value = scope.words.value_called(expr.value, wanted)
        return ir.Constant(wanted.one, value) if value else expr
    if isinstance(expr, ir.Constant) and expr.type == NO_THING and wanted.kind in _NO_VALUE:
        return ir.Constant(wanted.one, _NO_VALUE[wanted.kind], "nothing")
    return expr


def read_as(node: Node, gap: str, wanted: Type, scope: Scope | None = None) -> ir.Expr:
    return expect(node, node.read(gap, scope), wanted, gap)


def read(found: Property, subject: ir.Expr) -> ir.Read:
    return ir.Read(found.type.several if subject.type.many else found.type, found, subject)


def status_test(status: Property, wanted: bool, subject: ir.Expr) -> ir.Expr:
    return negated(read(status, subject), not wanted)


def words(text: str) -> ir.Constant:
    """An operand that is only there to be spoken."""
    return ir.Constant(Type("value"), text)


def paid(card: ir.Expr, mark: str, kind: Type, spoken: str) -> ir.Expr:
    """Something that is kept of how a card was played."""
    nothing = ir.Constant(kind, () if kind.many else 0)
    return operation(kind, "paid", card, ir.Constant(TEXT, mark), nothing, words(spoken))


def it_of(kinds: frozenset[str]) -> ir.Variable:
    return ir.Variable(Type("thing", kinds), "it", "it")


def each_of(described: ir.Description) -> ir.Each:
    return ir.Each(described.it.type.several, described)


def in_the_plural(described: ir.Description) -> ir.Expr:
    """Only to be spoken: "friendly units"."""
    return words(Terms().described(described, many=True))


def anywhere(described: ir.Description) -> ir.Description:
    """For a card as it was, wherever that was, unless the description itself says where."""
    if described.place_is_implied:
        described.place = None
    return described


def as_group(found: ir.Expr) -> ir.Expr:
    return found if found.type.many else operation(found.type.several, "as group", found)


def built_in_noun(name: str, scope: Scope) -> Noun:
    noun = scope.words.layers[-1].nouns.get(name)
    assert noun is not None
    return noun


def field_for(value: Value, vocabulary: Vocabulary) -> Property | None:
    """ "Red card" asks the field that is named after the value's list."""
    fields = (vocabulary.properties.get(name) for name in sorted(value.lists))
    return next((field for field in fields if field and field.type.kind == "value"), None)


def all_of(*tests: ir.Expr) -> ir.Expr:
    return reduce(lambda one, other: operation(TRUTH, "and", one, other), tests)
