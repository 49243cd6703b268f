"""How long something lasts."""

from __future__ import annotations

from cardlang.runtime.for_compiler import END_OF_NEXT_TURN, END_OF_TURN, KEPT, NEXT_TURN

from .. import ir
from ..ir.types import DURATION
from . import closures, phrases
from .cursor import Cursor
from .vocabulary import Scope

_SPELLINGS = {
    "until end of turn": END_OF_TURN,
    "until the end of turn": END_OF_TURN,
    "until the end of the turn": END_OF_TURN,
    "this turn": END_OF_TURN,
    "until your next turn": NEXT_TURN,
    "until the end of your next turn": END_OF_NEXT_TURN,
    "for the rest of the game": "",
}


def duration(c: Cursor, scope: Scope) -> ir.Expr | None:
    words = c.one_of(*_SPELLINGS)
    at_latest = _SPELLINGS[words] if words else ""
    if c.take("or until") if at_latest else words is None and c.take("until"):
        return _deadline(c, scope, at_latest)
    return ir.Constant(DURATION, at_latest) if words else None


def or_for_good(c: Cursor, scope: Scope) -> ir.Expr:
    return duration(c, scope) or ir.Constant(DURATION, "")


def of_a_gift(c: Cursor, scope: Scope) -> ir.Expr:
    return ir.Constant(DURATION, KEPT) if c.take(", kept when played") else or_for_good(c, scope)


def after(subject: ir.Node, scope: Scope) -> Scope:
    """The scope of a duration that ends a sentence, where "it" would be read as the sentence's own subject."""
    nodes = list(ir.walk(subject))
    if any(isinstance(node, ir.Pick | ir.Each) for node in nodes):
        return scope.inner(mentions=(), paid=())
    this = scope.names.get("self")
    is_of_self = this in nodes and this not in map(ir.bare, scope.mentions)
    return scope.inner(mentions=(*scope.mentions, this)) if is_of_self else scope


def _deadline(c: Cursor, scope: Scope, at_latest: str) -> ir.Expr:
    def read(inside: Scope) -> list[ir.Ability]:
        start = c.at
        pattern = phrases.pattern(c, inside)
        return [ir.Effect(c.span_from(start), "when", pattern=pattern, single_use=True, is_deadline=True)]

    use = closures.closure(closures.outliving(scope), scope, read)
    return ir.Deadline(DURATION, scope.source, scope.doer, use, at_latest)
