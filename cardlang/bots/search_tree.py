"""The search bot's tree. One tree serves all the deals that fit a view, so a node stands for what was done."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import log, sqrt

from ..runtime.for_tools import Position
from .greedy import greedy_values
from .lookahead import Lookahead, to_weigh
from .scores import WIN

DEEPEST = 60
BREADTH = 2  # less than the greedy bot's, as a walk goes on to weigh each choice that it meets
EXPLORATION = 0.5
WEIGHT_OF_ESTIMATE = 2  # in visits


@dataclass(slots=True)
class Node:
    """An option, after the options that lead to it. Values are for the searching side."""

    estimate: float = 0.0  # by how much it beats the last option, looking one move ahead
    total: float = 0.0  # of the results of the walks through it
    visits: int = 0
    offers: int = 0  # how often it could have been taken, as some deals do not allow it
    children: dict[Hashable, Node] = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return self.total / self.visits


class Walk:
    """One way down the tree in one deal, which starts with a given option and adds the nodes that it meets."""

    def __init__(self, look: Lookahead, deal: Position, index: int, node: Node) -> None:
        self._look = look
        self._g = deal.copy()
        self._path = [node]
        self._taken = {deal.options[index]}
        look.step(self._g, index)

    def finish_turn(self, turn: int, last_step: int) -> bool:
        """Plays for everyone until that turn is over. False if the steps run out first."""
        g, look = self._g, self._look
        while not g.over and g.turn <= turn:
            if look.steps >= last_step:
                return False
            if len(self._path) >= DEEPEST:
                look.step(g, -1)
                continue
            children = self._children()
            index = _select(self._path[-1], self._worth_trying(children), look.sign(g))
            self._path.append(children[index])
            self._taken.add(g.options[index])
            look.step(g, index)
        return True

    def value(self) -> float:
        return self._look.value(self._g, len(self._path))

    def back_up(self, result: float) -> None:
        for node in self._path:
            node.visits += 1
            node.total += result

    def _children(self) -> dict[int, Node]:
        g, nodes = self._g, self._path[-1].children
        keys = {index: g.meaning(index) for index in to_weigh(g)}
        if new := [index for index, key in keys.items() if key not in nodes]:
            last = max(keys)
            if self._look.sign(g) == 1:
                values = greedy_values(g, self._look, BREADTH)
            else:
                values = {index: self._look.outcome(g, index, BREADTH).value for index in sorted({*new, last})}
            nodes.update((keys[index], Node(values[index] - values[last])) for index in new)
        return {index: nodes[key] for index, key in keys.items()}

    def _worth_trying(self, children: dict[int, Node]) -> dict[int, Node]:
        """All but the moves that gain nothing and that this walk has made already."""
        if not self._g.can_pass:
            return children
        *moves, _ = self._g.options
        repeats = {index for index, move in enumerate(moves) if move in self._taken}
        return {index: child for index, child in children.items() if child.estimate or index not in repeats}


def _select(parent: Node, children: dict[int, Node], sign: int) -> int:
    """By an upper confidence bound, in which a child's results take over from its estimate as they come in."""
    estimates = [sign * child.estimate for child in children.values()]
    # A score has no fixed scale, so the spread of the estimates stands in for one.
    undecided = [estimate for estimate in estimates if abs(estimate) < WIN / 2] or [0.0]
    top, spread = max(estimates), max(undecided) - min(undecided)

    def bound(index: int) -> float:
        child = children[index]
        gained = sign * (child.mean - parent.mean) * child.visits if child.visits else 0.0
        expected = WEIGHT_OF_ESTIMATE * (sign * child.estimate - top)
        doubt = EXPLORATION * spread * sqrt(log(child.offers) / (1 + child.visits))
        return (expected + gained) / (WEIGHT_OF_ESTIMATE + child.visits) + doubt

    for child in children.values():
        child.offers += 1
    return max(children, key=bound)
