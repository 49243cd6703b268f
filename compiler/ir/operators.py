"""What each built-in operation reads of the state, under the names that `State.touch` is told.

One that is not here reads nothing but its operands, and what never changes about them.
"""

from cardlang.runtime.for_compiler import ANY_CHANGE

READS = {
    "controller": "controller",
    "owner": "owner",
    "phase": "phase",
    **dict.fromkeys(("active", "active player", "turn", "new", "round"), "turn"),
    **dict.fromkeys(("left of", "right of", "after", "before", "from the next", "starting with"), "turn"),
    **dict.fromkeys(("counters", "counter kinds", "all counters", "copies", "next to", "fits"), ANY_CHANGE),
    **dict.fromkeys(("stack size", "stack is empty", "zone"), ANY_CHANGE),
    **dict.fromkeys(("can afford", "has targets", "can go ahead", "can go ahead for free"), ANY_CHANGE),
}

# These give a name to each member of their first operand. What follows it is read only with that name.
BINDING = ("zones where", "zones with")
