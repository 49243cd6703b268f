"""Says where a bot went wrong."""

from __future__ import annotations

import inspect
import traceback
from pathlib import Path

from ..runtime.errors import GameError
from . import Bot


def place_in(bot: Bot, error: BaseException) -> str:
    """The last line that ran in the bot's own file. For a wrong answer, the line where `choose` begins."""
    code = getattr(inspect.unwrap(bot.choose), "__code__", None)
    if code is None:
        return type(bot).__name__
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == code.co_filename]
    return f"{Path(code.co_filename).name}:{lines[-1] if lines else code.co_firstlineno}"


def message(bot: Bot, seat: int, error: BaseException) -> str:
    what = str(error) if isinstance(error, GameError) else repr(error)
    return f"{place_in(bot, error)}: the bot of Player {seat + 1} failed: {what}"
