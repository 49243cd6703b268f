"""Effects that last: what a card has been given, and abilities that outlive their source."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import effects
from .abilities import Arguments, Bundle
from .marks import AFFECTED, VALUE
from .state import NOTHING, Lasting, State

END_OF_TURN, NEXT_TURN, END_OF_NEXT_TURN = "end of turn", "your next turn", "end of your next turn"
KEPT = "kept when played"
OVER = "over"  # a duration that has ended before it began


def give(g: State, you: int, receiver: int, bundle: Bundle, arguments: Arguments, until: str) -> None:
    """Gives a card or player abilities, for as long as it stays in its zone at most."""
    receiver = g.current(receiver)
    if receiver:
        if g.zone[receiver] and g.zone[receiver] not in g.table.play_zones:
            g.mark(receiver, AFFECTED, True)
        _start(g, Lasting(-1 - g.serial, bundle, arguments, receiver, you, True, until, g.turn, len(g.face)))


def establish(g: State, source: int, you: int, bundle: Bundle, arguments: Arguments, until: str) -> None:
    """Starts abilities that outlive their source."""
    _start(g, Lasting(-1 - g.serial, bundle, arguments, g.arrived(source), you, False, until, g.turn, len(g.face)))


def deadline(g: State, source: int, you: int, bundle: Bundle, arguments: Arguments, at_latest: str) -> str:
    """A duration that ends at the event which the bundle listens for."""
    if bundle.abilities[0].own and g.arrived(source) in g.became:
        return OVER
    establish(g, source, you, bundle, arguments, at_latest)
    return str(g.lasting[-1].origin)


def cell(g: State, value: Any) -> int:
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


def end(g: State, ended: Sequence[Lasting]) -> None:
    if ended:
        origins = {effect.origin for effect in ended}
        g.lasting = tuple([effect for effect in g.lasting if effect.origin not in origins])
        for effect in ended:
            for hook in effect.bundle.by_hook:
                effects.forget(g, hook, effect.origin)
            if effect.bundle.on_end:
                effect.bundle.on_end(g, effect)


def pass_deadline(g: State, watcher: Lasting) -> None:
    end(g, [effect for effect in g.lasting if effect.until == str(watcher.origin)])


def on(g: State, card: int) -> list[Lasting]:
    return [effect for effect in g.lasting if effect.anchored and effect.card == card]


def retire(g: State, cards: tuple[int, ...]) -> None:
    """Ends the abilities of cards that have changed zone, and the effects that were on them."""
    for card in cards:
        if g.face[card].listens:
            effects.unregister(g, card)
    for effect in g.lasting:
        if effect.card in cards:
            _end_those_on(g, cards)
            break


def _end_those_on(g: State, cards: tuple[int, ...]) -> None:
    end(g, [effect for effect in g.lasting if effect.card in cards and (effect.anchored or _waits_on(effect))])


def _waits_on(effect: Lasting) -> bool:
    """Whether this is a deadline at an event of its own card, which cannot come once that card is gone."""
    return effect.bundle.on_end is pass_deadline and bool(effect.bundle.abilities[0].own)
