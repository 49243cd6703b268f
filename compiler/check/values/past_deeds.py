"""Cards that are known by what they did, and may have left play by it: "units that died this turn"."""

from __future__ import annotations

from dataclasses import replace

from ... import ir
from ...analysis.mentions import moves_cards
from ...ir.types import NUMBER, PLACE
from ..scope import Scope


def _deed_of(described: ir.Description) -> tuple[ir.Filter, ir.Pattern] | None:
    """Nothing, if the description says where to look."""
    if described.among or (described.place and not described.place_is_implied):
        return None
    for tail in described.filters:
        test = tail.test
        if ir.is_operation(test, ">", ">=") and isinstance(times := test.operands[0], ir.Times):
            is_once_enough = (test.operator, getattr(test.operands[1], "value", None)) in ((">", 0), (">=", 1))
            if is_once_enough and any(_is_it(one, described) for one in times.pattern.fillers):
                return tail, times.pattern
    return None


def _is_it(filler: ir.Expr | ir.Description, described: ir.Description) -> bool:
    return isinstance(filler, ir.Expr) and ir.bare(filler) is described.it


def moves_its_card(pattern: ir.Pattern, scope: Scope) -> bool:
    verbs = (verb for _, _, verb in scope.words.forms("verbs") if verb.event is pattern.event)
    return any(moves_cards(statement) for verb in verbs for statement in verb.body)


def look_where_they_went(described: ir.Description, scope: Scope) -> None:
    if (deed := _deed_of(described)) and moves_its_card(deed[1], scope):
        described.place, described.place_is_implied = ir.Place(PLACE, None, "anywhere"), True


def counted_by_their_deed(group: ir.Expr, scope: Scope) -> ir.Times | None:
    """By the events, since a token that left play is nowhere."""
    if not isinstance(group, ir.Each) or group.description.extreme or not (deed := _deed_of(group.description)):
        return None
    described, (tail, pattern) = group.description, deed
    if not moves_its_card(pattern, scope):
        return None
    doers = replace(described, place=None, filters=tuple(one for one in described.filters if one is not tail))
    fillers = (doers if _is_it(one, described) else one for one in pattern.fillers)
    return ir.Times(NUMBER, replace(pattern, fillers=tuple(fillers)), True)
