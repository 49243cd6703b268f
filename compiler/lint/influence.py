"""All that a set adds to the facts about a whole program, which the checks of other sets may depend on.

A check that looks beyond one set and those it uses must have its facts here, or linting again would miss a change.
"""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from .. import ir
from ..ir.declarations import CardSet
from ..ir.scenarios import Scenario
from .outcomes.plain_values import Declaration, Key, Shift
from .rule import Review
from .rules.unused import uses_in

# These matter only to the set that declares what they are about.
OF_USE = ("uses", "names")
# Without these, a set that relies on them has an error.
NEEDED = ("cost", "announces")


class Fact(NamedTuple):
    """`path` is the file that declares what it is about, if any does."""

    kind: str
    path: str
    what: object


def influence(review: Review) -> dict[CardSet | None, set[Fact]]:
    """None stands for the game's rules."""
    facts: dict[CardSet | None, set[Fact]] = defaultdict(set)
    plain, everywhere, possible = review.plain, review.index.everywhere, review.possible

    def note(card_set: CardSet | None, kind: str, about: Declaration) -> None:
        key = plain.key(about)
        facts[card_set].add(Fact(kind, key.path, key))

    for kind, added in (("rules cause", possible.of_rules), ("causes", possible.of_cards)):
        for card_set, outcomes in added.items():
            for one in map(plain.outcome, outcomes):
                about = one.what if isinstance(one, Shift) else one.event
                facts[card_set].add(Fact(kind, about.path if isinstance(about, Key) else "", one))
    for kind, changed in (("raises", possible.raised), ("lowers", possible.lowered)):
        for stat, card_sets in changed.items():
            for card_set in card_sets:
                note(card_set, kind, stat)
    for read, spot in everywhere(ir.Read):
        note(spot.owner.card_set, "expects" if isinstance(spot.owner.declared, Scenario) else "reads", read.property)
    for announce, spot in everywhere(ir.Announce):
        note(spot.owner.card_set, "announces", announce.event)
    for term, spot in everywhere(ir.Term):
        facts[spot.owner.card_set].add(Fact("cost", "", (term.kind, term.name.casefold())))
    for name, spot in everywhere(ir.CardName):
        if spot.bundle and spot.owner.declared is not name.card:
            note(spot.owner.card_set, "names", name.card)
    for thing, card_set in uses_in(review):
        if isinstance(thing, Declaration):
            note(card_set, "uses", thing)
    return facts
