"""Follows the checker through a sentence, to learn which words stood for which declaration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ...compiler.check.cursor import Cursor
from ...compiler.check.report import Watcher
from ...compiler.check.vocabulary import Lexicon, Vocabulary
from ...compiler.ir.declarations import Form
from ...dsl.nodes import Sentence
from ...dsl.source import Span

T = TypeVar("T")
P = ParamSpec("P")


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

    def cursor(self, sentence: Sentence, title: str, *, is_list: bool = False, is_hasty: bool = False) -> Cursor:
        if not self.wanted(sentence.span):
            return super().cursor(sentence, title, is_list=is_list, is_hasty=is_hasty)
        return _TracingCursor(self, sentence, title, is_list=is_list, is_hasty=is_hasty)


class _TracingCursor(Cursor):
    """Its marks are those of the words behind it: going back drops them, so an abandoned reading leaves none."""

    def __init__(self, tracer: Tracer, sentence: Sentence, title: str, *, is_list: bool, is_hasty: bool) -> None:
        self._tracer = tracer
        self._marks: list[Mark] = []
        self._attempts: dict[tuple[int, int], tuple[object, list[Mark]]] = {}
        super().__init__(sentence, title, is_list=is_list, is_hasty=is_hasty)

    @property
    def at(self) -> int:
        return self._at

    @at.setter
    def at(self, at: int) -> None:
        self._at = at
        while self._marks and self._marks[-1].end > at:
            self._marks.pop()

    def named(self, declared: T) -> T:
        self._marks.append(Mark(self.at - 1, self.at, declared))
        return declared

    def lookup(self, lexicon: Lexicon[T]) -> T | None:
        start, found = self.at, super().lookup(lexicon)
        if found is not None:
            self._marks.append(Mark(start, self.at, found))
        return found

    def need_part(self, form: Form, index: int) -> None:
        super().need_part(form, index)
        leads = not any(isinstance(part, str) and part != "'s" for part in form.parts[:index])
        self._marks.append(Mark(self.at - 1, self.at, form, leads))

    def attempt(self, read: Callable[Concatenate[Cursor, P], T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        start, count = self.at, len(self._marks)
        result = super().attempt(read, *args, **kwargs)
        if result is not None:
            # The result is held, so that no later one can have its id.
            self._attempts[id(result), start] = result, self._marks[count:]
        return result

    def resume(self, result: object, end: int) -> None:
        self._marks += self._attempts[id(result), self.at][1]
        self.at = end

    def remembered(self, read: Callable[[Cursor, Any], T], scope: object) -> T:
        start, result = self.at, super().remembered(read, scope)
        end, self.at = self.at, start
        self.resume(result, end)
        return result

    def whole(self, read: Callable[Concatenate[Cursor, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        result = super().whole(read, *args, **kwargs)
        places = [(self.tokens[mark.start].span.to(self.tokens[mark.end - 1].span), mark) for mark in self._marks]
        self._tracer.read[self.sentence.span] = places
        return result
