"""Tells when two cards are interchangeable, so that a player is offered only one of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ..kernel.state import State
from ..model.abilities import Face
from ..model.rulebook import Said


def twins_among(g: State, viewer: int, cards: Collection[int]) -> dict[int, int]:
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
                    ties = _ties(g, cards)
                if ties[card] == ties[other]:
                    twins[card] = other
                    break
        else:
            firsts[face] += (card,)
    return twins


def distinct(g: State, viewer: int, cards: Sequence[int], apart: Sequence[int] = ()) -> Sequence[int]:
    """One card of each kind. Those in `apart` matter to the running effect, and are like no other."""
    faces = set()
    for card in cards:
        faces.add(g.face[card])
    return cards if len(faces) == len(cards) else _without_twins(g, viewer, cards, apart)


def _without_twins(g: State, viewer: int, cards: Sequence[int], apart: Sequence[int]) -> list[int]:
    twins = twins_among(g, viewer, [card for card in cards if card not in apart] if apart else cards)
    return [card for card in cards if card not in twins]


def distinct_moves(g: State, viewer: int, options: list[Said]) -> list[Said]:
    """The options, less those that are interchangeable with an earlier one."""
    faces = g.face
    firsts: dict[Face, int] = {}
    alike: dict[int, int] = {}  # the cards that share a face, each with the first of its kind
    for option in options:
        for at in option[0].things:
            card = option[at]
            first = firsts.setdefault(faces[card], card)
            if first != card:
                alike[first], alike[card] = first, card
    twins = alike and twins_among(g, viewer, alike)
    if not twins:
        return options
    alike |= twins
    kept, kinds = [], set()
    kind: Any
    for option in options:
        things = option[0].things
        if things != (1,):
            named = list(map(option.__getitem__, things))
            others = [value for at, value in enumerate(option) if at not in things]
            kind = (*others, *map(alike.get, named, named), *map(named.index, named))
        elif option[1] in alike:
            kind = (option[0], alike[option[1]], option[2:])
        else:
            kept.append(option)
            continue
        if kind not in kinds:
            kinds.add(kind)
            kept.append(option)
    return kept


def _lie_alike(g: State, viewer: int, one: int, other: int) -> bool:
    """To offer unseen cards as one would tell the viewer that they are alike. A scenario sees everything."""
    zone = g.zone[one]
    return (
        zone == g.zone[other]
        and g.controller[one] == g.controller[other]
        and g.owner[one] == g.owner[other]
        and (zone not in g.table.play_zones or ((one < g.turn_start) == (other < g.turn_start) and not g.order_matters))
        and (not g.true_face or g.printed(one) is g.printed(other))
        and (g.stepwise or (g.sees(viewer, one) and g.sees(viewer, other)))
    )


def _ties(g: State, cards: Iterable[int]) -> dict[int, tuple[Any, ...]]:
    """All that refers to each card: its attachments, effects, used abilities, and what it did this turn."""
    ties: dict[int, tuple[Any, ...]] = dict.fromkeys(cards, ())
    for holder, link in g.links:
        if holder not in g.became and (card := g.marks[holder].get(link)) in ties:
            ties[card] += ((link, g.face[holder], g.controller[holder]),)
    for effect in g.lasting:
        if effect.card in ties:
            tie = (effect.bundle, effect.arguments, effect.until) if effect.anchored else effect.origin
            ties[effect.card] += (tie,)
        for at in effect.bundle.things:
            _tie(ties, (effect.arguments[at],), effect.origin)
    for at, item in enumerate(g.stack):
        _tie(ties, (item.card, item.aims, item.arguments), at)
    for (ability, holder, _), count in g.uses.items():
        while holder in g.became:  # a limit for the whole game goes with the card
            holder = g.became[holder][0]
        if holder in ties:
            ties[holder] += ((ability, count),)
    for key, events in g.this_turn.items():
        for event in events:
            for at in event[0].things:
                if event[at] in ties:
                    ties[event[at]] += ((key, at),)
    return ties


def _tie(ties: dict[int, tuple[Any, ...]], values: Iterable[Any], to: int) -> None:
    """Takes any number among the values, however deep, for a card."""
    for value in values:
        if type(value) is int:
            if value in ties:
                ties[value] += (to,)
        elif value and type(value) in (tuple, list):
            _tie(ties, value, to)
