"""The triggers that could be in a loop, as plain values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .. import ir
from ..model import Card
from ..survey import printed_keyword
from .index import name_of
from .keys import Key, Occurrence, Shift, bundle_key
from .listening import Listening, listening_of
from .watching import watched

if TYPE_CHECKING:
    from .rule import Review


class Site(NamedTuple):
    """Where a trigger is written. `within` is None in the rules."""

    path: str
    line: int
    column: int
    end: int
    heading: str
    within: str | None
    is_linted: bool


class Trigger(NamedTuple):
    """`holder` is the card that it is printed on, or else its bundle. `about` is the one card that it listens for."""

    site: Site
    holder: Key
    listening: Listening
    about: Key | None
    causes: tuple[Occurrence, ...]
    changes: tuple[Shift, ...]
    unsure_changes: tuple[Shift, ...]


def triggers_of(review: Review) -> Iterator[Trigger]:
    index, plain = review.index, review.plain
    printed_on: dict[ir.Bundle | None, list[Card]] = defaultdict(list)
    for grant, spot in index.everywhere(ir.Grant):
        card = spot.owner.declared
        if isinstance(card, Card) and card.bundle and printed_keyword(grant, card.bundle):
            printed_on[grant.use.bundle].append(card)
    for effect, spot in index.everywhere(ir.Effect):
        if effect.kind != "when" or effect.limit or effect.nth or effect.single_use or not spot.bundle:
            continue
        if not effect.pattern or watched(*effect.conditions, *filter(None, [effect.provided])):
            continue
        declared, bundle, span = spot.owner.declared, spot.bundle, effect.span
        site = Site(
            span.source.path, *span[1:], span.text, name_of(declared) if declared else None, spot.owner.is_linted
        )
        outcomes = [(plain.outcome(outcome), outcome.is_sure) for outcome in review.possible.outcomes[effect]]
        causes = tuple(one for one, is_sure in outcomes if is_sure and isinstance(one, Occurrence))
        changes, unsure = (
            tuple(one for one, is_sure in outcomes if is_sure == wanted and isinstance(one, Shift))
            for wanted in (True, False)
        )
        own = declared if isinstance(declared, Card) and declared.bundle is bundle else bundle
        for holder in (own, *printed_on.get(bundle, ())):
            kinds = (holder.bundle or bundle if isinstance(holder, Card) else bundle).self.type.names
            key = plain.key(holder) if isinstance(holder, Card) else bundle_key(bundle)
            if found := listening_of(effect.pattern, bundle, key, kinds):
                yield Trigger(site, key, *found, causes, changes, unsure)
