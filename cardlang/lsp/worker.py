"""Runs the full checks in a process of their own. In a thread, one would halve the speed of every other answer."""

from __future__ import annotations

import logging
import os
import pickle
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ..dsl.diagnostics import Diagnostic
from ..memory import collecting_rarely
from ..services.workspace import diagnostics
from ..services.workspace.checker import Checker
from ..services.workspace.documents import Document
from ..services.workspace.snapshots import Snapshot

GARBAGE = 50_000  # objects between collections: more would make a pause that can be felt
# With -m, Python would look for modules in the working folder, which may be a stranger's.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"


class Fault(Exception):
    """The check failed, through no mistake of the designer's."""


class Worker:
    """Its process starts when it is first needed, and again if it has died. It ends when its input closes."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def check(self, projects: Sequence[Snapshot]) -> list[list[Diagnostic]]:
        """Waits for each project's diagnostics. Their spans are in copies of its sources."""
        try:
            if self._process is None or self._process.poll() is not None:
                command = [sys.executable, "-c", _START, *sys.path]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self._process.stdin and self._process.stdout
            pickle.dump(projects, self._process.stdin)
            self._process.stdin.flush()
            answer: list[list[Diagnostic]] | str = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise Fault(f"the process that checks them has stopped ({error})") from None
        if isinstance(answer, str):
            raise Fault(answer)
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


@collecting_rarely(GARBAGE)
def work() -> None:
    checkers: dict[int, Checker] = defaultdict(Checker)
    known: dict[str, Document] = {}
    with suppress(EOFError, OSError, KeyboardInterrupt, pickle.UnpicklingError):
        while True:
            projects: list[Snapshot] = pickle.load(sys.stdin.buffer)
            # A file that has not changed must be the same object, for its parse to be used again.
            known = {d.path: _same_as(known.get(d.path), d) for project in projects for d in project.documents}
            answer: list[list[Diagnostic]] | str
            try:
                answer = [
                    diagnostics.in_full(project.with_changed(list(known.values())), checkers[at])
                    for at, project in enumerate(projects)
                ]
            except Exception as error:
                logging.exception("cardlang could not check these files")
                answer = repr(error)
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # the server has left, and Python would complain of an answer that it cannot flush


def _same_as(old: Document | None, new: Document) -> Document:
    facts = [(d.source.name, d.source.text, d.source.unreadable) for d in (old, new) if d]
    return old if old and facts[0] == facts[1] else new
