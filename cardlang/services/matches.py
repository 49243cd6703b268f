"""One game between people and bots, and recorded games."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import files, project
from ..bots import FITTED, stalemate
from ..bots.seat import BotFailure, Seat, check_players
from ..errors import PathError
from ..files import writer
from ..progress import QUIET, Progress
from ..project import saved_games
from ..runtime.errors import GameError, HandlerError
from ..runtime.for_tools import Bookmark, Game, bookmark, has_learnt, news, read_record
from .board_hints import hints_for

HUMAN = "human"


class _Earlier(NamedTuple):
    """Just before a person's choice."""

    game: Game
    seat: int
    read: dict[int, Bookmark]


class Match:
    """Call `play_bots` and `choose` in turn, until `play_bots` has nobody to ask."""

    def __init__(
        self,
        game: str,
        paths: Sequence[str] = (),
        *,
        mode: str | None = None,
        seats: int | None = None,
        decks: Sequence[str] = (),
        shared_deck: str | None = None,
        players: Sequence[str] = (),
        settings: Mapping[str, str] | None = None,
        seed: int | None = None,
        bot_seconds: float = 0,
        seats_a_person: bool = False,
        progress: Progress = QUIET,
    ) -> None:
        """With `seats_a_person` and no `players`, a person has the first seat that is free."""
        for path in paths:
            if files.is_deck_list(path):
                raise PathError(path, f"to play with a deck list, write: --deck {path}")
        build = project.load_game(game, paths)
        self.rules = build.rules
        self.left_out = build.left_out
        self.board_hints = hints_for(build.program.game)
        self.seed = int.from_bytes(os.urandom(3), "big") if seed is None else seed
        self.game = self.rules.new_game(
            self.seed, mode=mode, settings=settings, decks=list(decks), seats=seats, shared_deck=shared_deck
        )
        self.mode = self.rules.catalog.table(mode, settings, seats).mode.name
        check_players(len(players), self.game.seats, self.rules.seats)
        self.players = _players(self.game, players, seats_a_person)
        self.people = [seat for seat, name in enumerate(self.players) if name == HUMAN]
        weights = None
        if FITTED in self.players:
            from .fitting import quick_weights  # slow to import

            table = self.rules.catalog.table(mode, settings, seats)
            shared_deck = shared_deck if table.has_seat_decks else shared_deck or next(iter(decks), None)
            weights = quick_weights(build, table, settings or {}, shared_deck, progress)
        self._bots = {
            seat: Seat(name, seat, self.seed, bot_seconds, weights)
            for seat, name in enumerate(self.players)
            if name != HUMAN
        }
        self._read = dict.fromkeys(self.people, Bookmark())
        self._earlier: list[_Earlier] = []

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
        assert before.decision is not None
        self._earlier.append(_Earlier(before, before.decision.player, dict(self._read)))

    def read_news(self, seat: int) -> list[str]:
        """What has happened since this was last asked for a person."""
        view = self.game.view(seat)
        lines, self._read[seat] = news(view, self._read[seat]), bookmark(view)
        return lines

    def news_for_all(self) -> list[str]:
        """What some person has yet to read, less the lines that hold anybody's secret."""
        views = [self.game.view(seat) for seat in self.people]
        if len(views) == 1:
            return news(views[0], self._read[views[0].seat])
        start = min(read.settled for read in self._read.values())
        logs = [view.log[start : bookmark(view).settled] for view in views]
        return [lines[0] for lines in zip(*logs, strict=False) if len(set(lines)) == 1]

    def why_no_undo(self, seat: int) -> str:
        """Empty if that person may undo. Against bots they always may, but against people it must be fair."""
        if not self._earlier:
            return "There is nothing to undo."
        last = self._earlier[-1]
        if last.seat != seat:
            return "The last choice was another player's, so you cannot undo it."
        if len(self.people) > 1 and has_learnt(last.game.view(seat), self.game.view(seat)):
            return "You have seen something that was hidden since your last choice, so you cannot undo it."
        return ""

    def undo(self) -> bool:
        """Goes back to before a person's last choice, if there was one."""
        if not self._earlier:
            return False
        self.game, _, self._read = self._earlier.pop()
        return True

    @property
    def why_unfinished(self) -> str:
        return "The game was left unfinished" if HUMAN in self.players else stalemate.verdict()

    def record(self, path: Path) -> None:
        writer.write([(path, self.game.save().encode())])


def _players(game: Game, given: Sequence[str], seats_a_person: bool) -> list[str]:
    """Who sits in each seat. A seat that plays automatically is never asked, so it is no place for a person."""
    open_seats = [seat for seat in range(game.seats) if seat not in game.automatic_seats]
    names = dict(enumerate(given))
    if not given and open_seats and seats_a_person:
        names[open_seats[0]] = HUMAN
    for seat, name in names.items():
        if name == HUMAN and seat not in open_seats:
            raise GameError(f"Player {seat + 1} plays automatically in this mode, so a person cannot have that seat")
    return [names.get(seat, FITTED if HUMAN in names.values() else "random") for seat in range(game.seats)]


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
