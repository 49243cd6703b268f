"""The options of a real game that are about one card, and where such cards went. For tools that steer a game."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from ..games.game import Game
from ..kernel.decisions import MOVE
from ..model.marks import TOKEN
from ..turns.actions import USE


class CardOption(NamedTuple):
    """Its card is in the player's hand, or lies face up on the table."""

    at: int  # among the options
    way: str  # the move or the question, which is the same for any card
    card: int
    key: str
    is_move: bool
    is_held: bool


def card_options(game: Game) -> list[CardOption]:
    g = game._state
    assert g.question is not None
    kind, player, options, prompt, _ = g.question
    table, found = g.table, []
    for at, option in enumerate(options):
        if option[0].things and option[0] is not USE:
            card = option[option[0].things[0]]
            zone, holder = g.zone[card], g.controller[card]
            is_held = holder == player and zone in table.hands
            if is_held or (holder == table.itself and zone and zone in table.open_zones and card not in g.true_face):
                way = option[0].wording if kind == MOVE else prompt
                found.append(CardOption(at, way, card, g.printed(card).key, kind == MOVE, is_held))
    return found


def is_pass(game: Game, index: int) -> bool:
    g = game._state
    return g.question is not None and g.question[2][index] is g.offered[1]


def later_holders(game: Game, card: int) -> list[int | None]:
    """The seat that had a card in each zone that it went on to, or None for the table."""
    g, seats = game._state, []
    while card in g.became and (card := g.became[card][0]):
        seats.append(g.controller[card] - 1 if g.controller[card] in g.table.players else None)
    return seats


def crowd(game: Game) -> tuple[int, int]:
    """The most tokens that one player has in play, and how many cards there are in all."""
    g = game._state
    tokens = Counter(g.controller[card] for card in g.in_play if TOKEN in g.marks[card])
    return max(tokens.values(), default=0), sum(len(pile) for piles in g.piles.values() for pile in piles)
