"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

from __future__ import annotations

import atexit
import errno
import gc
import io
import sys
from contextlib import suppress
from typing import Any

import click

from ..errors import CardError, PathError
from ..memory import collecting_rarely
from ..runtime.errors import GameError, HandlerError
from . import cards, check, games, import_export, terminal
from .options import CALL_AT_FAULT, CARDS_AT_FAULT


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with terminal.showing_deck_warnings(), collecting_rarely():
                return super().invoke(ctx)
        except PathError as error:
            terminal.complain(str(error))
            ctx.exit(CALL_AT_FAULT)
        except CardError as error:
            terminal.show_diagnostics(error.diagnostics, err=True)
            ctx.exit(CARDS_AT_FAULT)
        except (GameError, HandlerError) as error:
            terminal.complain(str(error))
            ctx.exit(CARDS_AT_FAULT if isinstance(error, HandlerError) or error.blames_cards else CALL_AT_FAULT)
        except OSError as error:  # such as output that is redirected to a full disk
            if error.errno == errno.EPIPE:
                raise  # the reader has had enough, and click leaves quietly
            terminal.complain(f"{error.filename or 'the command cannot go on'}: {error.strerror or error}")
            with suppress(OSError):
                sys.stdout.close()  # or Python would try what is left of it again as it exits
            ctx.exit(CALL_AT_FAULT)


@click.group(
    cls=_Commands,
    commands=[*cards.COMMANDS, *check.COMMANDS, *games.COMMANDS, *import_export.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="cardlang")
def main() -> None:
    """Write game cards as text, then check, test, compile and play them.

    A PATH is a .cards file, a folder of them, or the name of a shipped game.
    """
    atexit.register(gc.freeze)  # or Python would search all that was made for garbage, only to leave
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal may lack a card's letters. A file or pipe need not, though Windows gives it a code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
