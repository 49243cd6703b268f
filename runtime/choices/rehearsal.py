"""Tries a payment on copies of the game, where one cost may use up what another needs."""

from __future__ import annotations

from ..errors import GameOver, Rehearsed
from ..kernel.state import State
from ..model.rulebook import Said

MOST_TRIES = 100
_DEEPEST = 2


def stage(g: State) -> State:
    """A copy with nothing under way."""
    trial = g.copy()
    trial.question, trial.agenda, trial.secrecy = None, [], None
    return trial


def succeeds(first: State) -> bool:
    """Runs a copy's agenda, trying the choices in turn, until a payment is made in full."""
    if first.rehearsing >= _DEEPEST:  # a cost may play a card, whose own cost plays another
        return False
    first.stepwise, first.rehearsing = False, first.rehearsing + 1
    trial = first
    untried: list[tuple[State, Said]] = []
    for _ in range(MOST_TRIES):
        try:
            trial.run_agenda()
        except GameOver:
            return True
        except Rehearsed as end:
            if end.args[0]:
                return True
        if trial.question:
            untried += [(trial, option) for option in reversed(trial.question[2])]
        if not untried:
            break
        trial = answered(*untried.pop())
    return False


def answered(g: State, option: Said) -> State:
    trial = g.copy()
    trial.question, trial.answer, trial.secrecy = None, option, None
    return trial


def finish(g: State, is_paid: bool) -> None:
    g.careful = False
    if g.rehearsing:
        raise Rehearsed(is_paid)


def narrow(g: State) -> None:
    """Leaves a player who is paying only the options that let them finish."""
    while g.careful and g.question:
        kind, player, options, prompt, source = g.question
        options = [option for option in options if succeeds(answered(g, option))] or options
        if len(options) > 1 or g.stepwise:
            g.question = (kind, player, options, prompt, source)
            return
        g.take(options[0])
        g.run_agenda()
