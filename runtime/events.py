"""Replacing events before they happen, and telling listeners after."""

from __future__ import annotations

from typing import Any, cast

from . import asking, effects, hearing, lasting, policies
from .abilities import Effect
from .definitions import Event, Phrase, Said
from .errors import Runaway
from .marks import ARRIVING
from .state import NO_MOMENT, NOTHING, Instance, Item, State

MOST_REPLACEMENTS = 40  # of one event, with all that they do in turn
CANCELLED = "(cancelled) "  # with a key, where the turn's history keeps the events that did not happen

ENTERS = Event("enters", "", ["thing"], affects=3, moves=True)
LEAVES = Event("leaves", "", ["thing"], affects=3, moves=True)
ARRIVES = Event("arrives", "", ["thing", "place"], affects=3, moves=True)
TARGETS = Event("targets", "{0} targets {2}", ["thing"], affects=3)
USES = Event("uses", "", ["thing"], affects=3)
LOSES = Event("loses", "{1} loses the game")
APPLIES = Phrase("applies", "{0}: {1}", ["thing", "plain"])


def begin_moment(g: State) -> None:
    """Until `end_moment`, events wait to be heard, and cards that leave keep their abilities."""
    if not g.moment:
        g.moment_start = len(g.face)
    g.moment += 1


def end_moment(g: State) -> None:
    g.moment -= 1
    if g.moment:
        return
    if g.unheard:
        unheard, g.unheard = g.unheard, ()
        if g.held is None or g.departed:  # a card that has left could not hear it later
            _tell_all(g, unheard, (g.moment_start, len(g.face)))
        else:
            _hold(g, unheard)
    g.moment_start, g.answered = NO_MOMENT, ()
    if g.departed:
        departed, g.departed = g.departed, ()
        lasting.retire(g, departed)


def begin_declaration(g: State) -> None:
    """Until `end_declaration`, events are counted but not heard, so that the order of the moves does not matter."""
    g.held = g.held or ()


def _hold(g: State, events: tuple[Said, ...]) -> None:
    g.held = (*(g.held or ()), *events)
    for event in events:
        _count(g, event)


def end_declaration(g: State) -> None:
    held, g.held = g.held, None
    if held:
        counted = set(map(id, held))
        g.this_turn = {key: tuple([e for e in past if id(e) not in counted]) for key, past in g.this_turn.items()}
        _tell_all(g, tuple(sorted(held, key=lambda event: [event[at] for at in event[0].things])), (0, 0))
        g.answered = ()


def _count(g: State, event: Said) -> None:
    key = event[0].key
    if key in g.book.remembered:
        g.this_turn[key] = g.this_turn.get(key, ()) + (event,)
        g.touch(key)


def _tell_all(g: State, events: tuple[Said, ...], moved: tuple[int, int]) -> None:
    """All are counted before any is heard, so that each listener finds the same past."""
    if len(events) == 1 or g.table.one_by_one or not g.book.remembered:
        for event in events:
            _count(g, event)
            _notify(g, event, moved)
        return
    for event in events:
        _count(g, event)
    for at, event in enumerate(events, start=1):
        g.unheard = events[at:]
        _notify(g, event, moved)


def heard_so_far(g: State, key: str) -> tuple[Said, ...]:
    """The turn's events of one kind, up to the one that is being heard."""
    past = g.this_turn.get(key, ())
    return past[: len(past) - sum(event[0].key == key for event in g.unheard)]


def publish(g: State, card: int, label: str) -> None:
    """Logs an ability. Its text would give a hidden card away, so the card is shown."""
    g.log = ((APPLIES, card, label), g.log)
    g.show(card, g.table.everyone)


def announce(g: State, event: Said) -> None:
    if g.moment:
        g.unheard += (event,)
    elif g.held is None:
        _count(g, event)
        _notify(g, event, (0, 0))
    else:
        _hold(g, (event,))


def announce_later(g: State, event: Said) -> None:
    """An event that the rules announce. A token that they have just made vanish hears it, as a card would."""
    departed = g.departed
    vanished = tuple(event[at] for at in event[0].things if g.became.get(event[at]) == (NOTHING, g.following[0]))
    if g.moment or not vanished:
        announce(g, event)
        return
    g.departed += vanished
    _tell_all(g, (event,), (0, 0))
    g.departed = departed


def _notify(g: State, event: Said, moved: tuple[int, int]) -> None:
    hook = event[0].when
    if hook not in g.hooks and event[1] not in g.last_abilities:
        for at in g.book.own_gaps.get(hook, ()):
            if hook in g.face[event[at]].own:
                break
        else:
            return
    for instance in _listening(g, hook, event):
        if instance[0].heading:
            if hearing.is_repeat(g, instance, event):
                continue
            g.answered += ((instance, event),)
        _trigger(g, instance, event, moved)


def _trigger(g: State, instance: Instance, event: Said, moved: tuple[int, int]) -> None:
    effect: Effect
    effect, _, arguments, card, player, _ = instance  # type: ignore[assignment]
    if effect.limit or effect.single_use:
        spend_use(g, instance)
    if effect.is_deadline:
        return
    times = 1
    for _ in range(_times_more(g, event, card)) if not player and event[0].again in g.hooks else ():
        if has_use(g, instance):
            spend_use(g, instance)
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
        for ability, _, arguments, card, player, _ in effects.in_force(g, event[0].again, ())
    )


def _in_play_now(g: State, card: int, moved: tuple[int, int]) -> int:
    """A card that the event put into play is read as it is there."""
    now = g.became[card][0] if card in g.became else card
    return now if moved[0] <= now < moved[1] and g.zone[now] in g.table.play_zones else card


def _listening(g: State, hook: str, told: Said) -> list[Instance]:
    found = []
    ability: Effect
    for instance in hearing.concerning(g, hook, told):
        event = hearing.as_heard_by(g, instance, told) if g.departed and not g.moment else told
        if event is None:
            continue
        ability, _, arguments, card, player, _ = instance  # type: ignore[assignment]
        you, applies = player or g.controller[card], ability.applies
        if applies and not (applies(g, card, you, *arguments, event) if arguments else applies(g, card, you, event)):
            continue
        if ability.limit is None or has_use(g, instance):
            found.append(instance)
    return found


def has_use(g: State, instance: Instance) -> bool:
    ability = cast("Effect", instance[0])
    return ability.limit is None or g.uses.get(_use_key(g, instance), 0) < ability.limit[0]


def spend_use(g: State, instance: Instance) -> None:
    ability = cast("Effect", instance[0])
    if ability.limit:
        key = _use_key(g, instance)
        g.uses[key] = g.uses.get(key, 0) + 1
    if ability.single_use:
        lasting.end(g, [effect for effect in g.lasting if effect.origin == instance[5]])


def _use_key(g: State, instance: Instance) -> tuple[Effect, int, int]:
    ability, bundle, _, card, _, origin = instance
    effect = cast("Effect", ability)
    is_printed = bundle.counts_once or origin == card
    if effect.limit and effect.limit[1] == "game":
        was = {new: old for old, (new, _) in g.became.items()}
        while card and card in was:
            card = was[card]
    return effect, card, card if is_printed else origin


def replace(g: State, event: Said) -> bool:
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
            found = [i for i in _listening(g, event[0].before, event) if _is_due(g, i, event, used)] if event else []
            if event is None or not found:
                g.replacing = g.replacing[:-1]
                g.answer = event
                return False
            instance = found[0]
            if len(found) > 1 and policies.PLAYERS_ORDER_REPLACEMENTS in g.book.policies:
                choices = [(cast("Effect", i[0]), i[3], i[2]) for i in found]
                player = g.controller[event[event[0].affects]] or g.active
                if asking.first_of(g, player, choices, "Which applies first?"):
                    return g.pause(_replace, found)
                instance = found[g.answer[1]]
        ability, _, arguments, card, player, _ = instance
        g.tick()
        if len(used) >= MOST_REPLACEMENTS:
            raise Runaway  # replacements that make more of themselves ask for an order, and so escape the budget
        spend_use(g, instance)
        g.replacing = (*g.replacing[:-1], (event, (*used, instance)))
        if ability.heading and event and event[0].moves:
            g.answered += ((instance, event),)
        publish(g, card, cast("Effect", ability).label(arguments))
        if cast("Effect", ability).run(g, card, player or g.controller[card], *arguments, event):
            return g.pause(_replace)


def _is_due(g: State, instance: Instance, event: Said, used: tuple[Instance, ...]) -> bool:
    if ARRIVING in g.marks[instance[3]] and not instance[0].own:
        return False  # until it has entered, only what it says of itself applies
    if instance[0].heading and (
        hearing.is_repeat(g, instance, event) or any(hearing.are_of_one_heading(g, instance, other) for other in used)
    ):
        return False
    return not any(instance[0] is other[0] and instance[3:] == other[3:] for other in used)


def amend(g: State, event: Said, at: int, value: Any) -> Said:
    event = (*event[:at], value, *event[at + 1 :])
    current, used = g.replacing[-1]
    g.replacing = (*g.replacing[:-1], (current and event, used))
    return event


def cancel(g: State) -> None:
    event = g.replacing[-1][0]
    g.answered = tuple([answer for answer in g.answered if answer[1] is not event])
    if event and event[0].key in g.book.remembered:
        key = CANCELLED + event[0].key
        g.this_turn[key] = (*g.this_turn.get(key, ()), event)
    g.replacing = (*g.replacing[:-1], (None, g.replacing[-1][1]))
