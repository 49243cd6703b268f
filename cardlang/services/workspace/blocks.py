"""A file cut into its declarations, without parsing it: that is too slow to do at every keystroke."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...compiler import english
from ...compiler.phrases.spoken_names import LONGEST_NAME, squeezed
from ...dsl import lexer
from ...dsl.layout import margin_of, width_of
from ...dsl.source import Source, Span
from ...runtime.names import fold

_GAP = re.compile(r"\{[^{}]*\}")
_WORD_OR_SIGN = re.compile(r"\w+|[^\w\s]")
_AFTER_STATS = re.compile(r"(?<![-+\d])\d+(?:/\d+|-\w+)(?=((?: [\w'’-]+)+))")


class Block(NamedTuple):
    """A line at the margin, with the comments above it and all that follows up to the next."""

    first: int
    start: int  # the heading's line
    lines: tuple[str, ...]

    @property
    def end(self) -> int:
        return self.first + len(self.lines)

    @property
    def heading(self) -> str:
        return self.lines[self.start - self.first]

    @property
    def kind(self) -> str:
        return _opening(self.heading)[0]

    @property
    def name(self) -> str:
        """The first text in quotes in its heading, if there is one."""
        return _opening(self.heading)[1]


def split(source: Source) -> list[Block]:
    starts: list[tuple[int, int]] = []
    comments_from = 0
    for number, text in enumerate(source.lines, start=1):
        if text.startswith("  "):
            comments_from = 0 if text.strip()[:1] not in ("", "#") else comments_from
            continue
        margin = margin_of(text)
        opening = text[len(margin) : len(margin) + 1]
        if opening == "#":
            comments_from = comments_from or (0 if width_of(margin) else number)
        elif opening:
            if not width_of(margin):
                starts.append(((comments_from or number) if starts else 1, number))
            comments_from = 0
    starts = starts or [(1, 1)]
    ends = [first for first, _ in starts[1:]] + [len(source.lines) + 1]
    return [
        Block(first, start, tuple(source.lines[first - 1 : end - 1]))
        for (first, start), end in zip(starts, ends, strict=True)
    ]


def header_blocks(blocks: Sequence[Block]) -> Sequence[Block]:
    return blocks[: 2 if blocks[0].kind == "cardlang" else 1]


@lru_cache(maxsize=16_384)
def _opening(heading: str) -> tuple[str, str]:
    tokens = lexer.lex(heading, 1).tokens
    name = next((lexer.unquoted(token) for token in tokens if token.type == "TEXT"), "")
    return tokens[0].casefold() if tokens else "", " ".join(name.split())


@lru_cache(maxsize=16_384)
def stem(name: str) -> str:
    """What all the ways to write a card's name share: "Name, nickname" is also "Name"."""
    return fold(name).partition(",")[0].strip()


def has_gaps(name: str) -> bool:
    """Whether it may be a family's, such as "{rank} of {suit}"."""
    return "{" in name and bool(_GAP.search(name))


def may_declare(declared: str, wanted: str) -> bool:
    """Whether a heading may make a card of that name. Both are stems, and either may be a family's."""
    if has_gaps(wanted):
        return has_gaps(declared) or may_declare(wanted, declared)
    if not has_gaps(declared):
        return declared == wanted
    # Not a regular expression, as one with many gaps could take for ever.
    first, *middle, last = _GAP.split(declared)
    at = len(first)
    for part in middle:
        if (at := wanted.find(part, at)) < 0:
            return False
        at += len(part)
    return wanted.startswith(first) and wanted[at:].endswith(last)


class Stems:
    """Those of some headings, to be asked which may make a card."""

    def __init__(self, declared: Collection[str]) -> None:
        self._all = frozenset(declared)
        self._families = list(filter(has_gaps, self._all))

    def declaring(self, wanted: str) -> set[str]:
        candidates = self._all if has_gaps(wanted) else [*self._families, *self._all & {wanted}]
        return {declared for declared in candidates if may_declare(declared, wanted)}


@lru_cache(maxsize=4096)
def stems_in(lines: tuple[str, ...]) -> frozenset[str]:
    quoting = (line for line in lines if not set(lexer.QUOTES).isdisjoint(line))
    tokens = (token for line in quoting for token in lexer.lex(line, 1).tokens)
    return frozenset(stem(lexer.unquoted(token)) for token in tokens if token.type == "TEXT")


@lru_cache(maxsize=4096)
def spoken_in(lines: tuple[str, ...]) -> frozenset[str]:
    """All that could be a card's name with no quotes, as `squeezed` gives it."""
    found: set[str] = set()
    for words in map(_WORD_OR_SIGN.findall, lines):
        for start in (at for at, word in enumerate(words) if not word[0].islower() and word[0].isalpha()):
            found.update(map(squeezed, _openings(words[start : start + LONGEST_NAME])))
    return frozenset(found)


@lru_cache(maxsize=16_384)
def implied_in(lines: tuple[str, ...]) -> frozenset[str]:
    """The stems of the tokens that sentences such as "Create a 1/1 Spirit" may declare."""
    after_numbers = (match[1].split() for line in lines for match in _AFTER_STATS.finditer(line))
    names = (list(takewhile(lambda word: word[0].isupper(), words)) for words in after_numbers)
    return frozenset(stem(name) for words in names for name in _openings(words))


def _openings(words: Sequence[str]) -> Iterator[str]:
    for at, last in enumerate(words):
        for ending in {last, english.drop_s(last), english.singular(last), english.singular_of(last)}:
            yield " ".join([*words[:at], ending])


class Word(NamedTuple):
    """`kind` is the grammar's name for it, and `value` has no quotes."""

    kind: str
    value: str
    span: Span


def words_on(source: Source, line: int) -> list[Word]:
    """As many of a line's tokens as can be read."""
    return [
        Word(
            token.type,
            lexer.unquoted(token) if token.type == "TEXT" else str(token),
            Span(source, line, token.column or 1, token.end_column or 1),
        )
        for token in lexer.lex(source.lines[line - 1], line).tokens
    ]
