"""A game that is only imagined, for looking ahead. Unlike a `Game`, it makes no words and keeps no history."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from ..choices import rehearsal
from ..errors import HandlerError, Runaway
from ..games.game import Game
from ..kernel import driver
from ..kernel.state import State
from ..kernel.table import NOTHING, Table
from ..model.limits import STEP_BUDGET
from ..model.rulebook import Said
from ..turns import checks, results
from .features import Gauge, Sketch, Term


class Position:
    """At a decision, `seat` has `options` of a `kind`; once it is `over`, there are none.

    An option can only be compared with others. A thing is the id of a card or a player.
    """

    __slots__ = ("_g", "over", "kind", "seat", "options", "turn", "step_of_turn")
    options: Sequence[Hashable]

    def __init__(self, g: State) -> None:
        self._g = g
        self._read()

    @staticmethod
    def of(game: Game) -> Position:
        """Takes over a game, such as a view's sample, which must not be used again."""
        return Position(game._state)

    def _read(self) -> None:
        g = self._g
        self.over = g.question is None
        self.kind, _, self.options, _, _ = g.question or ("", NOTHING, (), "", NOTHING)
        self.seat, self.turn, self.step_of_turn = g.decider - 1, g.turn, g.part

    def copy(self) -> Position:
        return Position(self._g.copy())

    def choose(self, index: int, budget: int = 0) -> None:
        """With a `budget` of steps, a loop is given up sooner than in a real game."""
        assert self._g.question is not None
        _play_on(self._g, self._g.question[2][index], budget)
        self._read()

    def stop_after(self, turns: int, seat: int | None = None) -> None:
        """It will be `over`, with no result, as the turn after so many more begins, or else that seat's next."""
        g = self._g
        g.horizon = (self.turn + turns, -1 if seat is None else seat + 1)
        if g.secrecy:  # the game goes on from there once all have chosen
            g.secrecy = g.secrecy._replace(before=g.secrecy.before.copy())
            g.secrecy.before.horizon = g.horizon

    @property
    def table(self) -> Table:
        return self._g.table

    @property
    def active(self) -> int:
        return self._g.active - 1

    @property
    def has_failed(self) -> bool:
        """It was ended because it would not stop."""
        return self._g.endless

    def terms(self, gauge: Gauge) -> list[list[Term]]:
        """Of each seat."""
        return gauge.terms(self._g)

    def sketches(self, gauge: Gauge) -> list[Sketch]:
        return gauge.sketches(self._g)

    @property
    def can_pass(self) -> bool:
        """Passing is the last option, but a player who must make a move is not offered it."""
        return self.options[-1] is self._g.offered[1]

    @property
    def is_secret(self) -> bool:
        """Nothing comes of this decision until the other players have made theirs."""
        return bool(self._g.secrecy and self._g.secrecy.player)

    def meaning(self, index: int) -> Hashable:
        """Equal for the same option in different samples, where a hidden card's id stands for another card in each."""
        g = self._g
        assert g.question is not None
        option = g.question[2][index]
        return (g.decider, option, *(g.printed(option[at]) for at in option[0].things))

    def result(self, seat: int) -> int | None:
        """1 for a win, 0 for a draw and -1 for a loss, once there is a result."""
        if results.has_lost(self._g, seat + 1):
            return -1
        return None if self._g.winners is None else int(seat + 1 in self._g.winners)

    def sides(self, seat: int) -> tuple[list[int], list[int]]:
        """The seats of a seat's team, and of its enemies."""
        table = self._g.table
        allies = table.allies[seat + 1]
        enemies = [other for other in table.players[seat:] + table.players[:seat] if other not in allies]
        return [ally - 1 for ally in allies], [enemy - 1 for enemy in enemies]

    def scores(self, seats: Sequence[int]) -> list[int] | None:
        """By the rules' score, if they have one. One that will not stop is level, as is any such game."""
        g, score = self._g, self._g.book.score
        g.steps = STEP_BUDGET
        try:
            return [score(g, seat + 1) for seat in seats] if score else None
        except (Runaway, RecursionError):
            g.deriving = ()
            return [0] * len(seats)

    def player(self, seat: int) -> int:
        return seat + 1

    def cards_in_play(self, seat: int) -> list[int]:
        g = self._g
        return [card for name, zone in g.book.zones.items() if zone.in_play for card in g.piles[name][seat + 1]]

    def cards_in_hand(self, seat: int) -> int:
        """How many, in all the zones that only their owner sees."""
        return sum(len(self._g.piles[zone][seat + 1]) for zone in self._g.table.hands)

    def numbers(self, thing: int) -> Iterator[tuple[str, int]]:
        """Those that are stored on a thing, by name."""
        g = self._g
        return ((name, n) for name, n in g.marks[thing].items() if type(n) is int and (thing, name) not in g.links)

    def with_number(self, thing: int, name: str, value: int) -> Position:
        g = self._g.copy()
        g.mark(thing, name, value)
        return Position(g)

    def after_checks(self) -> Position:
        """What the state checks would make of this position, with nothing else under way."""
        g = rehearsal.stage(self._g)
        g.agenda.append((checks.run_checks, (NOTHING, g.active)))
        _play_on(g)
        return Position(g)

    def has_stayed(self, thing: int) -> bool:
        return thing not in self._g.became


def _play_on(g: State, option: Said | None = None, budget: int = 0) -> None:
    """A game that fails stops where it is. The card at fault fails in the real game too, where it can be reported."""
    try:
        driver.run(g, option, budget)
    except HandlerError:
        driver.stop(g)
