"""Players that are programs. A bot is made with no arguments, and its `choose(view)` returns an index."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ..runtime import rng
from ..runtime.errors import GameError
from ..runtime.view import View
from .greedy import GreedyBot
from .search import SearchBot


class Bot(Protocol):
    def choose(self, view: View) -> int: ...


class RandomBot:
    """Takes any option, each as likely as another."""

    def __init__(self, seed: int) -> None:
        self._state = seed & rng.MASK

    def choose(self, view: View) -> int:
        assert view.decision is not None
        self._state, number = rng.draw(self._state)
        return number % len(view.decision.options)


_BUILT_IN: dict[str, Callable[[int], Bot]] = {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}


def make_bot(name: str, seed: int) -> Bot:
    """A bot for one seat of one game."""
    if name in _BUILT_IN:
        return _BUILT_IN[name](seed)
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise GameError(f'there is no player "{name}": a player is human, random, greedy, search or module:Class')
    sys.path.append(str(Path.cwd()))
    try:
        bot: Bot = getattr(importlib.import_module(module), attribute)()
    except Exception as error:
        raise GameError(f'the player "{name}" cannot be made: {error!r}') from error
    if not callable(getattr(bot, "choose", None)):
        raise GameError(f'the player "{name}" has no method choose(view)')
    return bot
