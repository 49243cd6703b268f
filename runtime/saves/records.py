"""Saved games: a seed, decks and choices, the source that they were played from, and what came of them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from ..errors import GameError
from ..kernel import driver, secrecy
from ..kernel.state import State
from ..knowledge import narration
from ..knowledge.narration import ALL_SEEING
from ..model import policies
from ..turns import results
from ..turns.setup import Start
from .keys import keys_of

Record = dict[str, Any]

FORMAT = "cardlang saved game"
VERSION = 2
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
_SHAPE_OF_OUTCOME: dict[str, tuple[type, type | None]] = {
    "log": (list, str),
    "over": (bool, None),
    "winners": (list, int),
    "position": (list, dict),
}
_SHAPE_IF_THERE: dict[str, tuple[type, type | None]] = {
    "shared_deck": (dict, None),
    "places": (list, int),
    "scores": (list, int),
}
# Every game that was saved in version 1 was played by these.
_POLICIES_OF_VERSION_1 = (
    policies.FIRST_LOSS,
    policies.SEAT_ORDER,
    policies.ONE_BY_ONE,
    policies.HEARS_ARRIVAL,
    policies.FORGETS_CARDS,
    policies.EACH_EVENT,
    policies.TRYING_COUNTS,
    policies.FUTILE_MOVES,
    policies.HEARD_TWICE,
)


def fingerprint(texts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(texts)).encode()).hexdigest()


def write(start: Start, indexes: Sequence[int]) -> str:
    """A game keeps only indexes, which are cheap. The keys are found by playing it again."""
    keys = []
    g, position = start.layout, []
    with suppress(Exception):  # a game that ended in a failure is saved up to there, so that it can be shown
        g = start.begin()
        for index in indexes:
            assert g.question is not None
            options = g.question[2]
            keys.append(keys_of(g, options)[index])
            driver.run(g, options[index])
        position = position_of(g)
    assert len(keys) == len(indexes)
    decks = [{face.key: count for face, count in deck} for deck in start.decks]
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": g.book.name,
        "fingerprint": start.source.fingerprint,
        "seed": start.seed,
        "mode": g.table.mode.name,
        "settings": g.settings,
        "decks": decks[: len(g.table.players)],
        **({"shared_deck": decks[-1]} if g.book.shared_deck_zone else {}),
        "choices": keys,
        "log": narration.log_lines(secrecy.in_the_open(g), ALL_SEEING),
        **result_of(g),
        "position": position,
        "sources": [{"name": name, "text": text} for name, text in start.source.texts],
    }
    return as_text(record | {"seal": _seal(record)})


def as_text(record: Record) -> str:
    return json.dumps(record, indent=1)


def result_of(g: State) -> Record:
    is_over = g.winners is not None
    places, scores = results.outcome(g) if is_over else ([], None)
    winners = [player - 1 for player in g.winners or ()]
    return {"over": is_over, "winners": winners, "places": places, "scores": scores or []}


def position_of(g: State) -> list[Record]:
    """Where each seat's cards are, and its numbers. Unlike the log, it does not depend on a release's wording."""

    def numbers(thing: int) -> dict[str, int]:
        values = {shown.name: shown.read(g, thing) for shown in g.book.shown if g.face[thing].type in shown.types}
        return {name: int(value) for name, value in values.items() if isinstance(value, int) and value}

    return [
        {
            "numbers": numbers(player),
            "zones": {zone: [g.printed(card).key for card in piles[player]] for zone, piles in g.piles.items()},
            "in play": [numbers(card) for card in sorted(g.in_play) if g.controller[card] == player],
        }
        for player in g.table.holders
    ]


def _seal(record: Record) -> str:
    return fingerprint([json.dumps({name: value for name, value in record.items() if name != "seal"}, sort_keys=True)])


def is_sealed(record: Record) -> bool:
    """Whether a record holds what happened, and is as it was written."""
    return record.get("seal") == _seal(record)


def read(saved: str) -> Record:
    try:
        record = json.loads(saved)
    except (ValueError, TypeError, RecursionError) as error:
        raise GameError(f"this is not a saved game: it is not JSON ({error})") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise GameError("this is not a saved game")
    version = record.get("version")
    if type(version) is not int or not 1 <= version <= VERSION:
        raise GameError(f"this game was saved in format {version!r}, and this cardlang reads 1 to {VERSION}")
    there = {name: shape for name, shape in _SHAPE_IF_THERE.items() if name in record}
    for name, (kind, inner) in (_SHAPE | there | (_SHAPE_OF_OUTCOME if version > 1 else {})).items():
        value = record.get(name)
        if type(value) is not kind or (inner and any(type(entry) is not inner for entry in record[name])):
            raise GameError(f'this saved game is damaged: its "{name}" is missing or wrong')
    if any(type(source.get(part)) is not str for source in record["sources"] for part in ("name", "text")):
        raise GameError('this saved game is damaged: its "sources" is missing or wrong')
    if fingerprint(source["text"] for source in record["sources"]) != record["fingerprint"]:
        raise GameError("this saved game is damaged: its source has been changed")
    return record


def sources_of(record: Record) -> list[tuple[str, str]]:
    """The names and texts to play a record from. One of version 1 gains a file that says how it was played."""
    sources = [(source["name"], source["text"]) for source in record["sources"]]
    if record["version"] == 1:
        lines = [f"rules for {record['game']}", "policies:", *(f"  {policy}" for policy in _POLICIES_OF_VERSION_1)]
        sources.append(("policies_as_saved.cards", "\n".join(lines) + "\n"))
    return sources
