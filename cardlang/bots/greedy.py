"""The bot that looks one move ahead."""

from __future__ import annotations

from ..runtime.state import State
from ..runtime.view import View
from .lookahead import Lookahead
from .planner import Planner, Rank


class GreedyBot(Planner):
    """Takes the option that scores best if nobody makes another move this turn."""

    def rank(self, view: View, g: State, look: Lookahead) -> list[Rank]:
        assert g.question is not None
        return [(look.value_of(g, index),) for index in range(len(g.question[2]))]
