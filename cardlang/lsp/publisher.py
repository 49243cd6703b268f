"""Keeps the editor's diagnostics up to date: in haste after each edit, and in full once the typing pauses."""

from __future__ import annotations

import asyncio
import logging
import threading
from contextlib import suppress

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from ..dsl.diagnostics import Diagnostic
from ..services.workspace.diagnostics import Findings, by_file, in_haste
from ..services.workspace.documents import Document
from ..services.workspace.folders import Workspace
from .wire import Wire
from .worker import Worker

_BURST = 0.005  # edits that are already waiting are read first, and checked as one
_MOMENT = 0.05
_PAUSE = 0.3


class Publisher:
    def __init__(self, server: LanguageServer, wire: Wire, workspace: Workspace) -> None:
        self.server = server
        self.wire = wire
        self.workspace = workspace
        self.worker = Worker()
        self.shown: Findings = {}
        self.edited: dict[str, Document] = {}
        self.changes = 0
        self.timers: list[asyncio.TimerHandle] = []
        self.is_checking = self.has_failed = False

    def changed(self, edited: Document | None = None) -> None:
        """After an edit, or any other change to the files."""
        self._forget_checks()
        if edited:
            self.edited[edited.path] = edited
        loop = asyncio.get_running_loop()
        self.timers = [
            loop.call_later(_BURST, self._check_edits),
            loop.call_later(_PAUSE if edited else _MOMENT, self._start_in_full),
        ]

    def stop(self) -> None:
        self._forget_checks()
        self.worker.stop()

    def _forget_checks(self) -> None:
        """Those that wait are not begun, and the answer of one that runs is not shown."""
        self.changes += 1
        for timer in self.timers:
            timer.cancel()

    def diagnostics_of(self, document: Document) -> list[Diagnostic]:
        self._check_edits()
        shown, found = self.shown.get(document.path, (document, []))
        return found if shown.rows == document.rows else []

    def _check_edits(self) -> None:
        while self.edited:
            path, new = self.edited.popitem()
            old, known = self.shown.get(path, (new, []))
            try:
                self._show(new, in_haste(self.workspace.project_of(new), old, known, new))
            except Exception:
                logging.exception("cardlang could not check %s", path)  # the full check tells the designer

    def _start_in_full(self) -> None:
        """A thread waits for the worker. It is a daemon, so that leaving does not wait for either."""
        if self.is_checking:
            self.timers.append(asyncio.get_running_loop().call_later(_MOMENT, self._start_in_full))
            return
        loop, changes, projects = asyncio.get_running_loop(), self.changes, self.workspace.projects()

        def run() -> None:
            found: Findings | Exception
            try:
                found = by_file(projects, self.worker.check(projects))
            except Exception as error:
                found = error
            with suppress(RuntimeError):  # the editor has left, and the loop is closed
                loop.call_soon_threadsafe(self._finish, changes, found)

        self.is_checking = True
        threading.Thread(target=run, daemon=True).start()

    def _finish(self, changes: int, found: Findings | Exception) -> None:
        self.is_checking = False
        if changes != self.changes:
            return
        if isinstance(found, Exception):
            message = f"cardlang could not check these files, through a fault of its own: {found}"
            if not self.has_failed:
                self.server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))
        else:
            for path in self.shown.keys() - found.keys():
                self._show(self.shown[path][0], [])
                del self.shown[path]
            for document, diagnostics in found.values():
                self._show(document, diagnostics)
        self.has_failed = isinstance(found, Exception)
        if self.server.protocol.trace != lsp.TraceValue.Off:
            self.server.log_trace(lsp.LogTraceParams(f"checked in full after change {changes}"))

    def _show(self, document: Document, found: list[Diagnostic]) -> None:
        old, known = self.shown.get(document.path, (None, []))
        self.shown[document.path] = document, found
        if (old is document and known == found) or not (known or found or document.version is not None):
            return
        diagnostics = [self.wire.diagnostic(document, one) for one in found]
        uri = self.wire.uri_of(document.path)
        self.server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, document.version))
