"""The bot that looks one move ahead."""

from __future__ import annotations

from collections.abc import Hashable, Set

from ..runtime.for_tools import Position, View
from .lookahead import BREADTH, Lookahead, Outcome, to_weigh
from .planner import Planner

MOST_FOLLOW_UPS = 2
STEPS_FOR_FOLLOW_UPS = 30


class GreedyBot(Planner):
    """Takes the option that scores best if nobody makes another move this turn."""

    def values(self, view: View, g: Position, look: Lookahead) -> dict[int, float]:
        return greedy_values(g, look)


def greedy_values(g: Position, look: Lookahead, breadth: int = BREADTH) -> dict[int, float]:
    """The values of the options of a player on the side that looks ahead, by index."""
    if not g.can_pass:
        return {index: look.outcome(g, index, breadth).value for index in to_weigh(g)}
    known = set(g.options)
    outcomes = {index: look.outcome(g, index, breadth, known) for index in to_weigh(g)}
    passing = outcomes[max(outcomes)]
    # If passing brings new moves too, as when something waits to resolve, they are no move's doing.
    if passing.opening or any(outcome.value > passing.value for outcome in outcomes.values()):
        return {index: outcome.value for index, outcome in outcomes.items()}
    # Nothing pays by itself, but a move may pay through another that it makes possible.
    last_step = look.steps + STEPS_FOR_FOLLOW_UPS
    return {index: _followed_up(o, known, look, MOST_FOLLOW_UPS, last_step) for index, o in outcomes.items()}


def _followed_up(outcome: Outcome, known: Set[Hashable], look: Lookahead, depth: int, last_step: int) -> float:
    g, best = outcome.opening, outcome.value
    if g is None:
        return best
    now_known = {*known, *g.options}
    for index, option in enumerate(g.options):
        if option not in known and look.steps < last_step:
            further = look.outcome(g, index, known=now_known if depth > 1 else None)
            best = max(best, _followed_up(further, now_known, look, depth - 1, last_step))
    return best
