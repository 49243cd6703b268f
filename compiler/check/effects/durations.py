"""How long something lasts."""

from __future__ import annotations

from ... import ir
from ...ir.types import DURATION
from ...phrases.nodes import Node
from ..meanings import meaning
from ..scope import Scope
from . import closures


@meaning
def duration(node: Node, scope: Scope) -> ir.Expr:
    at_latest = node["at_latest"]
    until = node.read("deadline", scope, at_latest or "") if at_latest != "" else None
    return until or ir.Constant(DURATION, at_latest, None if at_latest else "for the rest of the game")


@meaning
def plain_duration(node: Node, scope: Scope) -> ir.Expr:
    return (not node.phrase.value and scope.until) or ir.Constant(DURATION, node.phrase.value)


@meaning
def deadline(node: Node, scope: Scope, at_latest: str) -> ir.Expr:
    def read(inside: Scope) -> list[ir.Ability]:
        pattern = node.read("event", inside)
        return [ir.Effect(node.span, "when", pattern=pattern, single_use=True, is_deadline=True)]

    use = closures.closure(closures.outliving(scope), scope, read)
    return ir.Deadline(DURATION, scope.source, scope.doer, use, at_latest)


def after(subject: ir.Node, scope: Scope) -> Scope:
    """The scope of a duration that ends a sentence, where "it" would be read as the sentence's own subject."""
    nodes = list(ir.walk(subject))
    if any(isinstance(node, ir.Pick | ir.Each) for node in nodes):
        return scope.inner(mentions=(), paid=(), recent=(), subject=None, in_clause=())
    this = scope.names.get("self")
    if scope.recent:
        return scope.inner(recent=(*scope.recent, (this,))) if this in nodes else scope
    is_of_self = this in nodes and this not in map(ir.bare, scope.mentions)
    return scope.inner(mentions=(*scope.mentions, this)) if is_of_self else scope
