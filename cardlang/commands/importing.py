"""`import`: a spreadsheet as a card file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from .. import files
from ..cli import terminal
from ..errors import PathError
from ..files import writer
from ..messages import counted
from ..sheets.fixme_comments import MARK
from ..sheets.importer import Imported, import_sheet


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
    imported = import_sheet(sheet, game, output, set_name=set_name, beside=beside, columns=columns, force=force)
    copies = _write(imported)
    terminal.show_diagnostics(imported.diagnostics, err=True)
    for note in [*imported.notes, *(f"{path} as it was is in {copy}" for path, copy in copies.items())]:
        terminal.note(f"note: {note}")
    errors = [found for found in imported.diagnostics if found.severity == "error"]
    here = sum(Path(found.file) in imported.texts for found in errors)
    counts = {
        f"marked {MARK}": here - imported.unmarked,
        "in what was kept": imported.unmarked,
        "in other files": len(errors) - here,
    }
    to_mend = [f"{counted(count, 'mistake')} {where}" for where, count in counts.items() if count]
    done = f"Imported {counted(imported.cards, 'card')} to {', '.join(map(str, imported.texts))}"
    terminal.note(f"{done}, with {' and '.join(to_mend)}." if to_mend else f"{done}.")
    return not errors


def _write(imported: Imported) -> dict[Path, Path]:
    """Returns where each earlier file was copied to."""
    changes: list[writer.Change] = []
    copies = {}
    for path in imported.to_copy:
        data = files.read_bytes(path)
        copies[path] = writer.free_name(path.with_name(f"{path.name}.bak"), data)
        changes.append((copies[path], data))
    for path, text in imported.texts.items():
        earlier = imported.replaced.get(path)
        changes.append(writer.rewritten(earlier, text) if earlier else (path, text.encode()))
    writer.write(changes)
    return copies
