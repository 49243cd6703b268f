"""Abilities that work outside play, because their words say where the card is."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain

from ... import ir
from ...analysis.mentions import is_outside_play
from ...ir.types import TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..effects import facts
from ..meanings import meaning
from ..scope import Scope
from ..typed import all_of


@meaning
def card_from(node: Node, scope: Scope) -> ir.Expr:
    """ "this card from your graveyard" """
    card, place = node["it"], node["place"]
    if card.type.kind != "thing" or not isinstance(place, ir.Place) or place.zone is None:
        raise Mismatch
    node.matcher.notes[found := ir.Reference(card.type, getattr(card, "words", "this card"), card)] = place
    return found


def where_it_works(node: Node, effect: ir.Effect, scope: Scope) -> None:
    this = scope.names.get("self")
    if this is None:
        return
    tests = ir.conjuncts(effect.provided) if effect.provided else []
    for test in (one for one in tests if isinstance(one, ir.Matches) and ir.bare(one.subject) is this):
        if is_outside_play(test.description.place) or "face-down" in (one.words for one in test.description.filters):
            facts.on_condition(effect, test, scope)
            others = [one for one in tests if one not in effect.conditions]
            effect.provided = all_of(*others) if others else None
    is_about_itself = effect.pattern is not None and this in effect.pattern.fillers
    said = (
        node.matcher.notes.get(one)
        for one in ir.walk(effect, into_bundles=False)
        if getattr(one, "target", None) is this
    )
    implied = (
        replace(gap.description.place, player=scope.you)
        for cost in effect.costs
        if isinstance(cost, ir.Do)
        for gap, card in zip(cost.verb.gaps, cost.arguments, strict=True)
        if ir.bare(card) is this
        and gap.description
        and ir.whose(gap.description.place) == "player"
        and isinstance(gap.description.place, ir.Place)
    )
    place = next(filter(is_outside_play, chain(said, implied)), None)
    if place and not (effect.works_in or is_about_itself):
        there = ir.Description(typed.it_of(this.type.names), scope.you, (), place=place)
        facts.on_condition(effect, ir.Matches(TRUTH, this, there), scope)
