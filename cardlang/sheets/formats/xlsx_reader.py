"""Reads an xlsx workbook."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from defusedxml.ElementTree import iterparse
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.worksheet import Worksheet

from ...errors import CardError
from ...files import LARGEST_FILE
from ..tables import LARGEST_UNPACKED, MOST_CELLS, SPLIT_IT, Notes, Table, unusable
from .xlsx_cells import cell_of

_MOST_ELEMENTS = 4 * MOST_CELLS
_LAST_COLUMN, _LAST_ROW = 16_384, 1_048_576
_PICTURES = "xl/media/"
_STRICT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAME = re.compile(rb"""((?:xmlns(?::[\w.-]+)?|Type)\s*=\s*["'])""" + re.escape(_STRICT) + rb"(\w+)/")


def read(data: bytes, path: str, notes: Notes) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            has_formulas = _survey(archive, path)
            if any(name.startswith(_PICTURES) for name in archive.namelist()):
                notes.add("the pictures in this workbook are not imported")
            data = _fit_for_openpyxl(archive)
        values = _worksheets(data, data_only=True)
        _check_length(values, path)
        formulas = _worksheets(data, data_only=False) if has_formulas else values
        tables = [_table(*pair) for pair in zip(values, formulas, strict=True)]
    except CardError:
        raise
    except Exception as error:  # openpyxl has no error of its own: damage shows as anything from KeyError to zlib.error
        message = f"this file is damaged, or is not an xlsx workbook ({str(error)[:100] or type(error).__name__})"
        raise unusable(path, message, "open it in your spreadsheet program, and save it as xlsx or CSV") from None
    for sheet, table in zip(values, tables, strict=True):
        table.is_one_of_several = len(values) > 1
        _note_conditional_strikes(sheet, table, notes)
    return [table for table in tables if table.rows]


def _fit_for_openpyxl(archive: zipfile.ZipFile) -> bytes:
    """It knows only the usual namespaces, and Strict Open XML has the same cells under others."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as usual:
        for name in dict.fromkeys(archive.namelist()):
            part = b"" if name.startswith(_PICTURES) else archive.read(name)
            # It would undo this escape, after which a typed "_x000D_" is taken for a line break.
            part = part.replace(b"_x005F_", b"_x005f_")
            usual.writestr(name, _STRICT_NAME.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", part))
    return stream.getvalue()


def _survey(archive: zipfile.ZipFile, path: str) -> bool:
    """Whether there are formulas. Refuses a small file that openpyxl would unpack into more than memory holds."""
    if "xl/workbook.xml" not in archive.namelist():
        message = "this file is not an xlsx workbook or an ods spreadsheet"
        raise unusable(path, message, "in your spreadsheet program, save it as xlsx or CSV")
    members = [member for member in archive.infolist() if not member.filename.startswith(_PICTURES)]
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise unusable(path, f"unpacked, this workbook is larger than {LARGEST_UNPACKED >> 20} MB", SPLIT_IT)
    cells, has_formulas = 0, False
    for count, (tag, extent) in enumerate(_elements(archive, members)):
        has_formulas |= tag == "f"
        if tag in ("mergeCell", "hyperlink", "comment") and extent:
            left, top, right, bottom = range_boundaries(extent)
            cells += ((right or _LAST_COLUMN) - (left or 1) + 1) * ((bottom or _LAST_ROW) - (top or 1) + 1)
        cells += tag == "c"
        if cells > MOST_CELLS or count > _MOST_ELEMENTS:
            message = f"a workbook can have {MOST_CELLS:,} cells at most, with those that are only merged or formatted"
            raise unusable(path, message, SPLIT_IT)
    return has_formulas


def _elements(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo]) -> Iterator[tuple[str, str | None]]:
    for member in members:
        with archive.open(member) as stream:
            try:
                for _, element in iterparse(stream):
                    yield element.tag.rpartition("}")[2], element.get("ref")
                    element.clear()
            except ParseError:
                if member.filename.endswith(".xml"):
                    raise


def _worksheets(data: bytes, *, data_only: bool) -> list[Worksheet]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they are about styles and the like, which saving would lose
        workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=data_only, keep_links=False, rich_text=data_only)
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("xl/workbook.xml") as stream:
        listed = [element.get("name") for _, element in iterparse(stream) if element.tag.endswith("}sheet")]
    # openpyxl passes over a worksheet whose part is missing.
    if lost := [name for name in listed if name not in workbook.sheetnames]:
        raise ValueError(f'the worksheet "{lost[0]}" is missing')
    return [sheet for sheet in workbook.worksheets if isinstance(sheet, Worksheet)]


def _stored_cells(sheet: Worksheet) -> dict[tuple[int, int], Any]:
    """iter_rows would make every cell up to the furthest, and one stray cell would make billions."""
    return dict(vars(sheet)["_cells"])


def _check_length(sheets: list[Worksheet], path: str) -> None:
    """A workbook stores a text once, however many cells show it."""
    shown = [cell.value for sheet in sheets for cell in _stored_cells(sheet).values()]
    # Each run of a formatted text costs as much as a letter, even if it is empty.
    sizes = {key: len(str(v)) + (len(v) if isinstance(v, list) else 0) for key, v in {id(v): v for v in shown}.items()}
    length = sum(sizes[id(value)] for value in shown)
    for sheet in sheets:
        for merged in sheet.merged_cells.ranges:
            length += sizes.get(id(sheet.cell(merged.min_row, merged.min_col).value), 0) * (merged.size["rows"] - 1)
    if length > LARGEST_FILE:
        raise unusable(path, f"the cells of this workbook hold more than {LARGEST_FILE >> 20} MB of text", SPLIT_IT)


def _table(values: Worksheet, formulas: Worksheet) -> Table:
    table = Table(values.title)
    for (row, column), stored in sorted(_stored_cells(values).items()):
        if cell := cell_of(stored, formulas.cell(row, column)):
            table.rows.setdefault(row, {})[column] = cell
    for merged in values.merged_cells.ranges:
        if first := table.rows.get(merged.min_row, {}).get(merged.min_col):
            if merged.max_col > merged.min_col:
                first = first._replace(caveat="this is merged across columns, and counts for the first alone")
                table.rows[merged.min_row][merged.min_col] = first
            for row in range(merged.min_row + 1, merged.max_row + 1):
                table.rows.setdefault(row, {})[merged.min_col] = first._replace(merged_from=merged.min_row, attached="")
    table.rows = {row: dict(sorted(cells.items())) for row, cells in sorted(table.rows.items())}
    table.hidden = {row for row in table.rows if values.sheet_state != "visible" or values.row_dimensions[row].hidden}
    return table


def _note_conditional_strikes(sheet: Worksheet, table: Table, notes: Notes) -> None:
    """Only a spreadsheet program can work out which cells such a rule holds for."""
    for cells in sheet.conditional_formatting:
        for style in filter(None, (rule.dxf for rule in cells.rules)):
            if (style.font and style.font.strike) or style.numFmt:
                change = "changes the number format of" if style.numFmt else "strikes through"
                message = f"conditional formatting {change} some of {cells.sqref}; they are read as if it did not"
                notes.add(message, table.place())
