"""`play` and `replay` on a terminal."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from ..runtime.errors import HandlerError
from ..runtime.for_tools import Game, RecordedGame
from ..services import matches
from ..services.matches import HUMAN, Match
from . import terminal
from .keyboard import Command, Human

ENDS_OF_AN_ENDLESS_LOG = 200


def run(record: Path | None, **setup: Any) -> None:
    if record:
        matches.check_record_file(record)
    match = Match(**setup, seats_a_person=sys.stdin.isatty() and sys.stdout.isatty())
    seating = ", ".join(f"Player {seat + 1} is {name}" for seat, name in enumerate(match.players))
    terminal.say(f"{match.rules.title}, {match.mode}, seed {match.seed}. {seating}.", err=True)
    human = Human(match.rules.catalog.book, takes_turns=match.players.count(HUMAN) > 1)
    try:
        _play(match, human)
    finally:
        if record:
            match.record(record)
            terminal.say(f"Recorded in {record}", err=True)
    _report(match, human)


def _play(match: Match, human: Human) -> None:
    while (seat := match.play_bots()) is not None:
        choice = human.choose(match.game.view(seat))
        if choice is Command.QUIT:
            return
        if choice is Command.UNDO:
            terminal.say("Undone." if match.undo() else "There is nothing to undo.")
            for other, read in human.lines_read.items():
                human.lines_read[other] = min(read, len(match.game.view(other).log))
        else:
            match.choose(choice)


def _report(match: Match, human: Human) -> None:
    game = match.game
    if human.seat is None:
        _print_log(game)
    else:
        human.catch_up(game.view(human.seat))
    if not game.over:
        terminal.say(f"{match.why_unfinished}.")
    elif match.players.count(HUMAN) == 1 and game.winners:
        terminal.say("You win!" if match.players.index(HUMAN) in game.winners else "You lose.", bold=True)


def _print_log(game: Game) -> None:
    lines = game.log
    if game.endless and len(lines) > 2 * ENDS_OF_AN_ENDLESS_LOG:
        lines[ENDS_OF_AN_ENDLESS_LOG:-ENDS_OF_AN_ENDLESS_LOG] = ["..."]
    terminal.say("\n".join(lines))


def replay(path: Path) -> None:
    steps = matches.replay(path)
    first = next(steps)
    try:
        *_, game = first, *steps
    except HandlerError:
        _print_log(first)  # it is played on in place, and its log shows why it failed
        raise
    _print_log(game)
    if isinstance(game, RecordedGame):
        terminal.say(f"{path} is shown as it was recorded, and cannot go on: {game.reason}.", err=True)
    elif not game.over:
        terminal.say("The record ends here, with the game unfinished.")
