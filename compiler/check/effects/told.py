"""What a passage has said so far."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ... import ir
from ..scope import Scope

_BLOCKS = ("then", "otherwise", "body")


@dataclass(frozen=True)
class Told:
    """Statements, and the scope for what is said next."""

    scope: Scope
    statements: ir.Block = ()
    attempt: ir.Statement | None = None  # the last clause, which "if you do" and "and ..." go on from
    subject: ir.Expr | None = None  # of that clause, unless it is "you"
    is_singular: bool = False  # its verb has an -s
    latest: int = 0  # where the last sentence starts


def finished(body: ir.Block) -> ir.Block:
    """Without the names that were given in case a later word pointed back, and that none did."""
    uses = Counter(node for node in ir.walk(*body) if isinstance(node, ir.Variable) and node.role == "implied")
    unused = {variable for variable, count in uses.items() if count == 1}
    kept = _without(body, unused) if unused else body
    return kept if kept is body or not any(isinstance(node, ir.Let) for node in ir.walk(*kept)) else _again(kept, uses)


def _again(body: ir.Block, earlier: Counter[ir.Variable]) -> ir.Block:
    left = sum(isinstance(node, ir.Variable) and node.role == "implied" for node in ir.walk(*body))
    return finished(body) if left < earlier.total() else body


def _without(body: ir.Block, unused: set[ir.Variable]) -> ir.Block:
    kept = (one for one in body if not (isinstance(one, ir.Let) and one.variable in unused))
    return tuple(_pruned(one, unused) for one in kept)


def _pruned(statement: ir.Statement, unused: set[ir.Variable]) -> ir.Statement:
    if isinstance(statement, ir.Naming) and statement.variable in unused:
        return statement.action
    for name in _BLOCKS:
        if isinstance(inner := getattr(statement, name, None), tuple):
            setattr(statement, name, _without(inner, unused))
        elif isinstance(inner, ir.Statement):
            setattr(statement, name, _pruned(inner, unused))
    if isinstance(statement, ir.Modes):
        statement.branches = tuple(_without(branch, unused) for branch in statement.branches)
    return statement
