"""Cycles in a directed graph, in linear time and without recursion."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

V = TypeVar("V", bound=Hashable)


def knots(graph: Mapping[V, Sequence[V]]) -> Iterator[list[V]]:
    """The strongly connected parts of more than one vertex, by Kosaraju's two passes."""
    finished: list[V] = []
    seen: set[V] = set()
    backwards: dict[V, list[V]] = {}
    for root in graph:
        path = [] if root in seen else [(root, iter(graph[root]))]
        seen.add(root)
        while path:
            vertex, following = path[-1]
            for target in following:
                backwards.setdefault(target, []).append(vertex)
                if target not in seen:
                    seen.add(target)
                    path.append((target, iter(graph.get(target, ()))))
                    break
            else:
                finished.append(path.pop()[0])
    for root in reversed(finished):
        knot = [root] if root in seen else []
        seen.discard(root)
        for vertex in knot:
            for source in backwards.get(vertex, ()):
                if source in seen:
                    seen.remove(source)
                    knot.append(source)
        if len(knot) > 1:
            yield knot


def shortest_cycle(graph: Mapping[V, Sequence[V]], start: V) -> list[V]:
    """The vertices on a shortest way from `start` back to it, which must exist, with `start` first."""
    came_from: dict[V, V] = {}
    pending = deque([start])
    while start not in came_from:
        vertex = pending.popleft()
        for target in graph[vertex]:
            if target not in came_from:
                came_from[target] = vertex
                pending.append(target)
    cycle = [came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
