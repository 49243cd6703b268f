"""Reads a plain deck list: a card a line, as in "3 Gate Recruit"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .diagnostics import Diagnostic, refusal
from .source import Source, Span

LIST_VERSION = 1
_VERSION_LINE = re.compile(r"cardlang\s+([0-9]{1,9})", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9})(?:\s?[x×])?\s+(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)\s+[x×]\s?(?P<count>[0-9]{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class DeckEntry:
    count: int
    name: str
    span: Span


def parse_decklist(source: Source) -> tuple[list[DeckEntry], list[Diagnostic]]:
    if refused := refusal(source):
        return [], [refused]
    entries, diagnostics = [], []
    for number, text in enumerate(source.lines, start=1):
        content = text.strip()
        # A line that ends in a colon is a heading: the game's rules say where each card starts.
        if not content or content.startswith(("#", "//")) or (content[-1] == ":" and not content[0].isdigit()):
            continue
        margin = len(text) - len(text.lstrip()) + 1
        whole = Span(source, number, margin, margin + len(content))
        if version := _VERSION_LINE.fullmatch(content):
            if int(version[1]) != LIST_VERSION:
                message = f"this list is in version {version[1]}, and this cardlang reads {LIST_VERSION}"
                diagnostics.append(Diagnostic("version", message, whole))
        elif match := _COUNT_FIRST.fullmatch(content) or _COUNT_LAST.fullmatch(content):
            span = Span(source, number, margin + match.start("name"), margin + match.end("name"))
            entries.append(DeckEntry(int(match["count"]), _unquoted(match["name"]), span))
        else:
            entries.append(DeckEntry(1, _unquoted(content), whole))
    return entries, diagnostics


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] in '"“' and name[-1] in '"”' else name
