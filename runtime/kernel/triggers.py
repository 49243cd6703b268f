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
    if moved[0] < moved[1]:
        card = _in_play_now(g, card, moved)
        for at in event[0].things:
            if event[at] in g.became:
                event = (*event[:at], _in_play_now(g, event[at], moved), *event[at + 1 :])
    g.waiting += (Item(effect, card, you, arguments + (event,), (), moved),) * times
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
