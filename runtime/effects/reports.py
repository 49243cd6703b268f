"""Lines in the log for what an effect did with no verb that says so."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..kernel.state import State
from ..model.rulebook import Phrase

GAINS = Phrase("gains", "{0} gains {1} {2}, and has {3}", ["thing", "plain", "plain", "plain"])
LOSES = Phrase("loses", "{0} loses {1} {2}, and has {3}", ["thing", "plain", "plain", "plain"])
IS_NOW = Phrase("is now", "{0}: now {1}", ["plain", "plain"])
CHANGES = Phrase("changes", "{0} {1}", ["thing", "plain"])
CHOOSES = Phrase("chooses", "{0} chooses {1}", ["thing", "thing"])
IS_DRAWN = Phrase("is drawn", "{0} is chosen at random", ["thing"])


def _is_in_view(g: State, thing: int) -> bool:
    """A line about any other card, even with no name, would tell what kind of card it is."""
    is_there = bool(thing) and thing not in g.became
    return is_there and g.known[thing] == g.table.everyone and thing not in g.true_face and thing not in g.lost_track


def report_number(g: State, thing: int, label: str, old: int, new: int) -> None:
    if old != new and _is_in_view(g, thing):
        if thing == g.table.itself:
            g.log = ((IS_NOW, label, new), g.log)
        else:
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
