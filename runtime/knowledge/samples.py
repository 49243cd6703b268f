"""Deals afresh the cards that a player has not seen. Deck lists are taken to be open."""

from __future__ import annotations

from .. import rng
from ..kernel import driver, hooks
from ..kernel.decisions import MOVE
from ..kernel.log import MAKES, TURN
from ..kernel.state import State
from ..model.marks import WAS
from ..turns import moves, setup
from . import narration


def resample(original: State, viewer: int, seed: int) -> State:
    g = original.copy()
    g.random = seed & rng.MASK
    _forget_lost_cards(g, viewer)
    # Cards change places only with those that started beside them, so that the result is a legal game.
    pools: dict[tuple[int, str], list[int]] = {}
    in_use = _cards_of_unfinished_move(g)
    for card in g.all_cards():
        if not narration.knows(g, viewer, card) and WAS not in g.marks[card] and card not in in_use:
            pools.setdefault((g.owner[card], setup.home_of(g.table, g.printed(card))), []).append(card)
    was = {new: old for old, (new, _) in g.became.items()}
    for _, cards in sorted(pools.items()):
        # Sorted first, so that the result says nothing of where they really are.
        g.random, dealt = rng.shuffled(g.random, sorted(map(g.printed, cards), key=lambda face: face.key))
        for card, face in zip(cards, dealt, strict=True):
            hooks.unregister(g, card)
            unseen = card
            while unseen and not narration.knows(g, viewer, unseen):
                if unseen in g.true_face:
                    g.true_face[unseen] = face
                else:
                    g.face[unseen] = face
                unseen = was.get(unseen, 0)
            hooks.register(g, card)
    g.index_types()
    if g.question and g.question[0] == MOVE and viewer not in (g.question[1], g.decider):
        _offer_again(g)
    return g


def _cards_of_unfinished_move(g: State) -> list[int]:
    """What is being asked about a move was worked out for its cards, and would not fit others."""
    log = g.log if g.question and g.question[0] != MOVE else None
    while log and log[0][0] is not TURN:
        entry, log = log
        if entry[0] is MAKES:
            return [entry[2][at] for at in entry[2][0].things]
    return []


def _forget_lost_cards(g: State, viewer: int) -> None:
    """A card that the viewer saw, but has lost track of, gives way to one that they have not seen."""
    for card, viewers in g.lost_track.items():
        if viewers >> viewer & 1 and card not in g.became:
            zone, player = g.zone[card], g.controller[card]
            hooks.unregister(g, card)
            new = g.number(g.face[card], g.owner[card], player, zone, g.known[card] & ~(1 << viewer))
            g.piles[zone][player] = tuple(new if other == card else other for other in g.piles[zone][player])
            g.became[card] = (new, g.following[0])


def _offer_again(g: State) -> None:
    """Another player's moves depend on the cards that they now hold."""
    assert g.question is not None
    player = g.question[1]
    g.question = None
    g.agenda.append((moves.offer, (player, *g.offered)))
    driver.run(g)
