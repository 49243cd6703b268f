"""Which abilities are in force, and the stats that follow from them. Nothing is applied and later undone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, cast

from .abilities import IN_PLAY, Arguments, Bundle, Grant, Modifier, Printed
from .costs import Cost
from .definitions import Said
from .state import NOTHING, Instance, Lasting, State, bounded


def listeners_of(g: State, card: int) -> Sequence[tuple[str, Printed]]:
    zone = g.zone[card]
    listens = g.face[card].listens
    if zone in g.table.play_zones:
        return listens.get(IN_PLAY, ())
    return listens.get(zone, ())


def register(g: State, card: int) -> None:
    """Indexes the abilities that a card has in its zone."""
    for hook, printed in listeners_of(g, card):
        g.hooks[hook] = (*g.hooks.get(hook, ()), (*printed, card, 0, card))
        g.touch(hook)


def unregister(g: State, card: int) -> None:
    if g.face[card].listens:
        _forget(g, [hook for hook, _ in listeners_of(g, card)], card)


def stop_replacing(g: State, card: int) -> None:
    """A card that a replacement has used up does not go on replacing the other events of that moment."""
    _forget(g, [hook for hook, _ in listeners_of(g, card) if hook.startswith("before ")], card)


def retire(g: State, cards: tuple[int, ...]) -> None:
    """Ends the abilities of cards that have changed zone, and the effects that were on them."""
    for card in cards:
        if g.face[card].listens:
            unregister(g, card)
    for effect in g.lasting:
        if effect.anchored and effect.card in cards:
            end(g, [effect for effect in g.lasting if effect.anchored and effect.card in cards])
            break


def _forget(g: State, hooks: Iterable[str], origin: int) -> None:
    for hook in hooks:
        kept = tuple([instance for instance in g.hooks.get(hook, ()) if instance[5] != origin])
        if kept:
            g.hooks[hook] = kept
        else:
            g.hooks.pop(hook, None)
        g.touch(hook)


def give(g: State, you: int, receiver: int, bundle: Bundle, arguments: Arguments, until: str) -> None:
    """Gives a card or player abilities, for as long as it stays in its zone at most."""
    receiver = g.current(receiver)
    if receiver:
        _start(g, Lasting(-1 - g.serial, bundle, arguments, receiver, you, True, until, g.turn))


def establish(g: State, source: int, you: int, bundle: Bundle, arguments: Arguments, until: str) -> None:
    """Starts abilities that outlive their source."""
    _start(g, Lasting(-1 - g.serial, bundle, arguments, g.arrived(source), you, False, until, g.turn))


def _start(g: State, effect: Lasting) -> None:
    g.serial += 1
    g.steps -= len(g.lasting) >> 4
    g.tick()
    g.lasting += (effect,)
    player = 0 if effect.anchored else effect.player
    for hook, abilities in effect.bundle.by_hook.items():
        started = [(a, effect.bundle, effect.arguments, effect.card, player, effect.origin) for a, _ in abilities]
        g.hooks[hook] = (*g.hooks.get(hook, ()), *started)
        g.touch(hook)


def end(g: State, ended: Sequence[Lasting]) -> None:
    if ended:
        origins = {effect.origin for effect in ended}
        g.lasting = tuple([effect for effect in g.lasting if effect.origin not in origins])
        for effect in ended:
            _forget(g, effect.bundle.by_hook, effect.origin)


def in_force(g: State, hook: str, about: Sequence[int]) -> list[Instance]:
    """The abilities under a hook that may concern these cards: their own first, then the rest by age."""
    found: list[Instance] = []
    for card in about:
        own = g.face[card].own
        if hook in own and (card not in g.became or card in g.departed):
            for printed in own[hook]:
                if found or type(printed[0]) is Grant:
                    _collect(g, hook, about, (*printed, card, 0, card), found)
                else:
                    found.append((*printed, card, 0, card))
    for instance in g.hooks.get(hook, ()):
        ability = instance[0]
        if type(ability) is Grant:
            _collect(g, hook, about, instance, found)
        elif not ability.own or instance[3] in about:
            if found and instance[1].counts_once:
                _collect(g, hook, about, instance, found)
            else:
                found.append(instance)
    return found


def concerning(g: State, hook: str, event: Said) -> list[Instance]:
    """The abilities in force for an event. The compiler knows in which of its gaps a card's own may put it."""
    gaps = g.book.own_gaps.get(hook, ())
    if len(gaps) == 1:
        return in_force(g, hook, (event[gaps[0]],))
    return in_force(g, hook, list({event[at]: None for at in gaps}) if gaps else ())


def _collect(g: State, hook: str, about: Sequence[int], instance: Instance, found: list[Instance]) -> None:
    ability, bundle, arguments, card, player, origin = instance
    g.steps -= 1
    if type(ability) is not Grant:
        if bundle.counts_once:
            for other in found:
                if other[0] is ability and other[3] == card:
                    return
        found.append(instance)
        return
    you = player or g.controller[card]
    for given, own in ability.bundle.by_hook[hook]:
        if ability.own:
            receivers: Sequence[int] = (card,) if card in about or not own else ()
        else:
            receivers = about if own else (*g.table.players, *_holders(g, given.works_in), *g.departed)
        for receiver in receivers:
            if not own and not _works_there(g, receiver, given.works_in):
                continue
            if ability.applies is None or ability.applies(g, card, you, *arguments, receiver):
                passed = ability.arguments(g, card, you, *arguments, receiver) if ability.arguments else ()
                _collect(g, hook, about, (given, ability.bundle, passed, receiver, 0, origin), found)


def _holders(g: State, works_in: str) -> tuple[int, ...]:
    return g.in_play if works_in == IN_PLAY else g.cards_of(works_in, g.table.players)


def _works_there(g: State, holder: int, works_in: str) -> bool:
    zone = g.zone[holder]
    return zone == works_in or not zone or (works_in == IN_PLAY and zone in g.table.play_zones)


def derive(g: State, hook: str, card: int, base: Any) -> Any:
    """A stat's value: the newest base, plus every bonus."""
    if card in g.became and (card in g.last_known or card not in g.departed):
        return g.last_known.get(card, {}).get(hook, base)
    if hook in g.face[card].own:
        return _derive_in_full(g, hook, card, base)
    # Most modifiers read no other derived stat, and so need neither the cache nor a guard against circles.
    value, bonus = base, 0
    for ability, bundle, arguments, source, player, _ in g.hooks.get(hook, ()):
        if ability.own and source != card and ability.is_plain:
            continue
        if not ability.is_plain or bundle.counts_once:
            return _derive_in_full(g, hook, card, base)
        you = player or g.controller[source]
        if ability.applies is None or (card and ability.applies(g, source, you, *arguments, card)):
            modifier: Modifier = ability  # type: ignore[assignment]
            if modifier.sets_base:
                value = modifier.amount(g, source, you, *arguments, card)
            else:
                bonus += modifier.amount(g, source, you, *arguments, card)
    return _with_bonus(value, bonus) if bonus else value


def _derive_in_full(g: State, hook: str, card: int, base: Any) -> Any:
    """A stat that depends on itself reads its value so far."""
    key = (hook, card)
    if key in g.cache:
        if key in g.deriving:
            g.circular = True
        return g.cache[key]
    if card == NOTHING:
        return base
    g.cache[key] = base
    outer = g.deriving
    g.deriving = (*outer, key)
    bonus = 0
    for ability, _, arguments, source, player, _ in in_force(g, hook, (card,)):
        you = player or g.controller[source]
        if ability.applies is None or ability.applies(g, source, you, *arguments, card):
            modifier = cast("Modifier", ability)
            if modifier.sets_base:
                base = modifier.amount(g, source, you, *arguments, card)
            else:
                bonus += modifier.amount(g, source, you, *arguments, card)
            g.cache[key] = _with_bonus(base, bonus) if bonus else base
    g.deriving = outer
    value = g.cache[key]
    if g.circular and not outer:
        # Values in a circle depend on which was read first, so they must not outlive this read.
        g.circular = False
        g.cache = {}
    return value


def _with_bonus(base: int, bonus: int) -> int:
    """A discount never removes a cost's symbols."""
    total = bounded(base + bonus)
    return Cost(total, base.symbols) if isinstance(base, Cost) else total


def remember_stats(g: State, card: int) -> None:
    """Keeps what the effects in force make of a card that is about to leave."""
    face = g.face[card]
    stats = {}
    for hook, read in g.book.stats.get(face.type, ()):
        if hook in g.hooks or hook in face.own:
            stats[hook] = read(g, card)
    if stats:
        g.last_known[card] = stats


def forbidden(g: State, event: Said) -> bool:
    for ability, _, arguments, card, player, _ in concerning(g, event[0].cannot, event):
        if ability.applies is None or ability.applies(g, card, player or g.controller[card], *arguments, event):
            return True
    return False
