"""What loading cards raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .dsl.diagnostics import Diagnostic
from .dsl.source import Source, start_of
from .runtime.errors import GameError


class CardError(Exception):
    """Cards, rules or decks have mistakes. Each of `diagnostics` has its file, line, column and message."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__("\n".join(map(str, self.diagnostics)))

    def __reduce__(self) -> tuple[Any, ...]:
        return CardError, (self.diagnostics,)


class DeckError(CardError, GameError):
    """A deck list has mistakes."""


class DeckWarning(UserWarning):
    """Part of a deck list is not played, or may not be meant to be."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class PathError(CardError):
    """The fault is in the call: a file cannot be read, or there is no such game."""

    def __init__(self, path: str, message: str) -> None:
        super().__init__([Diagnostic("path", message, start_of(Source(path, path, "")))])
        self.args = (f"{path}: {message}",)

    def __reduce__(self) -> tuple[Any, ...]:
        return PathError, (self.diagnostics[0].file, self.diagnostics[0].message)
