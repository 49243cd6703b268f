"""Turns an event into the triggers that wait to go on the stack."""

from __future__ import annotations

from ..model.abilities import Effect
from ..model.rulebook import Said
from . import hooks, listeners
from .state import Instance, Item, State


def notify(g: State, event: Said, moved: tuple[int, int]) -> None:
    hook = event[0].when
    if hook not in g.hooks and event[1] not in g.last_abilities:
        for at in g.book.own_gaps.get(hook, ()):
            if hook in g.face[event[at]].own:
                break
        else:
            return
    for instance in listeners.listening(g, hook, event):
        if instance[0].heading:
            if listeners.is_repeat(g, instance, event):
                continue
            g.answered += ((instance, event),)
        _trigger(g, instance, event, moved)


def _trigger(g: State, instance: Instance, event: Said, moved: tuple[int, int]) -> None:
    effect: Effect
    effect, _, arguments, card, player, _ = instance  # type: ignore[assignment]
    if effect.is_of_a_batch and any(item.ability is effect and item.card == card for item in g.waiting):
        return
    if effect.limit or effect.single_use:
        listeners.spend_use(g, instance)
    if effect.is_deadline:
        return
    times = 1
    for _ in range(_times_more(g, event, card)) if not player and event[0].again in g.hooks else ():
        if listeners.has_use(g, instance):
            listeners.spend_use(g, instance)
            times += 1
    you = player or g.controller[card]
    if you == g.table.itself:
        you = listeners.stand_in(g, effect, card, event)
    if moved[0] < moved[1]:
        card = _in_play_now(g, card, moved)
        for at in event[0].things:
            if event[at] in g.became:
                event = (*event[:at], _in_play_now(g, event[at], moved), *event[at + 1 :])
    cause = g.following[0], len(g.face)
    g.waiting += (Item(effect, card, you, arguments + (event,), (), moved, cause=cause),) * times
    g.tick()


def _times_more(g: State, event: Said, triggered: int) -> int:
    return sum(
        ability.applies is None
        or bool(ability.applies(g, card, player or g.controller[card], *arguments, event, triggered))
        for ability, _, arguments, card, player, _ in hooks.in_force(g, event[0].again, ())
    )


def _in_play_now(g: State, card: int, moved: tuple[int, int]) -> int:
    """A card that the event put into play is read as it is there."""
    now = g.became[card][0] if card in g.became else card
    return now if moved[0] <= now < moved[1] and g.zone[now] in g.table.play_zones else card


def caught_up(g: State, item: Item) -> Item:
    """A waiting trigger that reaches its event's cards where they now are.

    A verb that runs the stack is heard only after its moves, and one that says `announce` is heard before them.
    """
    if not item.cause[1] or g.table.forgets_cards:
        return item
    event = told = item.arguments[-1]
    source, moved = item.card, item.moved
    for at in told[0].things[2:]:
        if told[at] in g.became and (steps := _steps_taken(g, item, told[at], told[0].plays)):
            if not item.moved[0] <= steps[-1] < item.moved[1]:
                moved = min(moved[0] or steps[0], steps[0]), max(moved[1], steps[-1] + 1)
            if g.zone[steps[-1]] in g.table.play_zones and g.zone[told[at]] not in g.table.play_zones:
                event = (*event[:at], steps[-1], *event[at + 1 :])
                source = steps[-1] if source == told[at] else source
    if event is told and moved is item.moved:
        return item
    return Item(item.ability, source, item.player, (*item.arguments[:-1], event), (), moved)


def _steps_taken(g: State, item: Item, card: int, is_played: bool) -> list[int]:
    """The numbers that a card has had through the event, and then on its way into play or as it was played."""
    (cause, heard_at), (first, end), play = item.cause, item.moved, g.table.play_zones
    steps: list[int] = []
    is_the_events = True
    while card in g.became and not (steps and g.zone[card] in play):
        new, mover = g.became[card]
        if not (first <= new < end or (mover == cause and first == end and new < heard_at)):
            if mover != cause or g.zone[card] in play or (steps and is_the_events and not is_played):
                break
            is_the_events = False
        if not new:
            break
        steps.append(card := new)
    return steps if is_the_events or is_played or g.zone[card] in play else []
