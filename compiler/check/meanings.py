"""Ties the phrase table to the checker: a function for each meaning, and a test for each context."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .. import ir
from ..ir.types import A_PLAYER, CARD_NAME, KEYWORD, NUMBER, PLACE, STACKED, TEXT, TRUTH
from ..phrases.matcher import Meanings
from ..phrases.nodes import Node

F = TypeVar("F", bound=Callable[..., Any])
_VALUES = ("value", "card name", "description", "text")

# Each takes the scope, and the values that were given to the gap.
_CONTEXTS: dict[str, Callable[..., object]] = {
    "in rules": lambda scope, *_: scope.in_rules,
    "in rules with a you": lambda scope, *_: scope.in_rules and scope.you,
    "in deck rules": lambda scope, *_: scope.in_deck_rules,
    "in a scenario": lambda scope, *_: scope.in_scenario,
    "outside a scenario": lambda scope, *_: not scope.in_scenario,
    "with a you": lambda scope, *_: scope.you,
    "with a self": lambda scope, *_: "self" in scope.names,
    "with resources": lambda scope, *_: scope.words.game.resources,
    "with rounds": lambda scope, *_: scope.words.game.round,
    "with stages": lambda scope, *_: scope.words.game.stages,
    "with shared zones": lambda scope, *_: any(zone.is_shared for zone in scope.words.game.zones),
    "with zones as values": lambda scope, *_: any(zone.kind or zone.is_shared for zone in scope.words.game.zones),
    "with definitions": lambda scope, *_: any(layer.definition_forms.all for layer in scope.words.layers),
    "for a keyword": lambda _, gap: gap.type == KEYWORD,
    "for an ability": lambda _, gap: gap.type == STACKED,
    "outside a replacement": lambda scope, *_: not scope.replacing,
    "in a replacement": lambda scope, *_: scope.replacing and scope.is_printed,
    "in print": lambda scope, *_: scope.is_printed,
    "after a deed": lambda scope, *_: scope.this_way,
    "outside a mode": lambda scope, *_: not scope.is_in_a_mode,
    "of players in a passage": lambda scope, left, _: scope.is_printed and left.type == A_PLAYER,
    "in the short style": lambda scope, *_: not scope.is_printed,
    "outside a pair": lambda scope, *_: not scope.is_in_a_pair,
    "in the present": lambda scope, *_: not scope.is_past,
    "in the past": lambda scope, *_: scope.is_past,
    "in a passage": lambda scope, *_: scope.is_printed and scope.may_choose,
    "on a card in play": lambda scope, *_: scope.stays_in_play,
    "where a bonus can stand": lambda scope, *_: scope.stays_in_play or scope.is_lasting or not scope.has_an_effect,
    "after several things": lambda scope, *_: any(one.type.many for layer in scope.recent for one in layer),
    "after a sentence": lambda _, earlier: earlier.statements,
    "as a standing fact": lambda _, subject, is_standing: is_standing,
    "as an effect": lambda _, subject, is_standing: not is_standing,
    "of an amount": lambda scope, left: (
        left.type == NUMBER or (not left.type.many and scope.words.ordered_list(left.type))
    ),
    "of cards": lambda _, left, is_plural: left.type.names - A_PLAYER.names,
    "with no ordinal yet": lambda _, effect: effect.nth is None,
    "for a cost": lambda _, is_a_cost: is_a_cost,
    "for one value": lambda _, count, chooser: not count,
    "unless denied": lambda _, seat, deny: not deny,
    "after a test": lambda _, left: left.type == TRUTH,
    "of a player": lambda _, left: left.type.overlaps(A_PLAYER),
    "of no player": lambda _, left: not left.type.overlaps(A_PLAYER),
    "of players": lambda _, left, is_plural: left.type.overlaps(A_PLAYER) and not is_plural,
    "of players in rules": lambda scope, left, _: scope.in_rules and left.type.overlaps(A_PLAYER),
    "of a zone": lambda _, left: left.type == PLACE,
    "of a player in a scenario": lambda scope, left: scope.in_scenario and left.type.overlaps(A_PLAYER),
    "of one thing": lambda _, left: left.type.kind == "thing" and not left.type.many,
    "of several things": lambda _, left: left.type.kind == "thing" and left.type.many,
    "of a named zone": lambda _, left: isinstance(left, ir.Variable) and left.type == PLACE,
    "of a value": lambda _, left: left.type.kind in _VALUES,
    "of a printed value": lambda _, left: left.type.kind in _VALUES and isinstance(left, ir.Read),
    "of a text": lambda _, left: left.type == TEXT,
    "of a card name": lambda _, left: left.type == CARD_NAME,
    "of no card name": lambda _, left: left.type != CARD_NAME,
    "of a field with several values": lambda _, field: field.type.many,
    "of a number field": lambda _, field: field.type == NUMBER,
    "of a number field that is no cost": lambda _, field: field.type == NUMBER and not field.is_cost,
}
MEANINGS = Meanings({}, _CONTEXTS)


def meaning(function: F) -> F:
    """Makes a function the meaning of the table's entries that have its name."""
    assert function.__name__ not in MEANINGS.functions, function.__name__
    MEANINGS.functions[function.__name__] = function, function.__code__.co_argcount - 2
    return function


@meaning
def listed(node: Node, scope: object) -> tuple[Any, ...]:
    return tuple(node.each("item"))
