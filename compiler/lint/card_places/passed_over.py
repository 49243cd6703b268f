"""Verbs that would pass over a card named earlier, since it is in another zone or is another player's."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...analysis import sides
from ...ir.declarations import Gap
from ..rule import Finding, Review
from ..types_and_zones import where, zone_of

_MAY_MOVE_A_CARD = (ir.Assign, ir.Gets, ir.Establish, ir.Copy)


def check(review: Review) -> Iterator[Finding]:
    tracer = review.possible.tracer
    for effect, spot in review.index.linted(ir.Effect):
        found_by: dict[ir.Expr, ir.Description] = {}
        subjects: dict[ir.Expr, ir.Expr] = {}
        for node in ir.walk(*effect.body, into_bundles=False):
            if isinstance(node, ir.Let) and isinstance(node.value, ir.Each | ir.Pick):
                found_by[node.variable] = node.value.description
            elif isinstance(node, ir.Choose):
                found_by[node.pick.result] = node.pick.description
            elif isinstance(node, ir.ForEach):
                subjects[node.variable] = node.group
                if described := _description(node.group, found_by):
                    found_by[node.variable] = described
            elif isinstance(node, ir.Do):
                for gap, argument in zip(node.verb.gaps, node.arguments, strict=True):
                    described = _description(argument, found_by)
                    if described and (why := _why_not(gap, described, subjects.get(node.actor, node.actor))):
                        yield Finding(spot, f'"{node.form}" {why[0]}', why[1], node.span)
                if found_by and (tracer.changes_by(node) or tracer.gave_up):
                    found_by.clear()
            elif isinstance(node, _MAY_MOVE_A_CARD):
                found_by.clear()


def _description(cards: ir.Expr, found_by: dict[ir.Expr, ir.Description]) -> ir.Description | None:
    cards = ir.bare(cards)
    if ir.is_operation(cards, "as group", "except"):
        return _description(cards.operands[0], found_by)
    described = cards.description if isinstance(cards, ir.Each | ir.Pick) else found_by.get(cards)
    if described and described.among and not described.side:
        return _description(described.among, found_by)
    return described


def _why_not(gap: Gap, described: ir.Description, actor: ir.Expr) -> tuple[str, str | None] | None:
    if gap.description is None or gap.type.kind != "thing":
        return None
    doer, holder = sides.side_of_player(actor, described.you), sides.side_of(described)
    if sides.is_for_your_own(gap) and doer and holder and doer != holder:
        hint = 'start the line with "opponent"' if holder == "enemy" else 'leave out "opponent"'
        return "can be done only to one's own cards, so this does nothing", hint
    if sides.is_for_your_own(gap) and holder and isinstance(actor, ir.Each) and not actor.description.side:
        hint = 'each player picks among their own cards if you leave out "friendly", "enemy" and "your"'
        return "can be done only to one's own cards, so not every player does it", hint
    zone, wanted = zone_of(described), zone_of(gap.description)
    if zone and wanted and zone != wanted:
        return f"can be done only to a card {where(wanted)}, and this one is {where(zone)}", None
    return None
