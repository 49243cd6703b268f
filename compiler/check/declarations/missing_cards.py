"""A move that looks for a card may find none. What it then denies of that card does not let it through."""

from __future__ import annotations

from dataclasses import replace

from ... import ir
from ...ir.types import NO_THING, TRUTH
from ..typed import operation

_NOTHING = ir.Constant(NO_THING, 0)


def guarded(steps: ir.Block) -> ir.Block:
    """A move that itself asks whether the card is nothing has said what it wants."""
    sought = {step.variable for step in steps if isinstance(step, ir.Let) and _is_sought(step.value)}
    asked = [node.operands for node in ir.walk(*steps) if ir.is_operation(node, "==", "!=")]
    seen_to = [ir.bare(one) for sides in asked if any(map(_is_nothing, sides)) for one in sides]

    def may_be_missing(card: ir.Expr) -> bool:
        if _is_sought(card):
            return not any(_is_sought(one) and _words(one) == _words(card) for one in seen_to)
        return card in sought and card not in seen_to

    def guard(test: ir.Expr) -> ir.Expr:
        if ir.is_operation(test, "and", "or"):
            return replace(test, operands=tuple(map(guard, test.operands)))
        card = _denied_of(test)
        if card is None or not may_be_missing(card := ir.bare(card)):
            return test
        return operation(TRUTH, "and", operation(TRUTH, "!=", card, _NOTHING), test)

    return tuple(replace(one, condition=guard(one.condition)) if isinstance(one, ir.Require) else one for one in steps)


def _is_sought(card: ir.Expr) -> bool:
    return isinstance(card, ir.Pick) and card.how in ("top", "bottom") and not card.type.many


def _words(card: ir.Expr) -> str:
    return card.span.text.casefold() if isinstance(card, ir.Pick) else ""


def _is_nothing(value: ir.Expr) -> bool:
    return isinstance(value, ir.Constant) and value.type == NO_THING


def _denied_of(test: ir.Expr) -> ir.Expr | None:
    """The card of "X is not new", "X has no Flight" or "X.suit != trump"."""
    if ir.is_operation(test, "!="):
        return next((one.subject for one in test.operands if isinstance(one, ir.Read)), None)
    claim = test.operands[0] if ir.is_operation(test, "not") else None
    if isinstance(claim, ir.Matches | ir.Read):
        return claim.subject
    if ir.is_operation(claim, "==", "one of"):
        return next((one.subject for one in claim.operands if isinstance(one, ir.Read)), None)
    return claim.operands[0] if ir.is_operation(claim, "among", "has counter", "shares", "fits") else None
