"""Which abilities an event reaches, while cards come and go, and how often each may answer."""

from __future__ import annotations

from typing import Any, cast

from ..model.abilities import REMOVALS, Effect
from ..model.rulebook import Event, Said
from . import hooks
from .state import Instance, State


def listening(g: State, hook: str, told: Said) -> list[Instance]:
    found = []
    ability: Effect
    for instance in concerning(g, hook, told):
        event = as_heard_by(g, instance, told) if g.departed and not g.moment else told
        if event is None:
            continue
        ability, _, arguments, card, player, _ = instance  # type: ignore[assignment]
        you, applies = player or g.controller[card], ability.applies
        if you == g.table.itself:
            you = stand_in(g, ability, card, event)
        if applies and not (applies(g, card, you, *arguments, event) if arguments else applies(g, card, you, event)):
            continue
        if ability.limit is None or has_use(g, instance):
            found.append(instance)
    return found


def stand_in(g: State, ability: Effect, card: int, event: Said) -> int:
    """Who "you" is for a card of the table's. Out of play, it is the player who does something to that card."""
    is_done_to_it = ability.own and not _is_in_play(g, card) and not g.table.forgets_cards
    return (event[2] if is_done_to_it else 0) or g.table.itself


def has_use(g: State, instance: Instance) -> bool:
    ability = cast("Effect", instance[0])
    return ability.limit is None or g.uses.get(_use_key(g, instance), 0) < ability.limit[0]


def spend_use(g: State, instance: Instance) -> None:
    ability = cast("Effect", instance[0])
    if ability.limit:
        key = _use_key(g, instance)
        g.uses[key] = g.uses.get(key, 0) + 1
    if ability.single_use:
        hooks.end_effects(g, [effect for effect in g.lasting if effect.origin == instance[5]])


def _use_key(g: State, instance: Instance) -> tuple[Effect, int, int]:
    ability, bundle, _, card, _, origin = instance
    effect = cast("Effect", ability)
    is_printed = bundle.counts_once or origin == card
    if effect.limit and effect.limit[1] == "game":
        was = {new: old for old, (new, _) in g.became.items()}
        while card and card in was:
            card = was[card]
    return effect, card, card if is_printed else origin


def concerning(g: State, hook: str, event: Said) -> list[Instance]:
    """The abilities in force for an event. The compiler knows in which of its gaps a card's own may put it."""
    about: tuple[int, ...] = ()
    for at in g.book.own_gaps.get(hook, ()):
        if event[at] not in about:
            about += (event[at],)
    found = hooks.in_force(g, hook, about)
    if g.departed and not g.table.hears_arrival:
        found = [instance for instance in found if not _is_newcomer(g, instance) or _is_in_play(g, instance[3])]
    if g.table.forgets_cards:
        return found
    for card in about:
        if card in g.became and card not in g.departed:  # a verb that runs the stack is heard after its moves
            found = _with_last_abilities(g, hook, card, found)
    for at, instance in enumerate(found) if g.lasting else ():
        if instance[1].things:
            found[at] = _following_its_cards(g, instance, event)
    return found


def _is_in_play(g: State, card: int) -> bool:
    return g.zone[card] in g.table.play_zones


def _is_newcomer(g: State, instance: Instance) -> bool:
    """Whether an ability began to work only in this moment, as its card came to its zone."""
    return instance[3] >= g.moment_start and not instance[4] and not instance[0].own


def as_heard_by(g: State, instance: Instance, event: Said) -> Said | None:
    """A card that has just entered play knows itself in the events that brought it, and has missed those who left."""
    if g.table.hears_arrival or not _is_newcomer(g, instance):
        return event
    for at in event[0].things[2:]:
        if event[at] in g.departed:
            if _is_in_play(g, event[at]):
                return None
            if g.became[event[at]][0] == instance[3]:
                event = (*event[:at], instance[3], *event[at + 1 :])
    return event


def remember_abilities(g: State, card: int) -> None:
    """A card that has left play may still be the source of something. What is printed on it needs no keeping."""
    for hook in g.table.source_hooks:
        if hook in g.hooks or REMOVALS in g.hooks:
            own = [i for i in hooks.in_force(g, hook, (card,)) if _is_own(i, card)]
            g.last_abilities[card] = {**g.last_abilities.get(card, {}), hook: tuple(own)}


def _is_own(instance: Instance, card: int) -> bool:
    return instance[0].own and instance[3] == card and not instance[4]


def _with_last_abilities(g: State, hook: str, source: int, found: list[Instance]) -> list[Instance]:
    last = g.last_abilities.get(source, {}).get(hook)
    if last is None:
        last = hooks.printed_about(g, hook, source)
    return [*last, *(instance for instance in found if not _is_own(instance, source))]


def _following_its_cards(g: State, instance: Instance, event: Said) -> Instance:
    arguments = list(instance[2])
    for at in instance[1].things:
        arguments[at] = _followed(g, arguments[at], event)
    return (instance[0], instance[1], tuple(arguments), instance[3], instance[4], instance[5])


def _followed(g: State, named: Any, event: Said) -> Any:
    """A card that a lasting effect names outside play is still that card as it is played, and once it is in play."""
    if type(named) is not int:
        is_event = named and isinstance(named[0], Event)
        return named if is_event else tuple([_followed(g, card, event) for card in named])
    card = found = named
    while card in g.became and not _is_in_play(g, card):
        card, mover = g.became[card]
        is_on_its_way = _is_in_play(g, card) or g.zone[card] in g.book.advanced_to
        if not card or not (is_on_its_way or mover == g.following[0]):
            break
        if any(event[at] == card for at in event[0].things):
            found = card
    return found


def are_of_one_heading(g: State, one: Instance, other: Instance) -> bool:
    """Whether two abilities are different events of one line, as in "when self dies or leaves"."""
    return (
        one[0] is not other[0]
        and one[0].heading == other[0].heading
        and _is_one_card(g, one[3], other[3])
        and _is_one_card(g, one[5], other[5])
    )


def is_repeat(g: State, instance: Instance, event: Said) -> bool:
    """Whether an ability has already answered, under another name, the same thing happening."""
    return any(
        are_of_one_heading(g, instance, other) and (earlier == event or _are_one_move(g, earlier, event))
        for other, earlier in g.answered
    )


def _are_one_move(g: State, one: Said, other: Said) -> bool:
    cards = [[event[at] for at in event[0].things[2:] if event[0].moves] for event in (one, other)]
    return any(_is_one_card(g, first, second) for first in cards[0] for second in cards[1] if first)


def _is_one_card(g: State, one: int, other: int) -> bool:
    old, new = min(one, other), max(one, other)
    return old == new or (old in g.became and g.became[old][0] == new)
