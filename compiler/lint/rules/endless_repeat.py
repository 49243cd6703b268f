"""A `repeat` with no count and no `stop`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ... import ir
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    for loop, spot in review.index.linted(ir.Repeat):
        if loop.count is None and not _stops(loop.body):
            hint = 'write "repeat 3 times:", or put "stop if ..." under it'
            yield Finding(spot, "nothing stops this, so the game would end in a draw", hint)


def _stops(nodes: Iterable[ir.Node]) -> bool:
    """A `stop` in an inner loop leaves only that one."""
    inside = (node for node in nodes if isinstance(node, ir.Statement) and not isinstance(node, ir.Repeat | ir.ForEach))
    return any(isinstance(node, ir.Stop) or _stops(ir.children(node)) for node in inside)


RULE = Rule("endless-repeat", check)
