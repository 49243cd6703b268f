"""The stack: triggers, activated abilities and spells, resolved last in, first out."""

from __future__ import annotations

from dataclasses import replace

from . import asking, events, making, policies, targeting, zones
from .abilities import ACTIONS, Arguments, Effect
from .definitions import Phrase
from .marks import ECHO, TOKEN
from .state import NOTHING, Item, State

FIZZLES = Phrase("fizzles", "{0} has lost its targets, and does nothing", ["thing"])


def stack_triggers(g: State, source: int, you: int) -> bool:
    """Stacks the waiting triggers, in the order that the game declares."""
    if not g.waiting:
        return False
    items, g.waiting = g.waiting, ()
    if len(items) == 1:
        return _push(g, items)
    items = _by_policy(g, items)
    return _order(g, items, ()) if policies.PLAYERS_ORDER_TRIGGERS in g.book.policies else _push(g, items)


def _by_policy(g: State, items: tuple[Item, ...]) -> tuple[Item, ...]:
    seats, sign = len(g.table.players), -1 if policies.TRIGGERS_LAST in g.book.policies else 1

    def resolves_at(item: Item) -> tuple[int, int, int]:
        # Numbers grow with age, and an attachment takes its turn after its host.
        host = g.marks[item.card].get("host", item.card)
        return sign * ((item.player - g.active) % seats), host, item.card != host

    return tuple(sorted(items, key=resolves_at))


def _order(g: State, items: tuple[Item, ...], ordered: tuple[Item, ...], resumed: bool = False) -> bool:
    while items:
        if not resumed:
            player = items[0].player
            choices = [(item.ability, item.card, item.arguments[:-1]) for item in items if item.player == player]
            g.answer = (None, 0)
            if len(choices) > 1 and asking.first_of(g, player, choices, "Which resolves first?"):
                return g.pause(_order, items, ordered, True)
        resumed, at = False, g.answer[1]
        ordered, items = (*ordered, items[at]), items[:at] + items[at + 1 :]
    return _push(g, ordered)


def _push(g: State, items: tuple[Item, ...], resumed: bool = False) -> bool:
    """Stacks items that are in the order in which they will resolve. One with no legal target is dropped."""
    if resumed:
        g.set_stack(g.stack + (g.answer,))
    while items:
        item, items = items[-1], items[:-1]
        g.show(item.card, g.table.everyone)
        if item.ability.aims:
            if not targeting.can_begin(g, item.ability, item.card, item.player, item.arguments):
                continue
            if targeting.choose_aims(g, item):
                return g.pause(_push, items, True)
            item = g.answer
        g.set_stack(g.stack + (item,))
    return stack_triggers(g, NOTHING, NOTHING)


def stack_spell(g: State, card: int, you: int, effect: Effect, arguments: Arguments) -> None:
    g.set_stack(g.stack + (Item(effect, g.current(card), you, arguments, is_spell=True),))


def echo(g: State, source: int, you: int, card: int) -> None:
    """Stacks a copy of a card that is on the stack, with its choices. It vanishes, unless it enters play."""
    card = g.current(card)
    for item in [item for item in g.stack if item.is_spell and item.card == card]:
        copy = zones.renew(g, making.nowhere(g, g.face[card], you, g.table.everyone), g.zone[card], you, False)
        paid = {name: value for name, value in g.marks[card].items() if name.startswith(zones.PAID)}
        g.marks[copy] = {**paid, zones.PAID + "from": "", TOKEN: True, ECHO: True}
        if card in g.aims:
            g.aims[copy] = tuple([replace(aimed, card=copy, player=you) for aimed in g.aims[card]])
        g.set_stack(g.stack + (replace(item, card=copy, player=you),))


def is_empty(g: State) -> bool:
    for item in g.stack:
        if item.is_spell and item.card in g.became:
            _drop_spells_that_have_gone(g)
            break
    return not g.stack


def _drop_spells_that_have_gone(g: State) -> None:
    g.stack = tuple([item for item in g.stack if not (item.is_spell and item.card in g.became)])


def resolve_top(g: State, source: int, you: int) -> bool:
    if is_empty(g):
        return False
    item = g.stack[-1]
    g.set_stack(g.stack[:-1])
    g.steps -= len(g.stack) >> 4
    g.tick()
    outer = g.following
    g.begin_following(item.moved[0], item.moved[1])
    if item.card in g.became:
        _follow_from_bearer(g, item)
    if _run(g, item):
        return g.pause(_follow_again, outer)
    g.following = outer
    return False


def _follow_from_bearer(g: State, item: Item) -> None:
    """A trigger about a bearer that has left finds its own card where that went, as if it had moved it there."""
    host = g.marks[item.card].get("host")
    if host in g.became and item.ability.hook.startswith("when "):
        event = item.arguments[-1]
        if any(event[at] == host for at in event[0].things):
            g.became[item.card] = (g.became[item.card][0], g.following[0])


def _follow_again(g: State, following: tuple[int, int, int]) -> bool:
    g.following = following
    return False


def _run(g: State, item: Item) -> bool:
    ability, card, player, arguments = item.ability, item.card, item.player, item.arguments
    if ability.still_holds and not ability.still_holds(g, card, player, *arguments):
        return False
    if ability.aims:
        aims = targeting.still_legal(g, item)
        if aims is None:
            g.log = ((FIZZLES, card), g.log)
            return False
        arguments += (aims,)
    if ability.hook and ability.hook != ACTIONS:  # using an action is already in the log
        events.publish(g, card, ability.label(arguments))
    return bool(ability.run(g, card, player, *arguments, *item.paid))


def carry_out(g: State, source: int, you: int, card: int) -> bool:
    """Runs a card's effects, aiming them first if that has not been done."""
    card = g.current(card)
    if card not in g.aims and targeting.aim_spell(g, source, you, card):
        return g.pause(carry_out, source, you, card)
    return _run_all(g, g.aims.pop(card))


def _run_all(g: State, items: tuple[Item, ...]) -> bool:
    while items:
        item, items = items[0], items[1:]
        g.tick()
        if _run(g, item):
            return g.pause(_run_all, items)
    return False
