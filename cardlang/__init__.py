"""Write game cards as text, then check, test, compile and play them."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from .errors import CardError
from .runtime.errors import GameError, HandlerError

if TYPE_CHECKING:
    from .runtime.game import Game
    from .runtime.rules import Rules

__all__ = ["CardError", "GameError", "HandlerError", "load", "restore"]


def load(game: str | os.PathLike[str], *sets: str | os.PathLike[str]) -> Rules:
    """Compiles a game, given by a shipped game's name or by its folder, with more sets as files or folders."""
    from . import project  # the compiler is slow to import, and `cardlang --help` does not need it

    return project.load_game(os.fspath(game), [os.fspath(path) for path in sets]).rules


def restore(saved: str) -> Game:
    """The game that `Game.save` wrote, compiled from the source that it holds, whatever has changed since."""
    from . import records
    from .runtime import saves

    return records.rules_of(saves.read(saved), "saved game").restore(saved)
