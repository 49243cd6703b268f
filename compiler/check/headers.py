"""The first lines of a file, which say what it is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import File, Line
from cardlang.dsl.source import Span, start_of

from .cursor import Cursor
from .report import Report, alone

LANGUAGE_VERSION = 1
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
        if lines and lines[0].first_key == "cardlang":
            version = report.cursor(lines[0]).whole(_version)
            alone(lines[0])
            if version != LANGUAGE_VERSION:
                message = (
                    f"this file is in version {version} of the language, and this cardlang reads {LANGUAGE_VERSION}"
                )
                raise Mistake("version", message, lines[0].span, "a newer cardlang may read it")
            lines = lines[1:]
        if not lines:
            raise Mistake("missing-header", "this file is empty", start_of(file.source), _HINT)
        if lines[0].colon and lines[0].first_key not in ("set", "game", "rules"):
            raise Mistake("missing-header", "this file does not say what set and game it is for", lines[0].span, _HINT)
        c = report.cursor(lines[0])
        c.title = "the first line"
        part = c.whole(_header, file, lines)
        alone(lines[0])
        return part
    return None


def _version(c: Cursor) -> int:
    c.need("cardlang")
    return c.number()


def _header(c: Cursor, file: File, lines: tuple[Line, ...]) -> Part:
    span = lines[0].span
    kind = c.one_of("set", "game", "rules for", "prelude")
    if kind is None:
        raise c.complain("missing-header", "this file does not say what set and game it is for", 0, _HINT)
    if kind == "prelude":
        return Part(file, "prelude", "", "", span, span, lines[1:])
    title = ""
    if kind == "set":
        c.phrase = 'set "Name" for GAME'
        title = c.text("the set's name in quotes")
        c.need("for")
    game = c.token("word", "the name of a game")
    if kind == "game":
        title = c.text("the game's title in quotes")
    return Part(
        file,
        "set" if kind == "set" else "game" if kind == "game" else "rules",
        game.key,
        title,
        span,
        game.span,
        lines[1:],
    )
