"""The command that takes cards out."""

import click

COMMANDS: list[click.Command] = []
