"""Opens a saved game: by playing it again, or where that now goes otherwise, from what it holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NoReturn

from ..errors import GameError
from ..saves import records
from ..saves.keys import keys_of
from ..saves.records import Record
from .catalog import Catalog
from .game import Game


class RecordedGame(Game):
    """A game that can be read and saved, but not played on. `reason` says why."""

    __slots__ = ("_record", "_log", "reason")

    def __init__(self, record: Record, log: list[str], reason: str) -> None:
        self._record = record
        self._log = log
        self.reason = reason
        self.decision = None
        self.over = record.get("over") is True

    @property
    def winners(self) -> list[int]:
        return list(self._record["winners"]) if self.over else []

    @property
    def places(self) -> list[int]:
        return list(self._record.get("places", ()))

    @property
    def scores(self) -> list[int] | None:
        return list(self._record.get("scores", ())) or None

    @property
    def seats(self) -> int:
        return len(self._record["decks"])

    @property
    def log(self) -> list[str]:
        return list(self._log)

    @property
    def endless(self) -> str:
        return ""

    def copy(self) -> Game:
        return self

    def save(self) -> str:
        return records.as_text(self._record)

    def choose(self, index: int) -> NoReturn:
        raise GameError(f"this game cannot go on: {self.reason}")

    def view(self, seat: int) -> NoReturn:
        raise GameError(f"this game has only its log and result: {self.reason}")


def as_recorded(record: Record, fault: Exception) -> Game:
    """Only an unchanged record can be taken at its word. In any other, the fault is the record's."""
    if not records.is_sealed(record):
        raise fault
    return RecordedGame(record, record["log"], "this release of cardlang would play it otherwise")


def replay(catalog: Catalog, record: Record) -> Iterator[Game]:
    """One game, yielded at its start and after each choice. If it strays, the game as recorded comes last."""
    if records.fingerprint(text for _, text in records.sources_of(record)) != catalog.source.fingerprint:
        raise GameError(
            "this game was saved with other rules or cards, or by an earlier release; "
            "`cardlang replay` and `cardlang.restore` play it from the source it holds"
        )
    try:
        decks, shared = record["decks"], record.get("shared_deck")
        start = catalog.start(record["seed"], record["mode"], record["settings"], decks, len(decks), shared)
        game = Game(start.begin(), start)
    except GameError as fault:
        yield as_recorded(record, fault)
        return
    yield game
    for made, key in enumerate(record["choices"]):
        g = game._state
        keys = keys_of(g, g.question[2]) if g.question else []
        if key not in keys:
            yield _strayed(record, game, made)
            return
        game.choose(keys.index(key))
        yield game
    if record.get("position") and records.is_sealed(record):
        outcome = {**records.result_of(game._state), "position": records.position_of(game._state)}
        if any(record.get(name, value) != value for name, value in outcome.items()):
            yield as_recorded(record, GameError("this saved game ends otherwise than it did"))


def _strayed(record: Record, game: Game, made: int) -> Game:
    fault = f'its choice {made + 1}, "{record["choices"][made]}", is not on offer'
    if record["version"] > 1:
        return as_recorded(record, GameError(f"this saved game is damaged: {fault}"))
    # Version 1 holds no log, so all that is known of the rest is what was chosen.
    reason = f"{fault}, so the file has been changed, or the game met a fault that has since been corrected"
    rest = [f"Then chosen: {key}" for key in record["choices"][made:]]
    return RecordedGame(record, [*game.log, f"The game cannot be played beyond here: {reason}", *rest], reason)
