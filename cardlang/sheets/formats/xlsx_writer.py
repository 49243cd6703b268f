"""A table as an xlsx workbook."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from ...runtime.errors import GameError
from ..cell_text import guarded

_LONGEST_CELL = 32_767  # Excel's limit, at which openpyxl would cut a text short
_WIDEST_COLUMN = 60
_LINE_HEIGHT, _MOST_LINES = 15, 8
# What XML cannot hold is written _xHHHH_, and so is an underscore that would look like the start of that.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _InMemory(ExcelWriter):
    """openpyxl's own goes through a temporary file, and on a full disk prints a traceback that cannot be caught."""

    _archive: zipfile.ZipFile

    def write_worksheet(self, ws: Any) -> None:
        sheet = WorksheetWriter(ws, io.BytesIO())
        sheet.write()
        self._archive.writestr(ws.path[1:], sheet.read())
        self.manifest.append(ws)


def workbook_bytes(table: Sequence[Sequence[str | int]]) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "B2"
    wrapped = Alignment(vertical="top", wrap_text=True)
    for row, values in enumerate(table, start=1):
        for column, value in enumerate(values, start=1):
            if value == "":
                continue
            cell = sheet.cell(row, column)
            cell.alignment = wrapped
            if isinstance(value, int):
                cell.value = value
                continue
            cell.value = _stored(value, f'"{table[0][column - 1]}" of "{values[0]}"')
            # The type stops it being a formula now, and the prefix when someone edits it.
            cell.data_type, cell.quotePrefix = "s", guarded(value) != value
        if any(str(value).count("\n") >= _MOST_LINES for value in values):
            sheet.row_dimensions[row].height = _LINE_HEIGHT * _MOST_LINES
    for column, values in enumerate(zip(*table, strict=True), start=1):
        sheet.cell(1, column).font = Font(bold=True)
        widest = max(len(line) for value in values for line in str(value).split("\n"))
        sheet.column_dimensions[get_column_letter(column)].width = min(widest + 3, _WIDEST_COLUMN)
    stream = io.BytesIO()
    _InMemory(workbook, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED)).save()
    return stream.getvalue()


def _stored(text: str, where: str) -> str:
    # Import takes off one guarding apostrophe, so a text that starts with its own needs another.
    text = guarded(text) if text.startswith("'") else text
    text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(text.encode("utf-16-le")) // 2 > _LONGEST_CELL:
        message = f"an xlsx cell holds {_LONGEST_CELL:,} characters, and the {where} would have more; export to csv"
        raise GameError(message, blames_cards=True)
    return text
