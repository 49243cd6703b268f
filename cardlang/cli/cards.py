"""The commands for writing cards: `new`, `show`, `words`, `compile` and `lsp`."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..extras import needing
from ..messages import counted
from . import terminal
from .options import column_pairs, paths_argument, sheet_options

if TYPE_CHECKING:
    from ..services.cards import CardText


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--kind", help="The kind of game to start. Leave it out to see the choices.")
@click.option("--game", help="Start a set for this game instead: a shipped game's name, or a game's folder.")
@click.option(
    "--from",
    "sheet",
    type=click.Path(path_type=Path),
    help="Take the cards from a spreadsheet. Run it again to update them.",
)
@sheet_options
@click.option(
    "--type",
    "types",
    multiple=True,
    callback=column_pairs,
    metavar="YOURS=GAME'S",
    help="For a spreadsheet: which of the game's types one of yours is. May be repeated.",
)
def new(**request: Any) -> None:
    """Start a game of your own, or a set of cards, that already lints, tests and plays."""
    from . import new

    new.run(**request)


@click.command()
@paths_argument
@click.option("--card", help="Show only the card with this name.")
@click.option("--python", is_flag=True, help="Show the generated Python.")
@click.option("--understood", is_flag=True, help="Show how your own words were understood.")
def show(paths: Sequence[str], card: str | None, python: bool, understood: bool) -> None:
    """Show cards with their rules text."""
    from ..services import cards

    if python:
        for text in cards.python_of(paths, card, terminal.Notes()):
            terminal.say(text)
        return
    found = cards.texts_of(paths, card, terminal.Notes())
    for one in found:
        _show_card(one if understood else one._replace(understood=[]))
    if not found:
        terminal.say("There are no cards here.", err=True)


def _show_card(card: CardText) -> None:
    width = min(100, shutil.get_terminal_size().columns)
    terminal.say(f"{card.name} — {card.type}", bold=True)
    understood = [f"= {line}" for line in card.understood]
    for lines, style in (
        ([" · ".join(card.stats)], {"fg": "cyan"}),
        (card.rules, {}),
        (understood, {"fg": "green"}),
        (card.notes, {"dim": True}),
    ):
        for line in filter(None, lines):
            terminal.say(textwrap.fill(line, max(width, 30), initial_indent="  ", subsequent_indent="    "), **style)
    terminal.say()


@click.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
def words(game: str, paths: Sequence[str]) -> None:
    """List the words that cards can use in a game."""
    from ..services import cards

    terminal.say(cards.words_of(game, paths))


@click.command(name="compile")
@paths_argument
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The package's folder.")
def compile_(paths: Sequence[str], output: Path) -> None:
    """Write a game and its sets as a Python package that needs nothing installed."""
    from ..services.packages import compile_package

    title, cards = compile_package(paths, output, terminal.Notes())
    terminal.say(f"Compiled {title} with {counted(cards, 'card')} to {output}", err=True)
    if not output.resolve().name.isidentifier():
        terminal.say("Python can import a folder only if its name is letters, digits and underscores.", err=True)


@click.command()
@click.argument("folder", default=".", type=click.Path(path_type=Path, file_okay=False), metavar="[DIR]")
@click.option("--port", type=click.IntRange(0, 65535), help="8750 if not given, or else any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option("--share", is_flag=True, help="Let people on this network take seats, by links that you give them.")
def studio(folder: Path, port: int | None, no_browser: bool, share: bool) -> None:
    """Write, see, play, balance, print and share cards in a browser."""
    with needing("studio"):
        from ..web.server import serve

    def tell(link: str) -> None:
        terminal.say(f"The studio is open at {link}")
        terminal.say("Keep this window open while you work. Ctrl-C stops it.", err=True)
        if not no_browser:
            click.launch(link)

    serve(folder, port, share, tell)


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def lsp() -> None:
    """Serve an editor, over standard input and output."""
    with needing("lsp"):
        from ..lsp import server

    server.serve()


COMMANDS = [studio, new, show, words, compile_, lsp]
