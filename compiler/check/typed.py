"""Builds typed expressions, and holds them to the type that is wanted."""

from __future__ import annotations

from .. import ir
from ..ir.declarations import Property
from ..ir.types import A_PLAYER, NUMBER, TRUTH, Type
from .cursor import Cursor


def constant(value: int | bool) -> ir.Constant:
    return ir.Constant(TRUTH if type(value) is bool else NUMBER, value)


def operation(result: Type, operator: str, *operands: ir.Expr) -> ir.Operation:
    return ir.Operation(result, operator, operands)


def expect(c: Cursor, expr: ir.Expr, wanted: Type, start: int) -> ir.Expr:
    """Things fit if they could be of a wanted type: those that turn out not to be are passed over."""
    if wanted.kind == "value":
        expr = c.homonyms.get(expr, expr)
    if not expr.type.overlaps(wanted) or (expr.type.many and not wanted.many):
        hint = None
        if wanted.kind == "number" and expr.type.many:
            hint = "count(...) counts cards, and sum(...) adds up their stats"
        written = c.span_from(start).text
        raise c.complain("wrong-type", f"{written} is {expr.type}, but this needs {wanted.one}", start, hint)
    if wanted == A_PLAYER and expr.type.names - wanted.names:
        written = c.span_from(start).text
        hint = f"write {written}.controller, which for a player is that player"
        raise c.complain("wrong-type", f"{written} may be a card, but this needs a player", start, hint)
    return expr


def read(found: Property, subject: ir.Expr) -> ir.Read:
    return ir.Read(found.type.several if subject.type.many else found.type, found, subject)


def words(text: str) -> ir.Constant:
    """An operand that is only there to be spoken."""
    return ir.Constant(Type("value"), text)
