"""A compiled game with its sets: the object that games start from."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import GameError
from ..model.rulebook import CardSet, Rulebook
from ..saves import records
from ..turns.setup import Source
from .catalog import Catalog, DeckChoice, seats_of
from .game import Game
from .replay import replay


class Rules:
    """Made by `cardlang.load`, or imported from a compiled package."""

    def __init__(
        self, book: Rulebook, sets: Sequence[CardSet], sources: Sequence[tuple[str, str]], fingerprint: str
    ) -> None:
        self.name = book.name
        self.title = book.title
        self.catalog = Catalog(book, sets, Source(fingerprint, tuple(sources)))
        # A save of version 1 gains a source file, so it can be played only where there is a compiler.
        self.replay_own_source: Callable[[records.Record], Iterator[Game]] | None = None

    @property
    def modes(self) -> list[str]:
        """The first is the default."""
        return [mode.name for mode in self.catalog.book.modes]

    @property
    def seats(self) -> list[int]:
        """Each number of players that some mode can have."""
        return sorted({count for mode in self.catalog.book.modes for count in seats_of(mode)})

    @property
    def decks(self) -> list[str]:
        return self.catalog.deck_names

    @property
    def settings(self) -> dict[str, Any]:
        """Each setting, with its value in the default mode."""
        return self.catalog.table().settings

    def new_game(
        self,
        seed: int | None = None,
        *,
        mode: str | None = None,
        settings: Mapping[str, Any] | None = None,
        decks: Sequence[DeckChoice | None] | None = None,
        seats: int | None = None,
        shared_deck: DeckChoice | None = None,
    ) -> Game:
        """Starts a game. A seat with no deck gets a starter deck, and with no seed a random one is used."""
        if seed is None:
            seed = int.from_bytes(os.urandom(4), "big")
        elif type(seed) is not int:
            raise GameError(f"a seed is a whole number, not {seed!r}")
        if decks is not None and (isinstance(decks, str) or not isinstance(decks, Sequence)):
            raise GameError("decks is a list, with one deck for each seat")
        start = self.catalog.start(seed, mode, settings, decks, seats, shared_deck)
        return Game(start.begin(), start)

    def restore(self, saved: str) -> Game:
        """The game that `Game.save` wrote, which must have been played with these same rules and sets."""
        record = records.read(saved)
        is_migrated = record["version"] == 1 and record["fingerprint"] == self.catalog.source.fingerprint
        migrate = self.replay_own_source if is_migrated else None
        *_, game = migrate(record) if migrate else replay(self.catalog, record)
        return game
