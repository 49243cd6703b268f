"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .commands import terminal
from .errors import CardError, PathError
from .runtime.errors import GameError, HandlerError

CARDS_AT_FAULT, CALL_AT_FAULT = 1, 2
_paths = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
_format = click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PathError as error:
            terminal.complain(str(error))
            ctx.exit(CALL_AT_FAULT)
        except CardError as error:
            terminal.show_diagnostics(error.diagnostics, err=True)
            ctx.exit(CARDS_AT_FAULT)
        except (GameError, HandlerError) as error:
            terminal.complain(str(error))
            ctx.exit(CARDS_AT_FAULT if isinstance(error, HandlerError) or error.blames_cards else CALL_AT_FAULT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardlang")
def main() -> None:
    """Write game cards as text, then check, test, compile and play them.

    A PATH is a .cards file, a folder of them, or the name of a shipped game.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a letter of a card's name


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--game", required=True, help="A shipped game's name, or a game's folder.")
def new(folder: Path, game: str) -> None:
    """Start a set that already lints, tests and plays."""
    from .commands import new

    new.run(folder, game)


@main.command()
@_paths
@click.option("--format", "output_format", type=click.Choice(["text", "json", "github", "sarif"]), default="text")
@click.option("--fix", is_flag=True, help="Mend the mistakes that can be meant in only one way.")
def lint(paths: Sequence[str], output_format: str, fix: bool) -> None:
    """Find the mistakes in cards, rules, decks and deck lists."""
    from .commands import checking

    sys.exit(0 if checking.lint(paths, output_format, fix=fix) else CARDS_AT_FAULT)


@main.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Show the page of an error or warning, or list them all."""
    from .commands import explain

    sys.exit(0 if explain.run(code) else CALL_AT_FAULT)


@main.command()
@_paths
@_format
def test(paths: Sequence[str], output_format: str) -> None:
    """Run the scenarios."""
    from .commands import checking

    sys.exit(0 if checking.test(paths, output_format) else CARDS_AT_FAULT)


@main.command()
@_paths
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def fmt(paths: Sequence[str], check: bool) -> None:
    """Lay out card files in the standard way."""
    from .commands import rewriting

    sys.exit(0 if rewriting.fmt(paths, check=check) else CARDS_AT_FAULT)


@main.command(name="compile")
@_paths
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The package's folder.")
def compile_(paths: Sequence[str], output: Path) -> None:
    """Write a game and its sets as a Python package that needs nothing installed."""
    from .commands import checking

    checking.compile_to(paths, output)


@main.command()
@_paths
@click.option("--card", help="Show only the card with this name.")
@click.option("--python", is_flag=True, help="Show the generated Python.")
def show(paths: Sequence[str], card: str | None, python: bool) -> None:
    """Show cards with their generated rules text."""
    from .commands import show

    show.run(paths, card, python)


@main.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
def words(game: str, paths: Sequence[str]) -> None:
    """List the words that cards can use in a game."""
    from .commands import words

    words.run(game, paths)


@main.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--mode", help="One of the game's modes.")
@click.option("--deck", "decks", multiple=True, help="A deck's name or a deck list, for each seat in turn.")
@click.option("--player", "players", multiple=True, help="human, random or module:Class, for each seat in turn.")
@click.option("--setting", "settings", multiple=True, metavar="NAME=VALUE", help="Change a setting of the game.")
@click.option("--seed", type=int, help="The same seed and choices give the same game.")
@click.option("--record", type=click.Path(path_type=Path), help="Save the game to this file.")
def play(**request: Any) -> None:
    """Play a game: you against a bot on a terminal, and otherwise bots."""
    from .commands import play

    play.run(play.Request(**request))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def replay(file: Path) -> None:
    """Play a recorded game again, with the cards as they were."""
    from .commands import play

    play.replay(file)
