"""What the readers of declarations share."""

from __future__ import annotations

from collections.abc import Callable

from .cursor import Cursor
from .report import Report
from .vocabulary import Vocabulary


class Reader:
    """Reads each declaration's name at once, and the rest `later`, so that their order does not matter."""

    def __init__(self, words: Vocabulary, report: Report, *, is_game: bool) -> None:
        self.words = words
        self.game = words.game
        self.report = report
        self.is_game = is_game
        self.later: list[Callable[[], None]] = []


def after_keyword(c: Cursor) -> Cursor:
    """Skips the word that says what kind of declaration this is."""
    c.at = 1
    return c
