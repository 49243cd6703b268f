"""Walking the IR, and seeing through what is only wording."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, TypeGuard, cast

from .abilities import (
    Bundle,
)
from .expressions import (
    Constant,
    Expr,
    Node,
    Operation,
    Place,
    Reference,
    Variable,
)
from .statements import (
    Naming,
    Statement,
)

if TYPE_CHECKING:
    pass


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(f.name for f in dataclasses.fields(kind) if f.name not in _HOLD_NO_NODE and f.type not in _PLAIN)


_HOLD_NO_NODE = ("type", "span")
_PLAIN = ("str", "int", "bool", "str | None", "Property", "Verb", "Form", "Event")


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for name in _field_names(cast("Any", type(node))):
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            for item in value:
                if isinstance(item, Node):
                    found.append(item)
                elif type(item) is tuple:
                    found += [inner for inner in item if isinstance(inner, Node)]
    return found


def walk(*roots: Node, into_bundles: bool = True) -> Iterator[Node]:
    """Every node under the roots, in the order written. It does not go into declared verbs or keywords."""
    pending = list(roots[::-1])
    while pending:
        node = pending.pop()
        yield node
        kind = type(node)
        if kind is not Variable and kind is not Constant and (into_bundles or kind is not Bundle):
            pending += children(node)[::-1]


def bare(expr: Expr) -> Expr:
    while isinstance(expr, Reference):
        expr = expr.target
    return expr


def plain_statement(statement: Statement) -> Statement:
    return statement.action if isinstance(statement, Naming) else statement


def conjuncts(test: Expr) -> list[Expr]:
    """The parts of a condition that must all hold."""
    return joined_by("and", test)


def joined_by(operator: str, test: Expr) -> list[Expr]:
    if isinstance(test, Operation) and test.operator == operator:
        return [part for operand in test.operands for part in joined_by(operator, operand)]
    return [test]


def is_operation(node: Node | None, *operators: str) -> TypeGuard[Operation]:
    return isinstance(node, Operation) and node.operator in operators


def whose(place: Node | None) -> str | None:
    """Whose a zone is, if it is one that is written out."""
    return place.whose if isinstance(place, Place) else None


def variables_in(*roots: Node) -> list[Variable]:
    return list(dict.fromkeys(node for node in walk(*roots) if isinstance(node, Variable)))
