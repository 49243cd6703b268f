"""Writes a spreadsheet as card files."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from .. import files
from ..errors import PathError
from ..files import writer
from ..progress import QUIET, Progress
from ..sheets.fixme_comments import MARK
from ..sheets.importer import Imported, import_sheet

__all__ = ["MARK", "import_to_files"]


def import_to_files(sheet: Path, game: str, output: Path, *, progress: Progress = QUIET, **options: Any) -> Imported:
    """`options` are those of `import_sheet`. A file that would lose something is first copied."""
    if output.suffix.lower() != files.SUFFIX and output.suffix and not os.path.isdir(output):  # noqa: PTH112
        raise PathError(str(output), f"a card file's name ends in {files.SUFFIX}")
    imported = import_sheet(sheet, game, output, progress=progress, **options)
    changes: list[writer.Change] = []
    for path in imported.to_copy:
        data = files.read_bytes(path)
        copy = writer.free_name(path.with_name(f"{path.name}.bak"), data)
        changes.append((copy, data))
        imported.notes.append(f"{path} as it was is in {copy}")
    for path, text in imported.texts.items():
        earlier = imported.replaced.get(path)
        changes.append(writer.rewritten(earlier, text) if earlier else (path, text.encode()))
    writer.write(changes)
    return imported
