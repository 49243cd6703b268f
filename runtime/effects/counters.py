"""Counters on cards and players. Each kind is a mark, and what it gives lasts while there is one."""

from __future__ import annotations

from collections.abc import Iterable

from ..kernel import hooks
from ..kernel.state import State
from ..model.limits import bounded
from . import lasting


def add_counters(g: State, source: int, you: int, amount: int, kind: str, holder: int) -> None:
    holder = g.current(holder)
    had = g.marks[holder].get(kind, 0)
    has = bounded(max(0, had + amount))
    g.mark(holder, kind, has)
    _, bundle = g.book.counters[kind]
    if has and not had and bundle.abilities:
        lasting.give(g, you, holder, bundle, (), "")
    elif not has:
        hooks.end_effects(g, [effect for effect in lasting.on(g, holder) if effect.bundle is bundle])
    for hook in bundle.by_hook:
        g.touch(hook)


def take_counters(g: State, source: int, you: int, amount: int, kind: str, holder: int) -> None:
    add_counters(g, source, you, -amount, kind, holder)


def counter_kinds(g: State, holder: int) -> list[str]:
    return [kind for kind in g.book.counters if kind in g.marks[holder]]


def counter_total(g: State, holders: Iterable[int]) -> int:
    return sum(g.marks[holder][kind] for holder in holders for kind in counter_kinds(g, holder))
