"""The cards that other cards, and a game's rules, bring to the table."""

from __future__ import annotations

from collections.abc import Iterable

from ..compiler import ir
from ..compiler.ir.declarations import Card, Game, Keyword, Verb

_SCENARIO_SETUP = "scenario setup"


def made_by(cards: Iterable[Card], game: Game | None = None) -> list[Card]:
    """Through keywords, counters, verbs and other tokens. With `game`, also what its turn and moves make."""
    cards = list(cards)
    seen: dict[Card | Keyword | Verb, None] = dict.fromkeys(cards)
    pending = [node for card in cards for node in _behaviour(card)] + (_rules(game) if game else [])
    while pending:
        for node in ir.walk(pending.pop()):
            for used in _used_by(node):
                if used not in seen:
                    seen[used] = None
                    pending += _behaviour(used)
    return sorted({used for used in seen if isinstance(used, Card)} - set(cards), key=lambda card: card.key)


def _used_by(node: ir.Node) -> list[Card | Keyword | Verb]:
    if isinstance(node, ir.Use) and isinstance(node.given, Keyword):
        return [node.given]
    if isinstance(node, ir.CounterName):
        return [node.counter]
    if isinstance(node, ir.CardName) and node.card.is_token:
        return [node.card]
    if isinstance(node, ir.Do):  # a verb that is handed a name makes that card, token or not
        return [node.verb, *(argument.card for argument in node.arguments if isinstance(argument, ir.CardName))]
    return []


def _behaviour(used: Card | Keyword | Verb) -> list[ir.Node]:
    if isinstance(used, Verb):
        return list(used.body)
    return [*filter(None, [used.bundle]), *(used.innate if isinstance(used, Card) else [])]


def _rules(game: Game) -> list[ir.Node]:
    routines = [routine for routine in game.all_routines if routine is not game.routines.get(_SCENARIO_SETUP)]
    blocks = [*(routine.body for routine in routines), *((*move.steps, *move.body) for move in game.moves)]
    return [statement for block in blocks for statement in block]
