"""What a designer may do at their own table, and a player may not."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import GameError
from ..games.game import Game
from ..kernel import decisions, driver, secrecy, zones
from ..knowledge import samples
from ..knowledge.board import Board, PlayerView, TableView
from ..knowledge.narration import ALL_SEEING
from ..model.abilities import Face
from ..model.marks import TOKEN
from ..model.rulebook import Phrase

_TAKES = Phrase("takes to try", "{0} takes {1} from outside the game, to try it", ["thing", "thing"])


class Opened(NamedTuple):
    """A position with every card known."""

    players: list[PlayerView]
    table: TableView
    turns: list[int]  # that each seat has begun
    has_lasting_effects: bool


def opened(game: Game) -> Opened:
    g = secrecy.in_the_open(game._state).copy()
    g.known[:] = [known | 1 << ALL_SEEING for known in g.known]
    board, players = Board(g, ALL_SEEING), g.table.players
    turns = [g.marks[player].get("turns", 0) for player in players]
    return Opened([*map(board.player, players)], board.table(), turns, bool(g.lasting))


def with_card_in_hand(game: Game, seat: int, face: Face) -> Game:
    """No choices lead to the new game, so it cannot be saved."""
    g, player = game._state.copy(), seat + 1
    hands = [key for key, zone in g.book.zones.items() if zone.seen_by == "owner" and not zone.in_play]
    if not hands:
        raise GameError(f"players of {g.book.title} have no hand")
    if g.question is None or g.question[:2] != (decisions.MOVE, player) or (g.secrecy and not g.secrecy.player):
        raise GameError("a card can be taken only when you could make a move")
    real = secrecy.in_the_open(g).copy()
    card = zones.add_card(real, face, player, "hand" if "hand" in hands else hands[0], player)
    real.mark(card, TOKEN, face.token)
    real.log = ((_TAKES, player, card), real.log)
    if g.secrecy:  # the secret part is played again from its start, with the answers so far
        secret, so_far = g.secrecy._replace(before=real.copy()), secrecy.part_so_far(g)
        secrecy.begin_part(real, secret, g.secrecy.player, so_far)
        driver.run(real)
    else:
        samples.offer_again(real)
    return Game(real, None)
