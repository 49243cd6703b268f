"""Information-set Monte Carlo tree search, with one tree for all the deals that fit a view."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import sqrt

from ..runtime.state import State
from ..runtime.view import View
from .lookahead import Lookahead
from .planner import Planner, Rank
from .scoring import WIN

STEPS = 600
MOST_DEALS = 4
DEEPEST = 30
EXPLORATION = 1.0


@dataclass(slots=True)
class _Node:
    """An option, after the options that lead to it. Values are for the searching side, less the deal's par."""

    estimate: float  # what the greedy bot would make of it
    total: float = 0.0
    visits: int = 0
    offers: int = 0  # how often it could have been taken, as some deals do not allow it
    children: dict[Hashable, _Node] = field(default_factory=dict)

    @property
    def value(self) -> float:
        return self.total / self.visits if self.visits else self.estimate


class SearchBot(Planner):
    """Plays out the rest of the turn, for every player, from each option and in several deals."""

    def __init__(self, seed: int, steps: int = STEPS) -> None:
        super().__init__(seed)
        self._steps = steps

    def rank(self, view: View, g: State, look: Lookahead) -> list[Rank]:
        root = _Node(0.0)
        deal = _Deal(g, look, 2 * self._steps)
        options = deal.children(root, g)
        # Every candidate meets the same deals, and the worse half is dropped after each.
        candidates = sorted(range(len(options)), key=lambda index: -options[index].estimate)
        for number in range(MOST_DEALS):
            if number:
                g = self.sample(view)
                deal = _Deal(g, look, 2 * self._steps)
            for index in candidates:
                if look.steps < self._steps:
                    deal.visit(options[index], g.copy(), index, 0)
            if look.steps >= self._steps:
                break
            candidates.sort(key=lambda index: -options[index].value)
            del candidates[max(2, (len(candidates) + 1) // 2) :]
        return [(round(node.value, 6), node.estimate) for node in options]


class _Deal:
    """Walks the tree in one sample of the hidden cards."""

    def __init__(self, g: State, look: Lookahead, most_steps: int) -> None:
        self.look = look
        self.most_steps = most_steps
        # What the deal is worth whatever we do would drown the differences between options.
        par = look.value_of(g, -1, breadth=1)
        self.par = par if abs(par) < WIN / 2 else look.scorer.lead(g, look.player)

    def relative(self, value: float) -> float:
        return value if abs(value) > WIN / 2 else value - self.par

    def children(self, node: _Node, g: State) -> list[_Node]:
        """A node for each option on offer."""
        assert g.question is not None
        found = []
        for index, option in enumerate(g.question[2]):
            # A hidden card's number stands for another card in each deal.
            key = (g.decider, option, *(g.printed(option[at]) for at in option[0].things))
            if key not in node.children:
                node.children[key] = _Node(self.relative(self.look.value_of(g, index)))
            found.append(node.children[key])
        return found

    def visit(self, node: _Node, g: State, index: int, depth: int) -> None:
        look = self.look
        look.step(g, index)
        if look.is_settled(g):
            value = self.relative(look.value(g, 0))
        elif depth >= DEEPEST or look.steps >= self.most_steps:
            value = node.value
        else:
            sign, children = look.sign(g), self.children(node, g)
            chosen = _select(children, sign)
            self.visit(children[chosen], g, chosen, depth + 1)
            # With so few visits, a mean would blame an option for the bad lines that were tried after it.
            value = sign * max(sign * child.value for child in children)
            if abs(value) > WIN / 2:
                value -= 1 if value > 0 else -1
        node.visits += 1
        node.total += value


def _select(children: list[_Node], sign: int) -> int:
    """An upper confidence bound. A score has no fixed scale, so the spread of the options stands in for one."""
    values = [sign * child.value for child in children]
    undecided = [value for value in values if abs(value) < WIN / 2]
    spread = max(undecided) - min(undecided) if undecided else 0.0
    bounds = [
        value + EXPLORATION * (spread or 1.0) * sqrt(child.offers) / (1 + child.visits)
        for value, child in zip(values, children, strict=True)
    ]
    for child in children:
        child.offers += 1
    return bounds.index(max(bounds))
