"""The people at the keyboard."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from enum import Enum

from rich.console import Console, RenderableType

from ..runtime.errors import GameError
from ..runtime.for_tools import View
from ..services.matches import Match
from . import news
from .board import Board
from .layout import Indented, height_of, menu, text

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_HELP = "a number chooses · u undo · b board · z all cards in full · l log · q quit"
_ROWS_FOR_NEWS = 4  # that the board leaves free if it can


class Command(Enum):
    UNDO = "u"
    QUIT = "q"


class Keyboard:
    """All the people of one game. With several, the screen is cleared between them."""

    def __init__(self, match: Match) -> None:
        self.match = match
        plain = not sys.stdout.isatty() or bool(os.environ.get("NO_COLOR"))
        self.console = Console(highlight=False, color_system=None if plain else "auto")
        self.hides = len(match.people) > 1 and sys.stdout.isatty() and not self.console.is_dumb_terminal
        if len(match.people) > 1 and sys.stdin.isatty() and not self.hides:
            raise GameError(
                "several people can share a keyboard only on a terminal that can be cleared between them, "
                "so do not send the output elsewhere; to keep the game, add --record FILE"
            )
        self.seat: int | None = None
        self.card_names = {face.name for face in match.rules.catalog.book.cards.values()}

    def show_last_news(self) -> None:
        if lines := self.match.news_for_all():
            self._draw([text("What happened", "bold"), *(Indented(text(line), 2) for line in lines)])

    def hide(self) -> None:
        """Leaves nothing of the last person's on the screen, or above it."""
        if self.hides and self.seat is not None:
            self.console.clear()  # an old Windows console needs its own call
            self.console.file.write(_CLEAR_SCREEN_AND_SCROLLBACK)
            self.console.file.flush()

    def choose(self, seat: int) -> int | Command:
        view = self.match.game.view(seat)
        decision = view.decision
        assert decision is not None
        if self.hides and seat != self.seat:
            self.hide()
            if self._read(f"Pass the keyboard to {view.players[seat].name}, then press Enter. ") in (None, "q", "quit"):
                return Command.QUIT
        self.seat = seat
        board = Board(view, self.match.rules.catalog.book, self.match.board_hints)
        listed = list(decision.options)
        order = board.in_order_of_the_hand(listed)
        options = menu([str(listed[at]) for at in order], self.console.width)
        question: list[RenderableType] = [text(decision.prompt, "bold magenta"), *options, text(_HELP, "dim")]
        self.console.print()
        self._show(board, news.drawn(self.match.read_news(seat), self.card_names), question)
        while True:
            typed = self._read("> ")
            if typed is None or typed in ("q", "quit", "exit"):
                return Command.QUIT
            if typed in ("u", "undo"):
                if not (refusal := self.match.why_no_undo(seat)):
                    return Command.UNDO
                self.console.print(text(refusal, "yellow"))
            elif typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= len(decision.options):
                return order[int(typed) - 1]
            else:
                self._inspect(board, view, typed, len(decision.options))
                self._draw(question)

    def _show(self, board: Board, latest: Sequence[RenderableType], question: Sequence[RenderableType]) -> None:
        """The news comes first, as it is what may scroll away."""
        rows = self.console.height - height_of(question, self.console) - 1
        for_news = min(_ROWS_FOR_NEWS, height_of(latest, self.console))
        table = board.fitted(self.console, rows, for_news) if sys.stdout.isatty() else list(board.table())
        totals = board.totals() if sys.stdout.isatty() and height_of(table, self.console) > rows else None
        self._draw([*latest, *table, *([totals] if totals else []), *question])

    def _inspect(self, board: Board, view: View, typed: str, options: int) -> None:
        if typed in ("b", "board"):
            self._draw(board.table())
        elif typed in ("z", "zones"):
            self._draw(board.every_zone())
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
