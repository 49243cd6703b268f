"""The bots that can sit at a table on a screen."""

from __future__ import annotations

from functools import partial

from ..bots import FITTED, make_bot
from ..project import Build
from ..table.sitting import BotMakers, Setup
from .fitting import quick_weights

NAMES = (FITTED, "greedy", "search", "random")


def makers(build: Build, setup: Setup) -> BotMakers:
    weights = None
    if FITTED in setup.players:
        weights = quick_weights(build, build.rules.catalog.table(setup.mode, None, len(setup.players)), {}, None)
    return {name: partial(make_bot, name, weights=weights) for name in NAMES if name in setup.players}
