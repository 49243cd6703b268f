"""Reads a CSV or TSV file."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from ...dsl.diagnostics import Diagnostic, refusal
from ...dsl.encoding import decode, doubt_about
from ...dsl.source import Source, Span
from ...errors import CardError
from ...files import LARGEST_FILE
from ..cell_text import ERROR_VALUE, looks_empty, unguarded
from ..tables import MOST_CELLS, SPLIT_IT, Cell, Notes, Table, unusable

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_ROWS_TO_JUDGE_BY = 200


def read(data: bytes, path: str, fit_as_header: Callable[[Mapping[int, str]], int], notes: Notes) -> Table:
    source = decode(data, path, path)
    # A row may be longer than a card file's line.
    if (refused := refusal(source)) and refused.code != "too-large":
        raise CardError([refused])
    if doubt := doubt_about(source):
        notes.add(f"{doubt.message}; if that is wrong, save it as CSV UTF-8 or xlsx")
    csv.field_size_limit(LARGEST_FILE)
    named = _SEPARATOR_LINE.match(source.text)
    text = source.text[named.end() :] if named else source.text
    # Sniffing goes by how regular the lines are, which titles and cells of several lines upset. A header is surer.
    separator = named[1] if named else max(_SEPARATORS, key=lambda one: _best_fit(text, one, fit_as_header))
    table, cells = Table(), 0
    for number, values in enumerate(_rows(source, text, separator), start=1):
        if row := {at: _cell(value) for at, value in enumerate(values, start=1) if not looks_empty(value)}:
            table.rows[number], table.widths[number] = row, len(values)
            cells += len(row)
        if cells > MOST_CELLS:
            raise unusable(path, f"a sheet can have {MOST_CELLS:,} cells at most", SPLIT_IT)
    return table


def _cell(text: str) -> Cell:
    is_error = ERROR_VALUE.fullmatch(text)
    return Cell(unguarded(text), fault=f"the spreadsheet shows {text} here" if is_error else "")


def _best_fit(text: str, separator: str, fit_as_header: Callable[[Mapping[int, str]], int]) -> int:
    best = 0
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for values in islice(filter(any, rows), _ROWS_TO_JUDGE_BY):
            if best := fit_as_header({at: value for at, value in enumerate(values) if value}):
                break
    return best


def _rows(source: Source, text: str, separator: str) -> Iterator[list[str]]:
    """Strictly, as a quotation mark with no partner would otherwise swallow the rows after it."""
    lines = text.split("\n")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows = start = 0
    try:
        if separator == "\t" and _has_no_quoting(lines):
            yield from (line.split("\t") for line in lines)
            return
        for values in reader:
            yield values
            rows, start = rows + 1, reader.line_num
    except csv.Error:
        line = start + 1 + len(source.lines) - len(lines)
        message = f"row {rows + 1}: a quotation mark has no partner at the end of its cell"
        hint = 'a cell that starts with " ends with one, and each " inside it is written twice'
        raise CardError([Diagnostic("bad-sheet", message, Span(source, line, 1, 1), hint)]) from None


def _has_no_quoting(lines: list[str]) -> bool:
    """Plain TSV quotes nothing. It shows in a cell such as: "Run," she said."""
    rows = [line.split("\t") for line in lines if "\t" in line]
    starts_with_speech = any(re.match(r'"[^"]+"[^"]', cell) for row in rows for cell in row)
    is_never_open = all(cell.count('"') % 2 == 0 for row in rows for cell in row if cell.startswith('"'))
    return starts_with_speech and is_never_open
