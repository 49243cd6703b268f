"""Something that a set declares, or a line names, and that nothing uses. A game's own words are there to be offered."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ... import ir
from ...ir.declarations import Card, CardSet, Keyword, Noun, Property, Verb
from ..index import Declared, Spot, name_of
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    index, used = review.index, {thing for thing, _ in uses_in(review)}
    mentions = Counter(variable for variable, _ in index.everywhere(ir.Variable))
    for owner in index.owners:
        declared = owner.declared
        if not (owner.is_linted and owner.card_set and declared and declared.span and (what := _what(declared))):
            continue
        spot = Spot(declared.span, owner, None)
        if used.isdisjoint([declared, *filter(None, _other_names(declared))]):
            yield Finding(spot, f'nothing uses the {what} "{name_of(declared)}"', "use it, or take it out")
        for name in _idle_gaps(declared, mentions):
            yield Finding(spot, f"nothing in this {what} uses its {{{name}}}", f"write {name} in a line under it")
    together = {secret.body[-1]: secret.result for secret, _ in index.linted(ir.Secretly) if secret.result}
    named = [(together.get(let, let.variable), spot) for let, spot in index.linted(ir.Let)]
    costs = {cost for term, _ in index.linted(ir.Term) for cost in term.costs}  # their names are kept on the card
    named += [(naming.variable, spot) for naming, spot in index.linted(ir.Naming) if naming not in costs]
    mentions.subtract(variable for action, _ in index.linted(ir.Effect) for variable in action.paid)
    for variable, spot in named:
        if mentions[variable] <= 1:
            yield Finding(spot, f'nothing uses the name "{variable.name}"', "use it in a later line, or take it out")


def _what(declared: Declared) -> str | None:
    match declared:
        case Card():
            return "token" if declared.is_token else None
        case Keyword():
            return "counter" if declared.property.counts else "keyword"
        case Property() if declared.storage == "mark":
            return {"truth": "status", "thing": "link"}.get(declared.type.kind, "number")
        case Property():
            return "trait" if declared.type.kind == "truth" else "stat"
    return "verb" if isinstance(declared, Verb) else "noun" if isinstance(declared, Noun) else None


def _other_names(declared: Declared) -> list[object]:
    return [declared.property if isinstance(declared, Keyword) else getattr(declared, "event", None)]


def _idle_gaps(declared: Declared, mentions: Counter[ir.Variable]) -> Iterator[str]:
    """A keyword with no abilities is only a label, and a verb that is heard passes its gaps on."""
    if isinstance(declared, Keyword) and declared.bundle.abilities:
        yield from (variable.name for variable in declared.bundle.parameters if mentions[variable] <= 1)
    elif isinstance(declared, Verb) and not (declared.event or declared.is_a_price):
        yield from (gap.variable.name for gap in declared.gaps if not mentions[gap.variable])


def uses_in(review: Review) -> Iterator[tuple[object, CardSet | None]]:
    """What is used, with the set that uses it."""
    everywhere = review.index.everywhere
    found: list[tuple[object, Spot]] = [
        *((node.given, spot) for node, spot in everywhere(ir.Use)),
        *((node.only, spot) for node, spot in everywhere(ir.Removal)),
        *((node.verb, spot) for node, spot in everywhere(ir.Do)),
        *((node.event, spot) for node, spot in everywhere(ir.Pattern)),
        *((node.event, spot) for node, spot in everywhere(ir.Allowed)),
        *((node.card, spot) for node, spot in everywhere(ir.CardName)),
        *((node.counter, spot) for node, spot in everywhere(ir.CounterName)),
        *((node.property, spot) for node, spot in everywhere(ir.Read)),
        *((node.property, spot) for node, spot in everywhere(ir.Modifier)),
    ]
    for described, spot in everywhere(ir.Description):
        found += [
            (noun.card_name.card if type(noun.card_name) is ir.CardName else noun, spot) for noun in described.nouns
        ]
    for thing, spot in found:
        within = spot.owner.declared
        if within is None or (thing is not within and thing not in _other_names(within)):
            yield thing, spot.owner.card_set
    for card_set in review.program.sets:
        yield from ((keyword.only_on, card_set) for keyword in card_set.declared.keywords)
        yield from ((card, card_set) for deck in card_set.decks for card, _, _ in deck.entries)
        placements = (placement for scenario in card_set.scenarios for placement in scenario.placements)
        yield from ((placed.card, card_set) for placement in placements for placed in placement.cards)


RULE = Rule("unused", check)
