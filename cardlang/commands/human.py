"""A person at the keyboard."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from enum import Enum

from rich.console import Console

from ..runtime.definitions import Zone
from ..runtime.view import View
from . import board
from .board import text

_HELP = "a number chooses · u undo · b board · z other zones · l log · q quit"


class Command(Enum):
    UNDO = "u"
    QUIT = "q"


class Human:
    """All the people of one game. With several, the screen is cleared between them."""

    def __init__(self, zones: Mapping[str, Zone], *, takes_turns: bool) -> None:
        self.zones = zones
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
            board.draw(self.console, (text(f" {line}") for line in news))

    def choose(self, view: View) -> int | Command:
        decision = view.decision
        assert decision is not None
        if self.takes_turns and view.seat != self.seat and self.console.is_terminal:
            self.console.clear()
            if self._read(f"Pass the keyboard to {view.players[view.seat].name}, then press Enter. ") is None:
                return Command.QUIT
        self.seat = view.seat
        self.console.print()
        board.draw(self.console, board.board(view, self.zones))
        self.catch_up(view)
        while True:
            self.console.print(text(decision.prompt, "bold magenta"))
            board.draw(self.console, (text(f"{n:>3}. {option}") for n, option in enumerate(decision.options, start=1)))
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
            board.draw(self.console, board.board(view, self.zones))
        elif typed in ("z", "zones"):
            board.draw(self.console, board.other_zones(view, self.zones))
        elif typed in ("l", "log"):
            board.draw(self.console, (text(f" {line}") for line in view.log))
        else:
            self.console.print(text(f"Type a number from 1 to {options}, or one of the letters.", "yellow"))

    def _read(self, prompt: str) -> str | None:
        try:
            return input(prompt).strip().lower()
        except (EOFError, KeyboardInterrupt):
            self.console.print()
            return None
