"""Playing a card as another. The game's own moves judge it as that card: its type, price, timing and targets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast

from ..choices import values
from ..effects import faces, movement
from ..kernel import hooks
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.abilities import Reach
from ..model.marks import GUISE
from ..model.rulebook import MEANS, Move, Phrase, Said

PLAYS_AS = Phrase("plays as", "{0} plays it as {1}", ["thing", "thing"])


class EitherWay(Move):
    """Stands for all the moves of one name that could take a card, as itself or in a guise."""

    __slots__ = ()


@cache
def _either_way(move: Move) -> EitherWay:
    def run(g: State, you: int, card: int) -> bool:
        return _choose(g, you, card, move.key)

    return EitherWay(move.key, move.wording, move.kinds, offer=move.offer, run=run, events=move.events)


def opened_to(g: State, you: int, hook: str) -> Iterator[tuple[int, str]]:
    """The cards that abilities open to a player's move, each with the key of its guise if it has one."""
    for ability, _, arguments, card, player, _ in hooks.in_force(g, hook, ()):
        controller, opening = player or g.controller[card], cast("Reach", ability)
        if opening.applies is None or opening.applies(g, card, controller, *arguments, you):
            yield from ((found, opening.guise) for found in opening.cards(g, card, controller, *arguments))


def _ways_in_guises(g: State, you: int, moves: Sequence[Move], name: str) -> list[tuple[int, str, Move]]:
    ways = []
    for card, key in dict.fromkeys(opened_to(g, you, f"may {name.partition(' ')[0]}")):
        if key and card not in g.became:
            own = g.face[card]
            g.face[card], g.disguised, g.cache, g.due = g.book.cards[key], card, {}, g.due | MEANS
            move = _move_for(g, you, moves, name, card)
            g.face[card], g.disguised, g.cache, g.due = own, NOTHING, {}, g.due | MEANS
            ways += [(card, key, move)] if move else []
    return ways


def _move_for(g: State, you: int, moves: Sequence[Move], name: str, card: int) -> Move | None:
    options: list[Said] = []
    for move in moves:
        if move.key == name:
            move.offer(g, you, options)
    return next((option[0] for option in options if option[1:] == (card,)), None)


def add_options(g: State, you: int, moves: Sequence[Move], options: list[Said]) -> list[Said]:
    """A card is one option, in however many ways it could be played."""
    for name in dict.fromkeys(move.key for move in moves):
        for card, _, move in _ways_in_guises(g, you, moves, name):
            options = [option for option in options if option[0].key != name or option[1:] != (card,)]
            options.append((_either_way(move), card))
    return options


def _choose(g: State, you: int, card: int, name: str) -> bool:
    moves = g.offered[0]
    usual = _move_for(g, you, moves, name, card)
    ways = {g.printed(card).key: usual} if usual else {}
    ways |= {key: move for found, key, move in _ways_in_guises(g, you, moves, name) if found == card}
    if values.choose_value(g, card, you, "card name", list(ways), "Play it as which card?", False):
        return g.pause(_play, you, card, tuple(ways.items()))
    return _play(g, you, card, tuple(ways.items()))


def _play(g: State, you: int, card: int, ways: tuple[tuple[str, Move], ...]) -> bool:
    key = g.answer
    if key is None:  # in a sample, what made it legal may have been dealt elsewhere
        return False
    move = dict(ways)[key]
    if key == g.printed(card).key:
        return bool(move.run(g, you, card))
    faces.wear_guise(g, card, g.book.cards[key])
    g.log = ((PLAYS_AS, you, card), g.log)
    movement.begin_playing(g, card)
    return g.pause(_finish, card) if move.run(g, you, card) else _finish(g, card)


def _finish(g: State, card: int) -> bool:
    """Once the move is made, only a card that is in play or on the stack is still in its guise."""
    movement.end_playing(g, card)
    while card in g.became and GUISE in g.marks[card]:
        card = g.became[card][0]
    if g.zone[card] not in g.table.play_zones and not any(item.is_spell and item.card == card for item in g.stack):
        faces.drop_guise(g, card)
    return False
