"""A card that is played only for its abilities, and has none."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...model import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    for card, bundle, spot in review.index.cards():
        abilities = [ability for held in (bundle, *card.innate) for ability in held.abilities]
        if card.is_token or not all(_is_about_playing_it(ability, bundle) for ability in abilities):
            continue
        if card.type.has(HAS_AN_EFFECT) and not card.type.has(STAYS_IN_PLAY):
            yield Finding(spot, f"this {card.type.name} does nothing", 'add "effect:", with what happens under it')
        elif card.type.has(ATTACHES) and not abilities:
            yield Finding(spot, f"this {card.type.name} does nothing", 'add a line that starts with "bearer has"')


def _is_about_playing_it(ability: ir.Ability, bundle: ir.Bundle) -> bool:
    """A cost, or a change to the card's own stats, whether it is written out or is all that a keyword has."""
    if isinstance(ability, ir.Grant) and ability.subject is bundle.self:
        given = ability.use.bundle
        return bool(given.abilities) and all(_is_about_playing_it(inner, given) for inner in given.abilities)
    return isinstance(ability, ir.Term) or (isinstance(ability, ir.Modifier) and ability.subject is bundle.self)


RULE = Rule("no-effect", check)
