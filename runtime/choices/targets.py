"""Choosing an ability's modes and targets, and checking them again as it resolves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..kernel import events, replacements
from ..kernel.events import TARGETS
from ..kernel.state import Item, State
from ..model.abilities import Aim, Arguments, Effect, Modes, Shares, Targets
from . import picks

Chosen = tuple[tuple[Any, ...], ...]  # for each aim: its cards, its mode numbers, or each card with its share
_SHIELD = TARGETS.cannot


def _candidates(g: State, item: Item, aim: Targets, chosen: Chosen, barred: Sequence[int] = ()) -> Sequence[int]:
    source, player = item.card, item.player
    found: Sequence[int] = aim.candidates(g, source, player, *item.arguments, chosen)
    if not item.ability.hook and source in found:
        barred = (*barred, source)  # a spell is never its own target
    if not barred and _SHIELD not in g.book.heard:
        return found
    legal = []
    for card in found:
        if card not in barred and not _is_shielded(g, source, player, card):
            legal.append(card)
    return legal


def _is_shielded(g: State, source: int, player: int, card: int) -> bool:
    may_be = _SHIELD in g.hooks or _SHIELD in g.face[card].own or _SHIELD in g.face[source].own
    return may_be and replacements.forbidden(g, (TARGETS, source, player, card))


def _is_wanted(aim: Aim, chosen: Chosen) -> bool:
    return aim.mode is None or aim.mode[1] in chosen[aim.mode[0]]


def _counts(g: State, item: Item, aim: Targets, chosen: Chosen) -> tuple[int, int]:
    return aim.counts(g, item.card, item.player, *item.arguments, chosen) if aim.counts else (aim.least, aim.most)


def _open_modes(g: State, item: Item, aim: Modes, chosen: Chosen, barred: Sequence[int] = ()) -> list[int]:
    numbers = range(1, len(aim.labels) + 1)
    return [number for number in numbers if can_aim(g, item, (*chosen, (number,)), barred)]


def can_begin(
    g: State, effect: Effect, card: int, player: int, arguments: Arguments, barred: Sequence[int] = ()
) -> bool:
    """As `can_aim` with nothing chosen, and quick for the usual single target."""
    aim = effect.one_target
    if aim is None:
        return can_aim(g, Item(effect, card, player, arguments), (), barred)
    for target in aim.candidates(g, card, player, *arguments, ()) if arguments else aim.candidates(g, card, player, ()):
        if target in barred or (target == card and not effect.hook):
            continue
        if _SHIELD not in g.book.heard or not _is_shielded(g, card, player, target):
            return True
    return False


def can_aim(g: State, item: Item, chosen: Chosen = (), barred: Sequence[int] = ()) -> bool:
    """Whether the aims that are not yet chosen can all be met."""
    aims = item.ability.aims
    if len(chosen) == len(aims):
        return True
    g.tick()
    aim = aims[len(chosen)]
    if isinstance(aim, Shares) or not _is_wanted(aim, chosen):
        return can_aim(g, item, (*chosen, ()), barred)
    least, most = (aim.least, aim.most) if isinstance(aim, Modes) else _counts(g, item, aim, chosen)
    if least > max(0, most):  # there is too little to share out among so many
        return False
    if least <= 0:
        return can_aim(g, item, (*chosen, ()), barred)
    if isinstance(aim, Modes):
        return len(_open_modes(g, item, aim, chosen, barred)) >= least
    found = _candidates(g, item, aim, chosen, barred)
    if len(chosen) + 1 == len(aims):
        return len(found) >= least
    if least > 1:
        return len(found) >= least and can_aim(g, item, (*chosen, tuple(found[:least])), barred)
    return any(can_aim(g, item, (*chosen, (card,)), barred) for card in found)


def choose_aims(g: State, item: Item, chosen: Chosen = (), resumed: bool = False, chooser: int = 0) -> bool:
    """The answer is the item with its aims. One that has been aimed before keeps its modes."""
    if target := item.ability.one_target:
        return _choose_target(g, item, target, chooser or item.player)
    aims = item.ability.aims
    if resumed:
        chosen += (g.answer,)
    while len(chosen) < len(aims):
        aim = aims[len(chosen)]
        if not _is_wanted(aim, chosen):
            g.answer = ()
        elif item.aims and isinstance(aim, Modes):
            g.answer = item.aims[len(chosen)]
        elif _ask(g, item, aim, chosen, chooser or item.player):
            return g.pause(choose_aims, item, chosen, True, chooser)
        chosen += (g.answer,)
    for aim, cards in zip(aims, chosen, strict=True):
        if isinstance(aim, Targets):
            for card in cards:
                _announce(g, item, card)
    g.answer = item.aimed(chosen)
    return False


def _choose_target(g: State, item: Item, aim: Targets, chooser: int) -> bool:
    cards = _candidates(g, item, aim, ())
    if not cards:
        g.answer = item.aimed(((),))
        return False
    if picks.pick_one(g, item.card, chooser, cards, aim.prompt, (item.card,)):
        return g.pause(_take_target, item)
    return _take_target(g, item)


def _take_target(g: State, item: Item) -> bool:
    card = g.answer[1]
    _announce(g, item, card)
    g.answer = item.aimed(((card,),))
    return False


def _announce(g: State, item: Item, target: int) -> None:
    event = (TARGETS, item.card, item.player, target)
    g.log = (event, g.log)
    events.announce(g, event)


def _ask(g: State, item: Item, aim: Aim, chosen: Chosen, chooser: int) -> bool:
    if isinstance(aim, Modes):
        modes = [(number, aim.labels[number - 1]) for number in _open_modes(g, item, aim, chosen)]
        return picks.pick_modes(g, item.card, chooser, modes, aim.least, aim.most)
    if isinstance(aim, Shares):
        total, least = aim.amounts(g, item.card, item.player, *item.arguments, chosen)
        return picks.split(g, chooser, total, chosen[aim.among], least)
    cards = _candidates(g, item, aim, chosen)
    least, most = _counts(g, item, aim, chosen)
    if most == 1 and len(chosen) + 1 < len(item.ability.aims):
        cards = [card for card in cards if can_aim(g, item, (*chosen, (card,)))]
    earlier = zip(item.ability.aims, chosen, strict=False)
    apart = [item.card, *(card for other, picked in earlier if isinstance(other, Targets) for card in picked)]
    return picks.pick(g, item.card, chooser, cards, least, most, aim.prompt, apart)


def still_legal(g: State, item: Item) -> Chosen | None:
    """The aims less the targets that have become illegal; None if there were targets and all have."""
    if (target := item.ability.one_target) and item.aims[0]:
        return item.aims if item.aims[0][0] in _candidates(g, item, target, ()) else None
    legal: list[tuple[Any, ...]] = []
    had = kept = 0
    for at, (aim, picked) in enumerate(zip(item.ability.aims, item.aims, strict=True)):
        if isinstance(aim, Targets) and picked:
            allowed = _candidates(g, item, aim, item.aims[:at])
            had += len(picked)
            picked = tuple([card for card in picked if card in allowed])
            kept += len(picked)
        legal.append(picked)
    return None if had and not kept else tuple(legal)


def has_targets(g: State, you: int, card: int, barred: Sequence[int] = ()) -> bool:
    """Whether a card's effect could be aimed."""
    for effect, arguments in g.face[card].effects:
        if effect.aims and not can_begin(g, effect, card, you, arguments, barred):
            return False
    return True


def aim_spell(g: State, source: int, you: int, card: int, aimed: tuple[Any, ...] = (), resumed: bool = False) -> bool:
    """Chooses the modes and targets of a card's effects, and keeps them for when it is carried out."""
    card = g.current(card)
    if resumed:
        aimed += (g.answer,)
    for effect, arguments in g.face[card].effects[len(aimed) :]:
        g.answer = item = Item(effect, card, you, arguments)
        if effect.aims and choose_aims(g, item):
            return g.pause(aim_spell, source, you, card, aimed, True)
        aimed += (g.answer,)
    g.aims[card] = aimed
    return False


def aim_again(g: State, source: int, you: int, card: int, at: int = 0, resumed: bool = False) -> bool:
    """Lets a player choose new targets for a card that waits to be carried out."""
    card = g.current(card)
    items = g.aims.get(card, ())
    if resumed:
        g.aims[card] = items = (*items[: at - 1], g.answer, *items[at:])
    for number, item in enumerate(items[at:], start=at + 1):
        if item.ability.aims and can_aim(g, item):
            if choose_aims(g, item, chooser=you):
                return g.pause(aim_again, source, you, card, number, True)
            return aim_again(g, source, you, card, number, True)
    return False
