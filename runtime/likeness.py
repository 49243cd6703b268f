"""Tells when two cards are interchangeable, so that a player is offered only one of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from .abilities import Face
from .definitions import Said
from .state import State


def twins_among(g: State, viewer: int, cards: Iterable[int]) -> dict[int, int]:
    """Maps each card that is like an earlier one to the first of its kind."""
    twins: dict[int, int] = {}
    firsts: dict[Face, tuple[int, ...]] = {}
    ties = None
    for card in cards:
        face = g.face[card]
        if face not in firsts:
            firsts[face] = (card,)
            continue
        for other in firsts[face]:
            if card == other:
                break
            if g.marks[card] == g.marks[other] and _lie_alike(g, viewer, card, other):
                if ties is None:
                    ties = _ties(g)
                if ties.get(card) == ties.get(other):
                    twins[card] = other
                    break
        else:
            firsts[face] += (card,)
    return twins


def distinct(g: State, viewer: int, cards: Sequence[int], apart: Sequence[int] = ()) -> Sequence[int]:
    """One card of each kind. Those in `apart` matter to the running effect, and are like no other."""
    if len(cards) < 2:
        return cards
    twins = twins_among(g, viewer, [card for card in cards if card not in apart] if apart else cards)
    return [card for card in cards if card not in twins] if twins else cards


def distinct_moves(g: State, viewer: int, options: list[Said]) -> list[Said]:
    """The options, less those that are interchangeable with an earlier one."""
    cards = {option[at]: None for option in options for at in option[0].things}
    if len(set(map(g.face.__getitem__, cards))) == len(cards):
        return options
    twins = twins_among(g, viewer, cards)
    if not twins:
        return options
    kept: dict[Any, Said] = {}
    kind: Any
    for option in options:
        things = option[0].things
        if len(things) == 1:
            kind = (option[0], twins.get(option[1], option[1]), option[2:])
        else:
            named = [option[at] for at in things]
            kind = (option[0], tuple(map(twins.get, named, named)), tuple(map(named.index, named)))
        if kind not in kept:
            kept[kind] = option
    return list(kept.values())


def _lie_alike(g: State, viewer: int, one: int, other: int) -> bool:
    zone = g.zone[one]
    return (
        zone == g.zone[other]
        and g.controller[one] == g.controller[other]
        and g.owner[one] == g.owner[other]
        and (zone not in g.table.play_zones or ((one < g.turn_start) == (other < g.turn_start) and not g.order_matters))
        and (not g.true_face or _seen_face(g, viewer, one) is _seen_face(g, viewer, other))
    )


def _seen_face(g: State, viewer: int, card: int) -> Face | None:
    return g.printed(card) if g.known[card] >> viewer & 1 else None


def _ties(g: State) -> dict[int, list[Any]]:
    """All that refers to each card: its attachments, effects, used abilities, and what it did this turn."""
    ties: dict[int, list[Any]] = defaultdict(list)
    for holder, link in g.links:
        if holder not in g.became and link in g.marks[holder]:
            ties[g.marks[holder][link]].append((link, g.face[holder], g.controller[holder]))
    for effect in g.lasting:
        ties[effect.card].append((effect.bundle, effect.arguments, effect.until) if effect.anchored else effect.origin)
        for at in effect.bundle.things:
            for card in _numbers_in((effect.arguments[at],)):
                ties[card].append(effect.origin)
    for at, item in enumerate(g.stack):
        for card in _numbers_in((item.card, item.aims, item.arguments)):
            ties[card].append(at)
    for (ability, holder, _), count in g.uses.items():
        while holder in g.became:  # a limit for the whole game goes with the card
            holder = g.became[holder][0]
        ties[holder].append((ability, count))
    for key, events in g.this_turn.items():
        for event in events:
            for at in event[0].things:
                ties[event[at]].append((key, at))
    return ties


def _numbers_in(values: Iterable[Any]) -> list[int]:
    numbers = []
    for value in values:
        if type(value) is int:
            numbers.append(value)
        elif value and type(value) in (tuple, list):
            numbers += _numbers_in(value)
    return numbers
