"""Replacing events before they happen, and telling listeners after."""

from __future__ import annotations

from typing import Any, cast

from . import asking, effects, lasting, policies
from .abilities import Effect
from .definitions import Event, Phrase, Said
from .errors import Runaway
from .marks import ARRIVING
from .state import NOTHING, Instance, Item, State

MOST_REPLACEMENTS = 40  # of one event, with all that they do in turn
CANCELLED = "(cancelled) "  # with a key, where the turn's history keeps the events that did not happen

ENTERS = Event("enters", "", ["thing"], affects=3)
LEAVES = Event("leaves", "", ["thing"], affects=3)
ARRIVES = Event("arrives", "", ["thing", "place"], affects=3)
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
        moved = (g.moment_start, len(g.face))
        for event in unheard:
            _notify(g, event, moved)
    if g.departed:
        departed, g.departed = g.departed, ()
        lasting.retire(g, departed)


def together(g: State, calls: tuple[tuple[Any, ...], ...], resumed: bool = False) -> bool:
    """Makes calls, each a verb and its arguments, at one moment."""
    if not resumed:
        begin_moment(g)
    for at, (verb, *arguments) in enumerate(calls):
        if verb(g, *arguments):
            return g.pause(together, calls[at + 1 :], True)
    end_moment(g)
    return False


def publish(g: State, card: int, label: str) -> None:
    """Logs an ability. Its text would give a hidden card away, so the card is shown."""
    g.log = ((APPLIES, card, label), g.log)
    g.show(card, g.table.everyone)


def announce(g: State, event: Said) -> None:
    if g.moment:
        g.unheard += (event,)
    else:
        _notify(g, event, (0, 0))


def announce_later(g: State, event: Said) -> None:
    """An event that the rules announce. A token that they have just made vanish hears it, as a card would."""
    departed = g.departed
    vanished = tuple(event[at] for at in event[0].things if g.became.get(event[at]) == (NOTHING, g.following[0]))
    if g.moment or not vanished:
        announce(g, event)
        return
    g.departed += vanished
    _notify(g, event, (0, 0))
    g.departed = departed


def _notify(g: State, event: Said, moved: tuple[int, int]) -> None:
    kind, book = event[0], g.book
    if kind.key in book.remembered:
        g.this_turn[kind.key] = g.this_turn.get(kind.key, ()) + (event,)
        g.touch(kind.key)
    hook = kind.when
    if hook not in g.hooks:
        for at in book.own_gaps.get(hook, ()):
            if hook in g.face[event[at]].own:
                break
        else:
            return
    for instance in _listening(g, hook, event):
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


def _listening(g: State, hook: str, event: Said) -> list[Instance]:
    found = []
    ability: Effect
    for instance in effects.concerning(g, hook, event):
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
            found = [i for i in _listening(g, event[0].before, event) if _is_due(g, i, used)] if event else []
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
        publish(g, card, cast("Effect", ability).label(arguments))
        if cast("Effect", ability).run(g, card, player or g.controller[card], *arguments, event):
            return g.pause(_replace)


def _is_due(g: State, instance: Instance, used: tuple[Instance, ...]) -> bool:
    if ARRIVING in g.marks[instance[3]] and not instance[0].own:
        return False  # until it has entered, only what it says of itself applies
    return not any(instance[0] is other[0] and instance[3:] == other[3:] for other in used)


def amend(g: State, event: Said, at: int, value: Any) -> Said:
    event = (*event[:at], value, *event[at + 1 :])
    current, used = g.replacing[-1]
    g.replacing = (*g.replacing[:-1], (current and event, used))
    return event


def cancel(g: State) -> None:
    event = g.replacing[-1][0]
    if event and event[0].key in g.book.remembered:
        key = CANCELLED + event[0].key
        g.this_turn[key] = (*g.this_turn.get(key, ()), event)
    g.replacing = (*g.replacing[:-1], (None, g.replacing[-1][1]))
