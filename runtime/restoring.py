"""Opens a saved game: by playing it again, or where that now goes otherwise, from what it holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NoReturn

from . import saves
from .errors import GameError
from .game import Game
from .keys import keys_of
from .saves import Record

if TYPE_CHECKING:
    from .rules import Rules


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
    def seats(self) -> int:
        return len(self._record["decks"])

    @property
    def log(self) -> list[str]:
        return list(self._log)

    def copy(self) -> Game:
        return self

    def save(self) -> str:
        return saves.as_text(self._record)

    def choose(self, index: int) -> NoReturn:
        raise GameError(f"this game cannot go on: {self.reason}")

    def view(self, seat: int) -> NoReturn:
        raise GameError(f"this game has only its log and result: {self.reason}")


def as_recorded(record: Record, fault: Exception) -> Game:
    """Only an unchanged record can be taken at its word. In any other, the fault is the record's."""
    if not saves.is_sealed(record):
        raise fault
    return RecordedGame(record, record["log"], "this release of cardlang would play it otherwise")


def replay(rules: Rules, record: Record) -> Iterator[Game]:
    """One game, yielded at its start and after each choice. If it strays, the game as recorded comes last."""
    if saves.fingerprint(text for _, text in saves.sources_of(record)) != rules._fingerprint:
        raise GameError(
            "this game was saved with other rules or cards, or by an earlier release; "
            "`cardlang replay` and `cardlang.restore` play it from the source it holds"
        )
    try:
        game = rules.new_game(record["seed"], mode=record["mode"], settings=record["settings"], decks=record["decks"])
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
    if record.get("position") and saves.is_sealed(record):
        outcome = {**saves.result_of(game._state), "position": saves.position_of(game._state)}
        if any(record[name] != value for name, value in outcome.items()):
            yield as_recorded(record, GameError("this saved game ends otherwise than it did"))


def _strayed(record: Record, game: Game, made: int) -> Game:
    fault = f'its choice {made + 1}, "{record["choices"][made]}", is not on offer'
    if record["version"] > 1:
        return as_recorded(record, GameError(f"this saved game is damaged: {fault}"))
    # Version 1 holds no log, so all that is known of the rest is what was chosen.
    reason = f"{fault}, so the file has been changed, or the game met a fault that has since been corrected"
    rest = [f"Then chosen: {key}" for key in record["choices"][made:]]
    return RecordedGame(record, [*game.log, f"The game cannot be played beyond here: {reason}", *rest], reason)
