"""Exports cards: from paths and options to files."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import files, project
from ..compiler import english
from ..compiler.ir.declarations import Card
from ..errors import PathError
from ..export import art, faces, file_endings, json_record, output_files, selection, template
from ..export.selection import Selection
from ..extras import needing
from ..files import inputs, writer
from ..messages import counted
from ..progress import QUIET, Progress
from ..runtime.errors import GameError

_FORMATS_TAKING = {
    "deck": ("pdf", "html", "tts", "json"),
    "art": ("pdf", "html", "tts", "json"),
    "template": ("pdf", "html", "tts"),
    "paper": ("pdf",),
    "changed_since": ("pdf",),
    "url": ("tts",),
}
_NEED_NO_CARDS = {"template": template.DEFAULT.read_bytes, "schema": json_record.schema}


@dataclass(frozen=True)
class Request:
    paths: Sequence[str]
    to: str
    output: Path
    deck: Sequence[str] = ()
    art: Path | None = None
    template: Path | None = None
    paper: str | None = None
    changed_since: Path | None = None
    url: str | None = None
    force: bool = False


@inputs.noting()
def write_export(request: Request, progress: Progress = QUIET) -> Path | None:
    """Returns the main file, or None if there was nothing new to print."""
    _check(request)
    if request.to in _NEED_NO_CARDS:
        return _save(request, _NEED_NO_CARDS[request.to](), f"the {request.to}", progress)
    checked = project.check_paths(request.paths, progress=progress).sound()
    progress.found(checked.diagnostics)
    builds = checked.builds
    if not request.deck and not any(build.given_cards for build in builds):
        raise PathError(" ".join(request.paths), "there are no cards here; to export a deck, name it with --deck")
    if request.to in ("csv", "xlsx"):
        return _sheet(request, checked.only_build(request.paths), progress)
    chosen = selection.of_decks(builds, request.deck, progress.warn) if request.deck else selection.of_sets(builds)
    if not chosen.entries:
        raise PathError(" ".join(request.deck), "there are no cards in this deck")
    export = {"json": _json, "html": _html, "pdf": _pdf, "tts": _tts}[request.to]
    return export(request, chosen, art.find(builds, request.art, progress.warn), progress)


def _check(request: Request) -> None:
    for option, formats in _FORMATS_TAKING.items():
        if getattr(request, option) not in (None, ()) and request.to not in formats:
            raise GameError(f"--{option.replace('_', '-')} is for {english.listed(formats)}, not for {request.to}")
    if request.to in _NEED_NO_CARDS and request.paths:
        raise GameError(f"the {request.to} is the same for all cards, so --to {request.to} takes no PATH")
    if request.to not in _NEED_NO_CARDS and not request.paths:
        raise GameError("say which cards to export: a .cards file, a folder of them, or a shipped game's name")
    for path in request.paths:
        if files.is_deck_list(path):
            raise PathError(path, "to export a deck list, put --deck before it")
    if request.to != "tts" and os.path.isdir(request.output):  # noqa: PTH112 - it never raises
        raise PathError(str(request.output), f"this is a folder, and --to {request.to} writes a file")
    if request.output.suffix.lower() == files.SUFFIX:
        raise PathError(str(request.output), f"an export is not a {files.SUFFIX} file; choose another name")
    file_endings.check(request.output, request.to)
    if request.changed_since and not request.force and writer.is_among(request.output, [request.changed_since]):
        message = "--changed-since reads this file, so it is left as it is; choose another name for -o, or add --force"
        raise PathError(str(request.output), message)
    if request.url is not None and not re.fullmatch(r"https?://[^\s?#/][^\s?#]*", request.url):
        raise GameError("--url is the web address of a folder, such as https://example.org/cards/")


def _save(request: Request, data: bytes, what: str, progress: Progress) -> Path:
    progress.step(1, 1)
    output_files.save(request.output.parent, {request.output.name: data}, force=request.force, inputs=inputs.so_far())
    progress.note(f"Wrote {what} to {request.output}")
    if doubt := file_endings.doubt(request.output, request.to):
        progress.warn(doubt)
    return request.output


def _cards_in(chosen: Selection) -> str:
    return counted(sum(entry.copies for entry in chosen.entries), "card")


def _sheet(request: Request, build: project.Build, progress: Progress) -> Path:
    from ..sheets.exporter import sheet_bytes

    cards = build.given_cards
    data = sheet_bytes(build, cards, "xlsx" if request.to == "xlsx" else "csv", progress.note)
    return _save(request, data, counted(len(cards), "card"), progress)


def _json(request: Request, chosen: Selection, pictures: dict[Card, Path], progress: Progress) -> Path:
    return _save(request, json_record.record_of(chosen, pictures).as_bytes(), _cards_in(chosen), progress)


def _html(request: Request, chosen: Selection, pictures: dict[Card, Path], progress: Progress) -> Path:
    from ..export import gallery

    printings = faces.printings(chosen.entries, pictures, progress.warn)
    return _save(request, gallery.page(chosen, printings, request.template, progress.warn), _cards_in(chosen), progress)


def _pdf(request: Request, chosen: Selection, pictures: dict[Card, Path], progress: Progress) -> Path | None:
    with needing("print"):
        from ..export import pdf, reprints

    whole = json_record.record_of(chosen, pictures)
    copies = [entry.copies for entry in chosen.entries]
    if request.changed_since:
        copies, notes = reprints.since(request.changed_since, whole)
        for note in notes:
            progress.note(note)
        if not any(copies):
            progress.note(f"There is nothing new to print since {request.changed_since}, so no file was written.")
            return None
        if not request.force and reprints.is_a_whole_print(request.output):
            message = "this holds all its cards, and a reprint has only those that changed, so it is left as it is"
            raise PathError(str(request.output), f"{message}; choose another name, or add --force")
    wanted = [
        pair for pair in zip(faces.printings(chosen.entries, pictures, progress.warn), copies, strict=True) if pair[1]
    ]
    data = pdf.sheets(wanted, whole, request.paper or "a4", request.template, progress.warn)
    pages = math.ceil(sum(copies) / pdf.CARDS_A_PAGE)
    return _save(request, data, f"{counted(sum(copies), 'card')} on {counted(pages, 'page')}", progress)


def _tts(request: Request, chosen: Selection, pictures: dict[Card, Path], progress: Progress) -> Path:
    with needing("print"):
        from ..export import tts

    # The game writes a local picture as "file:///" and its path, with nothing escaped.
    local = f"file:///{os.path.realpath(request.output)}{os.sep}"
    address = request.url.rstrip("/") + "/" if request.url else local
    printings = faces.printings(chosen.entries, pictures, progress.warn)
    progress.note(f"Drawing {counted(len(printings), 'face')}...")
    contents = tts.table_files(chosen, printings, address, request.template, progress.warn)
    progress.step(1, 1)
    output_files.save(request.output, contents, force=request.force, inputs=inputs.so_far())
    progress.note(f"Wrote {_cards_in(chosen)} to {request.output / [*contents][-1]}")
    if not request.url:
        progress.note("Its pictures are on this computer only. To play with others, see --url.")
    return request.output / [*contents][-1]
