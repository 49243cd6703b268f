"""The course of a game: its setup, and then either turn after turn, or rounds whose phases say when turns are taken."""

from __future__ import annotations

from ..effects.lasting import END_OF_ROUND
from ..kernel import hooks
from ..kernel.log import ROUND, STAGE
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model import policies
from ..model.marks import SKIPS, UNDER_WAY
from . import order, results


def start(g: State, resumed: bool = False) -> bool:
    if not resumed:
        g.set_active(g.table.turn_order[0])
        if g.book.setup(g, g.active):
            return g.pause(start, True)
    if policies.SEAT_ORDER not in g.book.policies:
        _age_from_the_first_player(g)
    g.stays = bool(g.book.stages)
    if g.book.stages:
        _begin_stage(g, 0)
        _begin_round(g)
        return run_rounds(g, 0)
    order.begin_turn(g, g.active)
    return order.run_turns(g, 0)


def _age_from_the_first_player(g: State) -> None:
    """What was there from the start was laid out by seat, which must not decide whose is the older."""
    place = g.seating.distance
    g.hooks = {
        hook: tuple(sorted(found, key=lambda i: place[i[4] or g.controller[i[3]]])) for hook, found in g.hooks.items()
    }
    if g.in_play:
        g.in_play = tuple(sorted(g.in_play, key=lambda card: place[g.controller[card]]))
        g.index_types()


def run_rounds(g: State, part: int) -> bool:
    while True:
        if g.decided:
            results.conclude(g)
        if part == len(g.book.stages[g.stage].round):
            if g.is_last_round and g.stage + 1 == len(g.book.stages):
                results.end_game(g, NOTHING, NOTHING)
            _end_round(g)
            if g.is_last_round:
                _begin_stage(g, g.stage + 1)
            _begin_round(g)
            part = 0
        g.phase, run = g.book.stages[g.stage].round[part]
        g.touch("phase")
        g.begin_following()
        part += 1
        if run(g, g.active):
            return g.pause(run_rounds, part)


def end_stage(g: State, source: int, you: int) -> None:
    g.is_last_round = True


def _begin_stage(g: State, stage: int) -> None:
    g.stage, g.earlier_rounds, g.is_last_round = stage, g.round, False
    if name := g.book.stages[stage].name:
        g.log = ((STAGE, name), g.log)


def _begin_round(g: State) -> None:
    g.tick()
    g.round += 1
    g.touch("turn")
    g.log = ((ROUND, g.round), g.log)
    if not g.book.turn:  # the round then serves as one, for whatever lasts a turn
        order.begin_turn(g, g.active)


def _end_round(g: State) -> None:
    order.end_turn_effects(g, NOTHING, NOTHING)
    hooks.end_effects(g, [effect for effect in g.lasting if effect.until == END_OF_ROUND])
    g.uses = {key: count for key, count in g.uses.items() if key[0].limit and key[0].limit[1] != "round"}
    for thing in (*g.table.holders, *g.all_cards()) if g.book.round_marks else ():
        for name in g.book.round_marks:
            g.mark(thing, name, 0)
    g.extra_turns = ()
    for player in g.table.players:
        g.mark(player, SKIPS, 0)
    results.bring_all_back(g)


def take_next_turn(g: State, source: int, you: int) -> bool:
    return _take_turn(g, g.active if _is_under_way(g) else order.next_player(g))


def take_turn(g: State, source: int, you: int) -> bool:
    """The player's own, unless it is to be skipped, and then any extra ones."""
    if you not in g.seating.players:
        return False
    if you in g.table.turn_order:
        g.regular, g.stays = g.table.turn_order.index(you), False
    if SKIPS in g.marks[you]:
        g.mark(you, SKIPS, g.marks[you][SKIPS] - 1)
        return False
    return g.pause(_take_extra_turns) if _take_turn(g, you) else _take_extra_turns(g)


def _take_extra_turns(g: State) -> bool:
    while g.extra_turns:
        player, g.extra_turns = g.extra_turns[0], g.extra_turns[1:]
        if player not in g.standing.out and _take_turn(g, player):
            return g.pause(_take_extra_turns)
    return False


def _is_under_way(g: State) -> bool:
    """A scenario starts in the middle of the first turn that its round takes."""
    return UNDER_WAY in g.marks[g.active]


def _take_turn(g: State, player: int) -> bool:
    if not player:
        return False
    phase, part = g.phase, g.book.scenario_start if _is_under_way(g) and player == g.active else 0
    is_begun = _is_under_way(g) and player == g.active
    for seated in g.table.players:
        g.mark(seated, UNDER_WAY, False)
    if is_begun:
        g.stays = False
    else:
        order.begin_turn(g, player)
    return g.pause(_back_to_the_round, phase) if order.run_turns(g, part, True) else _back_to_the_round(g, phase)


def _back_to_the_round(g: State, phase: str) -> bool:
    g.part, g.phase = -1, phase
    g.touch("phase")
    return False
