"""What several commands share."""

from collections.abc import Callable, Sequence

import click

CARDS_AT_FAULT, CALL_AT_FAULT = 1, 2
INTERRUPTED = 130  # as shells report it
paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
format_option = click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")


def column_pairs(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> list[tuple[str, str]]:
    pairs = [(header.strip(), column.strip()) for header, _, column in (one.rpartition("=") for one in given)]
    if not all(header and column for header, column in pairs):
        raise click.BadParameter('write your header, "=", and what it holds, as in "Title=name"')
    return pairs


def sheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """For a sheet that is read with no game."""
    for option in (
        click.option(
            "--header-row",
            type=click.IntRange(0),
            metavar="N",
            help="For a spreadsheet: the row of its headers, or 0 for none.",
        ),
        click.option("--tab", multiple=True, metavar="NAME", help="For a spreadsheet: only this tab. May be repeated."),
        click.option(
            "--column",
            multiple=True,
            callback=column_pairs,
            metavar="HEADER=WHAT",
            help='For a spreadsheet: what a column holds, as in "Power=text". May be repeated.',
        ),
    ):
        command = option(command)
    return command
