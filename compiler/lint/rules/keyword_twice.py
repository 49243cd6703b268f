"""A keyword that a card has, or gives, a second time, where the second adds nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cardlang.runtime.for_compiler import KEYWORDS_COUNT_ONCE

from ... import ir
from ...ir.declarations import Keyword
from ...ir.shapes import Shapes
from ..card_likeness import abilities_within
from ..rule import Finding, Review, Rule


def check(review: Review) -> Iterator[Finding]:
    counts_once = KEYWORDS_COUNT_ONCE in review.game.policies
    hint = f"in {review.game.title}, {KEYWORDS_COUNT_ONCE}" if counts_once else "a second one adds nothing"

    def identity(use: ir.Use) -> Hashable:
        """Equal for two uses if one of them is enough, and None if each does its own work."""
        if isinstance(use.given, Keyword) and (counts_once or not _adds_up(use.bundle)):
            return use.given, () if counts_once else shapes.of(use.arguments)
        return None

    for bundle, spot in review.index.linted(ir.Bundle):
        grants = [a for a in bundle.abilities if isinstance(a, ir.Grant) and isinstance(a.use.given, Keyword)]
        shapes = Shapes()
        seen: set[Hashable] = set()
        for grant in sorted(grants, key=lambda grant: len(grant.conditions)) if len(grants) > 1 else ():
            given = identity(grant.use), shapes.of(grant.subject)
            if given[0] and not seen.isdisjoint([(given, shapes.of(())), (given, shapes.of(grant.conditions))]):
                verb = "has" if grant.subject is bundle.self else "gives"
                yield Finding(spot, f"this card already {verb} {_name(grant.use)}", hint, grant.span)
            seen.add((given, shapes.of(grant.conditions)))
    for gift, spot in review.index.linted(ir.Gets):
        shapes, seen = Shapes(), set()
        for use in gift.uses:
            if (key := identity(use)) and key in seen:
                yield Finding(spot, f"this line already gives {_name(use)}", hint)
            seen.add(key)


def _name(use: ir.Use) -> str:
    assert isinstance(use.given, Keyword)
    return use.given.name


def _adds_up(bundle: ir.Bundle) -> bool:
    for ability, _ in abilities_within(bundle):
        sets_a_base = isinstance(ability, ir.Modifier) and ability.sets_base
        if not (sets_a_base or isinstance(ability, ir.Grant | ir.Restriction | ir.Removal | ir.Permission)):
            return True
    return False


RULE = Rule("keyword-twice", check)
