"""A game in progress, and one player's view of it."""

from __future__ import annotations

import operator
from functools import cached_property

from ..errors import GameError
from ..kernel import driver, secrecy
from ..kernel.log import Chain, unchain
from ..kernel.seating import LEFT
from ..kernel.state import State
from ..knowledge import narration, samples
from ..knowledge.board import Board, PlayerView, TableView
from ..knowledge.decision import Decision
from ..knowledge.narration import ALL_SEEING
from ..model.marks import AUTOMATIC
from ..saves import records
from ..turns import results
from ..turns.setup import Start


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
            index = checked_index(index, len(options))
        self._choices = (index, self._choices)
        self.decision = None
        driver.run(state, options[index])
        if state.question:
            self.decision = Decision(state, state.question)
        else:
            self.over = True

    @property
    def winners(self) -> list[int]:
        """The winning seats: none in a draw, or before the end."""
        return [player - 1 for player in self._state.winners or ()]

    @property
    def places(self) -> list[int]:
        """Each seat's, from 1, once the game is over."""
        return results.outcome(self._state).places if self.over else []

    @property
    def scores(self) -> list[int] | None:
        """Each seat's, once a game that has a `result` is over."""
        return results.outcome(self._state).scores if self.over else None

    @property
    def seats(self) -> int:
        return len(self._state.table.players)

    @property
    def log(self) -> list[str]:
        return narration.log_lines(secrecy.in_the_open(self._state), ALL_SEEING)

    @property
    def choices(self) -> list[int]:
        """The index of each option that has been taken."""
        return unchain(self._choices)

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def automatic_seats(self) -> list[int]:
        """Those that the rules play, and that are never asked."""
        return [player - 1 for player in self._state.table.players if AUTOMATIC in self._state.marks[player]]

    @property
    def endless(self) -> str:
        """For a game that was ended because it would not stop, the line that says so."""
        g = self._state
        return narration.say(g, ALL_SEEING, g.log[0]) if g.endless and g.log else ""

    def copy(self) -> Game:
        return Game(self._state.copy(), self._start, self._choices)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def view(self, seat: int) -> View:
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise GameError(f"there is no seat {seat!r}: this game has seats 0 to {self.seats - 1}")
        return View(secrecy.as_seen_by(self._state, seat + 1), seat)

    def save(self) -> str:
        """JSON text for `Rules.restore`."""
        if self._start is None:
            raise GameError("a sampled game is a guess with no history, so it cannot be saved")
        return records.write(self._start, self.choices)


def checked_index(index: object, count: int) -> int:
    if not isinstance(index, bool) and hasattr(index, "__index__") and 0 <= operator.index(index) < count:
        return operator.index(index)
    raise GameError(f"{index!r} is not one of the options: choose a whole number from 0 to {count - 1}")


class View:
    """One player's knowledge at one moment. It does not change as the game goes on."""

    def __init__(self, state: State, seat: int) -> None:
        self._state = state
        self._viewer = seat + 1
        self.seat = seat
        self.turn = state.turn
        self.round = state.round
        self.direction = "left" if state.way == LEFT else "right"
        self.active = state.active - 1
        self.phase = state.phase
        self.over = state.winners is not None
        self.winners = [player - 1 for player in state.winners or ()]
        question = state.question
        self.decision = Decision(state, question) if question and state.decider == self._viewer else None

    @cached_property
    def log(self) -> list[str]:
        return narration.log_lines(self._state, self._viewer)

    @cached_property
    def players(self) -> tuple[PlayerView, ...]:
        return tuple(map(Board(self._state, self._viewer).player, self._state.table.players))

    @cached_property
    def table(self) -> TableView:
        return Board(self._state, self._viewer).table()

    @property
    def places(self) -> list[int]:
        return results.outcome(self._state).places if self.over else []

    @property
    def scores(self) -> list[int] | None:
        """As they stand, if they depend on nothing hidden, and otherwise once the game is over."""
        g = self._state
        is_open = self.over or (g.book.is_score_open and not any(card in g.true_face for card in g.all_cards()))
        return results.outcome(g).scores if is_open else None

    @cached_property
    def stack(self) -> tuple[str, ...]:
        """What waits to resolve; the last resolves first."""
        return Board(self._state, self._viewer).stack()

    def sample(self, seed: int = 0) -> Game:
        """A whole game that fits this view: the cards that the player has not seen are dealt afresh."""
        return Game(samples.resample(self._state, self._viewer, seed), None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and repr(self) == repr(other) and self.log == other.log

    def __repr__(self) -> str:
        shown: tuple[str, ...] = ("seat", "turn", "active", "phase", "over", "winners", "decision", "players", "stack")
        shown += ("round", "direction", "table", "scores")
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
