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


def distinct_outside_play(g: State, viewer: int, cards: tuple[int, ...]) -> Iterable[int]:
    """As `distinct`, for the cards of one pile. Usually only their faces tell them apart, which is quick to see."""
    if (
        any(map(g.marks.__getitem__, cards))
        or len(set(map(g.owner.__getitem__, cards))) > 1
        or (g.true_face and not g.true_face.keys().isdisjoint(cards))
        or ((g.stack or g.lasting or g.uses) and _are_referred_to(g, cards))
    ):
        return distinct(g, viewer, cards)
    return dict(zip(map(g.face.__getitem__, cards), cards)).values()  # noqa: B905 - equal lengths, and a hot path


def distinct_moves(g: State, viewer: int, options: list[Said]) -> list[Said]:
    """Options of one move, less those that are interchangeable with an earlier one."""
    face, things = g.face, options[0][0].things
    first, last = things[0], things[-1]
    kept: list[Said] = []
    by_faces: dict[Any, list[Said]] = {}
    for option in options:
        key = face[option[first]], face[option[last]]
        if key in by_faces:
            for other in by_faces[key]:
                if _same_move(g, viewer, option, other):
                    break
            else:
                by_faces[key].append(option)
                kept.append(option)
        else:
            by_faces[key] = [option]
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
    if g.zone[one] not in g.table.play_zones and not _are_referred_to(g, (one, other)):
        return True
    if (one < g.turn_start) != (other < g.turn_start) and g.zone[one] in g.table.play_zones:
        return False
    return _ties(g, one) == _ties(g, other)


def _are_referred_to(g: State, cards: Sequence[int]) -> bool:
    """Whether an effect, an item on the stack or a used ability has to do with any of these cards."""
    for effect in g.lasting:
        if effect.card in cards or (effect.bundle.things and not set(_flattened(effect.arguments)).isdisjoint(cards)):
            return True
    for item in g.stack:
        if item.card in cards or not set(_flattened((item.aims, item.arguments))).isdisjoint(cards):
            return True
    return bool(g.uses) and any(holder in cards or holder in g.became for _, holder, _ in g.uses)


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
        elif effect.card == card or card in _flattened(effect.arguments[at] for at in effect.bundle.things):
            ties.append(effect.origin)
    for at, item in enumerate(g.stack):
        if item.card == card or card in _flattened((item.aims, item.arguments)):
            ties.append(at)
    for (ability, holder, _), count in g.uses.items():
        while holder in g.became:  # a limit for the whole game goes with the card
            holder = g.became[holder][0]
        if holder == card:
            ties.append((ability, count))
    for key, events in g.this_turn.items():
        ties += [(key, at) for event in events for at in event[0].things if event[at] == card]
    return ties


def _flattened(values: Iterable[Any]) -> list[Any]:
    flat: list[Any] = []
    for value in values:
        flat += _flattened(value) if type(value) in (tuple, list) else (value,)
    return flat
