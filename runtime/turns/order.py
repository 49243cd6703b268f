"""The turns, their phases, and who has the next one."""

from __future__ import annotations

from ..effects.lasting import END_OF_NEXT_TURN, END_OF_TURN, NEXT_TURN
from ..kernel import hooks
from ..kernel.log import TURN
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model import policies
from ..model.marks import AUTOMATIC, SKIPS
from . import checks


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
            checks.conclude(g)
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
            hooks.end_effects(g, [e for e in g.lasting if e.until == NEXT_TURN and e.player == player])
            break
    g.log = ((TURN, g.turn, player), g.log)
    if g.watcher:
        g.watcher.turn_began(player)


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
        hooks.end_effects(g, ended)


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
