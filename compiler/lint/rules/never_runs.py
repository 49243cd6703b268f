"""Lines behind a condition that can never hold, or after a `stop`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ... import ir
from ...model import Verb
from ..logic import Logic
from ..rule import Finding, Review, Rule

_AFTER_STOP = 'this never runs, because it comes after "stop"'


def check(review: Review) -> Iterator[Finding]:
    index = review.index
    guarded = [((branch.condition,), spot) for branch, spot in index.linted(ir.If)]
    for bundle, spot in index.linted(ir.Bundle):
        for ability in bundle.abilities:
            provided = [ability.provided] if isinstance(ability, ir.Effect) and ability.provided else []
            tests = (*ability.conditions, *provided)
            if tests and (reason := Logic(review.possible).why_never(*tests)):
                yield Finding(spot, f"the condition of this ability never holds: {reason}", span=ability.span)
    for tests, spot in guarded:
        if reason := Logic(review.possible).why_never(*tests):
            yield Finding(spot, f"this condition never holds: {reason}")
    stops = {stop: spot for stop, spot in index.linted(ir.Stop) if stop.condition is None}
    for block in _blocks(review) if stops else ():
        for first, second in pairwise(block):
            if isinstance(first, ir.Stop) and first in stops:
                yield Finding(stops[first], _AFTER_STOP, 'for a stop that depends, write "stop if ..."', second.span)


def _blocks(review: Review) -> Iterator[ir.Block]:
    index = review.index
    yield from (owner.declared.body for owner in index.owners if isinstance(owner.declared, Verb))
    yield from (effect.body for effect, _ in index.linted(ir.Effect))
    yield from (block for branch, _ in index.linted(ir.If) for block in (branch.then, branch.otherwise))
    yield from (block for modes, _ in index.linted(ir.Modes) for block in modes.branches)
    yield from (loop.body for loop, _ in index.linted(ir.ForEach))
    yield from (loop.body for loop, _ in index.linted(ir.Repeat))
    yield from (loop.body for loop, _ in index.linted(ir.Split))


RULE = Rule("never-runs", check)
