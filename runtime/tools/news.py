"""What is new to a player. Their log does not only grow: a secret part's lines give way to everybody's."""

from __future__ import annotations

from typing import NamedTuple

from ..games.game import View
from ..kernel import secrecy
from ..knowledge import narration


class Bookmark(NamedTuple):
    """How far one player has read."""

    settled: int = 0  # lines that will keep their places
    secret: int = 0  # and after them, lines of the player's secret part


def bookmark(view: View) -> Bookmark:
    real = secrecy.in_the_open(view._state)
    settled = len(view.log if real is view._state else narration.log_lines(real, view._viewer))
    return Bookmark(settled, len(view.log) - settled)


def news(view: View, read: Bookmark) -> list[str]:
    """When secret choices are revealed, the player's own are told again among the others."""
    is_still_secret = bookmark(view).settled == read.settled
    return view.log[read.settled + (read.secret if is_still_secret else 0) :]


def has_learnt(before: View, after: View) -> bool:
    """Whether a player has since seen a card that was hidden from them, or another's secret choice."""
    then, now = before._state, after._state
    if secrecy.in_the_open(then) is not then and bookmark(before).settled != bookmark(after).settled:
        return True
    return any((new & ~old) >> before._viewer & 1 for old, new in zip(then.known, now.known, strict=False))
