"""How good a position is for a side: by the rules' score, or else by a guess that knows no game."""

from __future__ import annotations

from ..runtime import driver, rehearsal, turns
from ..runtime.state import NOTHING, State

WIN = 1e15  # beyond any score

_CARD_IN_PLAY = 5
_CARD_IN_HAND = 1
_PLAYERS_NUMBER = 3
_MOST_FOR_CARDS_NUMBERS = _CARD_IN_PLAY - 1  # so that a hurt card is still better than none
_EXTREME = 1000


class Scorer:
    def __init__(self) -> None:
        self._directions: dict[tuple[str, bool], int] = {}

    def lead(self, g: State, player: int) -> float:
        """The mean score of the player's team, less that of their enemies."""
        if g.winners is not None:
            return _result(g, player)
        score = g.book.score or self._guess
        allies, enemies = g.table.allies[player], g.table.enemies[player]
        ours: int = sum(score(g, ally) for ally in allies)
        theirs: int = sum(score(g, enemy) for enemy in enemies)
        return ours / len(allies) - theirs / max(1, len(enemies))

    def _guess(self, g: State, player: int) -> int:
        total = _PLAYERS_NUMBER * self._numbers(g, player)
        for name, zone in g.book.zones.items():
            cards = g.piles[name][player]
            if zone.in_play:
                most = _MOST_FOR_CARDS_NUMBERS
                total += sum(_CARD_IN_PLAY + max(-most, min(most, self._numbers(g, card))) for card in cards)
            elif zone.seen_by == "owner":
                total += _CARD_IN_HAND * len(cards)
        return total

    def _numbers(self, g: State, thing: int) -> int:
        """The stored numbers of a player or card, each counted in the direction in which it helps."""
        total = 0
        for name, value in g.marks[thing].items():
            if type(value) is int and (thing, name) not in g.links:
                key = (name, thing in g.table.players)
                if key not in self._directions:
                    high, low = (_outcome_with(g, thing, name, extreme) for extreme in (_EXTREME, -_EXTREME))
                    self._directions[key] = (high > low) - (high < low)
                total += self._directions[key] * value
        return total


def _result(g: State, player: int) -> float:
    return 0.0 if not g.winners else WIN if player in g.winners else -WIN


def _outcome_with(g: State, thing: int, name: str, value: int) -> tuple[float, bool]:
    """What the state checks would make of a number: the game's result, and whether its holder stays."""
    trial = rehearsal.stage(g)
    trial.mark(thing, name, value)
    trial.agenda.append((turns.run_checks, (NOTHING, trial.active)))
    driver.run(trial)
    return _result(trial, g.controller[thing]), thing not in trial.became
