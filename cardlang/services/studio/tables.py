"""The games that are open in a studio, and the links that give people their seats."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...project import Build, saved_games
from ...runtime.errors import GameError
from ...runtime.for_tools import RecordedGame, read_record, replay
from ...table.sitting import Setup, Sitting
from .. import table_bots
from ..board_hints import zones_for

_MOST_OPEN = 30


@dataclass
class Table:
    sitting: Sitting
    faces: Mapping[str, str]  # the key of each card's face, as it was when the game began
    shape: float
    build: Build
    mode: str
    links: dict[int, str] = field(default_factory=dict)  # each seat's secret
    lock: threading.Lock = field(default_factory=threading.Lock)


class Seat(NamedTuple):
    table: Table
    number: int


class Tables:
    def __init__(self) -> None:
        self._open: dict[str, Table] = {}

    def __getitem__(self, key: str) -> Table:
        if key not in self._open:
            raise GameError("this game is no longer open")
        return self._open[key]

    def _add(self, table: Table) -> str:
        key = secrets.token_hex(8)
        self._open[key] = table
        unshared = [other for other, one in self._open.items() if not one.links]
        for old in unshared[:-_MOST_OPEN]:
            del self._open[old]
        return key

    def start(self, build: Build, setup: Setup, faces: Mapping[str, str], shape: float, *, with_links: bool) -> str:
        sitting = Sitting.new(build.rules, zones_for(build), setup, table_bots.makers(build, setup))
        mode = build.rules.catalog.table(setup.mode, None, len(setup.players)).mode.name
        links = {seat: secrets.token_urlsafe(16) for seat in sitting.people if with_links}
        return self._add(Table(sitting, faces, shape, build, mode, links))

    def replay(self, saved: str, today: Build | None, faces: Mapping[str, str], shape: float) -> str:
        """`faces` are today's, so those of cards that were otherwise then are left out."""
        record = read_record(saved)
        build = saved_games.build_of(record, "saved game")
        now, then = (_as_printed(one) if one else {} for one in (today, build))
        faces = {name: key for name, key in faces.items() if then.get(name) == now.get(name)}
        steps = replay(build.rules.catalog, record)
        playable = (game for game in steps if not isinstance(game, RecordedGame))
        return self._add(
            Table(Sitting.replaying(build.rules, zones_for(build), playable), faces, shape, build, record["mode"])
        )

    def seat_for(self, secret: str) -> Seat | None:
        for table in list(self._open.values()):
            for number, link in table.links.items():
                if secrets.compare_digest(link.encode(), secret.encode("utf-8", "replace")):
                    return Seat(table, number)
        return None


def _as_printed(build: Build) -> dict[str, object]:
    return {face.name: (face.fields, face.text) for face in build.rules.catalog.book.cards.values()}
