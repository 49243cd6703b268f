"""Two cards of one set that differ only in their names and other texts."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from ...ir.declarations import Card
from ..card_likeness import abilities_of, fields_of
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    firsts: dict[Hashable, Card] = {}
    for card, bundle, spot in review.index.cards():
        if card.is_token or card in review.named_cards:
            continue
        fields = tuple(fields_of(card, bundle).values())
        first = firsts.setdefault(
            (spot.owner.card_set, card.type, fields, abilities_of(bundle.abilities, bundle)), card
        )
        if first is not card:
            hint = f"that card is in {first.span.source.name}, line {first.span.line}; change one, or take it out"
            yield Finding(spot, f'this plays exactly like "{first.name}"', hint)


RULE = Rule("duplicate-card", check)
