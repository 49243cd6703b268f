"""All that the studio's page can ask for. Each method marked `offered` takes and returns what JSON can hold."""

from __future__ import annotations

import base64
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import pydantic

from ... import files
from ...errors import CardError
from ...runtime.errors import GameError
from ...scenarios import runner
from ...table.sitting import Setup, choices_of
from .. import new_from_sheet, new_game, new_set, table_bots
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from . import editor, exports, playtests
from .balance import Asked, Balance
from .edits import Editing, Place
from .faces import Faces, Remarks
from .folder import Conflict, Folder
from .jobs import Job, in_words
from .overview import Overview
from .positions import Position
from .tables import Table, Tables

Data = dict[str, Any]
Method = TypeVar("Method", bound=Callable[..., Any])
FromOne = Annotated[int, pydantic.Field(ge=1)]
FromZero = Annotated[int, pydantic.Field(ge=0)]
OFFERED: set[str] = set()
_SECONDS_TO_STOP = 5


def offered(method: Method) -> Method:
    OFFERED.add(method.__name__)
    return pydantic.validate_call(method)


class Upload(pydantic.BaseModel):
    name: str
    data: str  # in base 64

    def kept_in(self, folder: Folder, inner: str = "") -> str:
        return folder.add(inner + Path(self.name.replace("\\", "/")).name, self.content)

    @property
    def content(self) -> bytes:
        try:
            return base64.b64decode(self.data, validate=True)
        except ValueError:
            raise GameError(f"{self.name} did not arrive whole") from None


class Studio:
    def __init__(self, top: Path, *, can_share: bool = False) -> None:
        self.folder, self.faces, self.tables = Folder(top), Faces(), Tables()
        self.can_share, self.balance = can_share, Balance()
        self._prepared: dict[str, exports.Prepared] = {}
        self._overview: Overview | None = None
        self._last_sound: Overview | None = None
        self._checking = threading.Lock()
        self._jobs: dict[str, Job] = {}

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop(_SECONDS_TO_STOP)

    def _current(self) -> Overview:
        with self._checking:
            if self._overview is None or self._overview.stamp != self.folder.stamp():
                self._overview = Overview(self.folder, self.faces)
                self._last_sound = self._overview if self._overview.build else self._last_sound
            return self._overview

    @offered
    def overview(self) -> Data:
        return self._current().data | {"canShare": self.can_share}

    # Starting

    @offered
    def beginnings(self) -> Data:
        return {"starters": [one._asdict() for one in new_game.starters()], "games": files.shipped_games()}

    @offered
    def begin(self, kind: str | None = None, game: str | None = None, sheet: Upload | None = None) -> list[str]:
        if game is not None and game not in files.shipped_games():  # any other name would be taken for a path
            raise GameError(f'there is no game "{game}"')
        top, remarks = self.folder.top, Remarks()
        if sheet:
            if not files.is_sheet(sheet.name):
                raise GameError(f"{sheet.name} is not a spreadsheet: save it as CSV, TSV, xlsx or ods")
            path = top / sheet.kept_in(self.folder)
            new_from_sheet.start_from_sheet(top, path, new_from_sheet.Asked(kind=kind, game=game), remarks)
        elif game:
            new_set.start_set(top, game)
        else:
            new_game.start_game(top, kind or "")
        return [said.replace(f"{top}/", "") for said in remarks.said]

    # Files

    @offered
    def read(self, name: str) -> Data:
        return self.folder.read(name)._asdict()

    @offered
    def save(self, name: str, text: str, version: str) -> Data:
        try:
            return {"version": self.folder.write(name, text, version).version}
        except Conflict as conflict:
            return {"conflict": conflict.now._asdict()}

    @offered
    def keep_copy(self, name: str, text: str) -> str:
        return self.folder.keep_copy(name, text.encode("utf-8", "replace"))

    @offered
    def add_picture(self, card: str, picture: Upload) -> str:
        return Editing(self.folder, self._current()).add_picture(card, picture.name, picture.content)

    # The editor

    def _at(self, name: str, text: str, line: int, offset: int) -> tuple[Snapshot, Document, int, int] | None:
        project, document = self.folder.as_typed(name, text)
        if line > len(document.source.lines) or not editor.has_cards(document):
            return None
        return project, document, line, editor.column_at(document, line, offset)

    @offered
    def glance(self, name: str, text: str, line: FromOne) -> Data:
        return editor.glance(*self.folder.as_typed(name, text), line, self.faces)

    @offered
    def suggest(self, name: str, text: str, line: FromOne, offset: FromZero) -> list[Data]:
        return editor.suggestions(*place) if (place := self._at(name, text, line, offset)) else []

    @offered
    def about(self, name: str, text: str, line: FromOne, offset: FromZero) -> Data | None:
        return editor.about(*place) if (place := self._at(name, text, line, offset)) else None

    @offered
    def words(self) -> str:
        """They are most wanted while a card has a mistake."""
        current = self._current()
        return (self._last_sound or current).words()

    # Changes by a click

    @offered
    def set_field(self, card: str, key: str, value: str) -> None:
        Editing(self.folder, self._current()).set_field(card, key, value)

    @offered
    def add_card(self, name: str, type: str) -> Place:
        return Editing(self.folder, self._current()).add_card(name, type)

    @offered
    def change_deck(self, deck: str, more: dict[str, int]) -> None:
        Editing(self.folder, self._current()).change_deck(deck, more)

    @offered
    def copy_deck(self, deck: str | None, name: str) -> str:
        return Editing(self.folder, self._current()).copy_deck(deck, name)

    @offered
    def run_scenarios(self, name: str | None = None) -> list[Data]:
        build = self._current().playable()
        own = (one for card_set in build.program.sets for one in card_set.scenarios if one.span.source in build.given)
        results = [runner.run(build, one) for one in own if name in (None, one.name)]
        return [{"name": one.scenario, "passed": one.passed, "message": one.message} for one in results]

    # Playing

    @offered
    def table_choices(self) -> Data:
        build = self._current().playable()
        return choices_of(build.rules, table_bots.NAMES) | {"leftOut": build.left_out}

    @offered
    def start_game(self, setup: Setup, with_links: bool = False) -> Data:
        if with_links and not self.can_share:
            raise GameError("seats can be shared only if the studio was started with --share")
        overview = self._current()
        key = self.tables.start(overview.playable(), setup, overview.face_keys, overview.shape, with_links=with_links)
        return self._opened(key)

    def _opened(self, key: str, seat: int | None = None) -> Data:
        table = self.tables[key]
        seat = min(table.sitting.people, default=0) if seat is None else seat
        state = table.sitting.state(min(max(seat, 0), len(table.sitting.players) - 1))
        return {"key": key, "faces": table.faces, "shape": table.shape, "links": table.links, "state": state}

    def replay(self, saved: str, seat: int = 0) -> Data:
        overview = self._current()
        return self._opened(self.tables.replay(saved, overview.build, overview.face_keys, overview.shape), seat)

    @offered
    def take_card(self, key: str, seat: int, name: str) -> Data:
        table = self.own_table(key)
        with table.lock:
            table.sitting.take_card(seat, name)
            return table.sitting.state(seat)

    def own_table(self, key: str) -> Table:
        if self.tables[key].links:
            raise GameError("this game is played by the people who have its links")
        return self.tables[key]

    @offered
    def position_as_scenario(self, key: str, seat: int, step: FromZero, name: str) -> Place:
        table = self.own_table(key)
        game = table.sitting.history[min(step, len(table.sitting.history) - 1)]
        position = Position(table.build, game, seat, table.mode)
        return Editing(self.folder, self._current()).add_scenario(position.lines, name)

    # Playtests that were sent back

    @offered
    def add_playtest(self, file: Upload) -> str:
        playtests.read(file.content, file.name)
        stem = Path(file.name.replace("\\", "/")).name.removesuffix(".json").removesuffix(".playtest")
        return self.folder.add(f"{playtests.FOLDER}/{stem}.json", file.content)

    @offered
    def list_playtests(self) -> list[Data]:
        listed = []
        for path in sorted(self.folder.top.glob(f"{playtests.FOLDER}/[!.]*.json")):
            name = self.folder.name_of(path)
            try:
                found = self._playtest(name)
                listed.append(
                    found.model_dump(include={"tester", "notes"}) | {"name": name, "hasGame": bool(found.game)}
                )
            except (CardError, GameError) as error:
                listed.append({"name": name, "error": in_words(error)})
        return listed

    def _playtest(self, name: str) -> playtests.Playtest:
        return playtests.read(files.read_bytes(self.folder.place(name)), name)

    @offered
    def replay_playtest(self, name: str) -> Data:
        found = self._playtest(name)
        return self.replay(found.game or "", found.seat)

    # Long work

    def _begin(self, kind: str, work: Callable[[Job], Any]) -> None:
        if earlier := self._jobs.get(kind):
            earlier.stop(_SECONDS_TO_STOP)
        self._jobs[kind] = Job(work)

    @offered
    def job(self, kind: Literal["print", "site", "sim", "tune"], stop: bool = False) -> Data | None:
        if (job := self._jobs.get(kind)) and stop:
            job.cancel()
        return job.status() if job else None

    @offered
    def simulate(self, asked: Asked) -> None:
        overview = self._current()
        question = asked.question(self.folder.top, overview.playable())
        self._begin("sim", lambda job: self.balance.simulate(question, job) | {"files": overview.versions})

    @offered
    def watch_finding(self, finding: FromZero) -> Data:
        return self.replay(self.balance.game_that_shows(finding))

    @offered
    def tune(self, asked: Asked, cards: list[str], pins: list[str]) -> None:
        question = asked.question(self.folder.top, self._current().playable())
        self._begin("tune", lambda job: self.balance.tune(question, cards, pins, job))

    @offered
    def accept(self, diff: str) -> None:
        self.balance.accept(diff)

    def exported(self, folder: str, name: str) -> Path:
        for prepared in self._prepared.values():
            if prepared.data["folder"] == folder:
                return prepared.file(name)
        raise GameError("this export has been replaced by a later one")

    @offered
    def export(self, wanted: exports.Wanted) -> None:
        def work(job: Job) -> Data:
            for deck in set(wanted.deck) - set(self._current().playable().rules.decks if wanted.deck else ()):
                raise GameError(f'there is no deck "{deck}"')  # it would be taken for a path
            self._prepared[kind] = exports.Prepared(self.folder.top, wanted, job)
            return self._prepared[kind].data

        self._begin(kind := "site" if wanted.to == "web" else "print", work)
