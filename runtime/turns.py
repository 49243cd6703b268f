"""Turns, moves, state checks and the end of the game."""

from __future__ import annotations

from collections.abc import Sequence

from . import asking, events, hearing, lasting, likeness, permissions, policies
from .abilities import Handler
from .definitions import FIRST_CHECK, MEANS, Move, Phrase, Rulebook, Said
from .errors import GameOver
from .lasting import END_OF_NEXT_TURN, END_OF_TURN, NEXT_TURN
from .marks import AUTOMATIC, SKIPS
from .narration import MAKES, TURN
from .state import NOTHING, State

WINS = Phrase("wins", "{0} wins", ["thing"])
DRAW = Phrase("draw", "The game is a draw")

_MOST_REMEMBERED = 4096


def start(g: State, resumed: bool = False) -> bool:
    if not resumed:
        g.set_active(g.table.turn_order[0])
        if g.book.setup(g, g.active):
            return g.pause(start, True)
    if policies.SEAT_ORDER not in g.book.policies:
        _age_from_the_first_player(g)
    begin_turn(g, g.active)
    return run_turns(g, 0)


def _age_from_the_first_player(g: State) -> None:
    """What was there from the start was laid out by seat, which must not decide whose is the older."""
    place = {player: at for at, player in enumerate(g.seating.players)}
    g.hooks = {
        hook: tuple(sorted(found, key=lambda i: place[i[4] or g.controller[i[3]]])) for hook, found in g.hooks.items()
    }
    if g.in_play:
        g.in_play = tuple(sorted(g.in_play, key=lambda card: place[g.controller[card]]))
        g.index_types()


def run_turns(g: State, part: int) -> bool:
    turn = g.book.turn
    while True:
        while part < len(turn):
            g.part = part
            g.phase, run = turn[part]
            g.touch("phase")
            part += 1
            if run(g, g.active):
                return g.pause(run_turns, part)
        if g.fleeting or g.lasting:
            end_turn_effects(g, NOTHING, NOTHING)
        if g.decided:
            conclude(g)
        begin_turn(g, _next_player(g))
        part = 0


def _next_player(g: State) -> int:
    if g.extra_turns:
        player, g.extra_turns = g.extra_turns[0], g.extra_turns[1:]
        return player
    while True:
        g.regular = (g.regular + 1) % len(g.table.turn_order)
        player = g.table.turn_order[g.regular]
        if SKIPS not in g.marks[player]:
            return player
        g.tick()
        g.mark(player, SKIPS, g.marks[player][SKIPS] - 1)


def begin_turn(g: State, player: int) -> None:
    g.tick()
    g.turn += 1
    g.set_active(player)
    g.turn_start = len(g.face)
    g.mark(player, "turns", g.marks[player].get("turns", 0) + 1)
    g.begin_following()
    if g.this_turn:
        for key in g.this_turn:
            g.touch(key)
        g.this_turn = {}
    if g.uses:
        g.uses = {key: count for key, count in g.uses.items() if key[0].limit and key[0].limit[1] != "turn"}
    for effect in g.lasting:
        if effect.until == NEXT_TURN:
            lasting.end(g, [e for e in g.lasting if e.until == NEXT_TURN and e.player == player])
            break
    g.log = ((TURN, g.turn, player), g.log)


def end_turn_effects(g: State, source: int, you: int) -> None:
    if g.fleeting:
        fleeting, g.fleeting = g.fleeting, ()
        for thing, name in fleeting:
            g.mark(thing, name, 0)
    ended = []
    for effect in g.lasting:
        until = effect.until
        if until == END_OF_TURN or (until == END_OF_NEXT_TURN and effect.player == g.active and effect.turn < g.turn):
            ended.append(effect)
    if ended:
        lasting.end(g, ended)


def go_first(g: State, source: int, you: int) -> None:
    """Once the game is under way, the player has the next turn, and the order goes on from them."""
    if you not in g.table.turn_order:
        return
    g.regular = g.table.turn_order.index(you)
    if g.turn:
        g.regular -= 1
    else:
        g.set_active(you)


def play_automatically(g: State, source: int, you: int) -> None:
    g.mark(you, AUTOMATIC, True)


def take_extra_turn(g: State, source: int, you: int) -> None:
    g.extra_turns = (you, *g.extra_turns)


def skip_turn(g: State, source: int, you: int) -> None:
    g.mark(you, SKIPS, g.marks[you].get(SKIPS, 0) + 1)


def offer(g: State, player: int, moves: Sequence[Move], passing: Said) -> bool:
    """The answer is a move's option, or `passing`."""
    if g.decided:
        conclude(g)
    g.permitted = ()
    options: list[Said] = []
    for move in moves:
        move.offer(g, player, options)
    if not options and not g.stepwise:
        g.answer = passing
        return False
    if len(options) > 1:
        options = likeness.distinct_moves(g, player, options)
    g.offered = moves, passing
    if "obligations" in g.book.features and (required := permissions.required(g, player, options)):
        return asking.ask(g, asking.MOVE, player, required, "Your move")
    options.append(passing)
    return asking.ask(g, asking.MOVE, player, options, "Your move")


def make_move(g: State, player: int) -> bool:
    option = g.answer
    g.log = ((MAKES, player, option), g.log)
    g.begin_following()
    return bool(option[0].run(g, player, *option[1:]))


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
    event = (events.LOSES, source, you)
    if you in g.losers or hearing.forbidden(g, event):
        return False
    return g.pause(_lose) if events.replace(g, event) else _lose(g)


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
