"""Players that are programs. A bot's `choose(view)` returns an index into the options of the view's decision."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ..runtime.errors import GameError
from ..runtime.for_tools import View, rng
from .fitted import PatientBot, weights_from
from .greedy import GreedyBot
from .planner import count_options
from .search import SearchBot

__all__ = ["Bot", "make_bot"]
FITTED = "fitted"


class Bot(Protocol):
    def choose(self, view: View) -> int: ...


class RandomBot:
    """Takes any option, each as likely as another."""

    def __init__(self, seed: int) -> None:
        self._state = seed & rng.MASK

    def choose(self, view: View) -> int:
        self._state, number = rng.draw(self._state)
        return number % count_options(view)


_BUILT_IN: dict[str, Callable[[int], Bot]] = {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}
NAMES = (FITTED, *_BUILT_IN)


def is_built_in(name: str) -> bool:
    return name in NAMES


def make_bot(name: str, seed: int = 0, weights: str | None = None) -> Bot:
    """A bot for one seat of one game. A `module:Class` is made with no arguments, so it does not get the seed.

    `fitted` needs the `weights` of its game, as JSON text.
    """
    if name == FITTED:
        if not isinstance(weights, str):
            raise GameError("the fitted bot needs the weights of its game: give it those from cardlang.fit(game)")
        return PatientBot(seed, weights_from(weights))
    if name in _BUILT_IN:
        return _BUILT_IN[name](seed)
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise GameError(
            f'there is no player "{name}": a player is human, fitted, random, greedy, search or module:Class'
        )
    if module.endswith(".py"):
        raise GameError(f'a player is named without ".py" or a folder: write {Path(module).stem}:{attribute}')
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        bot: Bot = getattr(importlib.import_module(module), attribute)()
    except (Exception, SystemExit) as error:
        raise GameError(f'the player "{name}" cannot be made: {error!r}') from error
    if not callable(getattr(bot, "choose", None)):
        raise GameError(f'the player "{name}" has no method choose(view)')
    return bot
