"""Games between a deck and its twin, in which other cards of the deck stand in for one."""

from __future__ import annotations

from collections import defaultdict

from ..job import Lineup, Twin
from .fitter import spread
from .plan import Plan
from .seating import Seating

TwinGames = dict[str, list[tuple[Lineup, Twin]]]  # by the card that the twin lacks
_MOST_COPIES = 3  # without all of a common card, a deck might not work at all


def twin_games(seating: Seating, plan: Plan) -> TwinGames:
    """There are none unless the sides are equals, and a deck may play itself. One that grows by buying has none."""
    found: TwinGames = defaultdict(list)
    if plan.is_bought or len(seating.sides) < 2 or len(set(map(len, seating.sides))) > 1:
        return {}
    for at, deck in enumerate(plan.decks):
        if deck.cards.keys() <= seating.profiles.keys() and seating.can_play((deck,) * seating.seats):
            cards = spread(deck.cards, seating.profiles)
            for key, copies in deck.cards.items():
                home = seating.profiles[key].home
                if stand_ins := tuple(other.key for other in cards if other.home == home and other.key != key):
                    twins = [Twin(key, min(copies, _MOST_COPIES), side, stand_ins) for side in seating.sides]
                    found[key] += [((at,) * seating.seats, twin) for twin in twins]
    return dict(found)
