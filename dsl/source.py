"""Source text, and places in it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

UTF_8 = "UTF-8"
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))
# What pasted text brings along: soft hyphens, zero-width spaces and joiners, and marks of direction.
INVISIBLE = "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_VISIBLE_ONLY = str.maketrans("", "", INVISIBLE.replace("\u200c\u200d", ""))
_IDLE_JOINER = re.compile("(?<![\u0600-\u1fff\u2600-\U0010ffff])[\u200c\u200d]")


class Unreadable(NamedTuple):
    """Why a file is refused as a whole, and where."""

    message: str
    help: str
    line: int = 1
    column: int = 1
    code: str = "encoding"


@dataclass(frozen=True, eq=False)
class Source:
    """`path` is shown to the user; `name` goes into compiled output, so it never holds a machine's path."""

    path: str
    name: str
    text: str
    encoding: str = UTF_8  # this and `newline` are as the file was saved; `text` always has plain line ends
    newline: str = "\n"
    unreadable: Unreadable | None = None
    may_be_other_text: bool = False  # a .txt file that was found in a folder, and looks like a deck list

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
        """As it looks: without invisible characters, but for the joiners that some scripts spell with."""
        text = self.source.lines[self.line - 1][self.column - 1 : self.end - 1]
        return text if text.isascii() else _IDLE_JOINER.sub("", text.translate(_VISIBLE_ONLY))


def start_of(source: Source) -> Span:
    return Span(source, 1, 1, 1)


def quoted(text: str) -> str:
    """As it is written in a card file."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
