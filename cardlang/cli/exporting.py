"""The command that takes cards out."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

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
    from ..commands import exporting

    exporting.run(exporting.Request(**request))


COMMANDS = [export]
