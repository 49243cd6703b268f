"""Write game cards as text, then check, test, compile and play them."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING

from .errors import CardError, DeckWarning
from .memory import collecting_rarely
from .runtime.errors import GameError, HandlerError

if TYPE_CHECKING:
    from .runtime.for_tools import CardView, Decision, Game, Option, PlayerView, Rules, TableView, View

__all__ = [
    "CardError", "CardView", "Decision", "DeckWarning", "Game", "GameError", "HandlerError", "Option", "PlayerView",
    "Rules", "TableView", "View", "fit", "load", "restore",
]  # fmt: skip

if not TYPE_CHECKING:  # or mypy would take any name for one of these

    def __getattr__(name: str) -> type:
        """The runtime is imported only on request, since linting a file that has not changed does without it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".runtime.for_tools", __name__), name)


def load(game: str | os.PathLike[str], *sets: str | os.PathLike[str]) -> Rules:
    """Compiles a game, given by a shipped game's name or by its folder, with more sets as files or folders."""
    from . import project  # the compiler is slow to import, and `cardlang --help` does not need it
    from .project import saved_games

    with collecting_rarely():
        rules = project.load_game(os.fspath(game), [os.fspath(path) for path in sets]).rules
    rules.replay_own_source = saved_games.replay
    return rules


def fit(game: str | os.PathLike[str], *sets: str | os.PathLike[str]) -> str:
    """The weights for `make_bot("fitted", seed, weights)`, as JSON text. If none are stored, it fits them first."""
    from .services import fitting

    with collecting_rarely():
        return fitting.weights_of(os.fspath(game), [os.fspath(path) for path in sets], jobs=1)


def restore(saved: str) -> Game:
    """The game that `Game.save` wrote, compiled from the source that it holds, whatever has changed since."""
    from .project import saved_games
    from .runtime.for_tools import read_record

    *_, game = saved_games.replay(read_record(saved))
    return game
