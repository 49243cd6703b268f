"""One game between people and bots, and recorded games."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import files, project
from ..bots import stalemate
from ..bots.seat import BotFailure, Seat
from ..errors import PathError
from ..files import writer
from ..progress import QUIET, Progress
from ..project import saved_games
from ..runtime.errors import GameError, HandlerError
from ..runtime.for_tools import Game, read_record

HUMAN = "human"


class Match:
    """Call `play_bots` and `choose` in turn, until `play_bots` has nobody to ask."""

    def __init__(
        self,
        game: str,
        paths: Sequence[str] = (),
        *,
        mode: str | None = None,
        decks: Sequence[str] = (),
        players: Sequence[str] = (),
        settings: Mapping[str, str] | None = None,
        seed: int | None = None,
        bot_seconds: float = 0,
        seats_a_person: bool = False,
    ) -> None:
        """With `seats_a_person` and no `players`, a person has the first seat that is free."""
        for path in paths:
            if files.is_deck_list(path):
                raise PathError(path, f"to play with a deck list, write: --deck {path}")
        self.rules = project.load_game(game, paths).rules
        self.seed = int.from_bytes(os.urandom(3), "big") if seed is None else seed
        self.game = self.rules.new_game(self.seed, mode=mode, settings=settings, decks=list(decks))
        self.mode = mode or self.rules.modes[0]
        self.players = _players(self.game, players, seats_a_person)
        self._bots = {
            seat: Seat(name, seat, self.seed, bot_seconds) for seat, name in enumerate(self.players) if name != HUMAN
        }
        self._earlier: list[Game] = []

    def play_bots(self, progress: Progress = QUIET) -> int | None:
        """Returns the seat of the person who must choose. None if the game is over, or the bots cannot end it."""
        for made in range(stalemate.MOST_DECISIONS):
            if not (decision := self.game.decision):
                break
            if decision.player not in self._bots:
                return decision.player
            progress.step(made, stalemate.MOST_DECISIONS)
            try:
                index = self._bots[decision.player].choose(self.game.view(decision.player))
            except BotFailure as failure:
                if isinstance(failure.__cause__, HandlerError):  # a card failed in a sample, and this has its line
                    raise failure.__cause__ from None
                raise
            self.game.choose(index)
        return None

    def choose(self, index: int) -> None:
        before = self.game.copy()
        self.game.choose(index)
        self._earlier.append(before)

    def undo(self) -> bool:
        """Goes back to before a person's last choice, if there was one."""
        if not self._earlier:
            return False
        self.game = self._earlier.pop()
        return True

    @property
    def why_unfinished(self) -> str:
        return "The game was left unfinished" if HUMAN in self.players else stalemate.verdict()

    def record(self, path: Path) -> None:
        writer.write([(path, self.game.save().encode())])


def _players(game: Game, given: Sequence[str], seats_a_person: bool) -> list[str]:
    """Who sits in each seat. A seat that plays automatically is never asked, so it is no place for a person."""
    if len(given) > game.seats:
        raise GameError(f"this game has {game.seats} seats, but {len(given)} players were given")
    open_seats = [seat for seat in range(game.seats) if seat not in game.automatic_seats]
    names = dict(enumerate(given))
    if not given and open_seats and seats_a_person:
        names[open_seats[0]] = HUMAN
    for seat, name in names.items():
        if name == HUMAN and seat not in open_seats:
            raise GameError(f"Player {seat + 1} plays automatically in this mode, so a person cannot have that seat")
    return [names.get(seat, "greedy" if HUMAN in names.values() else "random") for seat in range(game.seats)]


def check_record_file(path: Path) -> None:
    """Before the game, so that nobody plays one that cannot be kept."""
    if not os.path.isdir(path.parent):  # noqa: PTH112 - unlike Path.is_dir, it raises for no text
        raise PathError(str(path), "there is no such folder to record in")
    if os.path.lexists(path) and files.read_bytes(path):
        try:
            _read_record(path)
        except GameError:
            raise PathError(str(path), "this is not a recorded game, so it will not be replaced") from None
    writer.check(path)


def replay(path: Path) -> Iterator[Game]:
    """The recorded game, at its start and after each choice."""
    try:
        yield from saved_games.replay(_read_record(path), str(path))
    except GameError as error:
        raise GameError(f"{path}: {error}", blames_cards=True) from None


def _read_record(path: Path) -> dict[str, Any]:
    source = files.read(path)
    # A record holds each source on one line, so the limits of a card file do not apply to it.
    if source.unreadable and source.unreadable.code == "encoding":
        raise GameError(f"this is not a saved game: {source.unreadable.message}")
    return read_record(source.text)
