"""Control that lasts only as long as an ability says so: of cards, and of other players' decisions."""

from __future__ import annotations

from . import stats, zones
from .abilities import CONTROL
from .definitions import Phrase
from .marks import RIGHTFUL
from .state import State

CHANGES_SIDES = Phrase("changes sides", "{0} now controls {1}", ["thing", "thing"])


def settle(g: State, you: int) -> bool:
    """Moves each card in play to the side of whoever now controls it."""
    for card in g.in_play:
        rightful = g.marks[card].get(RIGHTFUL, g.controller[card])
        wanted = stats.derive(g, CONTROL, card, rightful)
        has_room = g.book.zones[g.zone[card]].has_room
        if wanted != g.controller[card] and (has_room is None or has_room(g, wanted, card)):
            g.tick()  # an ability that gives its own card away hands every card to and fro
            zones.move_within(g, card, wanted, False)
            g.log = ((CHANGES_SIDES, wanted, card), g.log)
            g.mark(card, RIGHTFUL, 0 if wanted == rightful else rightful)
    return False
