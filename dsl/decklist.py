"""Reads a plain deck list: a card a line, as in "3 Gate Recruit".

Only the game knows its cards, so a line comes with every way to read it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from .diagnostics import Diagnostic, refusal
from .lexer import QUOTES
from .source import INVISIBLE, SPACES, Source, Span

LIST_VERSION = 1
MAX_LIST_LINES = 2_000
MAX_LIST_LINE_LENGTH = 500
_COUNT = r"(?P<count>\d{1,9})"
_VERSION_LINE = re.compile(rf"cardlang\s+{_COUNT}", re.IGNORECASE)
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}\s*[x×*]\s+(?P<name>.+)",
        rf"{_COUNT}\s*[,;:–—-]\s*(?P<name>.+)",
        rf"[x×]?{_COUNT}\s+(?P<name>.+)",
        rf"{_COUNT}[x×](?P<name>\S.*)",
        rf"(?P<name>.*\S)(?:\s+x|\s*[×*])\s*{_COUNT}",
        rf"(?P<name>.*\S)\s+(?:\(x)?{_COUNT}(?:[x×]|(?<=\d)\))",
        rf"(?P<name>.*\S)(?: *\t|[,;])\s*{_COUNT}",
    )
]
# "Units (12)" is a heading, and "Gate Recruit (3)" is a card.
_TALLIED = re.compile(rf"(?P<name>.*?\S)\s*(?:[(\[:]|\s[–—-])\s*{_COUNT}(?:\s+cards?)?[)\]]?", re.IGNORECASE)
_DECORATED = re.compile(r"(?:\[|[=*_~–—-]{2,})[=*_~–—\s-]*(?P<name>.*?)[\]=*_~–—\s:-]*|(?P<plain>.*?)\s*[:：]")
_MARKUP = re.compile(r"\[/?[a-z*]+(?:=[^\]]*)?\]|\[\[|\]\]|\*\*|__", re.IGNORECASE)
_BULLET = re.compile(r"[-–—•*]\s+")
_COMMENT = re.compile(r"\s(?:#|//)")
_BLANK = SPACES + INVISIBLE + ",;"  # a spreadsheet pads its rows with separators


@dataclass(frozen=True)
class Reading:
    count: int
    name: str
    span: Span


@dataclass(frozen=True)
class ListLine:
    """`readings` are the cards that it may name, the likeliest first. If it may be a heading, `title` is its words."""

    span: Span
    readings: tuple[Reading, ...]
    title: str | None = None
    tally: int | None = None  # the number of cards that the heading says are under it
    is_marked: bool = False  # as a heading, by a colon, brackets or rules

    @property
    def without_markup(self) -> list[Reading]:
        """As it reads without what forums and chats put around a line: "[b]2x Name[/b]", "**2 Name**"."""
        text = _MARKUP.sub("", self.span.text).strip(_BLANK + "[]=*_~:")
        plain = _line(Span(Source("", "", text), 1, 1, len(text) + 1)).readings if text else ()
        return [Reading(reading.count, reading.name, self.span) for reading in plain]


def parse_decklist(source: Source) -> tuple[list[ListLine], list[Diagnostic]]:
    if refused := refusal(source):
        return [], [refused]
    lines: list[ListLine] = []
    for number, text in enumerate(source.lines, start=1):
        content = text.strip(_BLANK)
        if not content or content.startswith(("#", "//")):
            continue
        margin = len(text) - len(text.lstrip(_BLANK)) + 1
        whole = Span(source, number, margin, margin + len(content))
        if len(lines) >= MAX_LIST_LINES or len(content) > MAX_LIST_LINE_LENGTH:
            message = f"a deck list can have {MAX_LIST_LINES:,} lines of {MAX_LIST_LINE_LENGTH} characters at most"
            return [], [Diagnostic("too-large", message, whole)]
        if not (version := _VERSION_LINE.fullmatch(whole.text)):
            lines.append(_line(whole))
        elif int(version["count"]) != LIST_VERSION:
            message = f"this list is in version {version['count']}, and this cardlang reads {LIST_VERSION}"
            return [], [Diagnostic("version", message, whole)]
    return lines, []


def _line(whole: Span) -> ListLine:
    bullet = _BULLET.match(whole.text)
    span = whole._replace(column=whole.column + bullet.end()) if bullet else whole
    # A name may hold a "#", so a comment is only one more way to read the line.
    comment = _COMMENT.search(_raw(span))
    bare = span._replace(end=span.column + len(_raw(span)[: comment.start()].rstrip())) if comment else span
    counted = [reading for one in dict.fromkeys([bare, span]) for reading in _counted(one, _COUNTED)]
    alone = [Reading(1, _unquoted(one.text), one) for one in dict.fromkeys([bare, span, whole])]
    if counted and not (bare.text[-1] == ":" and not bare.text[0].isdigit()):
        return ListLine(whole, (*counted, *alone))
    marked = _DECORATED.fullmatch(bare.text)
    title = marked["name"] or marked["plain"] or "" if marked else bare.text
    if tallied := _TALLIED.fullmatch(bare.text) or _TALLIED.fullmatch(title):
        readings = (*_counted(bare, [_TALLIED]), *alone)
        return ListLine(whole, readings, tallied["name"].strip("[]"), int(tallied["count"]), bool(marked))
    return ListLine(whole, tuple(alone), title, is_marked=bool(marked))


def _raw(span: Span) -> str:
    return span.source.lines[span.line - 1][span.column - 1 : span.end - 1]


def _counted(span: Span, patterns: list[re.Pattern[str]]) -> list[Reading]:
    # Where there are invisible characters, the name's own columns are not known.
    is_exact = _raw(span) == span.text
    readings = []
    for match in filter(None, (pattern.fullmatch(span.text) for pattern in patterns)):
        name = span._replace(column=span.column + match.start("name"), end=span.column + match.end("name"))
        readings.append(Reading(int(match["count"]), _unquoted(match["name"]), name if is_exact else span))
    return readings


def _unquoted(name: str) -> str:
    return name[1:-1].strip() if len(name) > 2 and name[0] in QUOTES and name[-1] in QUOTES else name
