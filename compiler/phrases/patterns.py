"""How the table writes a wording, and the steps that the matcher makes of it.

repeat {count: amount} times     words, in any inflection, and a named gap that holds a phrase of some kind
{amount}                         short for {amount: amount}
{who: member / a player}         what to say is wanted, if the gap cannot be read. With nothing there, nothing is.
<each|every|all of>              one of several runs of words
[the]  [deny: not]               optional words. With a name, the checker can ask whether they were there.
[chosen by {who: player}]        an optional gap. Once its words are there, it must follow.
[, {item}]*                      the same, any number of times
=one  ~turn                      only this spelling. No message suggests a word that has ~.
&<a|an>  !opponent  !{keyword}   what must, or must not, come next. It is left for the next step to read.
?swapped                         a word that must be somewhere in the sentence
_  $                             any one word, and the end of the line
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .. import english

END = "$"  # the key that follows the last word
ANY_WORD = "_"
_PIECE = re.compile(r"[&!]?\{[^}]*\}|[&!]?<[^>]*>|\[\w+:|\[|\]\*?|[^\s\[\]]+")


class Word(NamedTuple):
    text: str
    spellings: frozenset[str]
    is_suggested: bool


Run = tuple[Word, ...]


@dataclass(slots=True)
class Words:
    """One of these runs comes next. `flag` is the name under which the checker asks for optional ones."""

    runs: tuple[Run, ...]
    is_optional: bool = False
    flag: str = ""


@dataclass(slots=True)
class Look:
    """A test of what comes next, which reads nothing: some runs of words, a kind of phrase, or a word anywhere."""

    is_wanted: bool
    runs: tuple[Run, ...] = ()
    kind: str = ""
    anywhere: str = ""
    is_optional: bool = False
    flag: str = ""


@dataclass(slots=True)
class Gap:
    """`before` and `after` share an optional gap's brackets, and `following` stand between it and the next gap."""

    name: str
    kind: str
    wanted: str | None = None
    is_optional: bool = False
    repeats: bool = False
    before: tuple[Words | Look, ...] = ()
    after: tuple[Words | Look, ...] = ()
    following: tuple[Words | Look, ...] = ()


Step = Words | Look | Gap


class Pattern(NamedTuple):
    steps: list[Step]
    opening: tuple[Words | Look, ...]
    gaps: list[Gap]
    places: dict[str, list[int]]  # by name, the gaps; and for a flag, the gap that it stands before


@cache
def word(written: str, is_only_looked_at: bool = False) -> Word:
    is_exact = len(written) > 1 and written[0] in "~=" and not is_only_looked_at
    text = written[1:] if is_exact else written
    if is_exact or is_only_looked_at or text in (END, ANY_WORD):
        return Word(text, frozenset([text]), written[0] == "=" and is_exact)
    return Word(text, english.inflections(text), True)


@cache
def past_of(verb: str) -> Word:
    forms = ("was", "were", "been") if verb in ("is", "are") else (english.past(verb), english.participle(verb))
    return Word(forms[0], frozenset(forms), True)


@cache
def _runs(piece: str, is_only_looked_at: bool = False) -> tuple[Run, ...]:
    choices = piece[1:-1].split("|") if piece.startswith("<") else [piece]
    return tuple(tuple(word(written, is_only_looked_at) for written in run.split()) for run in choices)


def _step(piece: str) -> Step:
    if piece[0] == "{":
        named, has_wanted, wanted = piece[1:-1].partition(" /")
        name, _, kind = named.partition(": ")
        return Gap(name, kind or name, wanted.strip() if has_wanted else None)
    if piece[0] == "?":
        return Look(True, anywhere=piece[1:])
    if piece[0] not in "&!":
        return Words(_runs(piece))
    is_wanted, what = piece[0] == "&", piece[1:]
    return Look(is_wanted, kind=what[1:-1]) if what[0] == "{" else Look(is_wanted, _runs(what, True))


def _joined(pieces: list[str]) -> list[Step]:
    """Neighbouring words are one run: they are all there, or none is read."""
    steps: list[Step] = []
    is_open = False
    for piece in pieces:
        step, is_plain = _step(piece), piece[0] not in "{<&!?"
        if is_open and is_plain and isinstance(last := steps[-1], Words) and isinstance(step, Words):
            last.runs = (last.runs[0] + step.runs[0],)
        else:
            steps.append(step)
        is_open = is_plain
    return steps


def _optional(opening: str, steps: list[Step], closing: str) -> Step:
    tests = [step for step in steps if not isinstance(step, Gap)]
    for at, gap in enumerate(steps):
        if isinstance(gap, Gap):
            assert len(tests) == len(steps) - 1, "brackets hold one gap at most"
            gap.is_optional, gap.repeats, gap.before, gap.after = True, closing == "]*", (*tests[:at],), (*tests[at:],)
            return gap
    [only] = tests
    only.is_optional, only.flag = True, opening[1:-1]
    return only


def parse(written: str) -> Pattern:
    steps: list[Step] = []
    bracket = ""
    pending: list[str] = []
    for piece in _PIECE.findall(written):
        if piece[0] == "[":
            steps, bracket, pending = steps + _joined(pending), piece, []
        elif piece[0] == "]":
            steps, pending = [*steps, _optional(bracket, _joined(pending), piece)], []
        else:
            pending.append(piece)
    steps += _joined(pending)
    gaps = [Gap("", "")]
    places: dict[str, list[int]] = {}
    for step in steps:
        places.setdefault(step.name if isinstance(step, Gap) else step.flag, []).append(len(gaps) - 1)
        if isinstance(step, Gap):
            gaps.append(step)
        else:
            gaps[-1].following += (step,)
    return Pattern(steps, gaps[0].following, gaps[1:], places)
