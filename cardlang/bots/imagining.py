"""Runs games that are only imagined."""

from __future__ import annotations

from ..runtime import driver
from ..runtime.definitions import Said
from ..runtime.errors import HandlerError
from ..runtime.state import State


def play_on(g: State, option: Said | None = None) -> None:
    """Answers the question, if there is one, and runs to the next. A game that fails stops where it is.

    A card that is at fault fails in the real game too, where it can be reported and replayed.
    """
    try:
        if option:
            driver.answer(g, option)
        else:
            driver.run(g)
    except HandlerError:
        g.question, g.agenda, g.deriving, g.cache = None, [], (), {}
