"""Reads a CSV or TSV file."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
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
_NO_SEPARATOR = "\x1f"  # which nobody types
_ROWS_TO_JUDGE_BY = 200
_REGULAR = 0.6  # the share of rows that have the same number of cells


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
    separator = named[1] if named else _separator(text, fit_as_header)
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


def _separator(text: str, fit_as_header: Callable[[Mapping[int, str]], int]) -> str:
    """Sniffing goes by how regular the lines are, which titles and cells of several lines upset. A header is surer."""
    scores = {}
    for separator in _SEPARATORS:
        rows = _first_rows(text, separator)
        fits = (fit_as_header({at: value for at, value in enumerate(values) if value}) for values in rows)
        scores[separator] = (next(filter(None, fits), 0), _regularity(rows, separator))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= (0, _REGULAR) else _NO_SEPARATOR


def _first_rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(any, reader), _ROWS_TO_JUDGE_BY))
    return rows


def _regularity(rows: list[list[str]], separator: str) -> float:
    widths = Counter(len(values) for values in rows if len(values) > 1)
    # A tab is no part of a sentence, so it parts cells even where rows stop short.
    alike = widths.total() + 0.5 if separator == "\t" and widths else max(widths.values(), default=0)
    return alike / max(1, len(rows))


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
