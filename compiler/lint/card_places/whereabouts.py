"""Lines that take a card to be in play after it has gone, or to have gone while nothing has moved it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TypeGuard

from ... import ir
from ...ir.declarations import Event, Gap
from ..outcomes.tracing import Change, Thing, Value
from ..rule import Finding, Review
from ..types_and_zones import PLAY, is_bearer, zone_key, zone_of

_MARKED = "marked"


def acts_on_the_gone(review: Review) -> Iterator[Finding]:
    effects = list(review.index.linted(ir.Effect))
    headings = Counter(effect.span for effect, _ in effects)
    for effect, spot in effects:
        # Under "dies or attacks", a line may be meant for just one of them.
        if effect.kind != "when" or not effect.pattern or not spot.bundle or headings[effect.span] > 1:
            continue
        pattern = effect.pattern
        filled = zip(pattern.form.gaps, pattern.fillers, strict=True)
        gone = {gap.index: filler for gap, filler in filled if _takes_out_of_play(pattern, gap, review)}
        falls_off = review.drops_the_unattached and any(map(is_bearer, gone.values()))
        lines = _until_a_move(effect.body, review) if gone else ()
        for do in (line for line in lines if isinstance(line, ir.Do)):
            for gap, card in zip(do.verb.gaps, do.arguments, strict=True):
                if gap.type.kind != "thing" or not gap.description or zone_of(gap.description) != PLAY:
                    continue
                if (falls_off and card is spot.bundle.self) or _is_one_of(card, gone, pattern):
                    message = f'"{do.form}" can be done only to a card in play, and this one has gone by then'
                    yield Finding(spot, message, 'to act while it is still in play, write "before" for "when"', do.span)


def waits_for_a_move(review: Review) -> Iterator[Finding]:
    asking = {spot.owner for test, spot in review.index.linted(ir.Matches) if _asks_if_gone(test)}
    for effect, spot in review.index.linted(ir.Effect):
        if spot.owner not in asking:
            continue
        in_play: set[ir.Expr] = set()
        for statement in _until_a_move(effect.body, review):
            if isinstance(statement, ir.Let) and _is_picked_in_play(statement.value):
                in_play.add(statement.variable)
            in_play.update(part.result for part in ir.children(statement) if _is_picked_in_play(part))
            for test in ir.conjuncts(statement.condition) if isinstance(statement, ir.If) else ():
                if _asks_if_gone(test) and ir.bare(test.subject) in in_play:
                    message = "this condition never holds: no line has moved that card out of play"
                    hint = "damage destroys a card only once the effect is over, so compare its stats"
                    yield Finding(spot, message, hint, statement.span)


def _until_a_move(body: ir.Block, review: Review) -> Iterator[ir.Statement]:
    """The statements up to the first that may move a card, and short of a loop that has such a one."""
    for node in ir.walk(*body, into_bundles=False):
        is_loop = isinstance(node, ir.Repeat | ir.Split) or (isinstance(node, ir.ForEach) and not node.is_subject)
        if is_loop and any(_may_move(inner, review) for inner in ir.walk(node, into_bundles=False)):
            return
        if isinstance(node, ir.Statement):
            yield node
        if _may_move(node, review):
            return


def _may_move(node: ir.Node, review: Review) -> bool:
    if not isinstance(node, ir.Do):
        return isinstance(node, ir.Assign) and node.target.type.kind == "thing"
    tracer = review.possible.tracer
    changes = tracer.changes_by(node)
    # A change that is known only by the name of a built-in verb may be anything.
    return tracer.gave_up or any(change.is_move or type(change.what) is str for change in changes)


def _asks_if_gone(test: ir.Expr) -> TypeGuard[ir.Matches]:
    return isinstance(test, ir.Matches) and zone_of(test.description) not in (None, PLAY)


def _is_picked_in_play(node: ir.Node) -> TypeGuard[ir.Pick]:
    return isinstance(node, ir.Pick) and zone_of(node.description) == PLAY


def _is_one_of(card: ir.Expr, gone: dict[int, ir.Expr | ir.Description], pattern: ir.Pattern) -> bool:
    if isinstance(value := ir.bare(card), ir.EventValue):
        return value.event is pattern.variable and value.gap.index in gone
    return any(card is filler or (is_bearer(card) and is_bearer(filler)) for filler in gone.values())


def _takes_out_of_play(pattern: ir.Pattern, gap: Gap, review: Review) -> bool:
    event = pattern.event
    if gap.index <= 2 or gap.type.kind != "thing":
        return False
    if event.native:
        place = pattern.fillers[-1]
        is_put_away = event.key == "arrives" and isinstance(place, ir.Place) and zone_key(place.zone) != PLAY
        return is_put_away or event.key == "leaves"
    arrivals = [change for change in _changes_to(event, gap, review) if change.is_move and change.direction > 0]
    return any(one.is_sure for one in arrivals) and all(one.what not in (PLAY, None) for one in arrivals)


def _changes_to(event: Event, about: Gap, review: Review) -> Iterator[Change]:
    for verb in (verb for verb in review.game.declared.verbs if verb.event is event):
        values: list[Value] = [
            Thing(gap.type.names, who=_MARKED if gap.index == about.index else None)
            if gap.type.kind == "thing"
            else None
            for gap in (verb.source, verb.you, *verb.gaps)
        ]
        outcomes = review.possible.tracer.call(verb, values)
        yield from (one for one in outcomes if isinstance(one, Change) and one.thing.who == _MARKED)
