"""`new` on a terminal."""

from __future__ import annotations

import shlex
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Any

import click

from .. import files
from ..dsl.diagnostics import has_errors
from ..messages import counted
from ..runtime.errors import GameError
from ..services import new_game
from . import terminal
from .options import CALL_AT_FAULT, CARDS_AT_FAULT


def run(folder: Path, kind: str | None, game: str | None, sheet: Path | None, **reading: Any) -> None:
    if kind is not None and game is not None:
        raise GameError("give --kind to start a game of your own, or --game to start a set for a game, but not both")
    if sheet is not None:
        _start_from_sheet(folder, sheet, kind, game, reading)
        return
    if any(value not in (None, (), []) for value in reading.values()):
        raise GameError("--column, --tab, --header-row and --type are for a spreadsheet; name one with --from")
    if kind is None and game is None:
        kind, game = _ask()
    if kind is not None:
        _start_game(folder, kind)
    elif game is not None:
        _start_set(folder, game)


def _as_typed(folder: Path) -> str:
    """A bare name could be taken for a shipped game, or for an option."""
    is_misleading = str(folder) in files.shipped_games() or str(folder).startswith("-")
    return shlex.quote(f"./{folder}" if is_misleading else str(folder))


def _start_game(folder: Path, kind: str) -> None:
    started, here = new_game.start_game(folder, kind), _as_typed(folder)
    terminal.say(f'Started the game "{started.title}" in {folder}: {", ".join(path.name for path in started.files)}.')
    terminal.say("Its rules and cards are yours to change. Next:\n")
    for command in ("play", "lint", "test", "sim"):
        terminal.say(f"  cardlang {command} {here}")
    terminal.say(f"  cardlang export {here} --to pdf -o cards.pdf")


def _start_set(folder: Path, game: str) -> None:
    from ..services.new_set import start_set  # it needs the compiler, which is slow to import

    started = start_set(folder, game)
    here, rules = _as_typed(folder), shlex.quote(game)
    paths = here if started.is_of_a_shipped_game else f"{rules} {here}"
    deck = f" --deck {shlex.quote(started.name)}" if started.has_a_deck else ""
    terminal.say(f'Started the set "{started.name}" in {", ".join(map(str, started.files))}. Next:\n')
    terminal.say(f"  cardlang lint {paths}\n  cardlang test {paths}\n  cardlang play {rules} {here}{deck}")


def _start_from_sheet(folder: Path, sheet: Path, kind: str | None, game: str | None, reading: dict[str, Any]) -> None:
    from ..services.new_from_sheet import Asked, start_from_sheet

    made = start_from_sheet(folder, sheet, Asked(kind=kind, game=game, **reading), terminal.Notes())
    terminal.show_diagnostics([found for found in made.diagnostics if found.severity == "error"], err=True)
    for found in (found for found in made.diagnostics if found.code == "not-yet"):
        why = found.message.removeprefix("this card is left out of play").lstrip(":, ")
        terminal.note(f'not yet: {found.file}:{found.line}, in "{found.within}": {why}')
    waiting = f" {made.unfinished} of them can be printed, and not yet played." if made.unfinished else ""
    terminal.say(
        f"{'Updated' if made.is_an_update else 'Started'} {folder}, with {counted(made.cards, 'card')}.{waiting}"
    )
    if has_errors(made.diagnostics):
        sys.exit(CARDS_AT_FAULT)
    here = _as_typed(folder)
    rules = f"{shlex.quote(made.game)} " if made.game else ""
    paths = here if made.game in files.shipped_games() else f"{rules}{here}"
    deck = f" --deck {shlex.quote(made.deck)}" if made.deck else ""
    seated = deck.replace("--deck", "--shared-deck") if made.is_the_tables else deck
    terminal.say("After you change the sheet, run this command again. Next:\n")
    terminal.say(f"  cardlang lint {paths}\n  cardlang play {rules}{here}{seated}")
    terminal.say(f"  cardlang export {paths}{deck} --to pdf -o cards.pdf")


def _ask() -> tuple[str | None, str | None]:
    """A kind, or else a shipped game."""
    starters, games = new_game.starters(), files.shipped_games()
    names = [*(starter.kind for starter in starters), *games]
    is_asked = terminal.has_a_person()
    labels = [f"  {number:>2}. {name}" if is_asked else f"  {name}" for number, name in enumerate(names, start=1)]
    lines = ["A game of your own, to change as you like" + (":" if is_asked else ", with --kind:")]
    width, indent = min(100, max(60, shutil.get_terminal_size().columns - 1)), max(map(len, labels)) + 2
    for label, starter in zip(labels, starters, strict=False):
        about = f"{starter.seats} players. {starter.summary}"
        lines += textwrap.wrap(about, width, initial_indent=label.ljust(indent), subsequent_indent=" " * indent)
    lines += ["New cards for a game that comes with cardlang" + (":" if is_asked else ", with --game:")]
    lines += labels[len(starters) :]
    if not is_asked:
        terminal.complain("say what to start, with --kind KIND or --game GAME")
        terminal.say("\n".join(lines), err=True)
        sys.exit(CALL_AT_FAULT)
    terminal.say("\n".join(lines))
    by_answer = {str(number): name for number, name in enumerate(names, start=1)} | {_bare(n): n for n in names}
    while (name := by_answer.get(_bare(click.prompt("\nWhich will you start", prompt_suffix="? ")))) is None:
        terminal.say(f"Type a number from 1 to {len(names)}, or a name. Ctrl-C leaves.")
    return (None, name) if name in games else (name, None)


def _bare(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.casefold()))
