"""A file as the editor holds it, beside the source that the checker reads."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from ... import files
from ...dsl.encoding import decode
from ...dsl.source import UTF_8, Source, Unreadable
from ...errors import PathError
from ...files import is_deck_list
from ...project.load_order import Summary, skimmed
from .blocks import Block, header_blocks, split

_LINE_END = re.compile(r"\r\n|\r|\n")
_composed = partial(unicodedata.normalize, "NFC")


@dataclass(frozen=True, eq=False)
class Document:
    """`rows` are the lines as they were typed, while the source has its accents composed."""

    source: Source
    rows: tuple[str, ...]
    version: int | None = None  # of the editor's buffer, if it is open

    @classmethod
    def of_text(cls, path: str, name: str, text: str, version: int | None = None) -> Document:
        rows = tuple(_LINE_END.split(text))
        source = decode("\n".join(rows).encode("utf-8", "surrogatepass"), path, name, "utf-8")
        newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
        return cls(replace(source, newline=newline), rows, version)

    @classmethod
    def of_file(cls, path: str, name: str) -> Document:
        name = name.encode("utf-8", "replace").decode()
        try:
            data = files.read_bytes(Path(path))
        except PathError as error:
            return cls.refused(path, name, error.diagnostics[0].message)
        source = decode(data, path, name)
        if source.unreadable or not source.encoding.startswith(UTF_8):
            return cls(source, tuple(source.lines))
        return cls.of_text(path, name, data.decode("utf-8-sig"))

    @classmethod
    def refused(cls, path: str, name: str, why: str) -> Document:
        return cls(Source(path, name, "", unreadable=Unreadable(why, "", code="path")), ("",))

    def with_lines(self, lines: list[str]) -> Document:
        return Document.of_text(self.path, self.source.name, "\n".join(lines))

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def is_list(self) -> bool:
        return is_deck_list(self.source.name)

    @cached_property
    def blocks(self) -> list[Block]:
        return split(self.source)

    @cached_property
    def header(self) -> Summary:
        top = header_blocks(self.blocks)
        text = "\n".join(line for block in top for line in block.lines)
        return skimmed(self.source, text, (block.kind for block in self.blocks[len(top) :]))

    def block_at(self, line: int) -> Block:
        return next(block for block in reversed(self.blocks) if block.first <= line)

    def typed_before(self, line: int, column: int) -> str:
        """What the editor has on a line before a column of the source."""
        row = self.rows[line - 1]
        if unicodedata.is_normalized("NFC", row):
            return row[: column - 1]
        return row[: next((typed for typed, composed in _seams(row) if composed >= column - 1), len(row))]

    def column_after(self, line: int, characters: int) -> int:
        """The column of the source that follows so many of the editor's characters."""
        row = self.rows[line - 1]
        if unicodedata.is_normalized("NFC", row):
            return min(characters, len(row)) + 1
        return max(composed for typed, composed in _seams(row) if typed <= characters) + 1


@lru_cache(maxsize=256)
def _seams(row: str) -> list[tuple[int, int]]:
    """The places that composing never reaches across, as offsets in the row and in its composed form."""
    seams = [(0, 0)]
    for at in range(1, len(row) + 1):
        start, composed = seams[-1]
        piece, following = row[start:at], row[at : at + 1]
        is_joined = following and (
            unicodedata.combining(following) or _composed(piece + following) != _composed(piece) + _composed(following)
        )
        if not is_joined:
            seams.append((at, composed + len(_composed(piece))))
    return seams
