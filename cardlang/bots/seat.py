"""A bot in its seat for one game. Whatever goes wrong with it is reported with its place."""

from __future__ import annotations

import inspect
import random
import traceback
from collections.abc import Collection, Container
from pathlib import Path

from ..runtime.errors import GameError
from ..runtime.for_tools import View, checked_index
from . import Bot, is_built_in, make_bot
from .fitted import FittedBot
from .planner import count_options
from .time_limit import Stalled, within


class BotFailure(GameError):
    """Its cause is what the bot raised."""

    place = ""
    has_stalled = False


class Seat:
    def __init__(self, name: str, seat: int, game_seed: int, seconds: float, weights: str | None = None) -> None:
        """The bot's seed, and its `random` module, follow from the game's. With 0 `seconds` it has no limit."""
        lap, place = divmod(seat, 8)  # a ninth seat must not have the seed of the next game's first
        seed = game_seed * 8 + place + 1 + (lap << 56)
        self._bot = make_bot(name, seed, weights) if is_built_in(name) else _designers_bot(name, seed, seconds)
        self._seconds = seconds

    def choose(self, view: View, without: Collection[int] = ()) -> int:
        """A bot that comes with cardlang takes an option among those `without` only if there is no other."""
        try:
            if isinstance(self._bot, FittedBot):
                return self._bot.choose(view, without)
            # The bots that come with cardlang count their steps, and need no clock.
            if type(self._bot).__module__.partition(".")[0] == "cardlang":
                index = self._bot.choose(view)
                if index not in without:
                    return index
                others = [other for other in range(count_options(view)) if other not in without]
                return others[index % len(others)] if others else index
            count = count_options(view)
            return checked_index(within(self._seconds, lambda: self._bot.choose(view)), count)
        except Exception as error:
            place, what = self._place_of(error), str(error) if isinstance(error, GameError) else repr(error)
            failure = BotFailure(f"{place}: the bot of Player {view.seat + 1} failed: {what}")
            failure.place, failure.has_stalled = place, isinstance(error, Stalled)
            raise failure from error

    def _place_of(self, error: BaseException) -> str:
        """The last line that ran in the bot's own file. For a wrong answer, the line where `choose` begins."""
        code = getattr(inspect.unwrap(self._bot.choose), "__code__", None)
        if code is None:
            return type(self._bot).__name__
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == code.co_filename]
        return f"{Path(code.co_filename).name}:{lines[-1] if lines else code.co_firstlineno}"


def check_players(given: int, seats: int, possible_seats: Container[int]) -> None:
    if given > seats:
        advice = f"; to seat them all, write --seats {given}" if given in possible_seats else ""
        raise GameError(f"this game has {seats} seats, but {given} players were given{advice}")


def _designers_bot(name: str, seed: int, seconds: float) -> Bot:
    random.seed(seed)
    try:
        bot = within(seconds, lambda: make_bot(name, seed))
    except Stalled as error:
        frames = traceback.walk_tb(error.__traceback__)
        module = name.partition(":")[0]
        lines = [f" at line {line}" for frame, line in frames if frame.f_globals.get("__name__") == module]
        raise GameError(f'the player "{name}" cannot be made{"".join(lines[-1:])}: {error}') from None
    random.seed(seed)  # the first game of each worker has imported the bot, which may have drawn some
    return bot
