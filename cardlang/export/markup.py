"""Bold, italics, line breaks and symbols in a card's text. Any other sign is text, and so is one with no partner."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from .printings import Paragraph, Pip, Run
from .symbols import Symbols

# As Squib and nanDECK write it. In C:\new, the backslash is the designer's.
_BREAK = re.compile(r"<br ?/?>|\\13\\|(?<![:\\])\\n", re.IGNORECASE)
_PARTS = re.compile(
    r"""\\(?P<sign>[*{}<])
    | \{(?P<symbol>[^{}\n]{1,30})\}
    | (?<!\*)\*\*\*(?P<both>[^\s*](?:[^*\n]*[^\s*])?)\*\*\*(?!\*)
    | (?<!\*)\*\*(?P<bold>[^\s*](?:.{0,500}?[^\s\\])??)\*\*(?!\*)
    | (?<![A-Za-z0-9*/])\*(?P<italic>[^\s*/](?:(?:[^*\n]|\*\*){0,500}?[^\s*/\\])??)\*(?![A-Za-z0-9*])
    | <(?P<tag>b|strong|i|em)>(?P<tagged>(?s:.{0,2000}?))</(?P=tag)>""",
    re.VERBOSE | re.IGNORECASE,
)
_DEEPEST = 4


def runs_of(text: str, symbols: Symbols | None) -> list[Run]:
    """With no symbols, the text is taken as it stands."""
    return [run for run in _runs(_BREAK.sub("\n", text), symbols, Run(""), 0) if run.text] if symbols else [Run(text)]


def _runs(text: str, symbols: Symbols, style: Run, depth: int) -> Iterator[Run]:
    end = 0
    for part in _PARTS.finditer(text) if depth < _DEEPEST else ():
        yield replace(style, text=text[end : part.start()])
        end, tag = part.end(), (part["tag"] or "").lower()
        if part["sign"]:
            yield replace(style, text=part["sign"])
        elif part["symbol"]:
            yield replace(style, text=part[0], pip=symbols.named(part["symbol"]))
        else:
            bold = style.bold or bool(part["both"] or part["bold"]) or tag in ("b", "strong")
            italic = style.italic or bool(part["both"] or part["italic"]) or tag in ("i", "em")
            inside = part["both"] or part["bold"] or part["italic"] or part["tagged"]
            yield from _runs(inside, symbols, Run("", bold, italic), depth + 1)
    yield replace(style, text=text[end:])


def words_of(runs: Sequence[Run]) -> str:
    return "".join(run.text for run in runs)


def paragraphs(kind: Literal["detail", "rule", "flavor"], runs: Sequence[Run]) -> list[Paragraph]:
    """One for each line that holds something."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        for at, piece in enumerate(run.text.split("\n")):
            lines += [[]] if at else []
            lines[-1] += [replace(run, text=piece)] if piece else []
    is_rtl = is_right_to_left(words_of([run for run in runs if not run.pip]))
    return [Paragraph(kind, line, _direction(line, is_rtl)) for line in lines if words_of(line).strip()]


def labelled(label: str, runs: Sequence[Run]) -> list[Paragraph]:
    return paragraphs("detail", [Run(f"{label}: ", bold=True), *runs] if label else runs)


def _direction(line: Sequence[Run], of_the_whole: bool) -> bool:
    words = words_of([run for run in line if not run.pip])
    return is_right_to_left(words) if any(map(str.isalpha, words)) else of_the_whole


def is_right_to_left(text: str) -> bool:
    """By its first letter, or by most of them, as a line of Hebrew may start with an English keyword."""
    if text.isascii():
        return False
    letters = [kind != "L" for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    return bool(letters) and (letters[0] or 2 * sum(letters) > len(letters))


def pips_of(runs: Sequence[Run]) -> list[Pip]:
    """Symbols, with the words between them as bare ones."""
    pips: list[Pip] = []
    for is_symbol, group in groupby(runs, key=lambda run: run.pip is not None):
        if is_symbol:
            pips += [run.pip for run in group if run.pip]
        elif words := words_of(list(group)).strip():
            pips.append(Pip(words, [], is_bare=True))
    return pips
