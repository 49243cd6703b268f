"""`play` and `replay`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import files, project
from ..bots import stalemate
from ..bots.seat import BotFailure, Seat
from ..errors import PathError
from ..files import writer
from ..project import saved_games
from ..runtime.errors import GameError, HandlerError
from ..runtime.for_tools import Game, RecordedGame, read_record
from . import terminal
from .keyboard import Command, Human

ENDS_OF_AN_ENDLESS_LOG = 200


@dataclass(frozen=True)
class Request:
    game: str
    paths: Sequence[str]
    mode: str | None
    decks: Sequence[str]
    players: Sequence[str]
    settings: Sequence[str]
    seed: int | None
    record: Path | None
    bot_seconds: float


def run(request: Request) -> None:
    if request.record:
        _check_record_file(request.record)
    for path in request.paths:
        if files.is_deck_list(path):
            raise PathError(path, f"to play with a deck list, write: --deck {path}")
    rules = project.load_game(request.game, request.paths).rules
    seed = int.from_bytes(os.urandom(3), "big") if request.seed is None else request.seed
    game = rules.new_game(seed, mode=request.mode, settings=_settings(request.settings), decks=list(request.decks))
    names = _players(game, request.players)
    bots = [None if name == "human" else Seat(name, seat, seed, request.bot_seconds) for seat, name in enumerate(names)]
    seating = ", ".join(f"Player {seat + 1} is {name}" for seat, name in enumerate(names))
    terminal.say(f"{rules.title}, {request.mode or rules.modes[0]}, seed {seed}. {seating}.", err=True)
    match = _Match(game, bots, Human(rules.catalog.book, takes_turns=names.count("human") > 1))
    try:
        match.play()
    finally:
        if request.record:
            _record(match.game, request.record)
    match.report()


def _players(game: Game, given: Sequence[str]) -> list[str]:
    """Who sits in each seat. A seat that plays automatically is never asked, so it is no place for a person."""
    if len(given) > game.seats:
        raise GameError(f"this game has {game.seats} seats, but {len(given)} players were given")
    open_seats = [seat for seat in range(game.seats) if seat not in game.automatic_seats]
    names = dict(enumerate(given))
    if not given and open_seats and sys.stdin.isatty() and sys.stdout.isatty():
        names[open_seats[0]] = "human"
    for seat, name in names.items():
        if name == "human" and seat not in open_seats:
            raise GameError(f"Player {seat + 1} plays automatically in this mode, so a person cannot have that seat")
    return [names.get(seat, "greedy" if "human" in names.values() else "random") for seat in range(game.seats)]


def _settings(written: Sequence[str]) -> dict[str, str]:
    for setting in written:
        if "=" not in setting:
            raise GameError(f'a setting is written NAME=VALUE, not "{setting}"')
    return dict(setting.split("=", 1) for setting in written)


def _check_record_file(path: Path) -> None:
    """Before the game, so that nobody plays one that cannot be kept."""
    if not os.path.isdir(path.parent):  # noqa: PTH112 - unlike Path.is_dir, it raises for no text
        raise PathError(str(path), "there is no such folder to record in")
    if os.path.lexists(path) and files.read_bytes(path):
        try:
            _read_record(path)
        except GameError:
            raise PathError(str(path), "this is not a recorded game, so it will not be replaced") from None
    writer.check(path)


def _read_record(path: Path) -> dict[str, Any]:
    source = files.read(path)
    # A record holds each source on one line, so the limits of a card file do not apply to it.
    if source.unreadable and source.unreadable.code == "encoding":
        raise GameError(f"this is not a saved game: {source.unreadable.message}")
    return read_record(source.text)


def _record(game: Game, path: Path) -> None:
    writer.write([(path, game.save().encode())])
    terminal.say(f"Recorded in {path}", err=True)


class _Match:
    def __init__(self, game: Game, bots: Sequence[Seat | None], human: Human) -> None:
        self.game = game
        self.bots = bots
        self.human = human
        self.earlier: list[Game] = []

    def play(self) -> None:
        unattended = 0
        while self.game.decision and unattended < stalemate.MOST_DECISIONS:
            seat = self.game.decision.player
            bot = self.bots[seat]
            unattended = unattended + 1 if bot else 0
            if bot:
                self._bot_chooses(bot, seat)
            elif not self._person_chooses(seat):
                return

    def _bot_chooses(self, bot: Seat, seat: int) -> None:
        try:
            index = bot.choose(self.game.view(seat))
        except BotFailure as failure:
            if isinstance(failure.__cause__, HandlerError):  # a card failed in a sample, and the message has its line
                raise failure.__cause__ from None
            raise
        self.game.choose(index)

    def _person_chooses(self, seat: int) -> bool:
        choice = self.human.choose(self.game.view(seat))
        if choice is Command.UNDO:
            terminal.say("Undone." if self.earlier else "There is nothing to undo.")
            self.game = self.earlier.pop() if self.earlier else self.game
            for other, read in self.human.lines_read.items():
                self.human.lines_read[other] = min(read, len(self.game.view(other).log))
        elif isinstance(choice, int):
            self.earlier.append(self.game.copy())
            self.game.choose(choice)
        return choice is not Command.QUIT

    def report(self) -> None:
        if self.human.seat is None:
            _print_log(self.game)
        else:
            self.human.catch_up(self.game.view(self.human.seat))
        if not self.game.over:
            terminal.say("The game was left unfinished." if None in self.bots else f"{stalemate.verdict()}.")
        elif None in self.bots and not self.human.takes_turns and self.game.winners:
            terminal.say("You win!" if self.bots.index(None) in self.game.winners else "You lose.", bold=True)


def _print_log(game: Game) -> None:
    lines = game.log
    if game.endless and len(lines) > 2 * ENDS_OF_AN_ENDLESS_LOG:
        lines[ENDS_OF_AN_ENDLESS_LOG:-ENDS_OF_AN_ENDLESS_LOG] = ["..."]
    terminal.say("\n".join(lines))


def replay(path: Path) -> None:
    try:
        record = _read_record(path)
        game = _played_out(saved_games.replay(record, str(path)))
    except GameError as error:
        raise GameError(f"{path}: {error}", blames_cards=True) from None
    _print_log(game)
    if isinstance(game, RecordedGame):
        terminal.say(f"{path} is shown as it was recorded, and cannot go on: {game.reason}.", err=True)
    elif not game.over:
        terminal.say("The record ends here, with the game unfinished.")


def _played_out(steps: Iterator[Game]) -> Game:
    """The log of a game that fails is what shows why."""
    game = next(steps)
    try:
        *_, last = game, *steps
    except HandlerError:
        _print_log(game)
        raise
    return last
