"""The turns, their phases, and who has the next one."""

from __future__ import annotations

from collections.abc import Sequence

from ..effects.lasting import END_OF_NEXT_TURN, END_OF_TURN, NEXT_TURN
from ..errors import GameOver
from ..kernel import hooks
from ..kernel.log import SHARED_TURN, TURN
from ..kernel.seating import LEFT, RIGHT
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.marks import AUTOMATIC, SKIPS
from ..model.rulebook import Phrase
from . import results

GOES_ROUND = Phrase("goes round", "Play now goes to the {0}", ["plain"])


def run_turns(g: State, part: int, just_one: bool = False) -> bool:
    turn = g.book.turn
    while True:
        while part < len(turn) and (g.active not in g.standing.out or g.table.shares_turns):
            g.part = part
            g.phase, run = turn[part]
            g.touch("phase")
            part += 1
            if run(g, g.active):
                return g.pause(run_turns, part, just_one)
        if g.fleeting or g.lasting:
            end_turn_effects(g, NOTHING, NOTHING)
        if g.decided:
            results.conclude(g)
        if just_one:
            return False
        begin_turn(g, next_player(g))
        part = 0


def next_player(g: State) -> int:
    """Whose turn it now is, or with nobody left in, nothing."""
    order, out = g.table.turn_order, g.standing.out
    while g.extra_turns:
        player, g.extra_turns = g.extra_turns[0], g.extra_turns[1:]
        if player not in out:
            return player
    if out and out.issuperset(order):
        return NOTHING
    while True:
        g.regular = (g.regular + (0 if g.stays or g.table.shares_turns else g.way)) % len(order)
        player, g.stays = order[g.regular], False
        if player in out:
            g.regular, g.stays = g.regular + g.way, True
        elif SKIPS not in g.marks[player] or g.table.shares_turns:
            return player
        else:
            g.tick()
            g.mark(player, SKIPS, g.marks[player][SKIPS] - 1)


def from_the_next(g: State, players: Sequence[int]) -> list[int]:
    """In the order in which their turns would come."""
    order = g.table.turn_order
    coming = [order[(g.regular + g.way * (step + (not g.stays))) % len(order)] for step in range(len(order))]
    return [player for player in dict.fromkeys(coming) if player in players]


def starting_with(g: State, players: Sequence[int], first: int) -> list[int]:
    distance = g.table.seating(first, g.way, frozenset()).distance if first in g.table.players else g.seating.distance
    return sorted(players, key=distance.__getitem__)


def neighbour(g: State, player: int, seats: int) -> int:
    """The player so many seats to the left, passing over those who are out."""
    count, out = len(g.table.players), g.standing.out
    if player not in g.table.players or len(out) == count:
        return NOTHING
    for _ in range(abs(seats) % (count - len(out)) or (count - len(out)) * bool(seats)):
        while (player := (player - 1 + (LEFT if seats > 0 else RIGHT)) % count + 1) in out:
            pass
    return player


def begin_turn(g: State, player: int) -> None:
    g.tick()
    g.turn += 1
    g.set_active(player or g.active)
    g.turn_start = len(g.face)
    sharing = g.seating.players if g.table.shares_turns else (player,)
    for taker in sharing:
        g.mark(taker, "turns", g.marks[taker].get("turns", 0) + 1)
    g.begin_following()
    if g.this_turn:
        for key in g.this_turn:
            g.touch(key)
        g.this_turn = {}
    if g.uses:
        g.uses = {key: count for key, count in g.uses.items() if key[0].limit and key[0].limit[1] != "turn"}
    for effect in g.lasting:
        if effect.until == NEXT_TURN:
            hooks.end_effects(g, [e for e in g.lasting if e.until == NEXT_TURN and e.player in sharing])
            break
    if g.book.turn:
        g.log = ((SHARED_TURN if g.table.shares_turns else TURN, g.turn, player), g.log)
    if g.watcher:
        g.watcher.turn_began(player)
    if g.horizon and (g.turn >= g.horizon[0] or player == g.horizon[1]):
        raise GameOver


def end_turn_effects(g: State, source: int, you: int) -> None:
    if g.fleeting:
        fleeting, g.fleeting = g.fleeting, ()
        for thing, name in fleeting:
            g.mark(thing, name, 0)
    ended = []
    for effect in g.lasting:
        is_theirs = effect.player == g.active or g.table.shares_turns
        if effect.until == END_OF_TURN or (effect.until == END_OF_NEXT_TURN and is_theirs and effect.turn < g.turn):
            ended.append(effect)
    if ended:
        hooks.end_effects(g, ended)


def go_first(g: State, source: int, you: int) -> None:
    """The player has the next turn, and the order goes on from them. Between turns, they are active at once."""
    if you in g.table.turn_order:
        g.regular, g.stays = g.table.turn_order.index(you), True
        if g.part < 0:
            g.set_active(you)


def reverse_play(g: State, source: int, you: int) -> None:
    _go_round(g, -g.way)


def play_to_the_left(g: State, source: int, you: int) -> None:
    _go_round(g, LEFT)


def play_to_the_right(g: State, source: int, you: int) -> None:
    _go_round(g, RIGHT)


def _go_round(g: State, way: int) -> None:
    if way != g.way:
        g.way = way
        g.log = ((GOES_ROUND, "left" if way == LEFT else "right"), g.log)
        g.reseat()


def play_automatically(g: State, source: int, you: int) -> None:
    g.mark(you, AUTOMATIC, True)


def take_extra_turn(g: State, source: int, you: int) -> None:
    g.extra_turns = (you, *g.extra_turns)


def skip_turn(g: State, source: int, you: int) -> None:
    g.mark(you, SKIPS, g.marks[you].get(SKIPS, 0) + 1)
