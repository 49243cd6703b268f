"""Reads an OpenDocument spreadsheet.

The file stores each cell as it is shown. Libraries for it give the value behind that, and unfold the million empty
rows that end a sheet, so its XML is read here.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from ...files import LARGEST_FILE
from ..cell_text import ERROR_VALUE, looks_empty, tagged, unguarded
from ..tables import LARGEST_UNPACKED, MOST_CELLS, SPLIT_IT, Cell, Notes, Table, unusable

_KIND = b"application/vnd.oasis.opendocument.spreadsheet"
_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_FONT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_MOST_SPACES = 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, KeyError, ValueError, RuntimeError, EOFError)


class _Style(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    is_struck: bool = False
    is_hidden: bool = False


def is_ods(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("mimetype") as stream:
            return stream.read(len(_KIND)) == _KIND
    except _DAMAGE:
        return False


def read(data: bytes, path: str, notes: Notes) -> list[Table]:
    reader = _Reader(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if archive.getinfo("content.xml").file_size > LARGEST_UNPACKED:
                raise unusable(path, f"unpacked, this file is larger than {LARGEST_UNPACKED >> 20} MB", SPLIT_IT)
            if any(name.startswith("Pictures/") for name in archive.namelist()):
                notes.add("the pictures in this workbook are not imported")
            with archive.open("content.xml") as stream:
                for event, element in iterparse(stream, ("start", "end")):
                    reader.meet(event, element)
    except _DAMAGE as error:
        message = f"this ods file is damaged, or has a password ({str(error)[:100] or type(error).__name__})"
        raise unusable(path, message, "open it in your spreadsheet program, and save it again") from None
    for table in reader.tables:
        table.is_one_of_several = len(reader.tables) > 1
        table.rows = {row: dict(sorted(cells.items())) for row, cells in sorted(table.rows.items())}
    return [table for table in reader.tables if table.rows]


class _Reader:
    def __init__(self, path: str) -> None:
        self.tables: list[Table] = []
        self._path = path
        self._styles: dict[str | None, _Style] = {}
        self._row = self._cells = self._letters = 0
        self._is_hidden = False

    def meet(self, event: str, element: Element) -> None:
        if event == "start" and element.tag == f"{_TABLE}table":
            self.tables.append(Table(element.get(f"{_TABLE}name", "")))
            self._row, self._is_hidden = 1, self._style(element, _TABLE).is_hidden
        elif event == "end" and element.tag == f"{_STYLE}style":
            self._styles[element.get(f"{_STYLE}name")] = _style_of(element)
        elif event == "end" and element.tag == f"{_TABLE}table-row" and self.tables:
            self._add_row(element)
            element.clear()

    def _style(self, element: Element, namespace: str) -> _Style:
        return self._styles.get(element.get(f"{namespace}style-name", ""), _Style())

    def _add_row(self, row: Element) -> None:
        table, column, times = self.tables[-1], 1, _count(row, "number-rows-repeated")
        for element in (element for element in row if element.tag in _CELLS):
            across, down = _count(element, "number-columns-repeated"), _count(element, "number-rows-spanned")
            if element.tag == _CELLS[0] and (cell := self._cell(element)):
                self._spend(across * times * down, len(cell.text))
                for number in range(self._row, self._row + times + down - 1):
                    here = cell if number < self._row + times else cell._replace(merged_from=self._row, attached="")
                    table.rows.setdefault(number, {}).update(dict.fromkeys(range(column, column + across), here))
                    if self._is_hidden or row.get(f"{_TABLE}visibility", "visible") != "visible":
                        table.hidden.add(number)
            column += across
        self._row += times

    def _spend(self, cells: int, letters: int) -> None:
        self._cells += cells
        self._letters += cells * letters
        if self._cells > MOST_CELLS or self._letters > LARGEST_FILE:
            message = f"a sheet can have {MOST_CELLS:,} cells and {LARGEST_FILE >> 20} MB of text at most"
            raise unusable(self._path, message, SPLIT_IT)

    def _cell(self, element: Element) -> Cell | None:
        whole = _Style(is_struck=self._style(element, _TABLE).is_struck)
        lines = [list(self._runs(line, whole)) for line in element.findall(f"{_TEXT}p")]
        live = [[(text, style) for text, style in line if not style.is_struck] for line in lines]
        struck = " ... ".join(
            text.strip() for line in lines for text, style in line if style.is_struck and text.strip()
        )
        text = unguarded("\n".join("".join(text for text, _ in line) for line in live))
        styled = "\n".join(
            "".join(tagged(text, is_bold=style.is_bold, is_italic=style.is_italic) for text, style in line)
            for line in live
        )
        attached = "\n".join("".join(line.itertext()) for line in element.findall(f"{_OFFICE}annotation/{_TEXT}p"))
        number = element.get(f"{_OFFICE}value", "")
        cell = Cell("" if looks_empty(text) else text, attached=attached, number=number, struck=struck)
        if not lines:  # a program may store the value alone
            cell = cell._replace(text=number or element.get(f"{_OFFICE}string-value", ""))
        if ERROR_VALUE.fullmatch(text):
            cell = cell._replace(fault=f"the spreadsheet shows {text} here")
        elif formula := element.get(f"{_TABLE}formula"):
            has_result = lines or element.get(f"{_OFFICE}value-type")
            unsaved = Cell(formula.removeprefix("of:"), fault="this formula was saved without its result")
            cell = cell._replace(caveat="a formula is read as its result") if has_result else unsaved
        elif element.get(f"{_OFFICE}value-type") in ("date", "time"):
            cell = cell._replace(caveat="this is a date or a time, which a spreadsheet also makes of 1/2 or 3-4")
        elif unguarded(styled) != text:
            cell = cell._replace(styled=styled)
        return cell if cell.text or attached or struck else None

    def _runs(self, element: Element, outer: _Style) -> Iterator[tuple[str, _Style]]:
        style = _Style(*map(max, outer, self._style(element, _TEXT)))
        spaces = " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
        signs = {f"{_TEXT}s": spaces, f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
        yield signs.get(element.tag) or element.text or "", style
        for child in element:
            yield from self._runs(child, style)
            yield child.tail or "", style


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(_TABLE + name, 1)))


def _style_of(element: Element) -> _Style:
    settings = {key: value for child in element for key, value in child.attrib.items()}
    return _Style(
        is_bold=settings.get(f"{_FONT}font-weight") in ("bold", "600", "700", "800", "900"),
        is_italic=settings.get(f"{_FONT}font-style") in ("italic", "oblique"),
        is_struck=settings.get(f"{_STYLE}text-line-through-style", "none") != "none",
        is_hidden=settings.get(f"{_TABLE}display") == "false",
    )
