"""The move that uses an activated ability."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from . import choosing, effects, events, rehearsal, stack, targeting
from .abilities import ACTIONS, IN_PLAY, Effect, Reach
from .definitions import Move, Said
from .pricing import MOST_X
from .state import NOTHING, Instance, Item, State


def available(g: State) -> list[Instance]:
    """Every action in force, borrowed ones too."""
    found = effects.in_force(g, ACTIONS, ())
    if "borrowing" in g.book.features:
        return [action for instance in found for action in _or_borrowed(g, instance)]
    return found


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
    offered = []
    for instance in available(g):
        action: Effect
        action, _, arguments, card, player, _ = instance  # type: ignore[assignment]
        if (player or g.controller[card]) != you or (action.limit and not events.has_use(g, instance)):
            continue
        if action.has_x:
            if not any(_is_possible(g, Item(action, card, you, (*arguments, x))) for x in range(MOST_X + 1)):
                continue
        elif (action.applies and not action.applies(g, card, you, *arguments)) or not _can_follow_through(
            g, Item(action, card, you, arguments)
        ):
            continue
        is_forbidden = "cannot uses" in g.book.heard and effects.forbidden(g, (events.USES, card, you, card))
        if not is_forbidden and (action, card, arguments) not in offered:
            offered.append((action, card, arguments))
            label = action.name or g.face[card].labels.get(action) or action.label(arguments)
            options.append((USE, card, label, _Held(instance)))


def _is_possible(g: State, item: Item) -> bool:
    applies = item.ability.applies
    return (applies is None or applies(g, item.card, item.player, *item.arguments)) and _can_follow_through(g, item)


def _can_follow_through(g: State, item: Item) -> bool:
    if item.ability.costs_overlap:
        trial = rehearsal.stage(g)
        trial.answer, trial.agenda = item, [(_pay, ())]
        if not rehearsal.succeeds(trial):
            return False
    return not item.ability.aims or targeting.can_aim(g, item)


class _Held(tuple[Instance]):
    """An option's ability. Two are equal if they do the same, whichever card has them."""

    def __new__(cls, instance: Instance) -> _Held:
        return super().__new__(cls, (instance,))

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, _Held) or self[0][:3] != other[0][:3]


def _use(g: State, you: int, card: int, label: str, held: _Held) -> bool:
    instance = held[0]
    item = Item(cast("Effect", instance[0]), card, you, instance[2])
    if item.ability.has_x:
        xs = [x for x in range(MOST_X + 1) if _is_possible(g, item._replace(arguments=(*item.arguments, x)))]
        if choosing.choose(g, card, you, "number", xs, "Choose X", True):
            return g.pause(_aim, item, instance)
    return _aim(g, item, instance)


def _aim(g: State, item: Item, instance: Instance) -> bool:
    if item.ability.has_x:
        item = item._replace(arguments=(*item.arguments, g.answer))
    events.spend_use(g, instance)
    g.show(item.card, g.table.everyone)
    g.answer = item
    if item.ability.aims and targeting.choose_aims(g, item):
        return g.pause(_pay)
    return _pay(g)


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
    g.stack += (item._replace(paid=paid) if paid else item,)
    if "when uses" in g.book.heard or "uses" in g.book.remembered:
        events.announce(g, (events.USES, item.card, item.player, item.card))
    return item.ability.at_once and stack.resolve_top(g, NOTHING, item.player)


USE = Move("use", "use {0}: {1}", ["thing", "plain", "unseen"], offer=_offer, run=_use)
