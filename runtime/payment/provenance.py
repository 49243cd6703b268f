"""Which card made each resource, in a game in which something asks."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel import events, replacements
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.marks import POOL, POOL_SOURCES, SPENT_SOURCES
from ..model.rulebook import Event, Said

PAYS_FOR = Event("pays for", "", ["thing"], affects=3)

Batch = tuple[str, int, int]  # units in a pool: their kind, the card that made them or nothing, and how many


def batches(g: State, you: int) -> list[Batch]:
    """A pool's totals are what counts. Where one was changed directly, the oldest units are the ones that went."""
    assert g.book.resources is not None
    marks, found = g.marks[you], []
    for name, kind in g.book.resources.pools.items():
        left = marks.get(name, 0)
        for known_kind, maker, units in reversed(marks.get(POOL_SOURCES, ())):
            if known_kind == kind and left > 0:
                found.append((kind, maker, min(units, left)))
                left -= units
        if left > 0:
            found.append((kind, NOTHING, left))
    return found[::-1]


def note(g: State, you: int, kind: str, maker: int, change: int) -> None:
    """Before the total of that kind changes."""
    units = {(one_kind, card): count for one_kind, card, count in batches(g, you)}
    units[kind, maker] = units.get((kind, maker), 0) + change
    g.mark(you, POOL_SOURCES, tuple([(*key, count) for key, count in units.items() if key[1] and count > 0]))
    g.touch(POOL + kind)


def may_pay(g: State, maker: int, you: int, card: int) -> bool:
    """The card is nothing for a cost that is no card's, such as an action's."""
    return PAYS_FOR.cannot not in g.book.heard or not replacements.forbidden(g, (PAYS_FOR, maker, you, card))


def tell(g: State, you: int, card: int, makers: Sequence[int]) -> bool:
    """With the maker of each unit that has gone to a card."""
    g.mark(card, SPENT_SOURCES, (*g.marks[card].get(SPENT_SOURCES, ()), *makers))
    return _announce(g, tuple([(PAYS_FOR, maker, you, card) for maker in dict.fromkeys(makers)]))


def _announce(g: State, payments: tuple[Said, ...], resumed: bool = False) -> bool:
    while payments:
        if not resumed and PAYS_FOR.before in g.book.heard and replacements.replace_event(g, payments[0]):
            return g.pause(_announce, payments, True)
        events.announce(g, payments[0])
        payments, resumed = payments[1:], False
    return False
