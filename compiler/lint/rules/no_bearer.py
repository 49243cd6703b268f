"""A card that attaches, put into play with nothing to bear it."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ..outcomes.tracing import Thing, Tracer
from ..rule import Finding, Review, Rule
from ..types_and_zones import PLAY

_ATTACH = "attach"
_HINT = 'end the line with "as gear", and add "attach gear to ..."; or play the card for free'


def check(review: Review) -> Iterator[Finding]:
    tracer, attaching = review.possible.tracer, review.kinds.attaching
    if not review.drops_the_unattached or tracer.gave_up:
        return
    traced = [(spot, tracer.changes_by(do)) for do, spot in review.index.linted(ir.Do)]
    attachers = {spot.owner for spot, changes in traced if any(change.what == _ATTACH for change in changes)}
    for spot, changes in traced:
        arrivals = [change for change in changes if change.is_move and change.direction > 0]
        # A verb that may also send the card elsewhere is taken to know what it does.
        if spot.owner in attachers or {change.what for change in arrivals} != {PLAY}:
            continue
        loose = [one.thing for one in arrivals if one.thing.kinds <= attaching and not _attaches(one.thing, tracer)]
        if loose:
            yield Finding(spot, f"this puts {review.kinds.words(loose[0].kinds)} into play with no bearer", _HINT)


def _attaches(thing: Thing, tracer: Tracer) -> bool:
    """Whether it is a card that may find its own bearer."""
    bundle = thing.card.bundle if thing.card else None
    lines = [node for node in ir.walk(bundle) if isinstance(node, ir.Do)] if bundle else []
    return any(change.what == _ATTACH for do in lines for change in tracer.changes_by(do))


RULE = Rule("no-bearer", check)
