"""The command that takes cards in."""

import click

COMMANDS: list[click.Command] = []
