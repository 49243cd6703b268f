"""State checks."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel import events, stack
from ..kernel.state import State
from ..model.abilities import Handler
from ..model.rulebook import FIRST_CHECK, MEANS, Rulebook
from . import results

_MOST_REMEMBERED = 4096


def run_checks(g: State, source: int, you: int, due: Sequence[Handler] | None = None) -> bool:
    """Runs the checks, all at one moment, and again until they change nothing."""
    while due is not None or g.due >= FIRST_CHECK:
        if due is None:
            bits = g.due
            g.due &= MEANS
            due = g.book.checks_due.get(bits) or _checks_for(g.book, bits)
            events.begin_moment(g)
        for check in due:
            if check(g, g.active):
                return g.pause(run_checks, source, you, due[due.index(check) + 1 :])
        events.end_moment(g)
        if g.decided or g.due < FIRST_CHECK:
            break
        g.tick()
        due = None
    if g.decided:
        results.conclude(g)
        g.tick()
        return run_checks(g, source, you)
    return False


def run_checks_after_immediates(g: State, source: int, you: int) -> bool:
    """For a game with triggers that need no stack. What they do may save a card or a player from the checks."""
    while stack.has_immediates(g) or g.due >= FIRST_CHECK or g.decided:
        g.tick()
        if stack.resolve_immediates(g) if stack.has_immediates(g) else run_checks(g, source, you):
            return g.pause(run_checks_after_immediates, source, you)
    return False


def _checks_for(book: Rulebook, bits: int) -> Sequence[Handler]:
    if len(book.checks_due) > _MOST_REMEMBERED:
        book.checks_due.clear()
    book.checks_due[bits] = due = tuple([check.run for at, check in enumerate(book.checks) if bits & FIRST_CHECK << at])
    return due
