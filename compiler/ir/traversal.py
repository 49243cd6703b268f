"""Walking the IR, and seeing through what is only wording."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from typing import Any, TypeGuard

from .abilities import Bundle
from .expressions import Expr, Node, Operation, Place, Reference, Variable
from .statements import Naming, Statement

_NOT_NODES = {
    *("str", "int", "bool", "None", "Literal", "tuple", "Any", "Type", "Span"),
    *("Card", "Event", "Form", "Gap", "Keyword", "Move", "Noun", "Property", "Setting", "Verb", "Zone"),
}


def _may_hold_nodes(field: dataclasses.Field[Any]) -> bool:
    return not _NOT_NODES.issuperset(re.findall(r"\w+", re.sub(r"'.*?'", "", str(field.type))))


class _Branches(dict[type, tuple[str, ...]]):
    """For each class of node, the fields that may hold others, from the last to the first."""

    def __missing__(self, kind: type) -> tuple[str, ...]:
        self[kind] = tuple(field.name for field in reversed(dataclasses.fields(kind)) if _may_hold_nodes(field))
        return self[kind]


_BRANCHES = _Branches()


def push_children(node: Node, stack: list[Any]) -> None:
    """The first child ends up on top."""
    for name in _BRANCHES[type(node)]:
        if not (value := getattr(node, name)):
            continue
        if type(value) is not tuple:
            if isinstance(value, Node):
                stack.append(value)
            continue
        for item in value[::-1]:
            if isinstance(item, Node):
                stack.append(item)
            elif type(item) is tuple:
                stack += [inner for inner in item[::-1] if isinstance(inner, Node)]


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    push_children(node, found)
    found.reverse()
    return found


def walk(*roots: Node, into_bundles: bool = True) -> Iterator[Node]:
    """Every node under the roots, in the order written. It does not go into declared verbs or keywords."""
    pending = list(roots[::-1])
    while pending:
        yield (node := pending.pop())
        if _BRANCHES[kind := type(node)] and (into_bundles or kind is not Bundle):
            push_children(node, pending)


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
