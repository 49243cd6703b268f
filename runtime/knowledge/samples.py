"""Deals afresh the cards that a player has not seen. Deck lists are taken to be open."""

from __future__ import annotations

from operator import attrgetter

from .. import rng
from ..kernel import driver, hooks, secrecy
from ..kernel.decisions import MOVE
from ..kernel.log import BEGINNINGS, MAKES
from ..kernel.state import State
from ..model.marks import WAS
from ..model.rulebook import MEANS
from ..turns import moves, setup
from . import narration

_KEY = attrgetter("key")


def resample(seen: State, viewer: int, seed: int) -> State:
    g = secrecy.in_the_open(seen).copy()
    is_secret = bool(seen.secrecy and seen.secrecy.player)
    for card in range(len(g.known)) if is_secret else ():
        g.known[card] |= seen.known[card] & 1 << viewer
    _deal_afresh(g, viewer, seed)
    if is_secret:
        secrecy.resume_from(g, seen)
        driver.run(g)
    elif g.question and g.question[0] == MOVE and viewer not in (g.question[1], g.decider):
        offer_again(g)
    return g


def _deal_afresh(g: State, viewer: int, seed: int) -> None:
    if g.secrecy:  # the choices are being revealed, and what is still to come of them is not known yet
        unknown = {player: part._replace(given=(), seed=seed + player) for player, part in g.secrecy.parts.items()}
        g.secrecy = g.secrecy._replace(before=g.secrecy.before.copy(), parts=unknown, replies=())
        g.secrecy.before.random = seed & rng.MASK
    g.random = seed & rng.MASK
    _forget_lost_cards(g, viewer)
    if g.book.private_marks:
        _guess_private_values(g, viewer)
    # Cards change places only with those that started beside them, so that the result is a legal game.
    pools: dict[tuple[int, str], list[int]] = {}
    in_use = _cards_of_unfinished_move(g)
    was = {new: old for old, (new, _) in g.became.items()}
    table, known, faces, true_face, seen = g.table, g.known, g.face, g.true_face, 1 << viewer
    for card in g.all_cards():
        if not known[card] & seen and WAS not in g.marks[card] and card not in in_use:
            whose = _last_known_owner(g, viewer, card, was) if table.itself else g.owner[card]
            face = true_face[card] if card in true_face else faces[card]
            is_shared = whose == table.itself
            place = whose, table.homes.get((face, is_shared)) or setup.home_of(table, face, is_shared)
            if place in pools:
                pools[place].append(card)
            else:
                pools[place] = [card]
    is_in_play = False
    for _, cards in sorted(pools.items()):
        # Sorted first, so that the result says nothing of where they really are.
        printed = list(map(g.printed, cards)) if true_face else [faces[card] for card in cards]
        g.random, dealt = rng.shuffled(g.random, sorted(printed, key=_KEY))
        for card, face in zip(cards, dealt, strict=True):
            in_play = g.zone[card] in table.play_zones
            is_in_play |= in_play
            if faces[card].listens and (in_play or g.zone[card] in faces[card].listens):
                hooks.unregister(g, card)
            unseen = card
            while unseen and not known[unseen] & seen:
                if unseen in true_face:
                    true_face[unseen] = face
                else:
                    faces[unseen] = face
                unseen = was.get(unseen, 0)
            if in_play or g.zone[card] in faces[card].listens:
                hooks.register(g, card)
    if is_in_play:
        g.index_types()
    g.due |= MEANS


def _guess_private_values(g: State, viewer: int) -> None:
    """The others' are taken to be as they were at the start."""
    start = setup.empty_table(g.table)
    for player in (player for player in g.table.players if player != viewer):
        for name in sorted(g.book.private_marks):
            g.mark(player, name, start.marks[player].get(name, 0))


def _last_known_owner(g: State, viewer: int, card: int, was: dict[int, int]) -> int:
    """Whose a card was when the viewer lost sight of it. Who has it now would say which of those it is."""
    if not g.table.has_seat_decks:
        return g.table.itself
    while card in was and not narration.knows(g, viewer, was[card]):
        card = was[card]
    if card in was and g.zone[was[card]] in g.table.hands:
        card = was[card]
    return g.table.itself if g.controller[card] == g.table.itself else g.owner[card]


def _cards_of_unfinished_move(g: State) -> list[int]:
    """What is being asked about a move was worked out for its cards, and would not fit others."""
    log = g.log if g.question and g.question[0] != MOVE else None
    while log and log[0][0] not in BEGINNINGS:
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


def offer_again(g: State) -> None:
    """Another player's moves depend on the cards that they now hold."""
    assert g.question is not None
    player = g.question[1]
    g.question = None
    g.agenda.append((moves.offer, (player, *g.offered)))
    driver.run(g)
