"""The syntax tree."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .source import Source, Span

REMINDER = "(reminder)"  # the key of a sentence in brackets


@dataclass(slots=True, unsafe_hash=True)
class Token:
    """A word, number, symbol or quoted text. `key` is what a word or symbol is compared by."""

    kind: Literal["word", "number", "text", "symbol"]
    value: str
    key: str
    # The parts of its span. Tokens are the most numerous objects of a large set, and few are asked for theirs.
    source: Source
    line: int
    column: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.source, self.line, self.column, self.end)


@dataclass(frozen=True, slots=True)
class Group:
    """Atoms in round brackets."""

    atoms: tuple[Atom, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Slot:
    """A gap in a declared phrase: `{amount}` or `{amount: number}`."""

    name: Token
    holds: Sentence | None
    span: Span


Atom = Token | Group | Slot


@dataclass(frozen=True, slots=True)
class Sentence:
    atoms: tuple[Atom, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence and all that belongs to it: what follows its colon, and the lines indented under it."""

    head: Sentence
    colon: bool = False
    inline: Line | None = None
    indented: tuple[Line, ...] = ()
    broken: bool = False  # it has a syntax error, already reported; `head` holds what came before that

    @property
    def span(self) -> Span:
        return self.head.span

    @property
    def body(self) -> tuple[Line, ...]:
        return (self.inline, *self.indented) if self.inline else self.indented

    @property
    def first_key(self) -> str:
        first = self.head.atoms[0] if self.head.atoms else None
        return first.key if isinstance(first, Token) else ""


@dataclass(frozen=True, slots=True)
class File:
    source: Source
    lines: tuple[Line, ...]
