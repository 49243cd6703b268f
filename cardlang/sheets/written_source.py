"""A file's declarations as they were written, each with its comments, but not the marks of an import."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..dsl import layout
from ..dsl.formatter import INDENT
from ..dsl.lexer import lex
from ..dsl.source import Source
from .fixme_comments import unmarked


class Written(NamedTuple):
    number: int
    depth: int
    text: str
    is_code: bool

    @property
    def comment(self) -> str | None:
        if "#" not in self.text:
            return None
        end = (lex(self.text, self.number).tokens[-1].end_column or 1) - 1 if self.is_code else 0
        _, mark, comment = self.text[end:].partition("#")
        return comment.removeprefix(" ") if mark else None

    def indented(self, less: int = 0) -> str:
        return INDENT * (self.depth - less) + self.text


class Excerpt(NamedTuple):
    above: list[Written]
    heading: Written
    body: list[Written]

    @property
    def first_word(self) -> str:
        return lex(self.heading.text, 1).tokens[0].casefold()

    @property
    def text(self) -> str:
        return "\n".join(line.indented() for line in (*self.above, self.heading, *self.body))


def excerpts(source: Source) -> tuple[list[Excerpt], list[Written]]:
    """Each declaration, and the comments after the last."""
    depths = {placed.row.number: placed.depth for rows in layout.declarations(source) for placed in rows}
    found: list[Excerpt] = []
    waiting: list[Written] = []
    for line in _lines(source, depths):
        if not line.is_code:
            is_in_a_body = line.depth and found and not waiting
            (found[-1].body if is_in_a_body else waiting).append(line)
        elif line.depth:
            found[-1].body.extend([*(comment._replace(depth=line.depth) for comment in waiting), line])
            waiting = []
        else:
            found.append(Excerpt([comment._replace(depth=0) for comment in waiting], line, []))
            waiting = []
    return found, waiting


def _lines(source: Source, depths: dict[int, int]) -> Iterator[Written]:
    upcoming = list(reversed(depths.values()))
    for number, text in enumerate(source.lines, start=1):
        margin = layout.margin_of(text)
        content = unmarked(text[len(margin) :].rstrip())
        if number in depths:
            yield Written(number, upcoming.pop(), content, True)
        elif content:
            yield Written(number, max(upcoming[-1] if upcoming else 0, int(bool(margin))), content, False)
