"""State checks, and the end of the game."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import GameOver
from ..kernel import events, replacements
from ..kernel.events import LOSES
from ..kernel.state import State
from ..model.abilities import Handler
from ..model.rulebook import FIRST_CHECK, MEANS, Phrase, Rulebook

WINS = Phrase("wins", "{0} wins", ["thing"])
DRAW = Phrase("draw", "The game is a draw")

_MOST_REMEMBERED = 4096


def run_checks(g: State, source: int, you: int, due: Sequence[Handler] | None = None) -> bool:
    """Runs the checks, all at one moment, and again until they change nothing."""
    while due is not None or g.due >= FIRST_CHECK:
        if due is None:
            bits = g.due
            g.due &= MEANS
            due = g.book.checks_due.get(bits) or _checks_for(g.book, bits)
            events.begin_moment(g)
        for check in due:
            if check(g, g.active):
                return g.pause(run_checks, source, you, due[due.index(check) + 1 :])
        events.end_moment(g)
        if g.decided or g.due < FIRST_CHECK:
            break
        g.tick()
        due = None
    if g.decided:
        conclude(g)
    return False


def _checks_for(book: Rulebook, bits: int) -> Sequence[Handler]:
    if len(book.checks_due) > _MOST_REMEMBERED:
        book.checks_due.clear()
    book.checks_due[bits] = due = tuple([check.run for at, check in enumerate(book.checks) if bits & FIRST_CHECK << at])
    return due


def lose(g: State, source: int, you: int) -> bool:
    """Marks a player as beaten. The game ends at the next check, so that two can lose together."""
    event = (LOSES, source, you)
    if you in g.losers or replacements.forbidden(g, event):
        return False
    return g.pause(_lose) if replacements.replace_event(g, event) else _lose(g)


def _lose(g: State) -> bool:
    if g.answer:
        g.log = (g.answer, g.log)
        g.losers += (g.answer[2],)
        g.decided = True
    return False


def win(g: State, source: int, you: int) -> None:
    g.victors += (you,)
    g.decided = True


def draw_game(g: State, source: int, you: int) -> None:
    _finish(g, ())


def conclude(g: State) -> None:
    """One who would win and lose at once loses. If rival teams all win, none does."""
    team, teams = g.table.team, set(g.table.mode.teams)
    standing = teams - {team[player] for player in g.losers}
    winning = standing & {team[player] for player in g.victors} or standing
    is_tied = winning == teams and len(teams) > 1
    _finish(g, () if is_tied else tuple(player for player in g.table.players if team[player] in winning))


def _finish(g: State, winners: tuple[int, ...]) -> None:
    g.winners = winners
    for player in winners:
        g.log = ((WINS, player), g.log)
    if not winners:
        g.log = ((DRAW,), g.log)
    raise GameOver
