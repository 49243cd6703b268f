"""How long work reports to whoever started it, and how they stop it."""

from __future__ import annotations

from collections.abc import Sequence

from .dsl.diagnostics import Diagnostic


class Cancelled(Exception):
    """The work was stopped between two steps. No file is left half written."""


class Progress:
    """This one shows nothing. A front end overrides what it wants to show."""

    is_cancelled = False

    def cancel(self) -> None:
        """May be called from any thread."""
        self.is_cancelled = True

    def step(self, done: int, total: int) -> None:
        """Called wherever the work can stop."""
        if self.is_cancelled:
            raise Cancelled

    def note(self, message: str) -> None:
        """What has been done, or is about to be."""

    def warn(self, message: str) -> None:
        self.note(f"warning: {message}")

    def found(self, diagnostics: Sequence[Diagnostic]) -> None:
        """Mistakes that do not stop the work."""


QUIET = Progress()
