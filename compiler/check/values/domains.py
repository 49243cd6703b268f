"""All the values of some kind, to go through or choose from: a list's, a range of numbers, the zones of a kind."""

from __future__ import annotations

from ... import english, ir
from ...ir.types import NUMBER, PLACE, TEXT, Type
from ...phrases.nodes import Node
from ..meanings import meaning
from ..scope import Scope
from ..typed import operation, words


def values_of(lists: Type) -> ir.Expr:
    names = english.listed(sorted(lists.names), "and")
    return operation(lists.several, "values of", ir.Constant(TEXT, tuple(sorted(lists.names))), words(names))


def zones_of(kind: str, scope: Scope) -> ir.Expr:
    return operation(PLACE.several, "zones of", ir.Constant(TEXT, kind), scope.actor or scope.doer, words(kind))


def numbers_between(node: Node) -> ir.Operation:
    least, most = node["least"], node["most"]
    if isinstance(least, ir.Constant) and isinstance(most, ir.Constant) and least.value > most.value:
        raise node.refuse("wrong-value", "there is no such number")
    return operation(NUMBER.several, "numbers", least, most)


@meaning
def domain(node: Node, scope: Scope) -> tuple[str, ir.Expr]:
    """With what one of its members is called."""
    if node.phrase.operator == "zones of":
        return node["kind"], zones_of(node["kind"], scope)
    if node.phrase.operator == "values of":
        return node["list"], values_of(Type("value", frozenset([node["list"]])))
    return "number", numbers_between(node)
