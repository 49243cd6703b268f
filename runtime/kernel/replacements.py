"""What stops or changes an event before it happens: `cannot` and `instead`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, cast

from ..errors import Runaway
from ..model import policies
from ..model.abilities import Effect, Exemption
from ..model.marks import ARRIVING
from ..model.rulebook import Said
from . import events, listeners
from .events import CANCELLED
from .state import Instance, State

MOST_REPLACEMENTS = 40  # of one event, with all that they do in turn


def forbidden(g: State, event: Said) -> bool:
    hook = event[0].cannot
    if hook not in g.book.heard or not is_matched(g, hook, event) or _was_permitted(g, event):
        return False
    return event[0].can not in g.book.heard or not _is_exempt(g, event)


def _is_exempt(g: State, event: Said) -> bool:
    lifted = [cast("Exemption", instance[0]).only for instance in _matching(g, event[0].can, event)]
    return None in lifted or all(instance[1] in lifted for instance in _matching(g, event[0].cannot, event))


def _matching(g: State, hook: str, event: Said) -> Iterator[Instance]:
    for instance in listeners.concerning(g, hook, event):
        ability, _, arguments, card, player, _ = instance
        if not ability.applies or ability.applies(g, card, player or g.controller[card], *arguments, event):
            yield instance


def permit(g: State, *events: Said) -> None:
    """A move was offered because these could happen. What it pays for them must not then forbid them."""
    g.permitted = tuple([(g.following[0], event) for event in events])


def _was_permitted(g: State, event: Said) -> bool:
    return any(
        mover == g.following[0]
        and asked[0] is event[0]
        and all(not asked[at] or event[at] in (asked[at], g.current(asked[at])) for at in event[0].things)
        for mover, asked in g.permitted
    )


def is_matched(g: State, hook: str, event: Said) -> bool:
    for ability, _, arguments, card, player, _ in listeners.concerning(g, hook, event):
        you, applies = player or g.controller[card], ability.applies
        if not applies or (applies(g, card, you, *arguments, event) if arguments else applies(g, card, you, event)):
            return True
    return False


def replace_event(g: State, event: Said) -> bool:
    """Applies each replacement once. The answer is the event as it now is, or None if it is cancelled."""
    # What a replacement does is part of the same event, so it cannot set itself off again.
    used = g.replacing[-1][1] if g.replacing else ()
    g.replacing += ((event, used),)
    return _replace(g)


def _replace(g: State, asked: list[Instance] | None = None) -> bool:
    while True:
        event, used = g.replacing[-1]
        if asked:
            instance, asked = asked[g.answer[1]], None
        else:
            found = (
                [i for i in listeners.listening(g, event[0].before, event) if _is_due(g, i, event, used)]
                if event
                else []
            )
            if event is None or not found:
                g.replacing = g.replacing[:-1]
                g.answer = event
                return False
            instance = found[0]
            if len(found) > 1 and policies.PLAYERS_ORDER_REPLACEMENTS in g.book.policies:
                choices = [(cast("Effect", i[0]), i[3], i[2]) for i in found]
                player = g.controller[event[event[0].affects]] or g.active
                if g.table.callouts.choose_first(g, player, choices, "Which applies first?"):
                    return g.pause(_replace, found)
                instance = found[g.answer[1]]
        ability, _, arguments, card, player, _ = instance
        g.tick()
        if len(used) >= MOST_REPLACEMENTS:
            raise Runaway  # replacements that make more of themselves ask for an order, and so escape the budget
        listeners.spend_use(g, instance)
        g.replacing = (*g.replacing[:-1], (event, (*used, instance)))
        if ability.heading and event and event[0].moves:
            g.answered += ((instance, event),)
        events.publish(g, card, cast("Effect", ability).label(arguments))
        if cast("Effect", ability).run(g, card, player or g.controller[card], *arguments, event):
            return g.pause(_replace)


def _is_due(g: State, instance: Instance, event: Said, used: tuple[Instance, ...]) -> bool:
    if ARRIVING in g.marks[instance[3]] and not instance[0].own:
        return False  # until it has entered, only what it says of itself applies
    if instance[0].heading and (
        listeners.is_repeat(g, instance, event)
        or any(listeners.are_of_one_heading(g, instance, other) for other in used)
    ):
        return False
    return not any(instance[0] is other[0] and instance[3:] == other[3:] for other in used)


def amend_event(g: State, event: Said, at: int, value: Any) -> Said:
    event = (*event[:at], value, *event[at + 1 :])
    current, used = g.replacing[-1]
    g.replacing = (*g.replacing[:-1], (current and event, used))
    return event


def cancel_event(g: State) -> None:
    event = g.replacing[-1][0]
    g.answered = tuple([answer for answer in g.answered if answer[1] is not event])
    if event and event[0].key in g.book.remembered:
        key = CANCELLED + event[0].key
        g.this_turn[key] = (*g.this_turn.get(key, ()), event)
    g.replacing = (*g.replacing[:-1], (None, g.replacing[-1][1]))
