"""The first lines of a file, which say what it is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import File, Line
from cardlang.dsl.source import Span, start_of

from ...phrases.index import opening_of
from ...phrases.nodes import Node
from ..meanings import meaning
from ..report import Report, alone

LANGUAGE_VERSION = 1
_NO_HEADER = "this file does not say what set and game it is for"
_HINT = 'start with a line such as: set "My Cards" for GAME'


@dataclass(frozen=True, eq=False)
class Part:
    """A file with its header read. `title` is a set's name or a game's."""

    file: File
    kind: Literal["game", "rules", "set", "prelude"]
    game: str
    title: str
    span: Span
    game_span: Span
    lines: tuple[Line, ...]


def read_header(file: File, report: Report) -> Part | None:
    with report.catching():
        lines = file.lines
        if lines and opening_of(lines[0], "version"):
            version = report.read(lines[0], "version")["version"]
            alone(lines[0])
            if version != LANGUAGE_VERSION:
                message = (
                    f"this file is in version {version} of the language, and this cardlang reads {LANGUAGE_VERSION}"
                )
                raise Mistake("version", message, lines[0].span, "a newer cardlang may read it")
            lines = lines[1:]
        if not lines:
            raise Mistake("missing-header", "this file is empty", start_of(file.source), _HINT)
        first, opening = lines[0], opening_of(lines[0], "header")
        if first.colon and (opening is None or opening.meaning == "prelude"):
            raise Mistake("missing-header", _NO_HEADER, first.span, _HINT)
        header = Report("the first line", report.watcher).read(first, "header")
        alone(first)
        game, span = header["game"] or "", header.span_of("game" if header["game"] else "all")
        return Part(file, header.meaning, game.casefold(), header["title"] or "", first.span, span, lines[1:])
    return None


@meaning
def no_header(node: Node, scope: None) -> None:
    raise node.refuse("missing-header", _NO_HEADER, hint=_HINT)
