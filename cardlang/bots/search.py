"""The bot that uses information-set Monte Carlo tree search."""

from __future__ import annotations

from ..runtime.for_tools import Position, View
from .greedy import greedy_values
from .lookahead import Lookahead
from .planner import Planner
from .search_tree import Node, Walk

STEPS = 300
MOST_CANDIDATES = 4
SHARE_FOR_THIS_TURN = 0.4  # of the steps. If the first deal needs no more, the next turn is searched too.


class SearchBot(Planner):
    """Plays on from each promising option, for every player, in one deal of the hidden cards after another."""

    def __init__(self, seed: int, steps: int = STEPS) -> None:
        super().__init__(seed)
        self._steps = steps

    def values(self, view: View, g: Position, look: Lookahead) -> dict[int, float]:
        estimates = greedy_values(g, look)
        candidates = self._search(view, g, look, _promising(estimates))
        ranks = {index: (node.total, estimates[index]) for index, node in candidates.items()}
        best = max(ranks.values())
        return {index: float(rank == best) for index, rank in ranks.items()}

    def _search(self, view: View, g: Position, look: Lookahead, indexes: list[int]) -> dict[int, Node]:
        """The options that are left at the end, all of which have met the same deals."""
        candidates = {index: Node() for index in indexes}
        last_turn, deals = g.turn, 0
        # A deal that is cut short is wasted, so one that has begun may overrun.
        last_step = look.steps + 2 * self._steps
        while look.steps < self._steps:
            deal = self.sample(view) if deals else g
            walks = [Walk(look, deal, index, node) for index, node in candidates.items()]
            if not all(walk.finish_turn(last_turn, last_step) for walk in walks):
                break
            values = [walk.value() for walk in walks]
            is_cheap = not deals and look.steps <= SHARE_FOR_THIS_TURN * self._steps
            if is_cheap and all(walk.finish_turn(last_turn + 1, last_step) for walk in walks):
                last_turn, values = last_turn + 1, [walk.value() for walk in walks]
            # The luck of a deal would drown the differences between options, so results are against the first's.
            for walk, value in zip(walks, values, strict=True):
                walk.back_up(value - values[0])
            deals += 1
            if deals > 1 and all(node.total == 0 for node in candidates.values()):
                break  # they come to the same, as moves in another order do
            if deals > 1 and len(candidates) > 2:
                del candidates[min(reversed(candidates), key=lambda index: candidates[index].total)]
        return candidates


def _promising(estimates: dict[int, float]) -> list[int]:
    """The best options at first sight, and the last, which is to pass or decline."""
    last = max(estimates)
    best = sorted(estimates, key=lambda index: -estimates[index])[:MOST_CANDIDATES]
    return best if last in best else [*best, last]
