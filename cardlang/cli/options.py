"""What several commands share."""

import click

CARDS_AT_FAULT, CALL_AT_FAULT = 1, 2
INTERRUPTED = 130  # as shells report it
paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
format_option = click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")
