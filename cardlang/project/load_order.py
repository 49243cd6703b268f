"""Which of a shipped game's files are read with a designer's, and in what order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from .. import files
from ..compiler.check.declarations.headers import Part
from ..dsl.source import Source
from ..runtime.names import fold
from .parts import part_of

_HEADERS = ("game ", "rules ", "set ")


class Summary(NamedTuple):
    """What can be known of a file without parsing it all. `openings` are the first words of its declarations."""

    source: Source
    kind: str = ""  # these are empty if its first lines cannot be read
    game: str = ""
    title: str = ""
    openings: frozenset[str] = frozenset()


def summary_of(part: Part) -> Summary:
    return Summary(part.file.source, part.kind, part.game, part.title, frozenset(line.first_key for line in part.lines))


def skimmed(source: Source, header: str, openings: Iterable[str] = ()) -> Summary:
    """Of which only `header`, the text of its first lines, is parsed."""
    part = _header(header)
    return Summary(source, part.kind, part.game, part.title, frozenset(openings)) if part else Summary(source)


@lru_cache(maxsize=256)
def _header(text: str) -> Part | None:
    return part_of(Source("", "", text))


@cache
def shipped(game: str) -> Sequence[Summary]:
    """None at all for a game that is not ours."""
    sources = files.shipped_sources(game) if game in files.shipped_games() else ()
    return [skimmed(one, next(line for line in one.lines if line.startswith(_HEADERS))) for one in sources]


def with_shipped(game: str, given: Iterable[Summary]) -> list[Summary]:
    """A shipped game's files come first. A designer's game, or set, of the same name takes the place of ours."""
    own = sorted(given, key=lambda file: file.source.name)
    texts = {file.source.text for file in shipped(game)}
    theirs = [file for file in own if file.source.text not in texts]
    if not texts or any(file.kind == "game" for file in theirs):
        return own
    copies = {file.source.text: file for file in own}
    replaced = {fold(file.title) for file in theirs if file.kind == "set" and file.openings - {"scenario", "deck"}}
    ours = [
        copies.get(file.source.text, file)
        for file in shipped(game)
        if file.source.text in copies or file.kind != "set" or fold(file.title) not in replaced
    ]
    return ours + theirs
