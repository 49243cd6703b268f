"""What the readers of declarations share."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Source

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
        self._declared: set[tuple[Source, str]] = set()

    def is_repeated(self, line: Line, name: str) -> bool:
        """Whether a file declares a name twice. In another file, a second declaration adds to the first."""
        key = line.span.source, name.casefold()
        is_repeated = key in self._declared
        self._declared.add(key)
        return is_repeated


def after_keyword(c: Cursor) -> Cursor:
    """Skips the word that says what kind of declaration this is."""
    c.at = 1
    return c
