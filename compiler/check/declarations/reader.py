"""What the readers of declarations share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardlang.dsl.nodes import Line, Sentence
from cardlang.dsl.source import Source

from ...phrases.index import meaning_of, opening_of
from ...phrases.nodes import Node
from ...phrases.vocabulary import Vocabulary
from ..report import Report
from ..scope import Scope


class Reader:
    """Reads each declaration's name at once, and the rest `later`, so that their order does not matter."""

    def __init__(self, words: Vocabulary, report: Report, *, is_game: bool) -> None:
        self.words = words
        self.game = words.game
        self.report = report
        self.is_game = is_game
        self.scope = Scope(words)
        self.later: list[Callable[[], None]] = []
        self._declared: set[tuple[Source, str]] = set()

    def read(self, line: Line | Sentence, kind: str, *given: Any, **how: bool) -> Any:
        """For a line that names nothing but what the game declares."""
        return self.report.read(line, kind, self.scope, *given, **how)

    def heading(self, line: Line) -> Node:
        kind = "declaration" if opening_of(line, "declaration") else "declaration of rules"
        node: Node = self.read(line, kind)
        return node

    def _defer(self, read: Callable[[], None]) -> None:
        within = self.report.within

        def run() -> None:
            with self.report.catching(within):
                read()

        self.later.append(run)

    def is_repeated(self, line: Line, name: str) -> bool:
        """Whether a file declares a name twice. In another file, a second declaration adds to the first."""
        key = line.span.source, name.casefold()
        is_repeated = key in self._declared
        self._declared.add(key)
        return is_repeated


def note_in(row: Line) -> str:
    """The meaning of a line that only says something about its declaration, if it is one."""
    return meaning_of(row, "note", in_full=True)
