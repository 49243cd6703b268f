"""Reads an xlsx workbook."""

from __future__ import annotations

import datetime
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

from ..errors import CardError
from ..files import LARGEST_FILE
from .tables import MOST_CELLS, SPLIT_IT, Cell, Notes, Table, unusable
from .text import looks_empty, unguarded

_LARGEST_UNPACKED = 64 * 2**20
_MOST_ELEMENTS = 4 * MOST_CELLS
_LAST_COLUMN, _LAST_ROW = 16_384, 1_048_576
_PICTURES = "xl/media/"
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)  # those that openpyxl leaves in a text


def read(data: bytes, path: str, notes: Notes) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            has_formulas = _survey(archive, path)
            if any(name.startswith(_PICTURES) for name in archive.namelist()):
                notes.add("the pictures in this workbook are not imported")
        values = _worksheets(data, data_only=True)
        _check_length(values, path)
        formulas = _worksheets(data, data_only=False) if has_formulas else values
        tables = [_table(*pair) for pair in zip(values, formulas, strict=True)]
    except CardError:
        raise
    except Exception as error:  # openpyxl has no error of its own: damage shows as anything from KeyError to zlib.error
        message = f"this file is damaged, or is not an xlsx workbook ({str(error)[:100] or type(error).__name__})"
        raise unusable(path, message, "open it in your spreadsheet program, and save it as xlsx or CSV") from None
    tables = [table for table in tables if table.rows]
    for table in tables:
        table.is_one_of_several = len(values) > 1
    return tables


def _survey(archive: zipfile.ZipFile, path: str) -> bool:
    """Whether there are formulas. Refuses a small file that openpyxl would unpack into more than memory holds."""
    if "xl/workbook.xml" not in archive.namelist():
        message = "this file is not an xlsx workbook"
        raise unusable(path, message, "in your spreadsheet program, save it as xlsx or CSV")
    members = [member for member in archive.infolist() if not member.filename.startswith(_PICTURES)]
    if sum(member.file_size for member in members) > _LARGEST_UNPACKED:
        raise unusable(path, f"unpacked, this workbook is larger than {_LARGEST_UNPACKED >> 20} MB", SPLIT_IT)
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
        workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=data_only, keep_links=False)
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
    length = sum(len(str(cell.value)) for sheet in sheets for cell in _stored_cells(sheet).values())
    for sheet in sheets:
        for merged in sheet.merged_cells.ranges:
            length += len(str(sheet.cell(merged.min_row, merged.min_col).value)) * (merged.max_row - merged.min_row)
    if length > LARGEST_FILE:
        raise unusable(path, f"the cells of this workbook hold more than {LARGEST_FILE >> 20} MB of text", SPLIT_IT)


def _table(values: Worksheet, formulas: Worksheet) -> Table:
    table = Table(values.title)
    for (row, column), stored in sorted(_stored_cells(values).items()):
        if cell := _cell(stored, formulas.cell(row, column)):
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


def _cell(stored: Any, formula: Any) -> Cell | None:
    link = stored.hyperlink and stored.hyperlink.target
    attached = "\n".join(filter(None, [stored.comment and stored.comment.text, link != stored.value and link]))
    cell = _value(stored)._replace(attached=attached)
    if formula.data_type == "f":
        written = str(getattr(formula.value, "text", formula.value))
        # A formula whose result is an empty text has the type "str".
        if stored.value is None and stored.data_type != "str":
            return cell._replace(text=written, fault="this formula was saved without its result")
        if cell.fault:
            return cell._replace(text=written)
        cell = cell._replace(caveat=cell.caveat or "a formula is read as its result")
    return cell if cell.text.strip() or attached else None


def _value(stored: Any) -> Cell:
    value = stored.value
    if value is None or looks_empty(str(value)):
        return Cell("")
    if stored.data_type == "e":
        return Cell(str(value), fault=f"the spreadsheet shows {value} here")
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, int | float):
        if "%" in stored.number_format:
            return Cell(f"{value * 100:.15g}%")
        # A spreadsheet shows 15 digits, so that 0.1 * 30 is 3. The format 000 shows 7 as 007.
        padded = len(stored.number_format) if not stored.number_format.strip("0") else 1
        return Cell(f"{value:.15g}".zfill(padded), is_number=True)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        caveat = "this is a date or a time, which a spreadsheet also makes of 1/2 or 3-4"
        return Cell(str(value).removesuffix(" 00:00:00"), caveat=caveat)
    return Cell(unguarded(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))))
