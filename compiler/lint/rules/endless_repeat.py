"""A `repeat` with no count and no `stop`."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    for loop, spot in review.index.linted(ir.Repeat):
        if loop.count is None and not _stops(loop.body):
            hint = 'write "repeat 3 times:", or put "stop if ..." under it'
            yield Finding(spot, "nothing stops this, so the game would end in a draw", hint)


def _stops(body: ir.Block) -> bool:
    """A `stop` in an inner loop leaves only that one."""
    inner_loops = (node for node in ir.walk(*body) if isinstance(node, ir.Repeat | ir.ForEach))
    theirs = {node for loop in inner_loops for node in ir.walk(loop)}
    return any(isinstance(node, ir.Stop) and node not in theirs for node in ir.walk(*body, into_bundles=False))


RULE = Rule("endless-repeat", check)
