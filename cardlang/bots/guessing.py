"""A score for a game whose rules give none."""

from __future__ import annotations

from ..runtime import rehearsal, turns
from ..runtime.state import NOTHING, State
from .imagining import play_on

CARD_IN_PLAY = 5
CARD_IN_HAND = 1
PLAYERS_NUMBER = 3
MOST_FOR_CARDS_NUMBERS = CARD_IN_PLAY - 1  # so that a hurt card is still better than none
EXTREMES = (1000, -1000)
MOST_STEPS_TO_THE_END = 200


class Guess:
    """Counts cards and stored numbers. It learns once, by experiment, whether more of each number is good or bad."""

    def __init__(self) -> None:
        self._directions: dict[tuple[str, bool], int] = {}

    def score(self, g: State, player: int) -> int:
        total = PLAYERS_NUMBER * self._numbers(g, player)
        for name, zone in g.book.zones.items():
            cards = g.piles[name][player]
            if zone.in_play:
                most = MOST_FOR_CARDS_NUMBERS
                total += sum(CARD_IN_PLAY + max(-most, min(most, self._numbers(g, card))) for card in cards)
            elif zone.seen_by == "owner":
                total += CARD_IN_HAND * len(cards)
        return total

    def _numbers(self, g: State, thing: int) -> int:
        total = 0
        for name, value in g.marks[thing].items():
            if type(value) is int and (thing, name) not in g.links:
                key = (name, thing in g.table.players)
                if key not in self._directions:
                    self._directions[key] = _direction(g, thing, name)
                total += self._directions[key] * value
        return total


def _direction(g: State, thing: int, name: str) -> int:
    """1 if more of a number helps its holder, -1 if it harms them, and 0 if neither shows."""
    high, low = (_after_checks(g, thing, name, value) for value in EXTREMES)
    if high == low and thing in g.table.players:  # it may count only when the game ends
        high, low = (_after_passing(g, thing, name, value) for value in EXTREMES)
    return (high > low) - (high < low)


def _after_checks(g: State, thing: int, name: str, value: int) -> tuple[int, ...]:
    """The game's result, and whether the number's holder stays."""
    trial = rehearsal.stage(g)
    trial.mark(thing, name, value)
    trial.agenda.append((turns.run_checks, (NOTHING, trial.active)))
    play_on(trial)
    return _result(trial, g.controller[thing]), thing not in trial.became


def _after_passing(g: State, player: int, name: str, value: int) -> tuple[int, ...]:
    """The game's result, and how much the player would like its timing."""
    trial = g.copy()
    trial.mark(player, name, value)
    for _ in range(MOST_STEPS_TO_THE_END):
        if trial.question:
            play_on(trial, trial.question[2][-1])
    result = _result(trial, player)
    return result, -result * trial.turn


def _result(g: State, player: int) -> int:
    return 0 if not g.winners else 1 if player in g.winners else -1
