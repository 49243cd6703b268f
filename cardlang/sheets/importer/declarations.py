"""A declaration as lines that can be compared, whether a file holds it or a sheet gave it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...compiler.check.declarer import FOR_SETS
from ...dsl.formatter import INDENT
from ...dsl.lexer import lex, unquoted
from ...dsl.source import Source
from ...runtime.names import fold
from ..fixme_comments import unmarked
from ..written_source import Written, excerpts
from .card_lines import Drafted
from .rows import Record

CARD = "card"


class Pieces(NamedTuple):
    words: tuple[str, ...]  # none on a line that is only a comment
    code: str
    comment: str  # with its "#"


@lru_cache(maxsize=4096)
def pieces(text: str) -> Pieces:
    tokens = lex(text, 1).tokens
    end = (tokens[-1].end_column or 1) - 1 if tokens else 0
    unread, mark, comment = text[end:].partition("#")
    words = [*map(str, tokens), *unread.split()]
    return Pieces((*map(str.casefold, words[:1]), *words[1:]), (text[:end] + unread).rstrip(), mark + comment.rstrip())


def words_of(line: Drafted) -> tuple[str, ...]:
    return pieces(line.text).words


def comment_of(line: Drafted) -> str:
    """What it says, without its "#"."""
    return pieces(line.text).comment[1:].strip()


def depth_of(line: Drafted) -> int:
    return (len(line.text) - len(line.text.lstrip(" "))) // len(INDENT)


def kept(text: str) -> Drafted:
    return Drafted(text, is_kept=True)


@dataclass(eq=False)
class Declaration:
    """`own` starts with its heading, and is empty for comments that stand alone."""

    above: list[Drafted]
    own: list[Drafted]
    record: Record | None = None
    typed: Sequence[str] = ()  # in a file: its very lines, and the blank ones before them

    @property
    def lines(self) -> list[Drafted]:
        return [*self.above, *self.own]

    @cached_property
    def code(self) -> list[tuple[int, tuple[str, ...]]]:
        return [(depth_of(line), words_of(line)) for line in self.own if words_of(line)]

    @cached_property
    def key(self) -> tuple[str, ...]:
        """What stays the same when it is edited: its kind and its name."""
        words = self.code[0][1] if self.code else ("",)
        names = [fold(unquoted(word)) for word in words if word.startswith('"')]
        if names:
            return (words[0], *names) if words[0] in FOR_SETS else (CARD, names[0])
        head = takewhile(lambda word: word not in (":", ","), _outside_slots(words))
        return tuple(map(fold, head)) or ("",)

    @property
    def title(self) -> str:
        return next(pieces(line.text).code for line in self.own if words_of(line)).removesuffix(":")


def _outside_slots(words: Iterable[str]) -> Iterator[str]:
    depth = 0
    for word in words:
        depth += (word == "{") - (word == "}")
        if not depth and word != "}":
            yield word


def declarations_in(source: Source) -> list[Declaration]:
    """The last holds the comments at the end of the file."""
    found, after = excerpts(source)
    made, start = [], 0
    for above, heading, body in found:
        end = (body[-1] if body else heading).number
        typed = list(map(unmarked, source.lines[start:end]))
        made.append(Declaration(_spaced(above, heading.number), _unfolded(heading, body), typed=typed))
        start = end
    return [*made, Declaration(_spaced(after, 0), [])]


def _spaced(comments: Sequence[Written], heading: int) -> list[Drafted]:
    """With the blank lines that set them apart."""
    numbers = [*(comment.number for comment in comments), heading]
    lines = []
    for comment, following in zip(comments, numbers[1:], strict=True):
        lines += [kept(comment.text), *[kept("")] * (following > comment.number + 1)]
    return lines


def _unfolded(heading: Written, body: Sequence[Written]) -> list[Drafted]:
    """What follows the colon after a card's name goes on a line of its own, as a sheet gives it."""
    tokens = lex(heading.text, 1).tokens
    colon = next((at for at, token in enumerate(tokens[:-1]) if token == ":"), 0)
    if not colon or tokens[colon - 1].type != "TEXT" or tokens[0].casefold() in FOR_SETS:
        return [kept(line.indented()) for line in (heading, *body)]
    cut, margin = tokens[colon].column, INDENT * (tokens[-1] == ":")
    inline = kept(INDENT + heading.text[cut:].lstrip())
    return [kept(heading.text[:cut]), inline, *(kept(margin + line.indented()) for line in body)]
