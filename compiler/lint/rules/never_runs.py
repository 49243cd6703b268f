"""Lines behind a condition that can never hold, or after a `stop`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ... import ir
from ...analysis.survey import is_own
from ...ir.declarations import Card, Keyword, Verb
from ..card_places import whereabouts
from ..reachability.contradictions import Logic
from ..rule import Finding, Review, Rule
from ..types_and_zones import PLAY, zone_of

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
    yield from _asked_from_play(review)
    yield from whereabouts.waits_for_a_move(review)
    stops = {stop: spot for stop, spot in index.linted(ir.Stop) if stop.condition is None}
    for block in _blocks(review) if stops else ():
        for first, second in pairwise(block):
            if isinstance(first, ir.Stop) and first in stops:
                yield Finding(stops[first], _AFTER_STOP, 'for a stop that depends, write "stop if ..."', second.span)


def _asked_from_play(review: Review) -> Iterator[Finding]:
    """Only "while" makes an ability work from another zone."""
    for effect, spot in review.index.linted(ir.Effect):
        bundle, declared = spot.bundle, spot.owner.declared
        if bundle is None or not isinstance(declared, Card | Keyword) or declared.bundle is not spot.bundle:
            continue  # what lasts may outlive its card
        if effect.kind == "effect" or effect.works_in or is_own(effect, bundle) or _may_be_about_self(effect, bundle):
            continue
        tests = [effect.provided] if effect.provided else []
        if effect.body and isinstance(first := effect.body[0], ir.If) and not (effect.costs or first.otherwise):
            tests.append(first.condition)
        for test in (part for whole in tests for part in ir.conjuncts(whole)):
            zone = zone_of(test.description) if isinstance(test, ir.Matches) and test.subject is bundle.self else None
            if zone not in (None, PLAY):
                hint = f'put the whole ability under "while self is in your {zone}:"'
                yield Finding(spot, "this ability works only while its card is in play", hint)


def _may_be_about_self(effect: ir.Effect, bundle: ir.Bundle) -> bool:
    """A card hears the event that takes it out of play."""
    return any(
        isinstance(found, ir.Description)
        and found.it.type.overlaps(bundle.self.type)
        and found.side != "enemy"
        and all(each.words != "other" for each in found.filters)
        for found in (effect.pattern.fillers if effect.pattern else ())
    )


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
