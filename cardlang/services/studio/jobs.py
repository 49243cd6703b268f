"""Long work in a thread of its own, which a page can watch and stop."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from typing import Any

from ...errors import CardError
from ...progress import Cancelled, Progress
from ...runtime.errors import GameError, HandlerError

REFUSALS = (CardError, GameError, HandlerError)


def in_words(error: Exception) -> str:
    if not isinstance(error, CardError) or error.diagnostics[0].code == "path":
        return str(error)
    first = error.diagnostics[0]
    return f"{first.span.source.name}, line {first.line}: {first.message}" + (f" ({first.help})" if first.help else "")


class Job(Progress):
    def __init__(self, work: Callable[[Job], Any]) -> None:
        self.done = self.total = 0
        self.notes: list[str] = []
        self.result: Any = None
        self.error = ""
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[Job], Any]) -> None:
        try:
            self.result = work(self)
        except Cancelled:
            self.error = "Stopped."
        except REFUSALS as error:
            self.error = in_words(error)
        except Exception as error:
            logging.exception("the studio could not finish a job")
            self.error = f"cardlang could not do this, through a fault of its own: {error}"

    def step(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        super().step(done, total)

    def note(self, message: str) -> None:
        self.notes.append(message)

    def stop(self, seconds: float) -> None:
        self.cancel()
        self._thread.join(seconds)

    def status(self) -> dict[str, Any]:
        is_running = self._thread.is_alive()
        progress = {"done": self.done, "total": self.total, "notes": list(self.notes)}
        return progress | {"isRunning": is_running, "error": self.error, "result": None if is_running else self.result}
