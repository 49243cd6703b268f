"""The table, indexed for matching: which entries are worth trying before a given word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import takewhile
from operator import or_

from cardlang.dsl.nodes import Line, Token

from . import patterns
from .entries import Kind, Phrase
from .patterns import ANY_WORD, Gap, Look, Pattern, Run, Step, Words
from .table import KINDS
from .terminals import FIRST_FREE_BIT, TERMINALS

# Tokens are told apart by bits: one for each kind of token, each lexicon, and each word that a pattern starts with.
_ANYTHING = -1
_BIT_OF_A_WORD: dict[str, int] = {}
WORD_BITS: dict[str, int] = {}  # by spelling
INDEXED: dict[str, Indexed] = {}


class Spelling:
    """One pattern of an entry."""

    __slots__ = ("needs", "openings", "passes_to", "pattern", "phrase")

    def __init__(self, phrase: Phrase, written: str) -> None:
        self.phrase = phrase
        self.pattern = pattern = patterns.parse(written)
        is_bare = phrase.role == "alias" and len(pattern.steps) == len(pattern.gaps) == 1
        self.passes_to = pattern.gaps[0] if is_bare else None
        self.openings = 0
        self.needs: frozenset[str] | None = None  # the sentence must hold one of these words


class Indexed(dict[int, list[Spelling]]):
    """For the bits of a token, the spellings of a kind that could start with it."""

    __slots__ = ("kind", "openings", "spellings")

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.spellings = [Spelling(phrase, written) for phrase in kind.phrases for written in phrase.patterns]
        self.openings = 0

    def __missing__(self, bits: int) -> list[Spelling]:
        self[bits] = [spelling for spelling in self.spellings if spelling.openings & bits]
        return self[bits]


def _first_words(runs: tuple[Run, ...]) -> int:
    bits = 0
    for first in (run[0] for run in runs):
        if first.text == ANY_WORD:
            return _ANYTHING
        bit = _BIT_OF_A_WORD.setdefault(first.text, FIRST_FREE_BIT << len(_BIT_OF_A_WORD))
        for spelling in first.spellings:
            WORD_BITS[spelling] = WORD_BITS.get(spelling, 0) | bit
        bits |= bit
    return bits


def _openings(steps: Sequence[Step], *, may_be_empty: bool = True) -> int:
    bits = 0
    for step in steps:
        if isinstance(step, Look) and (not step.is_wanted or step.anywhere or step.is_optional or _skips_one(step)):
            continue
        if isinstance(step, Gap):
            bits |= _openings([*step.before, Look(True, kind=step.kind)])
        elif isinstance(step, Words) or not step.kind:
            bits |= _first_words(step.runs)
        elif step.kind in KINDS:
            bits |= _opened(INDEXED[step.kind])
        else:
            bits |= TERMINALS[step.kind].openings if step.kind in TERMINALS else _ANYTHING
        if not step.is_optional:
            return bits
    return _ANYTHING if may_be_empty else bits


def _skips_one(look: Look) -> bool:
    return any(run[0].text == ANY_WORD for run in look.runs)


def _opened(ready: Indexed) -> int:
    if not ready.openings:
        for spelling in ready.spellings:
            spelling.openings = _openings(spelling.pattern.steps, may_be_empty=not ready.kind.is_never_empty)
        ready.openings = reduce(or_, (spelling.openings for spelling in ready.spellings), 0)
    return ready.openings


def _needed(pattern: Pattern, depth: int = 2) -> frozenset[str] | None:
    """Words that are written out in a pattern, or else in all the patterns of one of its gaps."""
    required = [step for step in pattern.steps if not step.is_optional]
    for step in required:
        if isinstance(step, Words) and all(run[0].text != ANY_WORD for run in step.runs):
            return frozenset().union(*(run[0].spellings for run in step.runs))
    for step in required if depth else ():
        if isinstance(step, Gap) and step.kind in KINDS:
            inner = (_needed(spelling.pattern, depth - 1) for spelling in INDEXED[step.kind].spellings)
            if len(found := list(takewhile(bool, inner))) == len(INDEXED[step.kind].spellings):
                return frozenset().union(*filter(None, found))
    return None


def prepare(kinds: Iterable[Kind]) -> None:
    INDEXED.update({kind.name: Indexed(kind) for kind in kinds})
    for ready in INDEXED.values():
        _opened(ready)
        for spelling in ready.spellings:
            spelling.needs = None if spelling.pattern.opening else _needed(spelling.pattern)


prepare(KINDS.values())


@cache
def _by_first_word(name: str) -> dict[str, list[tuple[Phrase, Run]]]:
    found: dict[str, list[tuple[Phrase, Run]]] = {}
    for spelling in INDEXED[name].spellings:
        first = next(iter(spelling.pattern.steps), None)
        for run in first.runs if isinstance(first, Words) and not spelling.phrase.is_a_mistake else ():
            found.setdefault(run[0].text, []).append((spelling.phrase, run))
    return found


def opening_of(line: Line, kind: str, *, in_full: bool = False) -> Phrase | None:
    """The entry that a line sets out to be, by its first word or, `in_full`, by all the words before a gap."""
    for phrase, run in _by_first_word(kind).get(line.first_key, ()):
        if not in_full:
            return phrase
        keys = [atom.key if isinstance(atom, Token) else "" for atom in line.head.atoms[: len(run)]]
        if [word.text for word in run] == [*keys, patterns.END][: len(run)]:
            return phrase
    return None


def meaning_of(line: Line, kind: str, *, in_full: bool = False) -> str:
    phrase = opening_of(line, kind, in_full=in_full)
    return phrase.meaning if phrase else ""


def first_words(kind: str, *meanings: str) -> Iterator[str]:
    """Of the entries with these meanings, or of all."""
    for first, entries in _by_first_word(kind).items():
        if any(phrase.meaning in meanings or not meanings for phrase, _ in entries):
            yield first
