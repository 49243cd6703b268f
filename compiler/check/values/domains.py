"""All the values of some kind, to go through or choose from: a list's, a range of numbers, the zones of a kind."""

from __future__ import annotations

from ... import english, ir
from ...ir.types import NUMBER, TEXT, Type
from ...phrases.nodes import Node
from ..meanings import meaning
from ..scope import Scope
from ..typed import operation, words
from .zone_choices import narrowed, zones_of


def values_of(lists: Type) -> ir.Expr:
    names = english.listed(sorted(lists.names), "and")
    return operation(lists.several, "values of", ir.Constant(TEXT, tuple(sorted(lists.names))), words(names))


def numbers_between(node: Node) -> ir.Operation:
    least, most = node["least"], node["most"]
    if isinstance(least, ir.Constant) and isinstance(most, ir.Constant) and least.value > most.value:
        raise node.refuse("wrong-value", "there is no such number")
    return operation(NUMBER.several, "numbers", least, most)


@meaning
def domain(node: Node, scope: Scope) -> tuple[str, ir.Expr]:
    """With what one of its members is called."""
    if node.phrase.operator == "zones of":
        return node["kind"], narrowed(node, scope, zones_of(node["kind"], scope))
    if node.phrase.operator == "values of":
        return node["list"], values_of(Type("value", frozenset([node["list"]])))
    return "number", numbers_between(node)
