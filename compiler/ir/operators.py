"""What each built-in operation reads of the state, under the names that `State.touch` is told.

One that is not here reads nothing but its operands, and what never changes about them.
"""

from collections.abc import Iterator

from cardlang.runtime.for_compiler import ANY_CHANGE

from .. import ir

READS = {
    "controller": "controller",
    "owner": "owner",
    "phase": "phase",
    **dict.fromkeys(("active", "active player", "turn", "new", "round", "stage", "round of the stage"), "turn"),
    **dict.fromkeys(("left of", "right of", "after", "before", "from the next", "starting with"), "turn"),
    **dict.fromkeys(("counters", "counter kinds", "all counters", "copies", "next to", "fits"), ANY_CHANGE),
    **dict.fromkeys(("stack size", "stack is empty", "ability is stacked", "zone"), ANY_CHANGE),
    **dict.fromkeys(("can afford", "has targets", "can go ahead", "can go ahead for free", "could make"), ANY_CHANGE),
}

# These give names to what is in their first operand. What follows it is read only with those names.
BINDING = ("zones where", "zones with", "defined", "has total", "count totals", "amount for each")


def in_the_open(*roots: ir.Node) -> Iterator[ir.Node]:
    """As `walk`, without what is inside a bundle or is read only with such names."""
    pending = list(roots[::-1])
    while pending:
        yield (node := pending.pop())
        if ir.is_operation(node, *BINDING):
            pending.append(node.operands[0])
        elif not isinstance(node, ir.Bundle):
            ir.push_children(node, pending)
