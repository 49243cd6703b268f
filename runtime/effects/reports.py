"""Lines in the log for what an effect did with no verb that says so."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..kernel.state import State
from ..kernel.zones import Place
from ..model.rulebook import Phrase
from . import movement

GAINS = Phrase("gains", "{0} gains {1} {2}, and has {3}", ["thing", "plain", "plain", "plain"])
LOSES = Phrase("loses", "{0} loses {1} {2}, and has {3}", ["thing", "plain", "plain", "plain"])
IS_NOW = Phrase("is now", "{0}: now {1}", ["plain", "plain"])
CHANGES = Phrase("changes", "{0} {1}", ["thing", "plain"])
CHOOSES = Phrase("chooses", "{0} chooses {1}", ["thing", "thing"])
GOES = Phrase("goes", "{0} goes to {1}", ["thing", "place"])
IS_DRAWN = Phrase("is drawn", "{0} is chosen at random", ["thing"])


def _is_in_view(g: State, thing: int) -> bool:
    """A line about any other card, even with no name, would tell what kind of card it is."""
    is_there = bool(thing) and thing not in g.became
    return is_there and g.known[thing] == g.table.everyone and thing not in g.true_face and thing not in g.lost_track


def report_number(g: State, thing: int, label: str, old: int, new: int, label_of_one: str = "") -> None:
    if old != new and _is_in_view(g, thing):
        if thing == g.table.itself:
            g.log = ((IS_NOW, label, new), g.log)
        else:
            label = label_of_one if label_of_one and abs(new - old) == 1 else label
            g.log = ((GAINS if new > old else LOSES, thing, abs(new - old), label, new), g.log)


def report_change(g: State, thing: int, words: str, *amounts: Any) -> None:
    """`words` follow the thing's name, and are a format string if there are `amounts`."""
    if _is_in_view(g, thing := g.current(thing)):
        g.log = ((CHANGES, thing, words.format(*amounts) if amounts else words), g.log)


def report_players(g: State, chooser: int, picked: Sequence[int]) -> None:
    """With no chooser, they were picked at random."""
    for player in picked:
        if player in g.table.players:
            g.log = ((CHOOSES, chooser, player) if chooser else (IS_DRAWN, player), g.log)


def move_in_view(g: State, source: int, you: int, card: int, place: Place, bottom: bool = False) -> bool:
    """As `move`. A card that this brings into the open is named, since nothing else in the log would."""
    card = g.current(card)
    if g.zone[card] in g.table.open_zones and card not in g.true_face:
        return movement.move(g, source, you, card, place, bottom)
    return g.pause(_report_move, card) if movement.move(g, source, you, card, place, bottom) else _report_move(g, card)


def move_to_bottom_in_view(g: State, source: int, you: int, card: int, place: Place) -> bool:
    return move_in_view(g, source, you, card, place, True)


def _report_move(g: State, card: int) -> bool:
    now = g.became[card][0] if card in g.became else 0
    if now and g.zone[now] in g.table.open_zones and now not in g.true_face:
        g.log = ((GOES, card, (g.zone[now], g.controller[now])), g.log)
    return False


def keep_in_view(g: State, cards: Sequence[int]) -> None:
    """These were revealed and then moved by name, so everyone knows which hand each is now in."""
    for card in cards:
        now = g.current(card)
        if now != card and g.known[card] == g.table.everyone and g.zone[now] in g.table.hands:
            g.show(now, g.table.everyone)
