"""`import`: a spreadsheet as a card file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from .. import files
from ..errors import PathError
from ..sheets.importing import import_sheet
from ..sheets.marks import MARK
from . import terminal
from .terminal import counted


def run(
    sheet: Path,
    game: str,
    output: Path,
    *,
    set_name: str | None,
    beside: Sequence[str],
    columns: Sequence[tuple[str, str]],
    force: bool,
) -> bool:
    if output.suffix.lower() != files.SUFFIX and output.suffix and not os.path.isdir(output):  # noqa: PTH112
        raise PathError(str(output), f"a card file's name ends in {files.SUFFIX}")
    imported = import_sheet(sheet, game, output, set_name=set_name, beside=beside, columns=columns)
    for path in imported.texts:
        if os.path.realpath(path) == os.path.realpath(sheet):
            raise PathError(str(path), "this is the sheet itself, and is left as it is")
        if os.path.lexists(path) and not force:
            raise PathError(str(path), "this file is already there, and is left as it is; --force replaces it")
    for path, text in imported.texts.items():
        with files.writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_whole(path, text)
    terminal.show_diagnostics(imported.diagnostics, err=True)
    for note in imported.notes:
        terminal.note(f"note: {note}")
    errors = [found for found in imported.diagnostics if found.severity == "error"]
    marked = sum(Path(found.file) in imported.texts for found in errors)
    to_mend = [f"{counted(marked, 'mistake')} marked {MARK}"] if marked else []
    to_mend += [f"{counted(len(errors) - marked, 'mistake')} in other files"] if len(errors) > marked else []
    done = f"Imported {counted(imported.cards, 'card')} to {', '.join(map(str, imported.texts))}"
    terminal.note(f"{done}, with {' and '.join(to_mend)}." if to_mend else f"{done}.")
    return not errors
