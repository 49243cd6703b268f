"""`play` and `replay` on a terminal."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..runtime.errors import HandlerError
from ..runtime.for_tools import Game, RecordedGame
from ..services import matches
from ..services.matches import Match
from . import terminal
from .keyboard import Command, Keyboard

ENDS_OF_AN_ENDLESS_LOG = 200


def run(record: Path | None, **setup: Any) -> None:
    if record:
        matches.check_record_file(record)
    match = Match(**setup, seats_a_person=terminal.has_a_person(), progress=terminal.Notes())
    keyboard = Keyboard(match)
    seating = ", ".join(f"Player {seat + 1} is {name}" for seat, name in enumerate(match.players))
    terminal.say(f"{match.rules.title}, {match.mode}, seed {match.seed}. {seating}.", err=True)
    if match.left_out:
        terminal.note(match.left_out)
    try:
        _play(match, keyboard)
    finally:
        keyboard.hide()
        if record:
            match.record(record)
            terminal.say(f"Recorded in {record}", err=True)
    _report(match, keyboard)


def _play(match: Match, keyboard: Keyboard) -> None:
    while (seat := match.play_bots()) is not None:
        choice = keyboard.choose(seat)
        if choice is Command.QUIT:
            return
        if choice is Command.UNDO:
            match.undo()
            terminal.say("Undone.")
        else:
            match.choose(choice)


def _report(match: Match, keyboard: Keyboard) -> None:
    game = match.game
    if match.people:
        keyboard.show_last_news()
    else:
        _print_log(game)
    _print_standings(game)
    if not game.over:
        terminal.say(f"{match.why_unfinished}.")
    elif len(match.people) == 1 and game.winners:
        terminal.say("You win!" if match.people[0] in game.winners else "You lose.", bold=True)


def _print_standings(game: Game) -> None:
    """Between two sides with no scores, the log has said it all."""
    places, scores = game.places, game.scores
    teams = places if isinstance(game, RecordedGame) else [player.team for player in game.view(0).players]
    if not places or (not scores and len(set(teams)) <= 2):
        return
    terminal.say()
    terminal.say(f"Place  {'Player':<9}  {'Score' if scores else ''}".rstrip(), bold=True)
    for seat in sorted(range(len(places)), key=places.__getitem__):
        terminal.say(f"{places[seat]:>5}  {f'Player {seat + 1}':<9}  {scores[seat] if scores else '':>5}".rstrip())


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
    _print_standings(game)
    if isinstance(game, RecordedGame):
        terminal.say(f"{path} is shown as it was recorded, and cannot go on: {game.reason}.", err=True)
    elif not game.over:
        terminal.say("The record ends here, with the game unfinished.")
