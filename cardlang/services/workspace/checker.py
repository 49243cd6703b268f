"""The incremental checker, for `lint` and for editors. It imports the compiler only if a file has changed."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Source
from ...files import disk_cache
from ...progress import QUIET, Progress
from .findings import detached, placed_in, stamp


class Checker:
    """Checks a project again and again, doing only what its changes call for. It always agrees with a full check.

    `paths` are what a command named, if one did. What is known of them is kept on disk, for the next command.
    """

    def __init__(self, paths: Sequence[str] = (), *, use_disk: bool = True) -> None:
        self.paths = paths
        self.use_disk = use_disk
        self._known: dict[str, Any] = {}
        kinds = ("result", "sets") if paths and use_disk else ()
        self._entries = {kind: disk_cache.Entry(kind, str(Path.cwd()), *paths) for kind in kinds}

    def diagnostics(self, sources: Sequence[Source], progress: Progress = QUIET) -> list[Diagnostic]:
        """Before a project's settings are applied."""
        stamps, by_path = [stamp(source) for source in sources], {source.path: source for source in sources}
        if (last := self._recall("result")) and last[0] == stamps:
            return [placed_in(found, by_path[found.file]) for found in last[1]]
        from . import changed_sets

        checked, memory = changed_sets.check(sources, self._recall("sets"), self.use_disk, progress)
        if self.paths:
            checked.not_empty(" ".join(self.paths))
        if memory:
            self._remember("sets", memory)
        if all(by_path.get(found.file) is found.span.source for found in checked.diagnostics):
            self._remember("result", (stamps, [detached(found) for found in checked.diagnostics]))
        return checked.diagnostics

    def _recall(self, kind: str) -> Any:
        if kind not in self._known and kind in self._entries:
            self._known[kind] = disk_cache.unpacked(self._entries[kind].read())
        return self._known.get(kind)

    def _remember(self, kind: str, value: object) -> None:
        self._known[kind] = value
        if kind in self._entries and (body := disk_cache.packed(value)):
            self._entries[kind].write(body)
