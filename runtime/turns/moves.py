"""Offering and making moves, and the abilities that widen or narrow what a player may do."""

from __future__ import annotations

from collections.abc import Sequence

from ..choices import likeness
from ..effects import faces
from ..kernel import decisions, replacements
from ..kernel.decisions import MOVE
from ..kernel.log import MAKES
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.rulebook import GUISES, Move, Said
from . import guises, results


def offer(g: State, player: int, moves: Sequence[Move], passing: Said, may_pass: bool = True) -> bool:
    """The answer is a move's option, or `passing`."""
    if g.decided:
        results.conclude(g)
    g.permitted = ()
    if g.sets_tried:
        g.begin_search()
    options: list[Said] = []
    for move in moves if player and player not in g.standing.out else ():
        move.offer(g, player, options)
    if GUISES in g.book.features and player and player not in g.standing.out:
        options = guises.add_options(g, player, moves, options)
    if not options and not (g.stepwise and may_pass and player in g.seating.players):
        g.answer = passing
        return False
    if len(options) > 1:
        options = likeness.distinct_moves(g, player, options)
    g.offered = moves, passing, may_pass
    if "obligations" in g.book.features and (required := _required(g, player, options)):
        return decisions.ask(g, MOVE, player, required, "Your move")
    if may_pass:
        options.append(passing)
    return decisions.ask(g, MOVE, player, options, "Your move")


def make_move(g: State, player: int) -> bool:
    option = g.answer
    g.log = ((MAKES, player, option), g.log)
    if g.watcher:
        g.watcher.move_made(option)
    if g.sets_tried:
        g.begin_search()
    g.begin_following()
    return bool(option[0].run(g, player, *option[1:]))


def could_make(g: State, player: int, moves: Sequence[Move], values: tuple[object, ...]) -> bool:
    """Whether one of the moves would be offered, with these in its gaps if any are given."""
    options: list[Said] = []
    considered = g.considered
    for move in moves if player in g.seating.players else ():
        move.offer(g, player, options)
    if g.considered != considered:
        g.consider(considered)
    return any(option[1 : len(values) + 1] == values for option in options)


def picked_for_move(g: State, cards: Sequence[int]) -> None:
    if g.watcher:
        g.watcher.picked_for_move(cards)


def reach(g: State, you: int, hook: str, pile: tuple[int, ...]) -> tuple[State, list[int]]:
    """Adds the cards that a player may use as if they were in a pile, with a game in which those are face up."""
    cards = dict.fromkeys([g.disguised, *(card for card, guise in guises.opened_to(g, you, hook) if not guise)])
    found = [c for c in cards if c not in g.became and c not in pile and g.zone[c] and c not in g.in_play]
    found = [card for card in found if not any(item.card == card and item.is_spell for item in g.stack)]
    for card in found:
        g.show(card, 1 << you)
    if not g.true_face.keys().isdisjoint(found):
        g = g.copy()
        for card in found:
            faces.turn_face_up(g, NOTHING, you, card)
    return g, [*pile, *found]


def _required(g: State, you: int, options: list[Said]) -> list[Said]:
    """The options that do something which must be done."""
    return [
        option
        for option in options
        if option[0].events
        and any(
            replacements.is_matched(g, f"must {event[0].key}", event) for event in option[0].events(g, you, *option[1:])
        )
    ]
