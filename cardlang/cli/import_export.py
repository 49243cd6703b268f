"""The commands that take cards in and out: `import` and `export`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from ..messages import counted
from . import terminal
from .options import CARDS_AT_FAULT, column_pairs, sheet_options


def _set_name(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= 200):
        raise click.BadParameter("a set's name is one line of 1 to 200 letters")
    return name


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
    callback=column_pairs,
    metavar="HEADER=FIELD",
    help="What a column of the sheet holds. May be repeated.",
)
@click.option("--force", is_flag=True, help="Update a file that is there, keeping what the sheet does not hold.")
def import_(**request: Any) -> None:
    """Turn a CSV, TSV, xlsx or ods spreadsheet into a card file."""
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


_FORMATS = ["pdf", "png", "html", "tts", "web", "json", "csv", "xlsx", "template", "schema"]
_path = click.Path(path_type=Path)


def _one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--to", required=True, type=_one_of(*_FORMATS), help="What to write.")
@click.option("-o", "--output", required=True, type=_path, help="The file to write; for png, tts and web, a folder.")
@sheet_options
@click.option("--deck", multiple=True, help="A deck's name or a deck list, in place of whole sets. May be repeated.")
@click.option("--art", type=_path, help='A folder of pictures, in place of "art" beside the cards.')
@click.option("--size", help="standard, poker, bridge, mini, tarot, square, jumbo, or your own, such as 70x120mm.")
@click.option("--landscape/--upright", default=None, help="Which way up a card is read.")
@click.option("--look", type=_one_of("classic", "bordered", "low-ink"), help="The style of the faces.")
@click.option("--style", type=_path, help="A style file, which adds to the card_style.json beside the cards.")
@click.option("--template", type=_path, help="Your own design for the faces.")
@click.option("--backs/--no-backs", default=None, help="Print the backs too.")
@click.option("--back", metavar="PICTURE|WORDS", help="What is on the back of cards that have none of their own.")
@click.option("--shop", type=_one_of("gamecrafter", "makeplayingcards"), help="Use the sizes that this shop asks for.")
@click.option("--bleed", metavar="LENGTH", help="How far a card's colour runs past its cut, such as 3mm.")
@click.option("--safe", metavar="LENGTH", help="How far inside the cut everything stays.")
@click.option("--guides", is_flag=True, help="For a proof: draw the cut and the safe area on each card.")
@click.option("--dpi", type=click.IntRange(30, 1200), help="For png: dots an inch. 300 if not given.")
@click.option(
    "--paper", type=_one_of("a4", "letter", "a3", "card"), help='For pdf. A4 if not given; "card" is one a page.'
)
@click.option("--marks/--no-marks", default=None, help="For pdf: crop marks.")
@click.option("--flip", type=_one_of("long", "short"), help="For pdf: the edge on which your printer turns the paper.")
@click.option("--back-shift", metavar="RIGHTxDOWN", help="For pdf: move the backs to line up, such as 1x-0.5mm.")
@click.option("--changed-since", type=_path, help="For pdf: print only what differs from this pdf or json export.")
@click.option("--url", help="For tts: the web address of the folder where you will put the pictures.")
@click.option("--force", is_flag=True, help="Replace a file that cardlang would otherwise keep.")
def export(**request: Any) -> None:
    """Write cards for printing, browsing, playing on the web, Tabletop Simulator or other programs.

    PATH may be a spreadsheet (CSV, TSV, xlsx or ods), which needs no game.

    With no PATH, "--to template" writes the design of the faces, to change and give to --template, and "--to schema"
    writes the JSON Schema of "--to json".
    """
    from ..services.export import Request, write_export

    write_export(Request(**request), terminal.Notes())


COMMANDS = [import_, export]
