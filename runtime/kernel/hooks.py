"""The index of the abilities that are in force, and their ending."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from ..model.abilities import FACE_DOWN, IN_PLAY, REMOVALS, Bundle, Grant, Printed, Removal
from .state import Instance, Lasting, State
from .table import NOTHING


def listeners_of(g: State, card: int) -> Sequence[tuple[str, Printed]]:
    zone = g.zone[card]
    listens = g.face[card].listens
    if zone not in g.table.play_zones:
        return listens.get(zone, ())
    if card in g.true_face:
        return (*listens.get(IN_PLAY, ()), *g.true_face[card].listens.get(FACE_DOWN, ()))
    return listens.get(IN_PLAY, ())


def register(g: State, card: int) -> None:
    """Indexes the abilities that a card has in its zone."""
    for hook, printed in listeners_of(g, card):
        g.hooks[hook] = g.hooks.get(hook, ()) + (printed + (card, 0, card),)
        g.touch(hook)


def unregister(g: State, card: int) -> None:
    if g.face[card].listens:
        for hook, _ in listeners_of(g, card):
            forget(g, hook, card)


def stop_replacing(g: State, card: int) -> None:
    """A card that a replacement has used up does not go on replacing the other events of that moment."""
    for hook, _ in listeners_of(g, card):
        if hook.startswith("before "):
            forget(g, hook, card)


def forget(g: State, hook: str, origin: int) -> None:
    kept = []
    for instance in g.hooks.get(hook, ()):
        if instance[5] != origin:
            kept.append(instance)
    if kept:
        g.hooks[hook] = tuple(kept)
    else:
        g.hooks.pop(hook, None)
    g.touch(hook)


def in_force(g: State, hook: str, about: Sequence[int]) -> list[Instance]:
    """The abilities under a hook that may concern these cards: their own first, then the rest by age."""
    found: list[Instance] = []
    for card in about:
        own = g.face[card].own
        if hook in own and (card not in g.became or card in g.departed):
            for printed in own[hook]:
                if found or type(printed[0]) is Grant:
                    _collect(g, hook, about, printed + (card, 0, card), found)
                else:
                    found.append(printed + (card, 0, card))
    for instance in g.hooks.get(hook, ()):
        ability = instance[0]
        if type(ability) is Grant:
            _collect(g, hook, about, instance, found)
        elif not ability.own or instance[3] in about:
            if found and instance[1].counts_once:
                _collect(g, hook, about, instance, found)
            else:
                found.append(instance)
    return _not_removed(g, found) if REMOVALS in g.hooks else found


def _not_removed(g: State, instances: list[Instance]) -> list[Instance]:
    return [instance for instance in instances if not _is_removed(g, instance)]


def own_instances(g: State, hook: str, card: int) -> tuple[Instance, ...]:
    """What is printed on a card about itself alone."""
    instances: tuple[Instance, ...] = ()
    for printed in g.face[card].own[hook]:
        instances += (printed + (card, 0, card),)
    return instances


def printed_about(g: State, hook: str, card: int) -> tuple[Instance, ...]:
    """As `own_instances`, with what its grants give it."""
    found: list[Instance] = []
    for printed in g.face[card].own.get(hook, ()):
        _collect(g, hook, (card,), printed + (card, 0, card), found)
    return tuple(found)


def _collect(g: State, hook: str, about: Sequence[int], instance: Instance, found: list[Instance]) -> None:
    ability, bundle, arguments, card, player, origin = instance
    g.steps -= 1
    if type(ability) is not Grant:
        if bundle.counts_once:
            for other in found:
                if other[0] is ability and other[3] == card and not (REMOVALS in g.hooks and _is_removed(g, other)):
                    return
        found.append(instance)
        return
    if REMOVALS in g.hooks and _is_removed(g, instance):
        return
    you = player or g.controller[card]
    for given, own in ability.bundle.by_hook[hook]:
        if ability.own:
            receivers: Sequence[int] = (card,) if card in about or not own else ()
        elif ability.link:
            linked = g.marks[card].get(ability.link, NOTHING)
            is_there = linked in about if own else linked not in g.became or linked in g.departed
            receivers = (linked,) if linked and is_there else ()
        else:
            receivers = about if own else (*g.seating.players, *_holders(g, given.works_in), *g.departed)
        for receiver in receivers:
            if not own and not _works_there(g, receiver, given.works_in):
                continue
            if ability.applies is None or ability.applies(g, card, you, *arguments, receiver):
                passed = ability.arguments(g, card, you, *arguments, receiver) if ability.arguments else ()
                _collect(g, hook, about, (given, ability.bundle, passed, receiver, 0, origin), found)


def _holders(g: State, works_in: str) -> tuple[int, ...]:
    return g.in_play if works_in in (IN_PLAY, FACE_DOWN) else g.cards_of(works_in, g.seating.holders)


def _works_there(g: State, holder: int, works_in: str) -> bool:
    if works_in == FACE_DOWN:
        return holder in g.true_face
    zone = g.zone[holder]
    return zone == works_in or not zone or (works_in == IN_PLAY and zone in g.table.play_zones)


def _is_removed(g: State, instance: Instance) -> bool:
    """A card loses what is printed on it and what it was given before, but not what it is given later."""
    ability, bundle, _, card, player, origin = instance
    if player or bundle.is_effect:
        return False
    for only, remover in _removals(g, card):
        is_meant = only in (None, bundle) and not (remover == origin and type(ability) is Removal)
        if is_meant and (origin == card or _age(g, origin) < _age(g, remover)):
            return True
    return False


def _removals(g: State, card: int) -> list[tuple[Bundle | None, int]]:
    key = (REMOVALS, card)
    if key not in g.cache:
        g.cache[key] = []  # cards may remove each other's abilities
        g.cache[key] = [
            (cast("Removal", ability).only, origin)
            for ability, _, arguments, source, player, origin in in_force(g, REMOVALS, (card,))
            if ability.applies is None or ability.applies(g, source, player or g.controller[source], *arguments, card)
        ]
    return g.cache[key]  # type: ignore[no-any-return]


def _age(g: State, origin: int) -> tuple[int, bool, int]:
    """Sorts the cards and the lasting effects that abilities come from, the oldest first."""
    if origin > 0:
        return origin, True, 0
    return next(effect.age for effect in g.lasting if effect.origin == origin), False, -origin


def end_effects(g: State, ended: Sequence[Lasting]) -> None:
    if ended:
        origins = {effect.origin for effect in ended}
        g.lasting = tuple([effect for effect in g.lasting if effect.origin not in origins])
        for effect in ended:
            for hook in effect.bundle.by_hook:
                forget(g, hook, effect.origin)
            if effect.bundle.on_end:
                effect.bundle.on_end(g, effect)


def pass_deadline(g: State, watcher: Lasting) -> None:
    end_effects(g, [effect for effect in g.lasting if effect.until == str(watcher.origin)])


def retire(g: State, cards: tuple[int, ...]) -> None:
    """Ends the abilities of cards that have changed zone, and the effects that were on them."""
    for card in cards:
        if g.face[card].listens:
            unregister(g, card)
    for effect in g.lasting:
        if effect.card in cards:
            _end_those_on(g, cards)
            break


def _end_those_on(g: State, cards: tuple[int, ...]) -> None:
    end_effects(g, [effect for effect in g.lasting if effect.card in cards and (effect.anchored or _waits_on(effect))])


def _waits_on(effect: Lasting) -> bool:
    """Whether this is a deadline at an event of its own card, which cannot come once that card is gone."""
    return effect.bundle.on_end is pass_deadline and bool(effect.bundle.abilities[0].own)
