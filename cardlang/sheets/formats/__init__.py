"""From a file to its tables. What it holds decides its format, and not its name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

from ... import files
from ...extras import needing
from ..tables import MOST_ROWS, SPLIT_IT, Notes, Table, unusable
from . import csv_reader

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_tables(path: Path, fit_as_header: Callable[[Mapping[int, str]], int], notes: Notes) -> list[Table]:
    """`fit_as_header` says how many columns a row names, which shows the separator of a text file."""
    data = files.read_bytes(path)
    if data.startswith(_OLD_OFFICE):
        message = "this is an old Excel file (xls), or one with a password"
        raise unusable(str(path), message, "save it as xlsx or CSV, with no password")
    if data.startswith(_ZIP):
        with needing("sheets"):
            from . import ods_reader, xlsx_reader

        read = ods_reader.read if ods_reader.is_ods(data) else xlsx_reader.read
        tables = read(data, str(path), notes)
    else:
        tables = [csv_reader.read(data, str(path), fit_as_header, notes)]
    if sum(len(table.rows) for table in tables) > MOST_ROWS:
        raise unusable(str(path), f"a sheet can have {MOST_ROWS:,} rows at most", SPLIT_IT)
    return tables
