"""What several commands share."""

import click

CARDS_AT_FAULT, CALL_AT_FAULT = 1, 2
paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
format_option = click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")
