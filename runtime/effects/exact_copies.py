"""Giving a card the state that another is in."""

from __future__ import annotations

from ..kernel.state import State
from ..model import marks
from . import counters, lasting

# The engine's marks are about one card's own history.
_NOT_COPIED = frozenset(mark for name, mark in vars(marks).items() if name.isupper())


def copy_state(g: State, source: int, you: int, card: int, original: int) -> None:
    """Its stored values, statuses, counters and the effects on it, but not its links or how it was played."""
    card = g.current(card)
    if not g.zone[card] or card == original:
        return
    links = {name for _, name in g.links}
    for name, value in g.marks[original].items():
        if name in g.book.counters:
            counters.add_counters(g, source, you, value - g.marks[card].get(name, 0), name, card)
        elif name not in _NOT_COPIED and name not in links and not name.startswith(marks.PAID):
            g.mark(card, name, value)
    g.fleeting += tuple([(card, name) for holder, name in g.fleeting if holder == original])
    of_counters = [bundle for _, bundle in g.book.counters.values()]
    for effect in lasting.on(g, original):
        if effect.bundle.abilities and effect.bundle not in of_counters:
            lasting.pass_on(g, effect, card)
