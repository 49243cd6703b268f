"""Saved games: a seed, decks and choices, with the source that they were played from."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import driver
from .errors import GameError
from .keys import keys_of
from .state import Chain, unchain

if TYPE_CHECKING:
    from .game import Game
    from .rules import Rules, Start

FORMAT = "cardlang saved game"
VERSION = 1
_SHAPE: dict[str, tuple[type, type | None]] = {
    "game": (str, None),
    "fingerprint": (str, None),
    "seed": (int, None),
    "mode": (str, None),
    "settings": (dict, None),
    "decks": (list, dict),
    "choices": (list, str),
    "sources": (list, dict),
}


def fingerprint(texts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(texts)).encode()).hexdigest()


def write(start: Start, choices: Chain) -> str:
    """A game keeps only indexes, which are cheap. The keys are found by playing it again."""
    indexes = unchain(choices)
    # No more is played than the keys need, so that a game which ended in a failure can be saved.
    g = start.begin() if indexes else start.layout
    keys: list[str] = []
    for index in indexes:
        assert g.question is not None
        options = g.question[2]
        keys.append(keys_of(g, options)[index])
        if len(keys) < len(indexes):
            driver.answer(g, options[index])
    rules = start.rules
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": rules.name,
        "fingerprint": rules._fingerprint,
        "seed": start.seed,
        "mode": g.table.mode.name,
        "settings": g.settings,
        "decks": [{face.key: count for face, count in deck} for deck in start.decks],
        "choices": keys,
        "sources": [{"name": name, "text": text} for name, text in rules._sources],
    }
    return json.dumps(record, indent=1)


def read(saved: str) -> dict[str, Any]:
    try:
        record = json.loads(saved)
    except (ValueError, TypeError, RecursionError) as error:
        raise GameError(f"this is not a saved game: it is not JSON ({error})") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise GameError("this is not a saved game")
    if record.get("version") != VERSION:
        raise GameError(f"this game was saved in format {record.get('version')!r}, and only {VERSION} is known")
    for name, (kind, inner) in _SHAPE.items():
        value = record.get(name)
        if type(value) is not kind or (inner and any(type(entry) is not inner for entry in record[name])):
            raise GameError(f'this saved game is damaged: its "{name}" is missing or wrong')
    if any(type(source.get(part)) is not str for source in record["sources"] for part in ("name", "text")):
        raise GameError('this saved game is damaged: its "sources" is missing or wrong')
    if fingerprint(source["text"] for source in record["sources"]) != record["fingerprint"]:
        raise GameError("this saved game is damaged: its source has been changed")
    return record


def replay(rules: Rules, record: dict[str, Any]) -> Iterator[Game]:
    """One game, yielded at its start and after each choice."""
    if record["fingerprint"] != rules._fingerprint:
        raise GameError(
            "this game was saved with other rules or cards; "
            "`cardlang replay` and `cardlang.restore` play it from the source it holds"
        )
    game = rules.new_game(record["seed"], mode=record["mode"], settings=record["settings"], decks=record["decks"])
    yield game
    for number, key in enumerate(record["choices"], start=1):
        g = game._state
        keys = keys_of(g, g.question[2]) if g.question else []
        if key not in keys:
            raise GameError(f'this saved game is damaged: its choice {number}, "{key}", is not on offer')
        game.choose(keys.index(key))
        yield game
