"""A keyword on a card that lacks the field that it `goes with`."""

from __future__ import annotations

from collections.abc import Iterator

from ... import english
from ...analysis.survey import printed_keyword
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    for card, bundle, spot in review.index.cards():
        for ability in bundle.abilities:
            keyword = printed_keyword(ability, bundle)
            if keyword and (field := keyword.goes_with) and field.key not in card.fields:
                message = f"a card with {keyword.name} should have {english.with_article(field.words)}"
                yield Finding(spot, message, f'add a line such as "{field.name.lower()}: ..."', ability.span)


RULE = Rule("keyword-needs-field", check)
