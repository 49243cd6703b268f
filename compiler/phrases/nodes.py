"""A phrase as the checker sees it: a meaning with named gaps, and no words.

A gap is read when the checker asks for it. So the names in scope and the types of what has been read decide between
readings, and the checker's refusal of one reading lets the matcher try the next.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Sentence
from cardlang.dsl.source import Span

from .. import english
from .index import Spelling
from .patterns import Look, Words
from .terminals import ABSENT
from .tokens import Mismatch

if TYPE_CHECKING:
    from .matcher import Matcher

FAILED: Any = object()  # unlike ABSENT, some phrase's opening words were there
Given = tuple[Any, ...]
Origin = tuple[int, int] | None  # where what a phrase goes on from starts and ends

_WORDS_FOR_PLAYERS = ("opponent", "player", "controller", "owner", "teammate")
_SAY_HOW_IT_IS_PICKED = frozenset(("random", "choice", "("))


class Node:
    """A phrase that is being read. An optional gap that the checker does not ask for is taken not to be there."""

    __slots__ = ("declared", "matcher", "next", "origin", "pattern", "phrase", "places", "scope", "start", "values")

    def __init__(self, matcher: Matcher, spelling: Spelling, scope: Any, origin: Origin, declared: Any) -> None:
        self.matcher = matcher
        self.phrase = spelling.phrase
        self.pattern = spelling.pattern
        self.scope = scope
        self.start = matcher.at
        self.origin = origin
        self.declared = declared  # the form of a declared phrase, and the verb or event that it is a form of
        self.next = 0
        self.values: dict[str, Any] = {}
        self.places: dict[str, tuple[int, int]] = {}

    def by_itself(self, given: Given) -> Any:
        """The meaning of an entry that has no function."""
        phrase, gaps = self.phrase, self.pattern.gaps
        if phrase.role != "record":
            return self.read(gaps[0].name, self.scope, *given) if phrase.role == "alias" else phrase.value
        self.matcher.within = phrase.called or self.matcher.within
        self.places["opening"] = self.start, self.matcher.at
        for name, repeats in {gap.name: gap.repeats for gap in gaps}.items():
            if repeats:
                self.values[name] = [(value, self.span_of(name)) for value in self.each(name, self.scope, *given)]
            else:
                self.read(name, self.scope, *given)
        self.places["all"] = self.start, self.matcher.at
        return self

    def takes(self, steps: tuple[Words | Look, ...]) -> bool:
        for step in steps:
            is_there = self.matcher.passes(step, self.scope)
            if not (is_there or step.is_optional):
                return False
            if step.flag:
                self.values[step.flag] = is_there
        return True

    def skip_to(self, index: int) -> None:
        """A spelling may put a gap before those that the checker asks for first. It is then read twice."""
        while self.next < index:
            gap = self.pattern.gaps[self.next]
            if not gap.is_optional:
                assert index < len(self.pattern.gaps), f"{self.phrase.meaning} ignores its gap {gap.name}"
                self.read(gap.name)
                continue
            self.next += 1
            if gap.following and not self.takes(gap.following):
                raise Mismatch

    def read(self, name: str, scope: Any = None, *given: Any) -> Any:
        """What a gap means, or whether some optional words are there. None if this spelling has no such thing."""
        for index in self.pattern.places.get(name, ()):
            if index >= self.next:
                break
        else:
            return self._again(name, scope, given) if scope and name in self.places else self.values.get(name)
        if index > self.next:
            self.skip_to(index)
        gaps, matcher = self.pattern.gaps, self.matcher
        if index == len(gaps) or (gap := gaps[index]).name != name:
            return self.values[name]
        opening, value = matcher.at, None
        if not gap.before or self.takes(gap.before):
            start = matcher.at
            value = matcher.match(
                gap.kind, scope or self.scope, given, self.origin or (self.start, opening), gap.wanted
            )
            if value is ABSENT or value is FAILED:
                if start > opening or not gap.is_optional:
                    raise Mismatch
                value = None
            else:
                self.values[name], self.places[name] = value, (start, matcher.at)
                if gap.after and not self.takes(gap.after):
                    raise Mismatch
                if gap.repeats:
                    return value
        self.next += 1
        if gap.following and not self.takes(gap.following):
            raise Mismatch
        return value

    __getitem__ = read

    def each(self, name: str, scope: Any = None, *given: Any) -> Iterator[Any]:
        """The values of a gap that repeats."""
        last = self.pattern.places.get(name, (-1,))[-1]
        while self.next <= last:
            if (value := self.read(name, scope, *given)) is not None:
                yield value

    def following(self, name: str, scope: Any, *given: Any) -> Any:
        """The next value of a gap that repeats, for when each is read in the light of the last. None at the end."""
        return next(self.each(name, scope, *given), None)

    def _again(self, name: str, scope: Any, given: Given) -> Any:
        matcher, (start, end) = self.matcher, self.places[name]
        here, matcher.at = matcher.bookmark(start), start
        gap = next(gap for gap in self.pattern.gaps if gap.name == name)
        value = matcher.match(gap.kind, scope, given, self.origin or (self.start, start), gap.wanted)
        if value is ABSENT or value is FAILED or matcher.at != end:
            raise Mismatch
        matcher.at = start
        matcher.resume(here)
        return value

    @property
    def meaning(self) -> str:
        return self.phrase.meaning

    @property
    def sentence(self) -> Sentence:
        return self.matcher.sentence

    @property
    def span(self) -> Span:
        """As far as it has been read, with what it goes on from."""
        return self.matcher.span(self.origin[0] if self.origin else self.start, self.matcher.at)

    @property
    def own_span(self) -> Span:
        return self.matcher.span(self.start, self.matcher.at)

    @property
    def lead_span(self) -> Span:
        """Of what it goes on from."""
        assert self.origin is not None
        return self.matcher.span(*self.origin)

    @property
    def last_span(self) -> Span:
        return self.matcher.span(self.matcher.at - 1, self.matcher.at)

    def span_of(self, name: str) -> Span:
        return self.matcher.span(*self.places[name])

    def span_at(self, where: str | Span | None) -> Span:
        """`where` is a gap's name or a span, and otherwise the whole phrase."""
        return self.span if where is None else self.span_of(where) if isinstance(where, str) else where

    def span_since(self, name: str) -> Span:
        return self.matcher.span(self.places[name][0], self.matcher.at)

    def is_plural_of(self, noun: str) -> bool:
        keys, last = self.matcher.keys[self.start : self.matcher.at], noun.casefold().split()[-1]
        return english.plural(noun).casefold().split()[-1] in keys or (last, "cards") in pairwise(keys)

    def opens_with_plural(self, noun: str) -> bool:
        """Whether the first use of a noun here is in the plural."""
        one, many = noun.casefold().split()[-1], english.plural(noun).casefold().split()[-1]
        keys = [*self.matcher.keys[self.start : self.matcher.at], ""]
        first = next((pair for pair in pairwise(keys) if pair[0] in (one, many)), (one, ""))
        return first[0] != one or first[1] == "cards"

    @property
    def may_say_how_it_is_picked(self) -> bool:
        return not _SAY_HOW_IT_IS_PICKED.isdisjoint(self.matcher.keys)

    @property
    def may_be_the_subject(self) -> bool:
        """Whether a pronoun stands where it could mean the subject, as in "each unit gets a counter on it"."""
        return self.matcher.keys[self.start - 1] == "on" and "each" in self.matcher.keys[: self.start]

    @property
    def follows_only_the_opponent(self) -> bool:
        """Whether "your opponent" is the one other player that the line has spoken of."""
        before = self.matcher.keys[: self.start]
        players = [at for at, key in enumerate(before) if english.drop_s(key or " ") in _WORDS_FOR_PLAYERS]
        return bool(players) and all(before[at - 1 : at + 1] == ["your", "opponent"] for at in players)

    def has_the_word(self, word: str) -> bool:
        return word in self.matcher.keys[self.start : self.matcher.at]

    def stands_for(self, name: str, declared: object) -> None:
        self.matcher.note(*self.places[name], declared)

    def refuse(self, code: str, message: str, where: str | Span | None = None, hint: str | None = None) -> Mismatch:
        return self.matcher.refuse(Mistake(code, message, self.span_at(where), hint))

    def missing(self, what: str) -> Mismatch:
        self.matcher.want(what, self.matcher.at)
        return Mismatch()
