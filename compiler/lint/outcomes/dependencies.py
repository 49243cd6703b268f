"""What a condition depends on, of the things that play can change."""

from __future__ import annotations

from ... import ir
from ...ir.declarations import Property

ZONES, ANYTHING = "zones", "anything"
_RESTLESS = (
    *("counters", "all counters", "counter kinds"),
    *("face-down", "can afford", "stack is empty", "new", "among", "fits", "next to"),
)


def watched(*roots: ir.Node) -> set[Property | str]:
    found: set[Property | str] = set()
    pending = list(roots)
    while pending:
        for node in ir.walk(pending.pop()):
            if isinstance(node, ir.Read) and node.property not in found and _can_change(node.property):
                stat = node.property
                found.update(filter(None, [stat, stat.maximum]))
                pending += stat.formulas
            elif isinstance(node, ir.Each) or (isinstance(node, ir.Description) and node.place):
                found.add(ZONES)
            elif _is_restless(node):
                found.add(ANYTHING)
    return found


def _is_restless(node: ir.Node) -> bool:
    if isinstance(node, ir.Variable | ir.EventValue):
        return node.type.kind in ("number", "truth")
    return isinstance(node, ir.Times | ir.Allowed) or ir.is_operation(node, *_RESTLESS)


def _can_change(stat: Property) -> bool:
    return stat.storage not in ("field", "keyword") or stat.type.kind == "number"


def may_end_a_chain(*conditions: ir.Expr) -> bool:
    """Whether these may hold in one round of a loop and fail in the next, as when a card's copy is a token."""
    return bool(watched(*conditions)) or any(ir.is_operation(node, "token") for node in ir.walk(*conditions))
