"""Verbs that happen at once: under `together` and `all or nothing`."""

from __future__ import annotations

from typing import Any

from ..choices import rehearsal
from ..choices.rehearsal import MOST_TRIES
from ..errors import GameOver
from ..kernel import events
from ..kernel.state import State
from . import room

Calls = tuple[tuple[Any, ...], ...]  # each a verb and its arguments


def together(g: State, calls: Calls, is_whole: bool = True, resumed: bool = False) -> bool:
    """Makes calls at one moment. `State.done` then says whether all of those that tell were done."""
    if resumed:
        is_whole = is_whole and g.done
    else:
        events.begin_moment(g)
    for at, (verb, *arguments) in enumerate(calls):
        g.done = True
        if verb(g, *arguments):
            return g.pause(together, calls[at + 1 :], is_whole, True)
        is_whole = is_whole and g.done
    events.end_moment(g)
    g.done = is_whole
    return False


def sharing_room(g: State, calls: Calls) -> bool:
    """A card may take the place of one that leaves at the same moment."""
    return _without_limits(g, calls) if _would_fit(g, calls, wholly=False) else together(g, calls)


def all_or_nothing(g: State, calls: Calls) -> bool:
    g.done = False
    return bool(calls) and _would_fit(g, calls, wholly=True) and _without_limits(g, calls)


def _without_limits(g: State, calls: Calls) -> bool:
    outer = g.crowded
    g.crowded = outer or ()
    return g.pause(_limit_again, outer) if together(g, calls) else _limit_again(g, outer)


def _limit_again(g: State, outer: object) -> bool:
    if outer is None:
        g.crowded = None
    return False


def _would_fit(g: State, calls: Calls, *, wholly: bool) -> bool:
    """Tries the calls on copies of the game, with every answer to what they ask."""
    first = rehearsal.stage(g)
    first.stepwise, first.careful, first.rehearsing, first.crowded = False, False, 0, ()
    first.fell_short = False
    first.agenda.append((together, (calls,)))
    trials = [first]
    for _ in range(MOST_TRIES):
        trial = trials.pop()
        trial.steps = g.steps
        try:
            trial.run_agenda()
        except GameOver:
            return True
        g.steps = trial.steps
        if trial.question:
            trials += [rehearsal.answered(trial, option) for option in trial.question[2]]
        elif (wholly and (trial.fell_short or not trial.done)) or (g.crowded is None and room.is_overfull(trial)):
            return False
        if not trials:
            break
    return True


def fall_short(g: State) -> None:
    """Stands among the calls for a verb that had too few cards to be done to."""
    g.done = False
