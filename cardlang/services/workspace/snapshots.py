"""The files that are checked together, at one moment."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ... import files
from ...project.load_order import with_shipped
from .documents import Document


@dataclass(frozen=True)
class Snapshot:
    documents: tuple[Document, ...]
    lists: tuple[Document, ...] = ()  # text files, each of which may be a deck list

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(document.header.game for document in self.documents if document.header.game))

    def with_changed(self, changed: Sequence[Document]) -> Snapshot:
        by_path = {document.path: document for document in changed}
        return replace(
            self,
            documents=tuple(by_path.get(document.path, document) for document in self.documents),
            lists=tuple(by_path.get(document.path, document) for document in self.lists),
        )

    def game_of(self, document: Document) -> str:
        """The prelude has no game of its own, and is read as part of any."""
        if document.header.kind == "prelude":
            return [*self.games, *files.shipped_games()][0]
        return document.header.game

    def prelude(self) -> Document:
        own = (document for document in self.documents if document.header.kind == "prelude")
        return next(own, None) or _shipped(files.prelude().path)

    def files_of(self, game: str) -> list[Document]:
        """In the order that the commands read them."""
        given = {document.source: document for document in self.documents if document.header.game == game}
        whole = with_shipped(game, (document.header for document in given.values()))
        return [given.get(file.source) or _shipped(file.source.path) for file in whole]


@cache
def _shipped(path: str) -> Document:
    return Document.of_file(path, Path(path).name)


def as_shipped(path: str) -> str | None:
    """The path that we know a shipped file by, however an editor spells it."""
    return _shipped_paths().get(os.path.normcase(os.path.realpath(path))) if "\0" not in path else None


@cache
def _shipped_paths() -> dict[str, str]:
    sources = [source for game in files.shipped_games() for source in files.shipped_sources(game)]
    return {os.path.normcase(source.path): source.path for source in (files.prelude(), *sources)}
