"""A game in progress."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from . import driver, narration, saves
from .decision import Decision
from .errors import GameError
from .state import Chain, State
from .view import View

if TYPE_CHECKING:
    from .rules import Start


class Game:
    """Made by `Rules.new_game`, `Rules.restore` or `View.sample`. It sees everything; a `view` does not."""

    __slots__ = ("_state", "_start", "_choices", "decision", "over")

    def __init__(self, state: State, start: Start | None, choices: Chain = None) -> None:
        self._state = state
        self._start = start
        self._choices = choices
        self.decision = Decision(state, state.question) if state.question else None
        self.over = state.winners is not None

    def choose(self, index: int) -> None:
        """Takes the option with this index in `decision.options`, and plays on to the next decision."""
        state = self._state
        if state.question is None:
            raise GameError("the game is over, so there is nothing to choose")
        options = state.question[2]
        if type(index) is not int or not 0 <= index < len(options):
            index = _checked_index(index, len(options))
        self._choices = (index, self._choices)
        self.decision = None
        driver.answer(state, options[index])
        if state.question:
            self.decision = Decision(state, state.question)
        else:
            self.over = True

    @property
    def winners(self) -> list[int]:
        """The winning seats: none in a draw, or before the end."""
        return [player - 1 for player in self._state.winners or ()]

    @property
    def seats(self) -> int:
        return len(self._state.table.players)

    @property
    def log(self) -> list[str]:
        return narration.log_lines(self._state, narration.ALL_SEEING)

    def copy(self) -> Game:
        return Game(self._state.copy(), self._start, self._choices)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def view(self, seat: int) -> View:
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise GameError(f"there is no seat {seat!r}: this game has seats 0 to {self.seats - 1}")
        return View(self._state.copy(), seat)

    def save(self) -> str:
        """JSON text for `Rules.restore`."""
        if self._start is None:
            raise GameError("a sampled game is a guess with no history, so it cannot be saved")
        return saves.write(self._start, self._choices)


def _checked_index(index: object, count: int) -> int:
    if not isinstance(index, bool) and hasattr(index, "__index__") and 0 <= operator.index(index) < count:
        return operator.index(index)
    raise GameError(f"{index!r} is not one of the options: choose a whole number from 0 to {count - 1}")
