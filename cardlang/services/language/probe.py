"""Learns what fits at a place by having the checker read a line that has a nonsense word there."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...compiler.check.report import AlreadyReported
from ...compiler.ir.declarations import Form, Noun, Value
from ...compiler.phrases.matcher import Matcher, Meanings
from ...compiler.phrases.patterns import ANY_WORD, END, Look, Run, Word, Words
from ...compiler.phrases.vocabulary import Lexicon
from ...dsl.diagnostics import Mistake
from ...dsl.layout import margin_of, width_of
from ...dsl.lexer import lex
from ...dsl.nodes import Sentence, Token
from ..workspace import excerpts
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from .tracer import Namespaces
from .wanted_words import Named, Wanted, sift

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

    def matcher(self, sentence: Sentence, title: str, **how: bool) -> Matcher:
        span = sentence.span
        if span.line in self.lines and span.column <= self.column < span.end and span.source.path == self.path:
            probing = _ProbingMatcher(self, sentence, title, how.get("is_printed", False))
            if probing.place >= 0:
                return probing
        return Matcher(sentence, title, **how)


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


class _ProbingMatcher(Matcher):
    """Notes all that any reading wants at `place`, the index of the nonsense word, with some words put in before it."""

    def __init__(self, probe: Probe, sentence: Sentence, title: str, is_printed: bool, put_in: str = "") -> None:
        super().__init__(sentence, title, is_list=True, is_printed=is_printed)
        self.probe = probe
        self.found = Wanted()
        self.place = next((at for at, token in enumerate(self.tokens) if token.span.column == probe.column), -1)
        for word in put_in.split():
            token = Token(
                "word" if word[0].isalnum() else "symbol", word, word.casefold(), *self.tokens[self.place].span
            )
            self.tokens.insert(self.place, token)
            self.keys.insert(self.place, token.key)
            self.kinds.insert(self.place, token.kind)
            self.place += 1
        self.kinds[self.place] = "symbol"  # so that it is not taken for a new name

    def want(self, what: Word | Lexicon[Any] | str, at: int) -> None:
        if self.is_hasty or at > self.place:
            return
        if isinstance(what, Lexicon):
            self._want_names(what, at)
        elif at == self.place and isinstance(what, str):
            self.found.described.add(what)
        elif at == self.place and isinstance(what, Word):
            self.found.words[what.text] = None

    def _want_names(self, lexicon: Lexicon[Any], at: int) -> None:
        typed = self.keys[at : self.place]
        for keys, (name, meaning) in (entry for layer in lexicon.layers for entry in layer.own.items()):
            is_plural = isinstance(meaning, Noun | Value) and name != meaning.name
            if len(keys) > len(typed) and list(keys[: len(typed)]) == typed and not is_plural:
                named = Named(name, lexicon.kind, meaning, self.tokens[at].span.column)
                self.found.named.setdefault((lexicon.kind, name.casefold()), named)

    def want_rest(self, run: Run, first: int) -> None:
        if self.at + first == self.place and (rest := " ".join(word.text for word in run[first:] if word.text != END)):
            self.found.words[rest] = None

    def passes(self, step: Words | Look, scope: Any) -> bool:
        """Words that must come further on may yet be typed."""
        if isinstance(step, Look) and step.is_wanted and not step.is_optional and self.at <= self.place:
            typed = self.keys[self.at : self.place]
            for run in (run for run in step.runs if len(run) > len(typed) and run[0].text != END):
                if all(word.text in (key, ANY_WORD) for key, word in zip(typed, run, strict=False)):
                    return True
        return super().passes(step, scope) or (isinstance(step, Look) and bool(step.anywhere))

    def take_part(self, form: Form, index: int, word: Word) -> bool:
        if self.at == self.place and not self.is_hasty:
            self.found.phrases[form, index] = None
        return self.at != self.place and super().take_part(form, index, word)

    def explained(self) -> Mistake:
        return Mistake("incomplete", "this line is being written", self.sentence.span)

    def whole(self, meanings: Meanings, kind: str, scope: Any, *given: Any) -> Any:
        def after(words: str) -> Wanted:
            trial = _ProbingMatcher(self.probe, self.sentence, self.title, self.is_printed, words)
            with suppress(Mistake, AlreadyReported):
                Matcher.whole(trial, meanings, kind, scope, *given)
            return trial.found

        try:
            return super().whole(meanings, kind, scope, *given)
        finally:
            if self.found and (words := self.probe.words.get(self.probe.path)):
                sift(self.found, after, words, self.keys[: self.place], self.probe.column)
            self.probe.wanted.add(self.found)
