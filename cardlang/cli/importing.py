"""The command that takes cards in."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from .common import CARDS_AT_FAULT


def _set_name(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= 200):
        raise click.BadParameter("a set's name is one line of 1 to 200 letters")
    return name


def _columns(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> list[tuple[str, str]]:
    pairs = [(header.strip(), column.strip()) for header, _, column in (one.rpartition("=") for one in given)]
    if not all(header and column for header, column in pairs):
        raise click.BadParameter('write your header, "=", and what it holds, as in "Title=name"')
    return pairs


@click.command(name="import")
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--game", required=True, help="A shipped game's name, or a game's folder.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="The .cards file to write, or a folder for a file a set.",
)
@click.option("--set", "set_name", callback=_set_name, metavar="NAME", help="The set's name, in place of the sheet's.")
@click.option("--with", "beside", multiple=True, metavar="PATH", help="Another set that these cards use.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="HEADER=FIELD",
    help="What a column of the sheet holds. May be repeated.",
)
@click.option("--force", is_flag=True, help="Update a file that is there, keeping what the sheet does not hold.")
def import_(
    sheet: Path,
    game: str,
    output: Path,
    set_name: str | None,
    beside: Sequence[str],
    columns: Sequence[tuple[str, str]],
    force: bool,
) -> None:
    """Turn a CSV, TSV or xlsx spreadsheet into a card file."""
    from ..commands import importing

    is_sound = importing.run(sheet, game, output, set_name=set_name, beside=beside, columns=columns, force=force)
    sys.exit(0 if is_sound else CARDS_AT_FAULT)


COMMANDS = [import_]
