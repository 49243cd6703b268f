"""Lints files again, doing only the work that their changes call for. The result is always that of a full run."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Source
from ...memory import no_collecting
from ...project.cache import Entry
from .notes import note_of, stamp


@no_collecting()
def diagnostics_of(paths: Sequence[str], sources: Sequence[Source], use_cache: bool) -> list[Diagnostic]:
    """Before a project's settings are applied. `sources` are the files at `paths`."""
    if not use_cache:
        from ... import project

        return project.check_given(paths, sources).diagnostics
    call = [str(Path.cwd()), *paths]
    stamps, by_path = [stamp(source) for source in sources], {source.path: source for source in sources}
    last = Entry("result", *call)
    if (known := last.read()) and known[0] == stamps:
        return [note.diagnostic(by_path) for note in known[1]]
    from . import incremental

    found = incremental.diagnostics_of(paths, sources, Entry("sets", *call))
    if all(by_path.get(one.file) is one.span.source for one in found):
        last.write((stamps, [note_of(one) for one in found]))
    return found
