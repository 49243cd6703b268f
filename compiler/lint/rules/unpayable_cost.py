"""A price above what the rules say can be paid, or costs that cannot all be done."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cardlang.runtime.for_compiler import FACE_DOWN

from ... import ir
from ...analysis.survey import printed_keyword
from ...ir.declarations import Card, Payable
from ..index import Spot
from ..outcomes.tracing import Change
from ..reachability.contradictions import Logic
from ..rule import Finding, Review, Rule
from ..types_and_zones import PLAY, where, zone_of


def check(review: Review) -> Iterator[Finding]:
    for card, bundle, spot in review.index.cards():
        limits = [limit for kind in card.type.lineage for limit in kind.payable if limit.covers(card)]
        if limits and not card.is_token:
            yield from _prices(card, bundle, min(limits, key=lambda limit: limit.most), spot)
    for action, spot in review.index.linted(ir.Effect):
        if action.costs and (reason := _why_not(_verbs(action.costs), spot, review) or _misplaced(action, spot)):
            yield Finding(spot, f"this can never be paid: {reason}")
    for term, spot in review.index.linted(ir.Term):
        if reason := _why_not([cost for cost in _verbs(term.costs) if not cost.verb.is_a_price], spot, review):
            yield Finding(spot, f"this can never be paid: {reason}")


def _verbs(costs: ir.Block) -> list[ir.Do]:
    return [cost for cost in map(ir.plain_statement, costs) if isinstance(cost, ir.Do)]


def _amount(cost: ir.Do) -> int:
    """What a cost with one gap, for an amount, is sure to take."""
    only = cost.arguments[0] if len(cost.arguments) == 1 else None
    return int(only.value) if isinstance(only, ir.Constant) and only.type.kind == "number" else 0


def _prices(card: Card, bundle: ir.Bundle, limit: Payable, spot: Spot) -> Iterator[Finding]:
    stat = limit.stat
    field = stat.formula.property if isinstance(stat.formula, ir.Read) else stat
    keywords = [keyword.bundle for a in bundle.abilities if (keyword := printed_keyword(a, bundle))]
    terms = [ability for ability in bundle.abilities if isinstance(ability, ir.Term)]
    added = {term: sum(_amount(cost) for cost in _verbs(term.costs) if cost.verb.is_a_price) for term in terms}
    extra = sum(added[term] for term in terms if term.kind == "extra cost" and not term.conditions)
    usual = card.fields.get(field.key, 0) + extra
    alternatives = {term: added[term] + extra for term in terms if term.kind == "alternative cost"}
    cheapest = min([usual, *alternatives.values()])
    optional = {term: added[term] + cheapest for term in terms if term.kind == "optional cost" and added[term]}
    if max([usual, *alternatives.values(), *optional.values()]) <= limit.most:
        return
    inside = list(ir.walk(bundle, *keywords))
    if any(isinstance(node, ir.Modifier) and node.property in (stat, field) for node in inside):
        return  # it has a discount of its own
    most = f"the most that can be paid for this {card.type.name} is {limit.most}"
    if usual > limit.most and not any(isinstance(n, ir.Term) and n.kind == "alternative cost" for n in inside):
        hint = "lower it, or give the card a discount or an alternative cost"
        yield Finding(spot, f"its {stat.words} is {usual}, and {most}", hint)
        return
    for term, total in (alternatives | optional).items():
        if total > limit.most:
            yield Finding(spot, f"this makes its {stat.words} {total}, and {most}", span=term.span)


def _why_not(costs: list[ir.Do], spot: Spot, review: Review) -> str | None:
    assert spot.bundle is not None
    totals: Counter[object] = Counter()
    used_up: set[tuple[object, int]] = set()
    for cost in costs:
        verb = cost.verb
        totals[verb] += _amount(cost)
        arguments = (ir.Constant(cost.arguments[0].type, totals[verb]),) if _amount(cost) else cost.arguments
        gaps = (gap.variable for gap in (verb.source, verb.you, *verb.gaps))
        bound = dict(zip(gaps, (cost.source, cost.actor, *arguments), strict=True))
        tests = [require.condition for require in verb.requires]
        if reason := Logic(review.possible, bound, spot.owner.card_set).why_never(*tests) or _too_many(cost, review):
            return reason
        if len(costs) > 1 and spot.bundle.self in cost.arguments:
            once = _done_once(cost, spot.bundle, review)
            if once & used_up:
                return f'after the cost before it, "{cost.span.text}" cannot be done'
            used_up |= once
    return None


def _too_many(cost: ir.Do, review: Review) -> str | None:
    for gap, pick in zip(cost.verb.gaps, cost.arguments, strict=True):
        if isinstance(pick, ir.Pick) and isinstance(pick.least, ir.Constant) and zone_of(pick.description) == PLAY:
            is_yours = "friendly" in (pick.description.side, gap.description and gap.description.side)
            room = review.kinds.room(pick.description.it.type.names) if is_yours else None
            if room is not None and pick.least.value > room:
                return f"it takes {pick.least.value} cards, and a player has room for {room}"
    return None


def _done_once(cost: ir.Do, bundle: ir.Bundle, review: Review) -> set[tuple[object, int]]:
    """What a cost does to its own card that cannot be done again: leaving its zone, or a status that it asks for."""
    conditions = [*cost.verb.requires, *(gap.description for gap in cost.verb.gaps if gap.description)]
    asked = {node.property for node in ir.walk(*conditions) if isinstance(node, ir.Read) and node.type.kind == "truth"}
    return {
        (change.what, change.direction)
        for change in review.possible.tracer.of_ability((cost,), bundle)
        if isinstance(change, Change) and change.thing.who == "self" and change.is_sure
        if change.what in asked or (change.is_move and change.direction < 0 and change.what)
    }


def _misplaced(action: ir.Effect, spot: Spot) -> str | None:
    """An action is used from one zone, and a verb is done to cards in one zone."""
    is_printed = isinstance(spot.owner.declared, Card) and spot.owner.declared.bundle is spot.bundle
    if not is_printed or action.works_in == FACE_DOWN:
        return None
    here = action.works_in or PLAY
    for cost in _verbs(action.costs):
        for gap, argument in zip(cost.verb.gaps, cost.arguments, strict=True):
            needed = zone_of(gap.description) if gap.description else None
            if spot.bundle and argument is spot.bundle.self and needed and needed != here:
                return f'"{cost.span.text}" needs the card {where(needed)}, and the action works {where(here)}'
    return None


RULE = Rule("unpayable-cost", check)
