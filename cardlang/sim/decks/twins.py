"""Games between a deck and its twin, in which other cards of the deck stand in for one."""

from __future__ import annotations

from collections import defaultdict

from ..job import Lineup, Twin
from .fitter import spread
from .plan import Plan
from .seating import Seating

TwinGames = dict[str, list[tuple[Lineup, Twin]]]  # by the card that the twin lacks


def twin_games(seating: Seating, plan: Plan) -> TwinGames:
    """There are none unless the sides are equals, and a deck may play itself. One that grows by buying has none."""
    found: TwinGames = defaultdict(list)
    if plan.is_bought or len(seating.sides) < 2 or len(set(map(len, seating.sides))) > 1:
        return {}
    for at, deck in enumerate(plan.decks):
        if deck.cards.keys() <= seating.profiles.keys() and seating.can_play((deck,) * seating.seats):
            cards = spread(deck.cards, seating.profiles)
            for key in deck.cards:
                home = seating.profiles[key].home
                if stand_ins := tuple(other.key for other in cards if other.home == home and other.key != key):
                    found[key] += [((at,) * seating.seats, Twin(key, side, stand_ins)) for side in seating.sides]
    return dict(found)
