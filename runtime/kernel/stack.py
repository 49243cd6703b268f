"""The stack: triggers, activated abilities and spells, resolved last in, first out."""

from __future__ import annotations

from ..model import policies
from ..model.abilities import ACTIONS
from ..model.rulebook import IMMEDIATE, Phrase
from . import events, triggers
from .state import Item, State
from .table import NOTHING

FIZZLES = Phrase("fizzles", "{0} has lost its targets, and does nothing", ["thing"])


def stack_triggers(g: State, source: int, you: int) -> bool:
    """Stacks the waiting triggers, in the order that the game declares."""
    if not g.waiting:
        return False
    if IMMEDIATE in g.book.features and has_immediates(g):
        return g.pause(stack_triggers, source, you) if resolve_immediates(g) else stack_triggers(g, source, you)
    items, g.waiting = tuple([triggers.caught_up(g, item) for item in g.waiting]), ()
    if len(items) == 1:
        return _push(g, items)
    items = _by_policy(g, items)
    return _order(g, items, ()) if policies.PLAYERS_ORDER_TRIGGERS in g.book.policies else _push(g, items)


def has_immediates(g: State) -> bool:
    """Whether a trigger that needs no stack is due. It waits for the end of a moment, or of a replacement."""
    return not (g.moment or g.replacing) and any(item.ability.at_once for item in g.waiting)


def resolve_immediates(g: State, outer: tuple[int, int, int] | None = None) -> bool:
    """In the order in which they triggered. The effect that they interrupt then goes on following its own cards."""
    outer = outer or g.following
    while has_immediates(g):
        at = next(at for at, item in enumerate(g.waiting) if item.ability.at_once)
        item, g.waiting = triggers.caught_up(g, g.waiting[at]), g.waiting[:at] + g.waiting[at + 1 :]
        g.tick()
        g.begin_following(*item.moved)
        if item.card in g.became:
            _follow_from_bearer(g, item)
        if run_item(g, item):
            return g.pause(resolve_immediates, outer)
    g.following = outer
    return False


def _by_policy(g: State, items: tuple[Item, ...]) -> tuple[Item, ...]:
    distance, sign = g.seating.distance, -1 if policies.TRIGGERS_LAST in g.book.policies else 1

    def resolves_at(item: Item) -> tuple[int, int, int]:
        # Numbers grow with age, and an attachment takes its turn after its host.
        host = g.marks[item.card].get("host", item.card)
        return sign * distance[item.player], host, item.card != host

    return tuple(sorted(items, key=resolves_at))


def _order(g: State, items: tuple[Item, ...], ordered: tuple[Item, ...], resumed: bool = False) -> bool:
    while items:
        if not resumed:
            player = items[0].player
            choices = [(item.ability, item.card, item.arguments[:-1]) for item in items if item.player == player]
            g.answer = (None, 0)
            if len(choices) > 1 and g.table.callouts.choose_first(g, player, choices, "Which resolves first?"):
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
            if not g.table.callouts.can_aim(g, item.ability, item.card, item.player, item.arguments):
                continue
            if g.table.callouts.choose_aims(g, item):
                return g.pause(_push, items, True)
            item = g.answer
        g.set_stack(g.stack + (item,))
    return stack_triggers(g, NOTHING, NOTHING)


def stack_is_empty(g: State) -> bool:
    for item in g.stack:
        if item.is_spell and item.card in g.became:
            _drop_spells_that_have_gone(g)
            break
    return not g.stack


def _drop_spells_that_have_gone(g: State) -> None:
    g.stack = tuple([item for item in g.stack if not (item.is_spell and item.card in g.became)])


def resolve_top(g: State, source: int, you: int) -> bool:
    if stack_is_empty(g):
        return False
    item = g.stack[-1]
    g.set_stack(g.stack[:-1])
    g.steps -= len(g.stack) >> 4
    g.tick()
    outer = g.following
    g.begin_following(item.moved[0], item.moved[1])
    if item.card in g.became:
        _follow_from_bearer(g, item)
    if run_item(g, item):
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


def run_item(g: State, item: Item) -> bool:
    ability, card, player, arguments = item.ability, item.card, item.player, item.arguments
    if ability.still_holds and not ability.still_holds(g, card, player, *arguments):
        return False
    if ability.aims:
        aims = g.table.callouts.still_legal(g, item)
        if aims is None:
            g.log = ((FIZZLES, card), g.log)
            return False
        arguments += (aims,)
    if ability.hook and ability.hook != ACTIONS:  # using an action is already in the log
        events.publish(g, card, ability.label(arguments))
    return bool(ability.run(g, card, player, *arguments, *item.paid))
