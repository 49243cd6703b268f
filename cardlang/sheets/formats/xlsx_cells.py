"""A workbook's cell as its author saw it: under its number format, and without what is struck through."""

from __future__ import annotations

import datetime
import re
from typing import Any

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.styles.numbers import BUILTIN_FORMATS

from ..cell_text import looks_empty, tagged, unguarded
from ..tables import Cell
from .date_formats import shown_date
from .number_formats import UnknownFormat, plain_number, shown_number, shown_text

_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)  # those that openpyxl leaves in a text
_CUT = "\0"  # stands where struck text was; XML cannot hold it
_CUT_LINE = re.compile(r"(?m)^[^\S\n]*\0(?:\0|[^\S\n])*(?:\n|\Z)")
_CUT_WITH_ITS_SPACE = re.compile(r"(?<![^\s])\0+ +|(?<=\S) \0+(?=[.,;:!?]|\s*$)|\0", re.MULTILINE)
_MADE_OF_A_FRACTION = "d-mmm"  # the format that Excel gives to a typed 1/2 or 3-4
_MENDED = {BUILTIN_FORMATS[44]: '$#,##0.00;$(#,##0.00);$"-"'}  # openpyxl has lost the semicolons of Accounting


def cell_of(stored: Any, formula: Any) -> Cell | None:
    """`formula` is the same cell, from a reading of the workbook that keeps formulas."""
    link = stored.hyperlink and stored.hyperlink.target
    attached = "\n".join(filter(None, [stored.comment and stored.comment.text, link != str(stored.value) and link]))
    cell = _value(stored)
    if formula.data_type == "f":
        written = str(getattr(formula.value, "text", formula.value))
        # A formula whose result is an empty text has the type "str".
        if stored.value is None and stored.data_type != "str":
            cell = Cell(written, fault="this formula was saved without its result")
        elif stored.data_type == "e":
            cell = cell._replace(text=written)
        else:
            cell = cell._replace(caveat=cell.caveat or "a formula is read as its result")
    if not isinstance(stored.value, CellRichText) and stored.font.strike:
        cell = Cell("", struck=cell.text.strip())
    return cell._replace(attached=attached) if cell.text.strip() or attached or cell.struck else None


def _value(stored: Any) -> Cell:
    value = stored.value
    if value is None or looks_empty(str(value)):
        return Cell("")
    if stored.data_type == "e":
        return Cell(str(value), fault=f"the spreadsheet shows {value} here")
    if isinstance(value, bool):
        return Cell(str(value).upper())
    number = plain_number(value) if isinstance(value, int | float) else ""
    try:
        if number:
            shown = shown_number(value, _MENDED.get(stored.number_format, stored.number_format))
            caveat = "" if shown else "its format hides this number, which is imported all the same"
            return Cell(shown or number, caveat=caveat, number=number)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            return _date(shown_date(value, stored.number_format), stored.number_format)
        live, struck = _live_and_struck(value, stored.font.strike) if isinstance(value, CellRichText) else (value, "")
        text = live and shown_text(unguarded(_unescaped(live)), stored.number_format)
        styled = _styled(value) if isinstance(value, CellRichText) and not struck else ""
        return Cell(text, struck=_unescaped(struck), styled=styled if styled != text else "")
    except (UnknownFormat, OverflowError):
        fault = f"it is not clear what this cell shows in the format {stored.number_format[:40]}; type it as text"
        return Cell(number or str(value), fault=fault, number=number)


def _date(shown: str, number_format: str) -> Cell:
    if number_format == _MADE_OF_A_FRACTION:
        return Cell(shown, fault="this is a date, which a spreadsheet makes of 1/2 or 3-4; type it after an apostrophe")
    return Cell(shown, caveat="this is a date or a time, which a spreadsheet also makes of 1/2 or 3-4")


def _styled(runs: CellRichText) -> str:
    parts = (
        tagged(run.text, is_bold=bool(run.font.b), is_italic=bool(run.font.i)) if isinstance(run, TextBlock) else run
        for run in runs
    )
    return unguarded(_unescaped("".join(parts)))


def _live_and_struck(runs: CellRichText, is_cell_struck: bool) -> tuple[str, str]:
    """A run with no font of its own has the cell's."""
    marked, struck = [], []
    for run in runs:
        text, is_struck = (run.text, run.font.strike) if isinstance(run, TextBlock) else (str(run), is_cell_struck)
        if is_struck and text.strip():
            struck.append(text.strip())
            text = re.sub(r"[^\n]+", _CUT, text)
        marked.append(text)
    # An empty line would end a heading, and a space at a line's start would indent it.
    live = _CUT_WITH_ITS_SPACE.sub("", _CUT_LINE.sub("", "".join(marked)))
    return "" if looks_empty(live) else live, " ... ".join(struck)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
