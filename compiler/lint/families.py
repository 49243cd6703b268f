"""The cards of a family share their lines, so a warning about a line is given once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from cardlang.dsl.source import Span

from ..ir.declarations import Card
from .index import name_of
from .rule import Finding, Review


def once_for_a_family(findings: Iterable[Finding], review: Review) -> Iterator[tuple[Finding, str]]:
    """Each with the name of what it is in: the family, or if it holds for only some of its cards, the first."""
    alike: dict[tuple[Span, Span], dict[Card, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in findings:
        declared = finding.spot.owner.declared
        if isinstance(declared, Card) and declared.family:
            alike[declared.span, finding.span or finding.spot.span][declared].append(finding)
        elif declared:
            yield finding, name_of(declared)
    for by_card in alike.values():
        first, *others = by_card
        size = sum(card.span == first.span for declared in review.program.declarations for card in declared.cards)
        is_of_all = len(by_card) == size
        more = f" (and likewise for {len(others)} more of this family)" if others and not is_of_all else ""
        for finding in by_card[first]:
            yield finding._replace(message=finding.message + more), first.family if is_of_all else first.name
