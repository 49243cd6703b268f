"""Learns what fits at a place by having the checker read a line that has a nonsense word there."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from ...compiler import english
from ...compiler.check.cursor import Cursor, Mismatch
from ...compiler.check.report import AlreadyReported
from ...compiler.check.vocabulary import Lexicon
from ...compiler.ir.declarations import Form, Noun, Value
from ...dsl.diagnostics import Mistake
from ...dsl.layout import margin_of, width_of
from ...dsl.lexer import lex
from ...dsl.nodes import Sentence, Token
from ..workspace import excerpts
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from .tracer import Namespaces
from .wanted_words import Named, Wanted, sift

T = TypeVar("T")
P = ParamSpec("P")
_NONSENSE = "qqq"
_CLOSERS = {"OPEN": ")", "OPEN_SLOT": "}"}


class Probe(Namespaces):
    """Checks a document in which a line is cut short at a column."""

    def __init__(self, project: Snapshot, document: Document, line: int, column: int) -> None:
        super().__init__()
        self.wanted = Wanted()
        self.path, self.column = document.path, column
        lines = document.source.lines
        trials = _trial_lines(lines[line - 1][: column - 1])
        self.lines = range(line, line + len(trials))
        probed = document.with_lines([*lines[: line - 1], *trials, *_after_its_body(lines[line - 1 :], trials[0])])
        excerpts.check_excerpt(project, project.game_of(document), probed, [probed.block_at(line)], self)

    def cursor(self, sentence: Sentence, title: str, *, is_list: bool = False, is_hasty: bool = False) -> Cursor:
        span = sentence.span
        if span.line in self.lines and span.column <= self.column < span.end and span.source.path == self.path:
            c = _ProbingCursor(self, sentence, title, is_list=is_list)
            if c.place is not None:
                return c
        return super().cursor(sentence, title, is_list=is_list, is_hasty=is_hasty)


def _trial_lines(before: str) -> list[str]:
    """Nothing says yet whether the line is to be a heading, so it is tried as one and as none."""
    tokens = lex(before, 1).tokens
    opened: list[str] = []
    for token in tokens:
        if token.type in _CLOSERS:
            opened.append(_CLOSERS[token.type])
        elif opened and token == opened[-1]:
            opened.pop()
    # With fewer words, a heading could be taken for a field.
    plain = before + " ".join([_NONSENSE] * 3) + "".join(reversed(opened))
    if any(token.type == "COLON" for token in tokens) or (tokens and tokens[0].casefold() in ("let", "payment")):
        return [plain]
    heading = [f"{plain}:", f"{margin_of(before)}  {_NONSENSE}"]
    return [*heading, plain] if margin_of(before) else heading


def _after_its_body(lines: Sequence[str], probed: str) -> Sequence[str]:
    width = width_of(margin_of(probed))
    ends = (at for at, text in enumerate(lines) if at and text.strip() and width_of(margin_of(text)) <= width)
    return lines[next(ends, len(lines)) :]


class _ProbingCursor(Cursor):
    """Notes all that any reading wants at `place`, the index of the nonsense word."""

    def __init__(self, probe: Probe, sentence: Sentence, title: str, *, is_list: bool) -> None:
        super().__init__(sentence, title, is_list=is_list)
        self.probe = probe
        self.wanted = Wanted()
        places = (at for at, token in enumerate(self.tokens) if token.span.column == probe.column)
        self.place = next(places, None)

    def _typed(self) -> list[str] | None:
        """The words from here to the place, unless it is behind."""
        return self.keys[self.at : self.place] if self.place is not None and self.at <= self.place else None

    def want(self, what: str | Lexicon[Any], *, literal: bool = False, at: int | None = None) -> None:
        if at is None and self.at == self.place and isinstance(what, str):
            if literal:
                self.wanted.words[what] = None
            else:
                self.wanted.described.add(what)

    def take(self, words: str) -> bool:
        typed, parts = self._typed(), words.split(" ")
        if typed is None or len(typed) >= len(parts):
            return super().take(words)
        if all(key in english.inflections(part) for key, part in zip(typed, parts, strict=False)):
            self.wanted.words[" ".join(parts[len(typed) :])] = None
        return False

    def token(self, kind: str, what: str) -> Token:
        self.want(what)
        return super().token(kind, what)

    def next_is(self, word: str) -> bool:
        return self.at == self.place or super().next_is(word)

    def need_part(self, form: Form, index: int) -> None:
        if self.at == self.place:
            self.wanted.phrases[form, index] = None
            raise Mismatch
        super().need_part(form, index)

    def lookup(self, lexicon: Lexicon[T]) -> T | None:
        typed = self._typed()
        for layer in lexicon.layers if typed is not None else ():
            for keys, (name, meaning) in layer.own.items():
                assert typed is not None
                is_plural = isinstance(meaning, Noun | Value) and name != meaning.name
                if len(keys) > len(typed) and list(keys[: len(typed)]) == typed and not is_plural:
                    named = Named(name, lexicon.kind, meaning, self.tokens[self.at].span.column)
                    self.wanted.named.setdefault((lexicon.kind, name.casefold()), named)
        return super().lookup(lexicon)

    @contextmanager
    def unheeded(self) -> Iterator[None]:
        wanted, self.wanted = self.wanted, Wanted()
        try:
            with super().unheeded():
                yield
        finally:
            self.wanted = wanted

    def explain(self) -> Mistake:
        return Mistake("incomplete", "this line is being written", self.sentence.span)

    def whole(self, read: Callable[Concatenate[Cursor, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        start = self.at

        def after(words: str) -> Wanted:
            c = self._with(words)
            c.at = start
            with suppress(Mistake, AlreadyReported):
                c.attempt(read, *args, **kwargs)
                c.want("the end of the line")
            return c.wanted

        try:
            return super().whole(read, *args, **kwargs)
        finally:
            if self.wanted and (words := self.probe.words.get(self.probe.path)):
                sift(self.wanted, after, words, self.keys[: self.place], self.probe.column)
            self.probe.wanted.add(self.wanted)

    def _with(self, words: str) -> _ProbingCursor:
        """A cursor for this sentence with some words put in at the place."""
        c = _ProbingCursor(self.probe, self.sentence, self.title, is_list=True)
        assert c.place is not None
        span = c.tokens[c.place].span
        added = [
            Token("word" if word[0].isalnum() else "symbol", word, word.casefold(), span) for word in words.split()
        ]
        c.tokens[c.place : c.place] = added
        c.keys = [token.key for token in c.tokens]
        c.place += len(added)
        return c
