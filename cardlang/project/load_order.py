"""Which of a shipped game's files are read with a designer's, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from .. import files
from ..dsl.source import Source
from ..runtime.names import fold

File = TypeVar("File")


class Summary(NamedTuple):
    """`openings` are the first words of the file's declarations."""

    source: Source
    kind: str
    title: str
    openings: Iterable[str]


def with_shipped(
    game: str, given: Iterable[File], read: Callable[[Source], Iterable[File]], summary: Callable[[File], Summary]
) -> list[File]:
    """A shipped game's files come first. A designer's game, or set, of the same name takes the place of ours."""
    own = sorted(((file, summary(file)) for file in given), key=lambda pair: pair[1].source.name)
    shipped = files.shipped_sources(game) if game in files.shipped_games() else ()
    ours = {source.text for source in shipped}
    theirs = [(file, about) for file, about in own if about.source.text not in ours]
    if not shipped or any(about.kind == "game" for _, about in theirs):
        return [file for file, _ in own]
    copies = {about.source.text: file for file, about in own}
    replaced = {fold(about.title) for _, about in theirs if about.kind == "set" and not _only_adds_to_a_set(about)}

    def is_kept(about: Summary) -> bool:
        return about.kind != "set" or fold(about.title) not in replaced

    whole = []
    for source in shipped:
        whole += [copies[source.text]] if source.text in copies else [f for f in read(source) if is_kept(summary(f))]
    return whole + [file for file, _ in theirs]


def _only_adds_to_a_set(about: Summary) -> bool:
    return all(opening in ("scenario", "deck") for opening in about.openings)
