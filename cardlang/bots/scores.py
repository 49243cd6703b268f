"""How good a position is for a side: by the rules' score, or else by a guess that knows no game."""

from __future__ import annotations

from collections.abc import Sequence

from ..runtime.for_tools import Position

WIN = 1e15  # beyond any score

CARD_IN_PLAY = 5
CARD_IN_HAND = 1
PLAYERS_NUMBER = 3
MOST_FOR_CARDS_NUMBERS = CARD_IN_PLAY - 1  # so that a hurt card is still better than none
EXTREMES = (1000, -1000)
MOST_STEPS_TO_THE_END = 200


class Scorer:
    def __init__(self) -> None:
        self._directions: dict[tuple[str, bool], int] = {}

    def lead(self, g: Position, allies: Sequence[int], enemies: Sequence[int]) -> float:
        """The mean score of a team, less that of its enemies."""
        if g.over and (result := g.result(allies[0])) is not None:
            return result * WIN
        seats = [*allies, *enemies]
        scores = g.scores(seats) or [self._guess(g, seat) for seat in seats]
        return sum(scores[: len(allies)]) / len(allies) - sum(scores[len(allies) :]) / max(1, len(enemies))

    def _guess(self, g: Position, seat: int) -> int:
        """Counts cards and stored numbers."""
        total = PLAYERS_NUMBER * self._numbers(g, seat, g.player(seat)) + CARD_IN_HAND * g.cards_in_hand(seat)
        for card in g.cards_in_play(seat):
            numbers = self._numbers(g, seat, card)
            total += CARD_IN_PLAY + max(-MOST_FOR_CARDS_NUMBERS, min(MOST_FOR_CARDS_NUMBERS, numbers))
        return total

    def _numbers(self, g: Position, seat: int, thing: int) -> int:
        total = 0
        for name, value in g.numbers(thing):
            key = (name, thing == g.player(seat))
            if key not in self._directions:
                self._directions[key] = _direction(g, seat, thing, name)
            total += self._directions[key] * value
        return total


def _direction(g: Position, seat: int, thing: int, name: str) -> int:
    """By experiment: 1 if more of a number helps its holder, -1 if it harms them, and 0 if neither shows."""
    checked = [g.with_number(thing, name, value).after_checks() for value in EXTREMES]
    high, low = ((trial.result(seat) or 0, int(trial.has_stayed(thing))) for trial in checked)
    if high == low and thing == g.player(seat):  # it may count only when the game ends
        high, low = (_after_passing(g.with_number(thing, name, value), seat) for value in EXTREMES)
    return (high > low) - (high < low)


def _after_passing(trial: Position, seat: int) -> tuple[int, int]:
    """The game's result, and how much the player would like its timing."""
    for _ in range(MOST_STEPS_TO_THE_END):
        if not trial.over:
            trial.choose(-1)
    result = trial.result(seat) or 0
    return result, -result * trial.turn
