"""Follows the checker through a sentence, to learn which words stood for which declaration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...compiler.check.report import Watcher
from ...compiler.ir.declarations import Form
from ...compiler.phrases.matcher import Matcher, Meanings
from ...compiler.phrases.patterns import Word
from ...compiler.phrases.vocabulary import Vocabulary
from ...dsl.nodes import Sentence
from ...dsl.source import Span


class Mark(NamedTuple):
    start: int
    end: int
    meaning: object
    leads: bool = True  # false for the later words of a phrase


class Namespaces(Watcher):
    def __init__(self) -> None:
        self.words: dict[str, Vocabulary] = {}  # by the path of a file

    def opened(self, words: Vocabulary, headers: Sequence[Span]) -> None:
        self.words.update({header.source.path: words for header in headers})

    @property
    def vocabularies(self) -> list[Vocabulary]:
        """The game's first, and each set after those that it shadows."""
        return list(dict.fromkeys(self.words.values()))


class Tracer(Namespaces):
    """Keeps the marks of each sentence that is `wanted` and can be read in full."""

    def __init__(self, wanted: Callable[[Span], bool]) -> None:
        super().__init__()
        self.wanted = wanted
        self.read: dict[Span, list[tuple[Span, Mark]]] = {}

    def matcher(self, sentence: Sentence, title: str, **how: bool) -> Matcher:
        if not self.wanted(sentence.span):
            return Matcher(sentence, title, **how)
        return _TracingMatcher(self, sentence, title, **how)


class _TracingMatcher(Matcher):
    """Its marks are those of the words behind it: going back drops them, so an abandoned reading leaves none."""

    def __init__(self, tracer: Tracer, sentence: Sentence, title: str, **how: bool) -> None:
        self._tracer = tracer
        self._marks: list[Mark] = []
        super().__init__(sentence, title, **how)

    @property
    def at(self) -> int:
        return self._at

    @at.setter
    def at(self, at: int) -> None:
        self._at = at
        while self._marks and self._marks[-1].end > at:
            self._marks.pop()

    def note(self, start: int, end: int, declared: object) -> None:
        self._marks.append(Mark(start, end, declared))

    def take_part(self, form: Form, index: int, word: Word) -> bool:
        if is_there := super().take_part(form, index, word):
            leads = not any(isinstance(part, str) and part != "'s" for part in form.parts[:index])
            self._marks.append(Mark(self.at - 1, self.at, form, leads))
        return is_there

    def bookmark(self, start: int) -> tuple[int, list[Mark]]:
        return self.at, [mark for mark in self._marks if mark.start >= start]

    def resume(self, bookmark: tuple[int, list[Mark]]) -> None:
        self.at = bookmark[0]
        self._marks += bookmark[1]

    def whole(self, meanings: Meanings, kind: str, scope: Any, *given: Any) -> Any:
        result = super().whole(meanings, kind, scope, *given)
        self._tracer.read[self.sentence.span] = [(self.span(mark.start, mark.end), mark) for mark in self._marks]
        return result
