"""Reads one sentence. It remembers how far any reading got, so as to say what is wrong when none fits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from cardlang.dsl.diagnostics import Facts, Mistake, closest, guessed
from cardlang.dsl.nodes import Atom, Group, Sentence, Slot, Token
from cardlang.dsl.source import Span

from .. import english, ir
from ..ir.declarations import Form
from . import habits
from .vocabulary import Lexicon

T = TypeVar("T")
P = ParamSpec("P")
MAX_WORDS = 120
_MOST_ALTERNATIVES_SHOWN = 4
_MOST_WORDS_LISTED = 24
_EVERYDAY_WORDS = frozenset(
    ("at", "it", "none", "this", "they", "then", "search", "and", "the", "its", "for", "with", "while", "each", "into")
    + ("more", "set", "had", "next", "get", "by", "than", "less")
)


class Mismatch(Exception):
    """This reading of the sentence does not fit. The cursor knows why."""


@cache
def _spellings(words: str) -> list[tuple[str, frozenset[str]]]:
    return [(word, english.inflections(word)) for word in words.split(" ")]


@cache
def _openings(choices: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(_spellings(words)[0][1] for words in choices))


class Cursor:
    """One that `is_hasty` skips the readings that cannot fit, and so cannot explain a mistake."""

    def __init__(self, sentence: Sentence, title: str, *, is_list: bool = False, is_hasty: bool = False) -> None:
        self.is_hasty = is_hasty
        self.sentence = sentence
        self.title = title
        self.slots: dict[int, Slot] = {}
        self.tokens: list[Token] = []
        self._flatten(sentence.atoms)
        if len(self.tokens) > MAX_WORDS and not is_list:
            raise Mistake("too-long", f"a sentence can have {MAX_WORDS} words at most", sentence.span)
        self.keys = [token.key for token in self.tokens]
        self.at = 0
        self.memo: dict[tuple[Any, int, int], tuple[Any, int, object]] = {}
        self.phrase: object = None  # the form being matched, for the hint
        self.open_descriptions = 0
        self.homonyms: dict[ir.Expr, ir.Expr] = {}  # built-in words that are also a list's values, such as Two
        self._furthest = 0
        self._is_slip = False
        self._wanted: list[tuple[str | Lexicon[Any], bool, object]] = []
        self._complaint: tuple[int, Mistake] | None = None

    def _flatten(self, atoms: Sequence[Atom]) -> None:
        for atom in atoms:
            span = atom.span
            if type(atom) is Token:
                self.tokens.append(atom)
            elif isinstance(atom, Group):
                self.tokens.append(Token("symbol", "(", "(", span._replace(end=span.column + 1)))
                self._flatten(atom.atoms)
                self.tokens.append(Token("symbol", ")", ")", span._replace(column=span.end - 1)))
            elif isinstance(atom, Slot):
                self.slots[len(self.tokens)] = atom
                self.tokens.append(Token("symbol", span.text, "{}", span))

    @property
    def done(self) -> bool:
        return self.at >= len(self.keys)

    def peek(self, ahead: int = 0) -> str | None:
        return self.keys[self.at + ahead] if self.at + ahead < len(self.keys) else None

    def sees(self, kind: str, ahead: int = 0) -> bool:
        return self.at + ahead < len(self.keys) and self.tokens[self.at + ahead].kind == kind

    def span_from(self, start: int) -> Span:
        last = len(self.tokens) - 1
        return self.tokens[min(start, last)].span.to(self.tokens[min(max(start, self.at - 1), last)].span)

    def want(self, what: str | Lexicon[Any], *, literal: bool = False, at: int | None = None) -> None:
        if self.is_hasty:
            return
        at = self.at if at is None else at
        if at > self._furthest:
            self._furthest, self._wanted = at, []
        if at == self._furthest:
            self._wanted.append((what, literal, self.phrase))

    def missing(self, what: str) -> Mismatch:
        self.want(what)
        return Mismatch()

    def take(self, words: str) -> bool:
        """Moves past these words, in any inflection, if they all come next."""
        at, keys = self.at, self.keys
        for word, spellings in _spellings(words):
            if at >= len(keys) or keys[at] not in spellings:
                if at >= self._furthest and not self.is_hasty:
                    self.want(word, literal=True, at=at)
                return False
            at += 1
        self.at = at
        return True

    def next_is(self, word: str) -> bool:
        if self.peek() in english.inflections(word):
            return True
        self.want(word, literal=True)
        return False

    def need(self, words: str) -> None:
        if not self.take(words):
            raise Mismatch

    def need_part(self, form: Form, index: int) -> None:
        self.need(str(form.parts[index]).casefold())
        self.phrase = form

    def named(self, declared: T) -> T:
        """The token just read stands for this. A watcher's cursor takes note."""
        return declared

    def resume(self, result: object, end: int) -> None:
        """Goes on from the end of the earlier attempt that started here and gave this result."""
        self.at = end

    def one_of(self, *choices: str) -> str | None:
        if self.is_hasty and (self.at >= len(self.keys) or self.keys[self.at] not in _openings(choices)):
            return None
        for words in choices:
            if self.take(words):
                return words
        return None

    def may_have(self, *words: str) -> bool:
        """False only if a reading that needs one of these words need not be tried."""
        return not self.is_hasty or not _openings(words).isdisjoint(self.keys)

    def need_one_of(self, *choices: str) -> str:
        words = self.one_of(*choices)
        if words is None:
            raise Mismatch
        return words

    def token(self, kind: str, what: str) -> Token:
        if not self.sees(kind):
            raise self.missing(what)
        self.at += 1
        return self.tokens[self.at - 1]

    def number(self) -> int:
        return int(self.token("number", "a number").value)

    def text(self, what: str = "a text in quotes") -> str:
        return self.token("text", what).value

    def name(self, what: str = "a name") -> str:
        """A new name, of one or more words."""
        words = [self.token("word", what).value]
        while self.sees("word"):
            words.append(self.token("word", what).value)
        return " ".join(words)

    def lookup(self, lexicon: Lexicon[T]) -> T | None:
        found = lexicon.match(self.keys, self.at)
        if found is None:
            self.want(lexicon)
            return None
        self.at += found[1]
        return found[0]

    def need_from(self, lexicon: Lexicon[T]) -> T:
        found = self.lookup(lexicon)
        if found is None:
            raise Mismatch
        return found

    def attempt(self, read: Callable[Concatenate[Cursor, P], T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        start, phrase = self.at, self.phrase
        try:
            return read(self, *args, **kwargs)
        except Mismatch:
            self.at = start
            return None
        finally:
            self.phrase = phrase

    def remembered(self, read: Callable[[Cursor, Any], T], scope: object) -> T:
        """Reads at most once at each place, which keeps nested brackets from taking exponential time."""
        key = (read, self.at, id(scope))
        if key not in self.memo:
            self.memo[key] = (self.attempt(read, scope), self.at, scope)
        result, self.at, _ = self.memo[key]
        if result is None:
            raise Mismatch
        return result  # type: ignore[no-any-return]

    def complain(self, code: str, message: str, start: int, hint: str | None = None) -> Mismatch:
        """The words from `start` to here can be read, but make no sense."""
        return self.refuse(Mistake(code, message, self.span_from(start), hint))

    def complain_of(self, code: str, message: str, span: Span, hint: str | None = None) -> Mismatch:
        return self.refuse(Mistake(code, message, span, hint))

    def refuse(self, mistake: Mistake) -> Mismatch:
        if self._complaint is None or self.at > self._complaint[0]:
            self._complaint = (self.at, mistake)
        return Mismatch()

    def whole(self, read: Callable[Concatenate[Cursor, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Reads the rest of the sentence, every word of it, or raises a Mistake."""
        try:
            result = read(self, *args, **kwargs)
            if self.done:
                return result
            self.want("the end of the line")
        except Mismatch:
            pass
        if self.is_hasty:
            raise Mismatch
        mistake = self.explain()
        found = mistake.diagnostic
        is_vague = found.code in ("unexpected-word", "incomplete", "unknown-word", "wrong-type", "unclear-reference")
        hint = habits.hint_for(self.sentence.span.text, may_be_a_slip=self._is_slip) if is_vague else None
        if hint:
            mistake.diagnostic = replace(found, help=hint, fix=None, facts=Facts(is_surplus=found.facts.is_surplus))
        raise mistake

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """For a reading that is unlikely to be the one meant, whose complaints would mislead."""
        complaint = self._complaint
        try:
            yield
        finally:
            self._complaint = complaint

    @contextmanager
    def unheeded(self) -> Iterator[None]:
        """For a reading that must have no part in any message."""
        before = self._furthest, list(self._wanted), self._complaint, dict(self.memo)
        try:
            yield
        finally:
            self._furthest, self._wanted, self._complaint, self.memo = before

    def explain(self) -> Mistake:
        at = self._furthest
        slip = self._slip() if at < len(self.tokens) and self.tokens[at].kind == "word" else None
        if self._complaint and (self._complaint[0] > at or (self._complaint[0] == at and not slip)):
            return self._complaint[1]
        if slip:
            self._is_slip = True
            return slip
        expected, hint = self._expected()
        if at >= len(self.tokens):
            message = (
                f"this line stops too early: {expected} should come next" if expected else "this line is not complete"
            )
            return Mistake("incomplete", message, self.tokens[-1].span, hint)
        token = self.tokens[at]
        written = token.span.text if token.kind == "text" else f'"{token.span.text}"'
        if token.key == "/":
            hint = "to halve a number, write half_up(...) or half_down(...)"
        if at == 0:
            return Mistake(
                "unknown-word", f"{self.title} has nothing here that starts with {written}", token.span, hint
            )
        message = f"{written} does not fit here" + (f": expected {expected}" if expected else "")
        mistake = Mistake("unexpected-word", message, token.span, hint)
        mistake.diagnostic = replace(mistake.diagnostic, facts=Facts(is_surplus=expected == "the end of the line"))
        return mistake

    def _slip(self) -> Mistake | None:
        """A word that is nearly one of those wanted."""
        at = self._furthest
        kinds: dict[str, str] = {}
        for what, literal, _ in self._wanted:
            if isinstance(what, Lexicon):
                kinds.update(dict.fromkeys(what.names(), what.kind))
            elif literal and what[0].isalpha():
                kinds.setdefault(what, "word")
        for length in (3, 2, 1):
            tokens = self.tokens[at : at + length]
            if len(tokens) < length or any(token.kind != "word" for token in tokens):
                continue
            written = " ".join(token.value for token in tokens)
            joined = [name for name in kinds if length > 1 and name.casefold() == written.replace(" ", "").casefold()]
            match = closest(written, joined or [name for name in kinds if length == 1 or name.count(" ") == length - 1])
            if match and match.casefold() != written.casefold() and _is_likely(written, match, kinds[match]):
                kind = kinds[match]
                message = (
                    f'"{written}" does not fit here' if kind == "word" else f'{self.title} has no {kind} "{written}"'
                )
                return Mistake("unknown-word", message, tokens[0].span.to(tokens[-1].span), guessed(written, match))
        return None

    def _expected(self) -> tuple[str, str | None]:
        described = [w for w, literal, _ in self._wanted if isinstance(w, str) and not literal]
        lexicons = [w for w, _, _ in self._wanted if isinstance(w, Lexicon) and w.names()]
        words = [f'"{w}"' for w, literal, phrase in self._wanted if literal and (phrase or not described)]
        wanted = list(dict.fromkeys(described or [*(english.with_article(w.kind) for w in lexicons), *words]))
        if described == ["the end of the line"]:
            wanted = described
        phrases = list(dict.fromkeys(str(phrase) for _, _, phrase in self._wanted if phrase))
        hint = None
        if 0 < len(phrases) <= 2 and self._furthest:
            hint = "it is written: " + "; or: ".join(phrases)
        elif len(lexicons) == 1 and not described:
            names = [name for name in lexicons[0].names() if english.drop_s(name) == name or " " in name]
            hint = f"there are: {', '.join(names)}" if len(names) <= 16 else None
        elif not described and len(wanted) > _MOST_ALTERNATIVES_SHOWN and self._furthest:
            hint = "it could be: " + ", ".join(word.strip('"') for word in wanted[:_MOST_WORDS_LISTED])
        return english.listed(wanted, "or") if len(wanted) <= _MOST_ALTERNATIVES_SHOWN else "", hint


def _is_likely(written: str, match: str, kind: str) -> bool:
    """An everyday word is no slip, and neither is a word that only resembles a small word of the language."""
    return written.casefold() not in _EVERYDAY_WORDS and (kind != "word" or abs(len(written) - len(match)) <= 1)
