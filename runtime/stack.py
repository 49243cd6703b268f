"""The stack: triggers, activated abilities and spells, resolved last in, first out."""

from __future__ import annotations

from typing import cast

from . import asking, effects, events, targeting
from .abilities import ACTIONS, Arguments, Effect
from .definitions import Move, Phrase, Said
from .errors import GameOver
from .state import NOTHING, Instance, Item, State

MOST_REHEARSALS = 100
FIZZLES = Phrase("fizzles", "{0} has lost its targets, and does nothing", ["thing"])


def stack_triggers(g: State, source: int, you: int) -> bool:
    """Stacks the waiting triggers, in the order that the game declares."""
    if not g.waiting:
        return False
    items, g.waiting = g.waiting, ()
    if len(items) > 1:
        seats, sign = len(g.table.players), 1 if g.book.active_triggers_first else -1

        def resolves_at(item: Item) -> tuple[int, int, int]:
            # Numbers grow with age, and an attachment takes its turn after its host.
            host = g.marks[item.card].get("host", item.card)
            return sign * ((item.player - g.active) % seats), host, item.card != host

        items = tuple(sorted(items, key=resolves_at))
    return _order(g, items, ()) if g.book.players_order_triggers else _push(g, items)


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
        g.stack += (g.answer,)
    while items:
        item, items = items[-1], items[:-1]
        g.show(item.card, g.table.everyone)
        if item.ability.aims:
            if not targeting.can_aim(g, item):
                continue
            if targeting.choose_aims(g, item):
                return g.pause(_push, items, True)
            item = g.answer
        g.stack += (item,)
    return stack_triggers(g, NOTHING, NOTHING)


def stack_spell(g: State, card: int, you: int, effect: Effect, arguments: Arguments) -> None:
    g.stack += (Item(effect, g.current(card), you, arguments, is_spell=True),)


def is_empty(g: State) -> bool:
    if g.stack and any(item.is_spell and item.card in g.became for item in g.stack):
        g.stack = tuple([item for item in g.stack if not (item.is_spell and item.card in g.became)])
    return not g.stack


def resolve_top(g: State, source: int, you: int) -> bool:
    if is_empty(g):
        return False
    item, g.stack = g.stack[-1], g.stack[:-1]
    g.steps -= len(g.stack) >> 4
    g.tick()
    outer = g.following
    g.begin_following(*item.moved)
    if _run(g, item):
        return g.pause(_follow_again, outer)
    return _follow_again(g, outer)


def _follow_again(g: State, following: tuple[int, int, int]) -> bool:
    g.following = following
    return False


def _run(g: State, item: Item) -> bool:
    ability, card, player, arguments = item[:4]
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
    return bool(ability.run(g, card, player, *arguments))


def carry_out(g: State, source: int, you: int, card: int) -> bool:
    """Runs a card's effects, aiming them first if that has not been done."""
    card = g.current(card)
    if card not in g.aims and targeting.aim_spell(g, source, you, card):
        return g.pause(carry_out, source, you, card)
    return _run_all(g, g.aims.pop(card))


def _run_all(g: State, items: tuple[Item, ...]) -> bool:
    for at, item in enumerate(items):
        g.tick()
        if _run(g, item):
            return g.pause(_run_all, items[at + 1 :])
    return False


def _offer_actions(g: State, you: int, options: list[Said]) -> None:
    if ACTIONS not in g.hooks:
        return
    offered = []
    for instance in effects.in_force(g, ACTIONS, ()):
        ability, _, arguments, card, player, _ = instance
        action = cast("Effect", ability)
        if (player or g.controller[card]) != you or (action, card, arguments) in offered:
            continue
        if not events.has_use(g, instance) or (action.applies and not action.applies(g, card, you, *arguments)):
            continue
        if action.costs_overlap and not _can_pay_all(g, Item(action, card, you, arguments)):
            continue
        if not action.aims or targeting.can_aim(g, Item(action, card, you, arguments)):
            offered.append((action, card, arguments))
            options.append(
                (USE, card, action.name or g.face[card].labels.get(action) or action.label(arguments), _Held(instance))
            )


def _can_pay_all(g: State, item: Item) -> bool:
    """Rehearses the payment on copies of the game, trying the choices in turn."""
    assert item.ability.pay is not None
    first = g.copy()
    first.question, first.stepwise = None, False
    first.agenda = [(item.ability.pay, (item.card, item.player, *item.arguments))]
    pending = [first]
    for _ in range(MOST_REHEARSALS):
        trial = pending.pop()
        try:
            trial.run_agenda()
        except GameOver:
            return True
        if trial.question is None and trial.answer:
            return True
        for option in reversed(trial.question[2]) if trial.question else ():
            pending.append(trial.copy())
            pending[-1].question, pending[-1].answer = None, option
        if not pending:
            break
    return False


class _Held(tuple[Instance]):
    """An option's ability. Two are equal if they do the same, whichever card has them."""

    def __new__(cls, instance: Instance) -> _Held:
        return super().__new__(cls, (instance,))

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, _Held) or self[0][:3] != other[0][:3]


def _use(g: State, you: int, card: int, label: str, held: _Held) -> bool:
    instance = held[0]
    events.spend_use(g, instance)
    g.show(card, g.table.everyone)
    if targeting.choose_aims(g, Item(cast("Effect", instance[0]), card, you, instance[2])):
        return g.pause(_pay)
    return _pay(g)


def _pay(g: State) -> bool:
    item: Item = g.answer
    g.answer = True
    if item.ability.pay and item.ability.pay(g, item.card, item.player, *item.arguments):
        return g.pause(_paid, item)
    return _paid(g, item)


def _paid(g: State, item: Item) -> bool:
    if not g.answer:
        return False
    g.stack += (item,)
    return item.ability.at_once and resolve_top(g, NOTHING, item.player)


USE = Move("use", "use {0}: {1}", ["thing", "plain", "unseen"], offer=_offer_actions, run=_use)
