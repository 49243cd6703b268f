"""Watches blind draws, each of which is a small experiment that the shuffle has randomised."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..runtime import driver, rng, turns
from ..runtime.game import Game
from ..runtime.rules import Start
from ..runtime.state import State
from .tally import UNIT


class Luck:
    """For each player and card: how many more copies came up than chance would give, and the variance of that."""

    def __init__(self) -> None:
        self.surplus: Counter[tuple[int, str]] = Counter()
        self.variance: Counter[tuple[int, str]] = Counter()

    def note_draw(self, g: State, player: int, pile: tuple[int, ...]) -> None:
        """The top card of a shuffled pile, if nobody has seen it, is as likely to be any one of the unseen cards."""
        if g.known[pile[-1]]:
            return
        unseen = Counter(g.face[card].key for card in pile if not g.known[card])
        size = unseen.total()
        self.surplus[player, g.face[pile[-1]].key] += UNIT
        for key, copies in unseen.items():
            self.surplus[player, key] -= UNIT * copies // size
            self.variance[player, key] += UNIT * copies * (size - copies) // size**2


class _WatchedPiles(list[tuple[int, ...]]):
    """The players' piles in a hidden zone. A copy is a plain list, so what bots imagine is not counted."""

    def __init__(self, g: State, zone: str, luck: Luck) -> None:
        super().__init__(g.piles[zone])
        self._state = g
        self._luck = luck
        self._shuffled: set[int] = set()

    def __setitem__(self, player: Any, pile: Any) -> None:
        before = self[player]
        if len(pile) == len(before):
            self._shuffled.add(player)
        elif player in self._shuffled and pile == before[:-1]:
            self._luck.note_draw(self._state, player, before)
        super().__setitem__(player, pile)


def watched_game(start: Start, luck: Luck) -> Game:
    """The game that `start` begins, watched from before its first shuffle."""
    g = start.layout.copy()
    for name, zone in g.book.zones.items():
        if zone.seen_by == "nobody":
            g.piles[name] = _WatchedPiles(g, name, luck)
    g.random = start.seed & rng.MASK
    g.agenda.append((turns.start, ()))
    driver.run(g)
    return Game(g, start)
