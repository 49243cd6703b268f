"""A card that is played only for its abilities, and has none."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...model import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY, Scenario
from ..profiles import abilities_within
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    for card, bundle, spot in review.index.cards():
        abilities = [found for held in (bundle, *card.innate) for found in abilities_within(held)]
        if card.type.has(ATTACHES) and not any(isinstance(ability, ir.Effect) for ability, _ in abilities):
            for ability in bundle.abilities:
                if _is_for_a_source(ability, bundle, review):
                    message = f"this matters only to what the {card.type.name} itself does, which is nothing"
                    yield Finding(spot, message, 'write "bearer" for "self"', ability.span)
        if card.is_token or not all(_is_about_playing_it(*found) for found in abilities):
            continue
        if card.type.has(HAS_AN_EFFECT) and not card.type.has(STAYS_IN_PLAY):
            yield Finding(spot, f"this {card.type.name} does nothing", 'add "effect:", with what happens under it')
        elif card.type.has(ATTACHES) and not abilities:
            yield Finding(spot, f"this {card.type.name} does nothing", 'add a line that starts with "bearer has"')


def _is_for_a_source(ability: ir.Ability, bundle: ir.Bundle, review: Review) -> bool:
    """A change to one of the card's own stats, which is read only of the card that does a verb."""
    if not isinstance(ability, ir.Modifier) or ability.subject is not bundle.self:
        return False
    sources = {verb.source.variable for verb in review.game.declared.verbs}
    sources |= {test.description.it for test, _ in review.index.everywhere(ir.Matches) if test.subject in sources}
    reads = [(read, spot) for read, spot in review.index.everywhere(ir.Read) if read.property is ability.property]
    subjects = {read.subject for read, spot in reads if not isinstance(spot.owner.declared, Scenario)}
    return bool(subjects) and subjects <= sources


def _is_about_playing_it(ability: ir.Ability, bundle: ir.Bundle) -> bool:
    """A cost, or a change to the card's own stats. A keyword is judged by its parts."""
    if isinstance(ability, ir.Grant) and ability.subject is bundle.self:
        return bool(ability.use.bundle.abilities)  # an empty keyword is a label, for other cards to look for
    return isinstance(ability, ir.Term) or (isinstance(ability, ir.Modifier) and ability.subject is bundle.self)


RULE = Rule("no-effect", check)
