"""The commands that take cards in and out: `import` and `export`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..messages import counted
from . import terminal
from .options import CARDS_AT_FAULT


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
def import_(**request: Any) -> None:
    """Turn a CSV, TSV or xlsx spreadsheet into a card file."""
    from ..services.sheet_import import MARK, import_to_files

    imported = import_to_files(**request, progress=terminal.Notes())
    terminal.show_diagnostics(imported.diagnostics, err=True)
    for note in imported.notes:
        terminal.note(f"note: {note}")
    errors = [found for found in imported.diagnostics if found.severity == "error"]
    here = sum(Path(found.file) in imported.texts for found in errors)
    counts = {
        f"marked {MARK}": here - imported.unmarked,
        "in what was kept": imported.unmarked,
        "in other files": len(errors) - here,
    }
    to_mend = [f"{counted(count, 'mistake')} {where}" for where, count in counts.items() if count]
    done = f"Imported {counted(imported.cards, 'card')} to {', '.join(map(str, imported.texts))}"
    terminal.note(f"{done}, with {' and '.join(to_mend)}." if to_mend else f"{done}.")
    sys.exit(CARDS_AT_FAULT if errors else 0)


_FORMATS = ["pdf", "html", "tts", "json", "csv", "xlsx", "template", "schema"]
_path = click.Path(path_type=Path)


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--to", required=True, type=click.Choice(_FORMATS, case_sensitive=False), help="What to write.")
@click.option("-o", "--output", required=True, type=_path, help="The file to write; for tts, a folder.")
@click.option("--deck", multiple=True, help="A deck's name or a deck list, in place of whole sets. May be repeated.")
@click.option("--art", type=_path, help='A folder of pictures named after cards, in place of "art" beside the set.')
@click.option("--template", type=_path, help="Your own design for the faces.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="For pdf. A4 if not given.")
@click.option("--changed-since", type=_path, help="For pdf: print only what differs from this pdf or json export.")
@click.option("--url", help="For tts: the web address of the folder where you will put the pictures.")
@click.option("--force", is_flag=True, help="Replace a file that cardlang would otherwise keep.")
def export(**request: Any) -> None:
    """Write cards for printing, browsing, Tabletop Simulator or other programs.

    With no PATH, "--to template" writes the design of the faces, to change and give to --template, and "--to schema"
    writes the JSON Schema of "--to json".
    """
    from ..services.export import Request, write_export

    write_export(Request(**request), terminal.Notes())


COMMANDS = [import_, export]
