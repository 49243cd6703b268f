"""What some statements can come to do, through the verbs that they use and the moves that they offer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .. import ir
from ..ir.declarations import Move, Verb

TAKING_TURNS = ("take_turn", "take_next_turn")


def reached(blocks: Iterable[ir.Block]) -> set[Verb | Move]:
    found: set[Verb | Move] = set()
    pending = list(blocks)
    while pending:
        for node in ir.walk(*pending.pop()):
            used = [node.verb] if isinstance(node, ir.Do) else node.moves if isinstance(node, ir.Offer) else ()
            pending += [new.body for new in used if new not in found]
            found.update(used)
    return found


def all_that_runs(block: ir.Block) -> Iterator[ir.Node]:
    yield from ir.walk(*block, into_bundles=False)
    for used in sorted(reached([block]), key=lambda one: (one.span.source.name, one.span.line) if one.span else ()):
        yield from ir.walk(*getattr(used, "steps", ()), *used.body, into_bundles=False)


def asks_a_player(block: ir.Block) -> bool:
    return any(
        isinstance(node, ir.Offer | ir.Secretly | ir.May | ir.Modes)
        or (isinstance(node, ir.Pick) and node.how == "chosen")
        or (isinstance(node, ir.ValuePick) and node.chooser is not None)
        for node in all_that_runs(block)
    )


def takes_turns(block: ir.Block) -> bool:
    return any(isinstance(one, Verb) and one.native and one.native.function in TAKING_TURNS for one in reached([block]))


def through_verbs(*blocks: ir.Block) -> Iterator[ir.Node]:
    """All in some statements and in the verbs that they use, but not in the moves that they offer."""
    seen: set[Verb] = set()
    pending = list(blocks)
    while pending:
        for node in ir.walk(*pending.pop(), into_bundles=False):
            yield node
            if isinstance(node, ir.Do) and node.verb not in seen:
                seen.add(node.verb)
                pending.append(node.verb.body)
