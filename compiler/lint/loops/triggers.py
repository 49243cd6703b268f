"""The triggers that could be in a loop, as plain values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ... import ir
from ...analysis.survey import printed_keyword
from ...ir.declarations import Card
from ..index import name_of
from ..outcomes.dependencies import may_end_a_chain
from ..outcomes.plain_values import Key, Occurrence, Shift, bundle_key
from .listening import Listening, listening_of

if TYPE_CHECKING:
    from ..rule import Review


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
    """`holder` is the card that it is printed on, or else its bundle. `about` is the one card that it listens for.

    `limit` is the period of its limit, if it has one. `born_with` are the types of card that have it when they are new.
    """

    site: Site
    holder: Key
    listening: Listening
    about: Key | None
    causes: tuple[Occurrence, ...]
    changes: tuple[Shift, ...]
    unsure_changes: tuple[Shift, ...]
    limit: str | None
    born_with: frozenset[str]


def triggers_of(review: Review) -> Iterator[Trigger]:
    index, plain = review.index, review.plain
    printed_on: dict[ir.Bundle | None, list[Card]] = defaultdict(list)
    for grant, spot in index.everywhere(ir.Grant):
        card = spot.owner.declared
        if isinstance(card, Card) and card.bundle and printed_keyword(grant, card.bundle):
            printed_on[grant.use.bundle].append(card)
    given_to_all = {grant.use.bundle for grant, _ in index.everywhere(ir.Grant) if _is_to_all(grant)}
    for effect, spot in index.everywhere(ir.Effect):
        if effect.kind != "when" or (effect.nth or 1) > 1 or effect.single_use or not spot.bundle:
            continue
        if not effect.pattern or may_end_a_chain(*effect.conditions, *filter(None, [effect.provided])):
            continue
        declared, bundle, span = spot.owner.declared, spot.bundle, effect.span
        family = declared.family if isinstance(declared, Card) else ""
        within = family or (name_of(declared) if declared else None)
        site = Site(span.source.path, *span[1:], span.text, within, spot.owner.is_linted)
        outcomes = [(plain.outcome(outcome), outcome.is_sure) for outcome in review.possible.outcomes[effect]]
        causes = tuple(one for one, is_sure in outcomes if is_sure and isinstance(one, Occurrence))
        changes, unsure = (
            tuple(one for one, is_sure in outcomes if is_sure == wanted and isinstance(one, Shift))
            for wanted in (True, False)
        )
        limit = effect.limit[1] if effect.limit else "turn" if effect.nth else None
        own = declared if isinstance(declared, Card) and declared.bundle is bundle else bundle
        for holder in (own, *printed_on.get(bundle, ())):
            kinds = (holder.bundle or bundle if isinstance(holder, Card) else bundle).self.type.names
            key = plain.key(holder) if isinstance(holder, Card) else bundle_key(bundle)
            born_with = kinds if isinstance(holder, Card) or bundle in given_to_all else frozenset()
            found = listening_of(effect.pattern, bundle, key, kinds)
            # Events are counted for the whole game, so only its own are new to a new card.
            if found and (not effect.nth or found[1] == key) and (limit is None or born_with):
                yield Trigger(site, key, *found, causes, changes, unsure, limit, born_with)


def _is_to_all(grant: ir.Grant) -> bool:
    """A keyword is left out, as it is judged on the cards that it is printed on."""
    return isinstance(grant.subject, ir.Each) and isinstance(grant.use.given, ir.Bundle)
