"""A card's own effects: stacking them, copying them and carrying them out."""

from __future__ import annotations

from dataclasses import replace

from ..choices import targets
from ..kernel import stack, zones
from ..kernel.state import Item, State
from ..model.abilities import Arguments, Effect
from ..model.marks import ECHO, PAID, TOKEN
from . import creation


def stack_spell(g: State, card: int, you: int, effect: Effect, arguments: Arguments) -> None:
    g.set_stack(g.stack + (Item(effect, g.current(card), you, arguments, is_spell=True),))


def echo(g: State, source: int, you: int, card: int) -> None:
    """Stacks a copy of a card that is on the stack, with its choices. It vanishes, unless it enters play."""
    card = g.current(card)
    for item in [item for item in g.stack if item.is_spell and item.card == card]:
        copy = zones.renew(g, creation.nowhere(g, g.face[card], you, g.table.everyone), g.zone[card], you, False)
        paid = {name: value for name, value in g.marks[card].items() if name.startswith(PAID)}
        g.marks[copy] = {**paid, PAID + "from": "", TOKEN: True, ECHO: True}
        if card in g.aims:
            g.aims[copy] = tuple([replace(aimed, card=copy, player=you) for aimed in g.aims[card]])
        g.set_stack(g.stack + (replace(item, card=copy, player=you),))


def carry_out(g: State, source: int, you: int, card: int) -> bool:
    """Runs a card's effects, aiming them first if that has not been done."""
    card = g.current(card)
    if card not in g.aims and targets.aim_spell(g, source, you, card):
        return g.pause(carry_out, source, you, card)
    if g.watcher:
        g.watcher.carried_out(card)
    return _run_all(g, g.aims.pop(card))


def _run_all(g: State, items: tuple[Item, ...]) -> bool:
    while items:
        item, items = items[0], items[1:]
        g.tick()
        if stack.run_item(g, item):
            return g.pause(_run_all, items)
    return False
