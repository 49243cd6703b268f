"""Abilities that widen or narrow a player's moves: cards that may be played from elsewhere, and what must be done."""

from __future__ import annotations

from typing import cast

from . import effects, faces, hearing
from .abilities import Reach
from .definitions import Said
from .state import NOTHING, State


def reach(g: State, you: int, hook: str, pile: tuple[int, ...]) -> tuple[State, list[int]]:
    """Adds the cards that a player may use as if they were in a pile, with a game in which those are face up."""
    cards: dict[int, None] = {}
    for ability, _, arguments, card, player, _ in effects.in_force(g, hook, ()):
        controller = player or g.controller[card]
        if ability.applies is None or ability.applies(g, card, controller, *arguments, you):
            cards.update(dict.fromkeys(cast("Reach", ability).cards(g, card, controller, *arguments)))
    found = [c for c in cards if c not in g.became and c not in pile and g.zone[c] and c not in g.in_play]
    found = [card for card in found if not any(item.card == card and item.is_spell for item in g.stack)]
    for card in found:
        g.show(card, 1 << you)
    if not g.true_face.keys().isdisjoint(found):
        g = g.copy()
        for card in found:
            faces.turn_face_up(g, NOTHING, you, card)
    return g, [*pile, *found]


def required(g: State, you: int, options: list[Said]) -> list[Said]:
    """The options that do something which must be done."""
    return [
        option
        for option in options
        if option[0].events
        and any(hearing.is_matched(g, f"must {event[0].key}", event) for event in option[0].events(g, you, *option[1:]))
    ]
