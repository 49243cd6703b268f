"""The commands that play games."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..runtime.errors import GameError
from .options import INTERRUPTED, format_option


class _Count(click.IntRange):
    """A whole number, which may be written as sim prints it: 1,000."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and re.fullmatch(r"\d{1,3}(,\d{3})+", value):
            value = value.replace(",", "")
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            reach = f"from {self.min} to {self.max}" if self.max else f"that is {self.min} or more"
            self.fail(f"write a whole number {reach}, not {value!r}", param, ctx)


def _by_name(context: click.Context, parameter: click.Parameter, written: Sequence[str]) -> dict[str, str]:
    for setting in written:
        if "=" not in setting:
            raise GameError(f'a setting is written NAME=VALUE, not "{setting}"')
    return dict(setting.split("=", 1) for setting in written)


_settings = click.option(
    "--setting",
    "settings",
    multiple=True,
    callback=_by_name,
    metavar="NAME=VALUE",
    help="Change a setting of the game.",
)
_seats = click.option("--seats", type=_Count(min=1), help="How many play, in a game that allows a choice.")
_shared_deck = click.option("--shared-deck", help="A deck's name or a deck list, for the table.")
_bot_seconds = click.option(
    "--bot-seconds",
    type=_Count(0, 1_000_000),
    default=30,
    show_default=True,
    help="How long a bot of yours may take over one decision. 0 is no limit.",
)
_budget = click.option(
    "--budget",
    type=_Count(min=1),
    default=2000,
    show_default=True,
    help="The most games to spend on settling the cards.",
)
_margin = click.option(
    "--margin", type=float, default=5, show_default=True, help="Points of win rate that nothing is flagged for."
)
_seed = click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same results.")
_jobs = click.option("--jobs", type=_Count(1, 1024), help="How many games to play at once. By default, one a core.")
_scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")


@click.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--mode", help="One of the game's modes.")
@_seats
@click.option("--deck", "decks", multiple=True, help="A deck's name or a deck list, for each seat in turn.")
@_shared_deck
@click.option("--player", "players", multiple=True, help="human, fitted, random, greedy, search or module:Class.")
@_settings
@click.option("--seed", type=int, help="The same seed and choices give the same game.")
@click.option("--record", type=click.Path(path_type=Path), help="Save the game to this file.")
@_bot_seconds
def play(**request: Any) -> None:
    """Play a game: you against a bot on a terminal, and otherwise bots."""
    from . import play

    play.run(**request)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def replay(file: Path) -> None:
    """Play a recorded game again, with the cards as they were."""
    from . import play

    play.replay(file)


@click.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--games", type=_Count(min=1), help="How many to play. By default, until the cards are settled.")
@_budget
@click.option("--mode", help="One of the game's modes.")
@_seats
@click.option("--deck", "decks", multiple=True, help="A deck's name or a deck list, for each seat in turn.")
@_shared_deck
@click.option("--round-robin", is_flag=True, help="Play each deck against each other, as with more decks than seats.")
@click.option(
    "--player", "players", multiple=True, help="fitted (the default), random, greedy, search or module:Class, by seat."
)
@_settings
@_seed
@click.option(
    "--compare",
    multiple=True,
    metavar="PATH",
    help="An earlier version of the sets or a deck list, to play the same games.",
)
@_margin
@format_option
@click.option(
    "--report", type=click.Path(path_type=Path), metavar="FILE", help="Write the results as an HTML page too."
)
@click.option(
    "--record",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    default="sim-games",
    show_default=True,
    help="Where to save games that fail, loop or show a finding.",
)
@click.option(
    "--keep",
    type=_Count(min=0),
    default=20,
    show_default=True,
    help="Games saved for each problem, and for the findings.",
)
@_jobs
@_scheduler
@click.option("--refit", is_flag=True, help="Teach the bots the game afresh, as after many changes to its cards.")
@click.option("--most-decisions", type=_Count(min=1), help="After so many, a game is stopped as stalled.")
@click.option(
    "--most-tokens",
    type=_Count(min=1),
    default=60,
    show_default=True,
    help="With more in play for one player, a game is stopped as swamped.",
)
@_bot_seconds
@click.pass_context
def sim(context: click.Context, /, **request: Any) -> None:
    """Play many games between bots, and report on the balance of decks and cards.

    With no --deck, decks are built around the cards in the PATHs. With no PATH either, the starter decks play.
    """
    try:
        from . import sim

        status = sim.run(**request)
    except KeyboardInterrupt:  # before the games or after them, where click would exit with 1
        click.echo("Stopped.", err=True)
        status = INTERRUPTED
    context.exit(status)


@click.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--card", "cards", multiple=True, metavar="NAME", help="Tune this card, in place of the flagged ones.")
@click.option(
    "--pin", "pins", multiple=True, metavar="WHAT", help='Leave a field, setting, card, "CARD:FIELD" or "rules" alone.'
)
@click.option("--apply", "applies", is_flag=True, help="Write the changes that hold to your files.")
@_budget
@click.option("--mode", help="One of the game's modes.")
@_seats
@click.option("--deck", "decks", multiple=True, help="A deck's name or a deck list, for each seat in turn.")
@_shared_deck
@click.option(
    "--player", "players", multiple=True, help="fitted (the default), random, greedy, search or module:Class."
)
@_settings
@_seed
@_margin
@format_option
@_jobs
@_scheduler
@_bot_seconds
@click.pass_context
def tune(context: click.Context, /, **request: Any) -> None:
    """Propose the smallest changes to numbers that bring your flagged cards into range.

    GAME is your game's folder, a file of your cards, or a shipped game with your PATHs after it. If a seat has the
    advantage in your game, the numbers of its rules are tuned too. The budget is for each card in turn.
    """
    try:
        from . import tune

        status = tune.run(**request)
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
        status = INTERRUPTED
    context.exit(status)


COMMANDS = [play, replay, sim, tune]
