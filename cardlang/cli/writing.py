"""The commands for writing and checking cards."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from ..extras import needing
from .common import CALL_AT_FAULT, CARDS_AT_FAULT, format_option, paths_argument


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--game", required=True, help="A shipped game's name, or a game's folder.")
def new(folder: Path, game: str) -> None:
    """Start a set that already lints, tests and plays."""
    from ..commands import new

    new.run(folder, game)


@click.command()
@paths_argument
@click.option("--format", "output_format", type=click.Choice(["text", "json", "github", "sarif"]), default="text")
@click.option("--fix", is_flag=True, help="Mend the mistakes that can be meant in only one way.")
@click.option("--no-cache", is_flag=True, help="Check every file anew, and remember nothing.")
@click.option("--skip-ignored", is_flag=True, help="In a folder, pass over what git ignores.")
def lint(paths: Sequence[str], output_format: str, fix: bool, no_cache: bool, skip_ignored: bool) -> None:
    """Find the mistakes in cards, rules, decks and deck lists."""
    from ..commands import linting

    is_sound = linting.run(paths, output_format, fix=fix, cache=not no_cache, skip_ignored=skip_ignored)
    sys.exit(0 if is_sound else CARDS_AT_FAULT)


@click.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Show the page of an error or warning, or list them all."""
    from ..commands import explain

    sys.exit(0 if explain.run(code) else CALL_AT_FAULT)


@click.command()
@paths_argument
@format_option
def test(paths: Sequence[str], output_format: str) -> None:
    """Run the scenarios."""
    from ..commands import checking

    sys.exit(0 if checking.test(paths, output_format) else CARDS_AT_FAULT)


@click.command()
@paths_argument
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def fmt(paths: Sequence[str], check: bool) -> None:
    """Lay out card files in the standard way."""
    from ..commands import rewriting

    sys.exit(0 if rewriting.fmt(paths, check=check) else CARDS_AT_FAULT)


@click.command(name="compile")
@paths_argument
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The package's folder.")
def compile_(paths: Sequence[str], output: Path) -> None:
    """Write a game and its sets as a Python package that needs nothing installed."""
    from ..commands import checking

    checking.compile_to(paths, output)


@click.command()
@paths_argument
@click.option("--card", help="Show only the card with this name.")
@click.option("--python", is_flag=True, help="Show the generated Python.")
def show(paths: Sequence[str], card: str | None, python: bool) -> None:
    """Show cards with their generated rules text."""
    from ..commands import show

    show.run(paths, card, python)


@click.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
def words(game: str, paths: Sequence[str]) -> None:
    """List the words that cards can use in a game."""
    from ..commands import words

    words.run(game, paths)


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def lsp() -> None:
    """Serve an editor, over standard input and output."""
    with needing("lsp"):
        from ..lsp import server

    server.serve()


COMMANDS = [new, lint, explain, test, fmt, compile_, show, words, lsp]
