"""What the page of an exported site calls, with JSON going in and out."""

from __future__ import annotations

import json
from functools import partial
from typing import Any

from ..bots import FITTED, make_bot
from ..runtime.errors import GameError, HandlerError
from ..runtime.for_tools import Rules
from .picture import Data
from .sitting import BotMakers, Setup, Sitting, choices_of


class Host:
    def __init__(self, rules: Rules, zones: list[Data], weights: str) -> None:
        self._rules, self._zones = rules, zones
        self._bots: BotMakers = {
            name: partial(make_bot, name, weights=weights) for name in (FITTED, "greedy", "random")
        }
        self._sitting: Sitting | None = None

    def answer(self, name: str, request: str) -> str:
        try:
            return json.dumps({"result": self._result(name, json.loads(request))})
        except (GameError, HandlerError) as error:
            return json.dumps({"error": str(error)})

    def _result(self, name: str, given: Data) -> Any:
        if name == "choices":
            return choices_of(self._rules, self._bots)
        if name == "start":
            self._sitting = Sitting.new(self._rules, self._zones, Setup(**given), self._bots)
            return self._sitting.state(min(self._sitting.people, default=0))
        if self._sitting is None:
            raise GameError("no game has begun")
        return self._sitting.game.save() if name == "save" else self._sitting.call(name, given["seat"], given)
