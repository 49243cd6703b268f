"""Effects that last: what a card has been given, and abilities that outlive their source."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..kernel.state import Lasting, State
from ..kernel.table import NOTHING
from ..model.abilities import Arguments, Bundle
from ..model.marks import AFFECTED, VALUE

END_OF_TURN, NEXT_TURN, END_OF_NEXT_TURN = "end of turn", "your next turn", "end of your next turn"
END_OF_ROUND = "end of round"
KEPT = "kept when played"
OVER = "over"  # a duration that has ended before it began


def give(
    g: State, you: int, receiver: int, bundle: Bundle, arguments: Arguments, until: str, is_kept: bool = False
) -> None:
    """Gives a card or player abilities, for as long as it stays in its zone at most."""
    receiver = g.current(receiver)
    if receiver:
        if g.zone[receiver] and g.zone[receiver] not in g.table.play_zones:
            g.mark(receiver, AFFECTED, True)
        _start(g, Lasting(-1 - g.serial, bundle, arguments, receiver, you, True, until, g.turn, len(g.face), is_kept))


def pass_on(g: State, effect: Lasting, receiver: int) -> None:
    """Puts an effect on another card as well, for as long as it has left."""
    if g.zone[receiver] not in g.table.play_zones:
        g.mark(receiver, AFFECTED, True)
    arguments = list(effect.arguments)
    for at in effect.bundle.cells:
        arguments[at] = new_cell(g, g.marks[arguments[at]].get(VALUE, 0))
    _start(g, replace(effect, origin=-1 - g.serial, card=receiver, arguments=tuple(arguments), age=len(g.face)))


def establish(g: State, source: int, you: int, bundle: Bundle, arguments: Arguments, until: str) -> None:
    """Starts abilities that outlive their source."""
    _start(g, Lasting(-1 - g.serial, bundle, arguments, g.arrived(source), you, False, until, g.turn, len(g.face)))


def deadline(g: State, source: int, you: int, bundle: Bundle, arguments: Arguments, at_latest: str) -> str:
    """A duration that ends at the event which the bundle listens for."""
    if bundle.abilities[0].own and g.arrived(source) in g.became:
        return OVER
    establish(g, source, you, bundle, arguments, at_latest)
    return str(g.lasting[-1].origin)


def new_cell(g: State, value: Any) -> int:
    """A place for a value that a lasting effect changes. It is a mark of a thing that is nowhere."""
    holder = g.number(g.table.blank, NOTHING, NOTHING, "", 0)
    g.mark(holder, VALUE, value)
    return holder


def _start(g: State, effect: Lasting) -> None:
    g.serial += 1
    g.steps -= len(g.lasting) >> 4
    g.tick()
    if effect.until == OVER:
        return
    g.lasting += (effect,)
    player = 0 if effect.anchored else effect.player
    for hook, abilities in effect.bundle.by_hook.items():
        for ability, _ in abilities:
            started = (ability, effect.bundle, effect.arguments, effect.card, player, effect.origin)
            g.hooks[hook] = g.hooks.get(hook, ()) + (started,)
        g.touch(hook)


def on(g: State, card: int) -> list[Lasting]:
    return [effect for effect in g.lasting if effect.anchored and effect.card == card]
