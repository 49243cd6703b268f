"""Makes a project of a spreadsheet, and brings it up to date when the sheet has changed."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pydantic

from .. import files
from ..dsl.diagnostics import Diagnostic, has_errors
from ..dsl.encoding import decode
from ..dsl.source import Source
from ..errors import PathError
from ..export import style_files
from ..export.picture_files import SUFFIXES, PictureFiles, names_a_file
from ..export.safe_paths import subfolders, within
from ..files import writer
from ..progress import QUIET, Progress
from ..runtime.errors import GameError
from ..runtime.names import fold
from ..sheets import new_project
from ..sheets.card_list import Reading, read_sheet
from ..sheets.card_list.roles import role_called
from ..sheets.new_project import CARDS, TYPES, Outcome
from . import new_folder, new_game

RECORD = ".cardlang-sheet.json"
_RULES = f"rules{files.SUFFIX}"
_BESIDE_A_SHEET = {"symbols": SUFFIXES, "icons": SUFFIXES, "fonts": (".ttf", ".otf", ".ttc")}


class Asked(pydantic.BaseModel):
    """It is remembered, so that an update needs only the folder and the sheet."""

    kind: str | None = None
    game: str | None = None
    column: Sequence[tuple[str, str]] = ()
    types: Sequence[tuple[str, str]] = ()
    tab: Sequence[str] = ()
    header_row: int | None = None


class _Record(pydantic.BaseModel):
    """What the sheet last gave. Whatever differs from it was written by hand."""

    version: Literal[1] = 1
    asked: Asked
    texts: dict[str, str] = {}
    card_texts: dict[str, list[str]] = {}
    copied: dict[str, str] = {}  # the digest of each picture
    style: dict[str, Any] = {}


class Made(NamedTuple):
    cards: int
    unfinished: int
    game: str | None  # if its rules are not in the folder
    deck: str | None
    is_the_tables: bool
    is_an_update: bool
    diagnostics: list[Diagnostic]


def start_from_sheet(folder: Path, sheet: Path, asked: Asked, progress: Progress = QUIET) -> Made:
    last = _last_record(folder)
    asked = _with_earlier(asked, last.asked, folder) if last else asked
    title = new_folder.title_of(folder) or "My Cards"
    starter = {} if last else _starter(asked, title)
    for name in () if last else (*starter, TYPES, CARDS):
        if os.path.lexists(folder / name):
            advice = "; to add cards to that game, give a new folder and --game" * (name == _RULES)
            raise PathError(str(folder / name), f"this file is already there, and is left as it is{advice}")
    styles = style_files.StyleFiles([sheet.parent])
    fields = _fields_named(asked.column)
    roles = [
        (header, word if role_called(word) else "stat" if "/" in word else "detail") for header, word in asked.column
    ]
    # In the project's own folder, the style's places are those of its fields.
    is_at_home = os.path.realpath(sheet.parent) == os.path.realpath(folder)
    places = {} if is_at_home and last else styles.settings.places
    read = read_sheet(sheet, Reading(roles, asked.tab, asked.header_row, places), progress)
    copier = _Copier(folder, sheet, last.copied if last else {}, progress)

    def make(texts: dict[str, str]) -> Outcome:
        new = [
            decode(text.encode(), str(folder / name), name)
            for name, text in texts.items()
            if name.endswith(files.SUFFIX)
        ]
        setting = new_project.Setting(
            folder=folder,
            title=title,
            sources=[*new, *_sources(folder, asked.game)],
            shipped=asked.game if asked.game in files.shipped_games() else None,
            has_no_rules=not (asked.kind or asked.game),
            columns=fields,
            settled=[*(fold(header) for header, _ in asked.column), *(key.replace("_", " ") for key in places)],
            parents={fold(own): theirs for own, theirs in asked.types},
            last=last.texts if last else {},
            last_texts=last.card_texts if last else {},
        )
        return new_project.make(read, setting, copier.picture, progress)

    rules = {name: text for name, text in starter.items() if name == _RULES or not name.endswith(files.SUFFIX)}
    outcome = make(rules)
    if starter != rules and not _can_be_played(outcome):
        outcome = make(rules := starter)
        outcome.notes.append("the starter's cards are kept, as the sheet's are not yet enough for a game")
    style = _style_for(outcome, {} if is_at_home else styles.settings.model_dump(exclude_unset=True), copier)
    record = _Record(
        asked=asked.model_copy(update={"game": _as_stored(asked.game, folder)}),
        texts=outcome.from_the_sheet,
        card_texts=outcome.card_texts,
        copied=copier.finish(),
        style=style,
    )
    changes: list[writer.Change] = [(folder / name, text.encode()) for name, text in rules.items()]
    changes += [_rewritten(folder / name, text) for name, text in outcome.texts.items()]
    changes += [*_restyled(folder, rules, style, last.style if last else {}), *copier.changes]
    progress.step(1, 1)
    writer.write([*changes, (folder / RECORD, record.model_dump_json(indent=1).encode())])
    for note in outcome.notes:
        progress.note(f"note: {note}")
    diagnostics = outcome.checked.diagnostics
    unfinished = {found.within for found in diagnostics if found.code == "not-yet" and Path(found.file).name == CARDS}
    deck = outcome.set_name if outcome.has_a_deck else None
    return Made(len(read.cards), len(unfinished), asked.game, deck, outcome.is_the_tables, bool(last), diagnostics)


def _last_record(folder: Path) -> _Record | None:
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 - it never raises
        raise PathError(str(folder), "this is a file, and a folder must go here")
    if not os.path.lexists(folder / RECORD):
        return None
    try:
        return _Record.model_validate_json(files.read_bytes(within(folder / RECORD, folder)))
    except pydantic.ValidationError:
        message = "this record of the sheet cannot be read, so your own changes cannot be told from the sheet's"
        raise PathError(str(folder / RECORD), f"{message}; put it back as it was, or start a new folder") from None


def _as_stored(game: str | None, folder: Path) -> str | None:
    return game if not game or game in files.shipped_games() else os.path.join(".", os.path.relpath(game, folder))  # noqa: PTH118


def _with_earlier(asked: Asked, earlier: Asked, folder: Path) -> Asked:
    is_shipped = not earlier.game or earlier.game in files.shipped_games()
    game = earlier.game if is_shipped else os.path.normpath(folder / str(earlier.game))
    is_other_kind = asked.kind and new_game.kind_called(asked.kind) != (
        earlier.kind and new_game.kind_called(earlier.kind)
    )
    if is_other_kind or (asked.game and is_shipped and asked.game != game):
        raise GameError(f"{folder} already has its rules; to put the sheet on others, start a new folder")
    return Asked(
        kind=earlier.kind,
        game=asked.game or game,
        column=list({fold(pair[0]): pair for pair in (*earlier.column, *asked.column)}.values()),
        types=list({fold(pair[0]): pair for pair in (*earlier.types, *asked.types)}.values()),
        tab=asked.tab or earlier.tab,
        header_row=earlier.header_row if asked.header_row is None else asked.header_row,
    )


def _starter(asked: Asked, title: str) -> dict[str, str]:
    name = new_game.name_for(title)
    if asked.kind or asked.game:
        return new_game.texts_of(asked.kind, name, title) if asked.kind else {}
    return {_RULES: files.read(new_project.PLAIN_RULES).text.replace('plain "Plain"', f'{name} "{title}"')}


def _fields_named(columns: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The game's field for each header. "P/T=attack/health" gives two."""
    pairs = [(header, word) for header, word in columns if not role_called(word)]
    halves = [zip(*(part.split("/") for part in pair), strict=False) if "/" in pair[1] else [pair] for pair in pairs]
    return {fold(header): word.strip() for half in halves for header, word in half}


def _sources(folder: Path, game: str | None) -> list[Source]:
    has_cards = os.path.isdir(folder) and any(folder.rglob(f"[!.]*{files.SUFFIX}"))  # noqa: PTH112
    return files.gather([*([game] if game and game not in files.shipped_games() else []), *[str(folder)] * has_cards])


def _can_be_played(outcome: Outcome) -> bool:
    if has_errors(outcome.checked.diagnostics) or not outcome.has_a_deck or outcome.needs_another_deck:
        return False
    return any(not card.not_yet for build in outcome.checked.builds for card in build.given_cards)


def _rewritten(path: Path, text: str) -> writer.Change:
    return writer.rewritten(files.read(path), text) if os.path.lexists(path) else (path, text.encode())


def _style_for(outcome: Outcome, of_the_sheet: dict[str, Any], copier: _Copier) -> dict[str, Any]:
    """Puts each new field where it stands when the sheet itself is printed."""
    style = {name: value for name, value in of_the_sheet.items() if name not in ("places", "labels", "color_by")}
    if style.get("back"):
        style["back"] = copier.picture(style["back"], style_files.FILE_NAME)
    places: dict[str, str] = {}
    for one in outcome.fields:
        place = {"color": "kind", "name": "detail"}.get(one.role, one.role)
        places |= {one.key: place} if place != {"number": "stat", "text": "detail"}.get(one.kind) else {}
    colored = [one.key for one in outcome.fields if one.role == "color" and one.kind == "list"]
    return {"version": 1, "markup": True, "places": places, **style} | ({"color_by": colored} if colored else {})


def _restyled(folder: Path, starter: dict[str, str], new: dict[str, Any], last: dict[str, Any]) -> list[writer.Change]:
    path = folder / style_files.FILE_NAME
    style_files.StyleFiles([folder])  # refuses one that is broken
    now = json.loads(files.read(path).text if os.path.lexists(path) else starter.get(path.name, "{}"))
    merged = _merged(last, now, new)
    return [(path, (json.dumps(merged, indent=2, ensure_ascii=False) + "\n").encode())] if merged != now else []


def _merged(last: dict[str, Any], now: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """A setting follows the sheet unless it was changed by hand."""
    merged = {}
    for name in {**now, **new}:
        if isinstance(now.get(name), dict):
            merged[name] = _merged(last.get(name, {}), now[name], new.get(name, {}))
        elif (value := new.get(name) if now.get(name) == last.get(name) else now.get(name)) is not None:
            merged[name] = value
    return merged


class _Copier:
    """Brings the sheet's pictures into the project, which reads none outside its folder."""

    def __init__(self, folder: Path, sheet: Path, earlier: dict[str, str], progress: Progress) -> None:
        self._folder, self._sheet, self._earlier, self._progress = folder, sheet, earlier, progress
        self._pictures = PictureFiles([sheet.parent], None, progress.warn)
        self._wanted: dict[str, Path] = {}
        self.changes: list[writer.Change] = []

    def picture(self, written: str, place: str) -> str:
        """Its name in the project. Words, or a picture that is missing, stay as written."""
        is_worth_a_warning = names_a_file(written)
        found = self._pictures.named(written, f"{self._sheet}: {place}") if is_worth_a_warning else None
        if not (found := found or (None if is_worth_a_warning else self._pictures.for_card(written))):
            return written
        real, home = Path(os.path.realpath(found)), os.path.realpath(self._folder)
        if real.is_relative_to(home):
            return real.relative_to(home).as_posix()
        name = real.relative_to(os.path.realpath(self._sheet.parent)).as_posix()
        name = name if "/" in name else f"pictures/{name}"
        self._wanted[name] = found
        return name

    def finish(self) -> dict[str, str]:
        """The digest of each file as the sheet's folder has it."""
        self._pictures.report_missing()
        for beside in subfolders([self._sheet.parent], _BESIDE_A_SHEET):
            paths = [path for path in beside.iterdir() if path.suffix.lower() in _BESIDE_A_SHEET[beside.name.lower()]]
            self._wanted |= {f"{beside.name}/{path.name}": within(path, beside) for path in paths}
        digests = {name: _digest(path) for name, path in self._wanted.items()}
        for name, path in self._wanted.items():
            copy = within(self._folder / name, self._folder)
            if not os.path.lexists(copy) or _digest(copy) == self._earlier.get(name):
                self.changes.append((copy, path))
            elif digests[name] not in (_digest(copy), self._earlier.get(name)):
                self._progress.warn(f"{copy} is your own, and is kept; the sheet's is {path}")
        return digests


def _digest(path: Path) -> str:
    return hashlib.sha256(files.read_bytes(path)).hexdigest()
