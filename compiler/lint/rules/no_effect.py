"""A card that is played only for its abilities, and has none."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...ir.declarations import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY
from ..card_likeness import abilities_within
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    of_a_source = review.index.read_only_of({verb.source.variable for verb in review.game.declared.verbs})
    for card, bundle, spot in review.index.cards():
        abilities = [found for held in (bundle, *card.innate) for found in abilities_within(held)]
        if card.type.has(ATTACHES) and not any(isinstance(ability, ir.Effect) for ability, _ in abilities):
            for ability in bundle.abilities:
                if (
                    isinstance(ability, ir.Modifier)
                    and ability.subject is bundle.self
                    and ability.property in of_a_source
                ):
                    message = f"this matters only to what the {card.type.name} itself does, which is nothing"
                    yield Finding(spot, message, 'write "bearer" for "self"', ability.span)
        if card.is_token or not all(_is_about_playing_it(*found) for found in abilities):
            continue
        if card.type.has(HAS_AN_EFFECT) and not card.type.has(STAYS_IN_PLAY):
            yield Finding(spot, f"this {card.type.name} does nothing", 'add "effect:", with what happens under it')
        elif card.type.has(ATTACHES) and not abilities:
            yield Finding(spot, f"this {card.type.name} does nothing", 'add a line that starts with "bearer has"')


def _is_about_playing_it(ability: ir.Ability, bundle: ir.Bundle) -> bool:
    """A cost, or a change to the card's own stats. A keyword is judged by its parts."""
    if isinstance(ability, ir.Grant) and ability.subject is bundle.self:
        return bool(ability.use.bundle.abilities)  # an empty keyword is a label, for other cards to look for
    return isinstance(ability, ir.Term) or (isinstance(ability, ir.Modifier) and ability.subject is bundle.self)


RULE = Rule("no-effect", check)
