"""Watches blind draws, each of which is a small experiment that the shuffle has randomised."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..runtime import driver, rng, turns
from ..runtime.game import Game
from ..runtime.rules import Start
from ..runtime.state import State
from .tally import UNIT


class Luck:
    """For each player and card: how many more copies came up than chance would give, and the variance of that.

    A draw counts for the share of the pile that is left. Late draws matter less, as the card had less time to act
    and would soon have come anyway, and counting them in full would only add noise.
    """

    def __init__(self) -> None:
        self.surplus: Counter[tuple[int, str]] = Counter()
        self.variance: Counter[tuple[int, str]] = Counter()
        self.weight: Counter[tuple[int, str]] = Counter()  # what turns a surplus into a difference between rates

    def note_draw(self, g: State, player: int, pile: tuple[int, ...], full: int) -> None:
        """The top card of a shuffled pile, if nobody has seen it, is as likely to be any one of the unseen cards."""
        if g.known[pile[-1]]:
            return
        unseen = Counter(g.face[card].key for card in pile if not g.known[card])
        size = unseen.total()
        share = UNIT * len(pile) // full
        self.surplus[player, g.face[pile[-1]].key] += share
        for key, copies in unseen.items():
            weight = share * copies * (size - copies) // size**2
            self.surplus[player, key] -= share * copies // size
            self.weight[player, key] += weight
            self.variance[player, key] += weight * share // UNIT


class _WatchedPile(tuple[int, ...]):
    """Tells whether the game takes cards by their place, as in a draw, or goes through them, as in a search."""

    note_search: Callable[[bool], None]

    def __getitem__(self, place: Any) -> Any:
        self.note_search(False)
        return super().__getitem__(place)

    def __iter__(self) -> Iterator[int]:
        self.note_search(True)
        return super().__iter__()


class _WatchedPiles(list[tuple[int, ...]]):
    """The players' piles in a hidden zone. A copy is a plain list, so what bots imagine is not counted."""

    def __init__(self, g: State, zone: str, luck: Luck) -> None:
        super().__init__(g.piles[zone])
        self._state = g
        self._luck = luck
        self._shuffled: set[int] = set()
        self._fullest = [len(pile) for pile in self]
        # A search that ends on the top card does so because of what that card is, and is no experiment.
        self._is_searched = [False] * len(self)
        self._was_searched = False  # before the latest reading of a pile

    def __getitem__(self, player: Any) -> Any:
        self._was_searched = self._is_searched[player]
        pile = _WatchedPile(super().__getitem__(player))
        pile.note_search = partial(self._is_searched.__setitem__, player)
        return pile

    def __setitem__(self, player: Any, pile: Any) -> None:
        before = super().__getitem__(player)
        self._is_searched[player] = self._was_searched  # the reading that moved the card did not pick it
        self._fullest[player] = max(self._fullest[player], len(pile))
        if len(pile) == len(before):
            self._shuffled.add(player)
        elif player in self._shuffled and pile == before[:-1] and not self._is_searched[player]:
            self._luck.note_draw(self._state, player, before, self._fullest[player])
        super().__setitem__(player, pile)

    def note_sight(self, card: int) -> None:
        """Counted now and not when the card leaves, as whether it leaves may depend on what it turns out to be."""
        player = self._state.controller[card]
        pile = super().__getitem__(player)
        if player in self._shuffled and pile[-1:] == (card,) and not self._is_searched[player]:
            self._luck.note_draw(self._state, player, pile, self._fullest[player])


class _WatchedKnowledge(list[int]):
    """Who knows each card. Some games turn the top card over where it lies, and only then move it."""

    def __init__(self, g: State) -> None:
        super().__init__(g.known)
        self._state = g

    def __setitem__(self, card: Any, viewers: Any) -> None:
        if viewers and not self[card]:
            piles = self._state.piles.get(self._state.zone[card])
            if isinstance(piles, _WatchedPiles):
                piles.note_sight(card)
        super().__setitem__(card, viewers)


def watched_game(start: Start, luck: Luck) -> Game:
    """The game that `start` begins, watched from before its first shuffle."""
    g = start.layout.copy()
    for name, zone in g.book.zones.items():
        if zone.seen_by == "nobody":
            g.piles[name] = _WatchedPiles(g, name, luck)
    g.known = _WatchedKnowledge(g)
    g.random = start.seed & rng.MASK
    g.agenda.append((turns.start, ()))
    driver.run(g)
    return Game(g, start)
