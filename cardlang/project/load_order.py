"""Which of a shipped game's files are read with a designer's, and in what order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from .. import files
from ..compiler.check.headers import Part
from ..dsl.source import Source
from ..runtime.names import fold
from .parts import part_of


class Summary(NamedTuple):
    """What can be known of a file without parsing it all. `openings` are the first words of its declarations."""

    source: Source
    kind: str
    title: str
    openings: frozenset[str] = frozenset()


def summary_of(part: Part) -> Summary:
    return Summary(part.file.source, part.kind, part.title, frozenset(line.first_key for line in part.lines))


@cache
def shipped(game: str) -> Sequence[Summary]:
    """None at all for a game that is not ours. Only their first lines are read."""
    found = []
    for source in files.shipped_sources(game) if game in files.shipped_games() else ():
        first = next(line for line in source.lines if line[:1].isalpha() and not line.startswith("cardlang"))
        header = part_of(Source(source.path, source.name, first))
        assert header, source.path
        found.append(Summary(source, header.kind, header.title))
    return found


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
