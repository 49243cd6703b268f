"""A sentence's words, a place among them, and a record of what was wanted at the furthest place reached."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Atom, Group, Sentence, Slot, Token
from cardlang.dsl.source import Span

from .. import ir
from ..ir.declarations import Form
from .patterns import ANY_WORD, END, Run, Word
from .vocabulary import Lexicon, Vocabulary

MAX_WORDS = 120
MAX_PRINTED_WORDS = 250
_UNLIKELY = ("wrong-type", "misplaced-choice")
_KEY, _KIND = attrgetter("key"), attrgetter("kind")


class Mismatch(Exception):
    """This reading of the sentence does not fit. The matcher knows why."""


class Surroundings(Protocol):
    @property
    def words(self) -> Vocabulary: ...

    @property
    def names(self) -> dict[str, ir.Expr]: ...

    @property
    def own_names(self) -> tuple[str, ...]: ...

    def inner(self, **changes: object) -> Surroundings: ...

    def having_met(self, thing: ir.Expr, *, is_the_subject: bool) -> Surroundings: ...


class Want(NamedTuple):
    """A word, any name of a lexicon, or something that is only described. `within` is the phrase being read."""

    what: Word | Lexicon[Any] | str
    within: object


class Tokens:
    """In haste, nothing is noted and readings that cannot fit are skipped, so a mistake cannot be explained."""

    def __init__(
        self, sentence: Sentence, title: str, *, is_list: bool = False, is_hasty: bool = False, is_printed: bool = False
    ) -> None:
        self.sentence = sentence
        self.title = title
        self.is_hasty = is_hasty
        self.is_printed = is_printed
        self.slots: dict[int, Slot] = {}
        self.tokens: list[Token] = []
        self._flatten(sentence.atoms)
        if len(self.tokens) > (most := MAX_PRINTED_WORDS if is_printed else MAX_WORDS) and not is_list:
            raise Mistake("too-long", f"a sentence can have {most} words at most", sentence.span)
        self.keys = [*map(_KEY, self.tokens), END]
        self.kinds = [*map(_KIND, self.tokens), END]
        self.at = 0
        self.within: object = None
        self.furthest = 0
        self.wanted: list[Want] = []
        self.complaint: tuple[int, Mistake] | None = None
        self.memo: dict[tuple[str, int, int], tuple[Any, Any, object]] = {}

    def _flatten(self, atoms: Sequence[Atom]) -> None:
        for atom in atoms:
            if type(atom) is Token:
                self.tokens.append(atom)
            elif isinstance(atom, Group):
                self.tokens.append(Token("symbol", "(", "(", *atom.span._replace(end=atom.span.column + 1)))
                self._flatten(atom.atoms)
                self.tokens.append(Token("symbol", ")", ")", *atom.span._replace(column=atom.span.end - 1)))
            elif isinstance(atom, Slot):
                self.slots[len(self.tokens)] = atom
                self.tokens.append(Token("symbol", atom.span.text, "{}", *atom.span))

    def span(self, start: int, end: int) -> Span:
        tokens = self.tokens
        first = tokens[start if start < len(tokens) else -1]
        last = first if end <= start + 1 else tokens[end - 1 if end <= len(tokens) else -1]
        if last.line != first.line:  # it goes on in bullets
            last = [token for token in tokens if token.line == first.line][-1]
        return Span(first.source, first.line, first.column, last.end)

    def take(self, run: Run) -> bool:
        """Moves past these words, if they all come next."""
        at, keys = self.at, self.keys
        for word in run:
            if keys[at] in word.spellings:
                at += word.text != END
            elif word.text == ANY_WORD and keys[at] != END:
                at += 1
            else:
                if not self.is_hasty:
                    self.want_rest(run, at - self.at)
                return False
        self.at = at
        return True

    def take_part(self, form: Form, index: int, word: Word) -> bool:
        """As `take`, for a word of a declared phrase."""
        if not self.take((word,)):
            return False
        self.within = form
        return True

    def want_rest(self, run: Run, first: int) -> None:
        if run[first].is_suggested:
            self.want(run[first], self.at + first)

    def want(self, what: Word | Lexicon[Any] | str, at: int) -> None:
        if at < self.furthest or self.is_hasty:
            return
        if at > self.furthest:
            self.furthest, self.wanted = at, []
        self.wanted.append(Want(what, self.within))

    def refuse(self, mistake: Mistake) -> Mismatch:
        """The words up to here can be read, but make no sense."""
        at, earlier = self.complaint or (-1, mistake)
        # English has many readings, and one that fails on a type is the least likely to be the one meant.
        is_likelier = earlier.diagnostic.code in _UNLIKELY and mistake.diagnostic.code not in _UNLIKELY
        if self.at > at or (self.at == at and self.is_printed and is_likelier):
            self.complaint = self.at, mistake
        return Mismatch()

    def note(self, start: int, end: int, declared: object) -> None:
        """These words stand for something declared. An editor takes note."""

    def bookmark(self, start: int) -> Any:
        """What `resume` needs to go on from here, after going back to `start`."""
        return self.at

    def resume(self, bookmark: Any) -> None:
        self.at = bookmark

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """For a reading that is unlikely to be the one meant, whose complaints would mislead."""
        complaint = self.complaint
        try:
            yield
        finally:
            self.complaint = complaint

    @contextmanager
    def unheeded(self) -> Iterator[None]:
        """For a reading that must have no part in any message."""
        before = self.is_hasty, self.complaint, dict(self.memo)
        self.is_hasty = True
        try:
            yield
        finally:
            self.is_hasty, self.complaint, self.memo = before
