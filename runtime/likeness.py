"""Tells when two cards are interchangeable, so that a player is offered only one of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .definitions import Said
from .state import State


def distinct(g: State, viewer: int, cards: Iterable[int], apart: Sequence[int] = ()) -> list[int]:
    """One card of each kind. Those in `apart` matter to the running effect, and are like no other."""
    kept: list[int] = []
    for card in cards:
        face = g.face[card]
        for other in kept:
            if g.face[other] is face and card not in apart and other not in apart and alike(g, viewer, card, other):
                break
        else:
            kept.append(card)
    return kept


def distinct_moves(g: State, viewer: int, options: list[Said]) -> list[Said]:
    face = g.face
    kept: list[Said] = []
    by_first_card: dict[Any, list[Said]] = {}
    for option in options:
        things = option[0].things
        key = face[option[things[-1]]] if things else None
        if key in by_first_card:
            for other in by_first_card[key]:
                if other[0] is option[0] and _same_move(g, viewer, option, other):
                    break
            else:
                by_first_card[key].append(option)
                kept.append(option)
        else:
            by_first_card[key] = [option]
            kept.append(option)
    return kept


def _same_move(g: State, viewer: int, one: Said, other: Said) -> bool:
    things = one[0].things
    for at in range(1, len(one)):
        if one[at] != other[at]:
            if at not in things or g.face[one[at]] is not g.face[other[at]]:
                return False
            if not alike(g, viewer, one[at], other[at]):
                return False
    return len(things) < 2 or len({one[at] for at in things}) == len({other[at] for at in things})


def alike(g: State, viewer: int, one: int, other: int) -> bool:
    if (
        g.face[one] is not g.face[other]
        or g.zone[one] != g.zone[other]
        or g.controller[one] != g.controller[other]
        or g.owner[one] != g.owner[other]
        or g.marks[one] != g.marks[other]
    ):
        return False
    if g.true_face and _seen_face(g, viewer, one) is not _seen_face(g, viewer, other):
        return False
    if g.zone[one] not in g.table.play_zones and not g.stack and not _has_effects_outside_play(g):
        return True
    if (one < g.turn_start) != (other < g.turn_start) and g.zone[one] in g.table.play_zones:
        return False
    return _ties(g, one) == _ties(g, other)


def _has_effects_outside_play(g: State) -> bool:
    for effect in g.lasting:
        if not effect.anchored or effect.bundle.things or g.zone[effect.card] not in g.table.play_zones:
            return True
    return any(g.zone[holder] not in g.table.play_zones or holder in g.became for _, holder, _ in g.uses)


def _seen_face(g: State, viewer: int, card: int) -> Any:
    return g.printed(card) if g.known[card] >> viewer & 1 else None


def _ties(g: State, card: int) -> list[Any]:
    """All that refers to a card: its attachments, effects, used abilities, and what it did this turn."""
    ties: list[Any] = []
    for other in g.in_play:
        for link in g.book.links:
            if g.marks[other].get(link) == card:
                ties.append((link, g.face[other], g.controller[other]))
    for effect in g.lasting:
        if effect.anchored and effect.card == card:
            ties.append((effect.bundle, effect.arguments, effect.until))
        elif effect.card == card or _mentions([effect.arguments[at] for at in effect.bundle.things], card):
            ties.append(effect.origin)
    for at, item in enumerate(g.stack):
        if item.card == card or _mentions(item.aims, card) or _mentions(item.arguments, card):
            ties.append(at)
    for (ability, holder, _), count in g.uses.items():
        while holder in g.became:  # a limit for the whole game goes with the card
            holder = g.became[holder][0]
        if holder == card:
            ties.append((ability, count))
    for key, events in g.this_turn.items():
        ties += [(key, at) for event in events for at in event[0].things if event[at] == card]
    return ties


def _mentions(values: Iterable[Any], card: int) -> bool:
    return any(value == card or (type(value) in (tuple, list) and _mentions(value, card)) for value in values)
