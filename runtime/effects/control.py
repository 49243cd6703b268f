"""Control that lasts only as long as an ability says so: of cards, and of other players' decisions."""

from __future__ import annotations

from ..kernel import hooks
from ..kernel.state import State
from ..model.abilities import CONTROL
from ..model.marks import RIGHTFUL
from ..model.rulebook import Phrase
from . import movement, room, stats

CHANGES_SIDES = Phrase("changes sides", "{0} now controls {1}", ["thing", "thing"])


def settle_control(g: State, you: int) -> bool:
    """Moves each card in play to the side of whoever now controls it."""
    if _hand_over(g) > 1 and not g.table.one_by_one:  # they may be waiting for each other's places
        trial = g.copy()
        trial.crowded = ()
        _hand_over(trial)
        if not room.is_overfull(trial):
            g.crowded = ()
            _hand_over(g)
            g.crowded = None
    return False


def _hand_over(g: State) -> int:
    """Says how many cards found no room."""
    waiting = 0
    for card in g.in_play:
        rightful = g.marks[card].get(RIGHTFUL, g.controller[card])
        wanted = stats.derive(g, CONTROL, card, rightful)
        if wanted == g.controller[card]:
            continue
        if room.has_room(g, card, g.zone[card], wanted):
            g.tick()  # an ability that gives its own card away hands every card to and fro
            movement.move_within(g, card, wanted, False)
            g.log = ((CHANGES_SIDES, wanted, card), g.log)
            g.mark(card, RIGHTFUL, 0 if wanted == rightful else rightful)
        else:
            waiting += 1
    return waiting


def fits_unaided(g: State, card: int, field: str, other: int) -> bool:
    """Whether another card fits a card's description, or would but for what that card itself does to it."""
    fits = g.face[card].fields[field]
    if fits is None or not other or fits(g, card, g.controller[card], other):
        return bool(other)
    g = g.copy()
    hooks.unregister(g, card)
    settle_control(g, 0)
    return bool(fits(g, card, g.controller[card], other))


def decider(g: State, player: int) -> int:
    """One who controls a player sees all that they see."""
    decider: int = stats.derive(g, CONTROL, player, player)
    for card in g.all_cards() if decider != player else ():
        if g.sees(player, card):
            g.show(card, 1 << decider)
    return decider
