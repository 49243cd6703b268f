"""The commands that play games."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument("game")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--mode", help="One of the game's modes.")
@click.option("--deck", "decks", multiple=True, help="A deck's name or a deck list, for each seat in turn.")
@click.option("--player", "players", multiple=True, help="human, random, greedy, search or module:Class, by seat.")
@click.option("--setting", "settings", multiple=True, metavar="NAME=VALUE", help="Change a setting of the game.")
@click.option("--seed", type=int, help="The same seed and choices give the same game.")
@click.option("--record", type=click.Path(path_type=Path), help="Save the game to this file.")
def play(**request: Any) -> None:
    """Play a game: you against a bot on a terminal, and otherwise bots."""
    from ..commands import play

    play.run(play.Request(**request))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def replay(file: Path) -> None:
    """Play a recorded game again, with the cards as they were."""
    from ..commands import play

    play.replay(file)


COMMANDS = [play, replay]
