"""Source text, and places in it."""

from __future__ import annotations

import codecs
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Source:
    """`path` is shown to the user; `name` goes into compiled output, so it never holds a machine's path."""

    path: str
    name: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count from 1, and `end` is the column after it."""

    source: Source
    line: int
    column: int
    end: int

    def to(self, last: Span) -> Span:
        return Span(self.source, self.line, self.column, last.end)

    @property
    def text(self) -> str:
        return self.source.lines[self.line - 1][self.column - 1 : self.end - 1]


def start_of(source: Source) -> Span:
    return Span(source, 1, 1, 1)


def decode(data: bytes) -> str:
    """The text of a file as an editor on any system may have saved it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
