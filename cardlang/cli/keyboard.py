"""A person at the keyboard."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from enum import Enum

from rich.console import Console, RenderableType
from rich.table import Table

from ..runtime.for_tools import Rulebook, View
from .board import Board, Indented, text

_CLEAR_SCROLLBACK = "\x1b[3J"
_HELP = "a number chooses · u undo · b board · z all cards in full · l log · q quit"


class Command(Enum):
    UNDO = "u"
    QUIT = "q"


class Human:
    """All the people of one game. With several, the screen is cleared between them."""

    def __init__(self, book: Rulebook, *, takes_turns: bool) -> None:
        self.book = book
        self.takes_turns = takes_turns
        plain = not sys.stdout.isatty() or bool(os.environ.get("NO_COLOR"))
        self.console = Console(highlight=False, color_system=None if plain else "auto")
        self.lines_read: dict[int, int] = {}
        self.seat: int | None = None

    def catch_up(self, view: View) -> None:
        """Shows what has happened since this player last looked."""
        news = view.log[self.lines_read.get(view.seat, 0) :]
        self.lines_read[view.seat] = len(view.log)
        if news:
            self.console.print(text("What happened", "bold"))
            self._draw(Indented(text(line), 2) for line in news)

    def choose(self, view: View) -> int | Command:
        decision = view.decision
        assert decision is not None
        if self.takes_turns and view.seat != self.seat and self.console.is_terminal:
            self.console.clear()
            self.console.file.write(_CLEAR_SCROLLBACK)
            if self._read(f"Pass the keyboard to {view.players[view.seat].name}, then press Enter. ") is None:
                return Command.QUIT
        self.seat = view.seat
        self.console.print()
        self._draw(Board(view, self.book).table())
        self.catch_up(view)
        while True:
            menu = Table.grid(padding=(0, 1))
            for number, option in enumerate(decision.options, start=1):
                menu.add_row(f"{number:>3}.", text(str(option)))
            self._draw([Board(view, self.book).totals(), text(decision.prompt, "bold magenta"), menu])
            self.console.print(text(_HELP, "dim"))
            typed = self._read("> ")
            if typed is None or typed in ("q", "quit", "exit"):
                return Command.QUIT
            if typed in ("u", "undo"):
                return Command.UNDO
            if typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= len(decision.options):
                return int(typed) - 1
            self._inspect(view, typed, len(decision.options))

    def _inspect(self, view: View, typed: str, options: int) -> None:
        if typed in ("b", "board"):
            self._draw(Board(view, self.book).table())
        elif typed in ("z", "zones"):
            self._draw(Board(view, self.book).every_zone())
        elif typed in ("l", "log"):
            self._draw(Indented(text(line), 2) for line in view.log)
        else:
            self.console.print(text(f"Type a number from 1 to {options}, or one of the letters.", "yellow"))

    def _draw(self, parts: Iterable[RenderableType]) -> None:
        for part in parts:
            self.console.print(part)

    def _read(self, prompt: str) -> str | None:
        try:
            return input(prompt).strip().lower()
        except (EOFError, KeyboardInterrupt):
            self.console.print()
            return None
