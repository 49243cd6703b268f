"""The move that uses an activated ability."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from ..choices import rehearsal, targets, values
from ..kernel import events, hooks, listeners, replacements, stack
from ..kernel.events import USES
from ..kernel.state import Instance, Item, State
from ..kernel.table import NOTHING
from ..model.abilities import ACTIONS, IN_PLAY, INDIRECT_ACTIONS, REMOVALS, Arguments, Effect, Reach
from ..model.limits import MOST_X
from ..model.rulebook import Move, Said


def available(g: State) -> Sequence[Instance]:
    """Every action in force, borrowed ones too."""
    if INDIRECT_ACTIONS not in g.hooks and REMOVALS not in g.hooks:
        return g.hooks.get(ACTIONS, ())
    return [action for instance in hooks.in_force(g, ACTIONS, ()) for action in _or_borrowed(g, instance)]


def _or_borrowed(g: State, instance: Instance) -> Iterator[Instance]:
    ability, _, arguments, card, player, origin = instance
    you = player or g.controller[card]
    if not isinstance(ability, Reach):
        yield instance
    elif ability.applies is None or ability.applies(g, card, you, *arguments):
        for lender in ability.cards(g, card, you, *arguments):
            for hook, (action, bundle, given) in g.face[lender].listens.get(IN_PLAY, ()):
                if hook == ACTIONS and isinstance(action, Effect):
                    yield action, bundle, given, card, player, origin


def _offer(g: State, you: int, options: list[Said]) -> None:
    if ACTIONS not in g.hooks:
        return
    controller = g.controller
    action: Effect
    for instance in available(g):
        action, _, arguments, card, player, _ = instance  # type: ignore[assignment]
        if not _is_open_to(g, instance, you) if action.users else (player or controller[card]) != you:
            continue
        if action.limit and not listeners.has_use(g, instance):
            continue
        if action.has_x:
            if next(_possible_xs(g, action, card, you, arguments), None) is None:
                continue
        elif (
            (
                action.applies
                and not (action.applies(g, card, you, *arguments) if arguments else action.applies(g, card, you))
            )
            or (action.aims and not targets.can_begin(g, action, card, you, arguments))
            or (action.costs_overlap and not _can_pay_in_full(g, Item(action, card, you, arguments)))
        ):
            continue
        if "cannot uses" in g.book.heard and replacements.forbidden(g, (USES, card, you, card)):
            continue
        option = (
            USE,
            card,
            action.name or g.face[card].labels.get(action) or action.label(arguments),
            action,
            arguments,
        )
        if option not in options:
            options.append(option)


def _is_open_to(g: State, instance: Instance, you: int) -> bool:
    action, _, _, card, player, _ = instance
    holder, users = player or g.controller[card], cast("Effect", action).users
    if not users:
        return holder == you
    return g.sees(you, card) and (users == "any player" or g.table.team[holder] != g.table.team[you])


def _possible_xs(g: State, action: Effect, card: int, you: int, arguments: Arguments) -> Iterator[int]:
    return (x for x in range(MOST_X + 1) if _is_possible(g, Item(action, card, you, (*arguments, x))))


def _is_possible(g: State, item: Item) -> bool:
    action, card, you, arguments = item.ability, item.card, item.player, item.arguments
    return (
        (action.applies is None or action.applies(g, card, you, *arguments))
        and targets.can_aim(g, item)
        and (not action.costs_overlap or _can_pay_in_full(g, item))
    )


def _can_pay_in_full(g: State, item: Item) -> bool:
    trial = rehearsal.stage(g)
    trial.answer, trial.agenda = item, [(_pay, ())]
    return rehearsal.succeeds(trial)


def _use(g: State, you: int, card: int, label: str, action: Effect, arguments: Arguments) -> bool:
    item = Item(action, card, you, arguments)
    if item.ability.has_x:
        xs = list(_possible_xs(g, action, card, you, arguments))
        if values.choose_value(g, card, you, "number", xs, "Choose X", True):
            return g.pause(_aim, item)
    return _aim(g, item)


def _aim(g: State, item: Item) -> bool:
    if item.ability.limit or item.ability.single_use:
        _spend_use(g, item)
    if item.ability.has_x:
        item = replace(item, arguments=(*item.arguments, g.answer))
    g.show(item.card, g.table.everyone)
    g.answer = item
    if item.ability.aims and targets.choose_aims(g, item):
        return g.pause(_pay)
    return _pay(g)


def _spend_use(g: State, item: Item) -> None:
    wanted = (item.ability, item.card, item.arguments)
    held = [i for i in available(g) if (i[0], i[3], i[2]) == wanted and _is_open_to(g, i, item.player)]
    listeners.spend_use(g, next(instance for instance in held if listeners.has_use(g, instance)))


def _pay(g: State) -> bool:
    """A payment's answer is the cards that it named, or None if it could not be made."""
    item: Item = g.answer
    g.answer, g.careful = (), item.ability.costs_overlap
    if item.ability.pay and item.ability.pay(g, item.card, item.player, *item.arguments):
        return g.pause(_paid, item)
    return _paid(g, item)


def _paid(g: State, item: Item) -> bool:
    paid = g.answer
    rehearsal.finish(g, paid is not None)
    if paid is None:
        return False
    g.set_stack(g.stack + (replace(item, paid=paid) if paid else item,))
    if "when uses" in g.book.heard or "uses" in g.book.remembered:
        events.announce(g, (USES, item.card, item.player, item.card))
    return item.ability.at_once and stack.resolve_top(g, NOTHING, item.player)


USE = Move("use", "use {0}: {1}", ["thing", "plain", "ability", "unseen"], offer=_offer, run=_use)
