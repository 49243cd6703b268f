"""Reads a deck list: a card a line, as in "3 Gate Recruit", or what a deck builder has written.

Only the game knows its cards, so a line comes with every way to read it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..diagnostics import Diagnostic, Mistake, refusal
from ..lexer import QUOTES
from ..source import INVISIBLE, SPACES, Source, Span
from .printings import name_within
from .sections import DECK, TOKENS, Section, section_named
from .xml_formats import cards_in_xml, is_xml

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
_COUNT_FIRST = _COUNTED[:4]
# "Units (12)" is a heading, and "Gate Recruit (3)" is a card.
_TALLIED = re.compile(rf"(?P<name>.*?\S)\s*(?:[(\[:]|\s[–—-])\s*{_COUNT}(?:\s+cards?)?[)\]]?", re.IGNORECASE)
_DECORATED = re.compile(r"(?:\[|[=*_~–—-]{2,})[=*_~–—\s-]*(?P<name>.*?)[\]=*_~–—\s:-]*|(?P<plain>.*?)\s*[:：]")
_MARKUP = re.compile(r"\[/?[a-z*]+(?:=[^\]]*)?\]|\[\[|\]\]|\*\*|__", re.IGNORECASE)
_BULLET = re.compile(r"[-–—•*]\s+")
_COMMENT = re.compile(r"\s(?:#|//)")
_BLANK = SPACES + INVISIBLE + ",;"  # a spreadsheet pads its rows with separators
_PREFIX = re.compile(r"(?P<section>[A-Za-z ]+):\s*(?!(?:[\W\d]|cards?)*$)", re.IGNORECASE)  # "SB: 2 Name"
_FORGE_SETTINGS = ("[metadata]", "[quest]", "[shop]", "[duel]")
_FORGE_SETTING = re.compile(r"[A-Za-z][\w ]*=.*")
_FORGE_SECTIONS = ("avatar", "planes", "schemes", "conspiracy", "dungeon", "attractions", "contraptions")
_ARENA_NAME = re.compile(r"name(?:\s.*)?", re.IGNORECASE)
_XMAGE_SETTING = re.compile(r"(?:NAME|AUTHOR|LAYOUT \w+):.*")


@dataclass(frozen=True)
class Reading:
    count: int
    name: str
    span: Span
    section: Section | None = None  # if the line itself says where the card goes


@dataclass(frozen=True)
class ListLine:
    """`readings` are the cards that it may name, the likeliest first. If it may be a heading, `title` is its words."""

    span: Span
    readings: tuple[Reading, ...]
    title: str | None = None
    tally: int | None = None  # the number of cards that the heading says are under it
    is_marked: bool = False  # as a heading, by a colon, brackets or rules
    undressed: tuple[Reading, ...] = ()  # more readings, without a prefix such as "SB:" or the marks of a printing
    opens: Section | None = None  # unless it names a card
    above: tuple[str, ...] = ()  # the comments and blank lines just before it

    @property
    def every_reading(self) -> tuple[Reading, ...]:
        return (*self.readings, *self.undressed)

    @property
    def is_counted(self) -> bool:
        return self.title is None or bool(self.undressed)

    def readings_among(self, names: Container[str], fold: Callable[[str], str]) -> list[Reading]:
        """More than one if it is ambiguous. What looks like a printing is part of the name, if a card has it."""
        found = {(fold(r.name), r.count): r for r in reversed(self.readings) if fold(r.name) in names}
        undressed = next((reading for reading in self.undressed if fold(reading.name) in names), None)
        if undressed and all(len(reading.name) < len(undressed.name) for reading in found.values()):
            return [undressed]
        return list(found.values())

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
    try:
        for line in _xml_lines(source) if is_xml(source) else _without_descriptions(_text_lines(source)):
            if len(lines) >= MAX_LIST_LINES:
                raise _too_large(line.span)
            lines.append(line)
    except Mistake as mistake:
        return [], [mistake.diagnostic]
    return lines, []


def has_the_shape_of_a_list(source: Source) -> bool:
    """Whether at least half of what is no heading has a count. That is all that can be told without a game."""
    lines = [line for line in parse_decklist(source)[0] if not line.is_marked and not line.opens]
    return 2 * sum(line.is_counted or bool(line.tally) for line in lines) >= max(len(lines), 1)


def _too_large(span: Span) -> Mistake:
    message = f"a deck list can have {MAX_LIST_LINES:,} lines of {MAX_LIST_LINE_LENGTH} characters at most"
    return Mistake("too-large", message, span)


def _xml_lines(source: Source) -> Iterator[ListLine]:
    for card in cards_in_xml(source):
        yield ListLine(card.span, (Reading(card.copies, card.name, card.span, card.section),))


def _text_lines(source: Source) -> Iterator[ListLine]:
    above: list[str] = []
    is_forge = source.name.lower().endswith(".dck")
    in_settings = False
    for number, text in enumerate(source.lines, start=1):
        content = text.strip(_BLANK)
        if not content or content.startswith(("#", "//")):
            above.append(content)
            continue
        if content.startswith("["):
            in_settings = content.casefold() in _FORGE_SETTINGS
            is_forge |= content.casefold() == _FORGE_SETTINGS[0]
        if is_forge and in_settings and (content.startswith("[") or _FORGE_SETTING.fullmatch(content)):
            continue
        if is_forge and _XMAGE_SETTING.fullmatch(content):  # XMage's files are .dck too
            continue
        margin = len(text) - len(text.lstrip(_BLANK)) + 1
        whole = Span(source, number, margin, margin + len(content))
        if len(content) > MAX_LIST_LINE_LENGTH:
            raise _too_large(whole)
        if not (version := _VERSION_LINE.fullmatch(whole.text)):
            line = _line(whole)
            yield replace(line, undressed=_undressed(line), opens=_opened(line, is_forge), above=tuple(above))
            above = []
        elif int(version["count"]) != LIST_VERSION:
            message = f"this list is in version {version['count']}, and this cardlang reads {LIST_VERSION}"
            raise Mistake("version", message, whole)


def _without_descriptions(lines: Iterator[ListLine]) -> Iterator[ListLine]:
    """Arena starts with "About", and under it the deck's name."""
    opening = list(islice(lines, 2))
    texts = [line.span.text for line in opening]
    if not (texts[1:] and texts[0].casefold() == "about" and _ARENA_NAME.fullmatch(texts[1])):
        yield from opening
    yield from lines


def _opened(line: ListLine, is_forge: bool) -> Section | None:
    if is_forge and line.title and line.title.casefold() in _FORGE_SECTIONS:
        return Section(f"[{line.title}] section")
    text = line.span.text if line.title is None else line.title
    # "15 Sideboard" and "Sideboard: 2 Name" open one, but "1 Companion" may be a slip and "SB: 2 Name" is one card.
    is_plain = line.title is not None and not _undressed(line)
    return section_named(text) if is_plain or "board" in text.casefold() else None


def _undressed(line: ListLine) -> tuple[Reading, ...]:
    prefix = _PREFIX.match(_raw(line.span))
    section = section_named(prefix["section"]) if prefix else None
    if prefix and section and section not in (DECK, TOKENS):
        rest = _line(line.span._replace(column=line.span.column + prefix.end()))
        readings = (*rest.readings, *_without_printing(rest))
        return tuple(replace(reading, section=section) for reading in sorted(readings, key=lambda r: -len(r.name)))
    return tuple(_without_printing(line))


def _without_printing(line: ListLine) -> Iterator[Reading]:
    """The longest name first."""
    for reading in _counted(line.span, _COUNT_FIRST):
        start, end, section = name_within(reading.name)
        name = reading.name[start:end]
        is_exact = _raw(reading.span) == reading.name
        # Forge marks a foil with a plus, and a card with two faces goes by its first.
        for plain in dict.fromkeys([name, name.removesuffix("+"), name.partition(" //")[0]]):
            if plain and plain != reading.name:
                column = reading.span.column + start
                span = reading.span._replace(column=column, end=column + len(plain)) if is_exact else reading.span
                yield Reading(reading.count, _unquoted(plain), span, section)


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
