"""Exports cards: from paths and options to files."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from .. import files, project
from ..compiler import english
from ..errors import PathError
from ..export import file_endings, imposition, json_record, output_files, sizes, template
from ..extras import needing
from ..files import inputs, writer
from ..messages import counted
from ..progress import QUIET, Progress
from ..runtime.errors import GameError
from .printing import Cards, Wanted, cards_at, sheet_among, sheet_at

_DRAWN, _ON_PAPER = ("pdf", "html", "tts", "png"), ("pdf", "png")
_FORMATS_TAKING = {
    "deck": (*_DRAWN, "json"),
    "art": (*_DRAWN, "json", "web"),
    **dict.fromkeys(("template", "size", "landscape", "look"), (*_DRAWN, "web")),
    **dict.fromkeys(("shop", "bleed", "safe", "guides", "backs"), _ON_PAPER),
    **dict.fromkeys(("paper", "changed_since", "marks", "flip", "back_shift"), ("pdf",)),
    "back": ("pdf", "tts", "png"),
    "dpi": ("png",),
    "url": ("tts",),
}
_NEED_NO_CARDS = {"template": template.DEFAULT.read_bytes, "schema": json_record.schema}
_FOLDERS = ("tts", "png", "web")
_PICTURES = "(pictures)"  # what the ledger calls an export of them
_ABOUT_A_SITE = "Open index.html to play. Send the whole folder to a playtester, or put it on any web host."
_USUAL_DPI = 300
_MOST_SHIFT = 10


@dataclass(frozen=True)
class Request(Wanted):
    paths: Sequence[str]
    to: str
    output: Path
    _: KW_ONLY
    paper: str | None = None
    marks: bool | None = None
    backs: bool | None = None
    flip: Literal["long", "short"] | None = None
    back_shift: str | None = None
    dpi: int | None = None
    changed_since: Path | None = None
    url: str | None = None
    force: bool = False


class Export(NamedTuple):
    contents: Mapping[str, writer.Content]  # by name, with the main file last
    what: str  # such as "9 cards on 1 page"
    advice: str = ""


@inputs.noting()
def write_export(request: Request, progress: Progress = QUIET) -> Path | None:
    """Returns the main file or folder, or None if there was nothing new to print."""
    with previewing(request, progress) as export:
        if export is None:
            return None
        progress.step(1, 1)
        folder = request.output if request.to in _FOLDERS else request.output.parent
        main = _PICTURES if request.to == "png" else [*export.contents][-1]
        output_files.save(folder, export.contents, main, force=request.force, inputs=inputs.so_far())
    written = folder / main if request.to == "tts" else request.output
    progress.note(f"Wrote {export.what} to {written}")
    if export.advice:
        progress.note(export.advice)
    if doubt := file_endings.doubt(request.output, request.to):
        progress.warn(doubt)
    return written


@contextmanager
def previewing(request: Request, progress: Progress = QUIET) -> Iterator[Export | None]:
    """Makes an export, and writes nothing to its output. Its larger files are temporary, and last for the block."""
    _check(request)
    if request.to in _NEED_NO_CARDS:
        yield Export({request.output.name: _NEED_NO_CARDS[request.to]()}, f"the {request.to}")
    elif request.to in ("csv", "xlsx"):
        yield _sheet(request, progress)
    elif request.to == "web":
        with needing("print"):
            from .web_site import site_of
        contents, title = site_of(request.paths, request, progress)
        yield Export(contents, f"a site that plays {title}", _ABOUT_A_SITE)
    elif request.to == "json":
        cards = cards_at(request.paths, request, progress)
        yield Export({request.output.name: cards.record().as_bytes()}, counted(cards.run.cards, "card"))
    else:
        cards = cards_at(request.paths, request, progress)
        with ExitStack() as stack:
            try:
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardlang-")))
                export = {"html": _html, "pdf": _pdf, "tts": _tts, "png": _png}[request.to](
                    request, cards, folder, progress
                )
            except OSError as error:
                raise PathError(tempfile.gettempdir(), f"the cards cannot be drawn here: {error.strerror}") from None
            yield export


def _check(request: Request) -> None:
    for option, formats in _FORMATS_TAKING.items():
        if getattr(request, option) not in (None, (), False) and request.to not in formats:
            raise GameError(f"--{option.replace('_', '-')} is for {english.listed(formats)}, not for {request.to}")
    if request.to in _NEED_NO_CARDS and request.paths:
        raise GameError(f"the {request.to} is the same for all cards, so --to {request.to} takes no PATH")
    if request.to not in _NEED_NO_CARDS and not request.paths:
        raise GameError("say which cards to export: a spreadsheet, a .cards file, a folder, or a shipped game's name")
    for path in request.paths:
        if files.is_deck_list(path):
            raise PathError(path, "to export a deck list, put --deck before it; a spreadsheet's name ends in .csv")
    if request.to not in _FOLDERS and os.path.isdir(request.output):  # noqa: PTH112 - it never raises
        raise PathError(str(request.output), f"this is a folder, and --to {request.to} writes a file")
    if request.output.suffix.lower() == files.SUFFIX:
        raise PathError(str(request.output), f"an export is not a {files.SUFFIX} file; choose another name")
    file_endings.check(request.output, request.to)
    if request.changed_since and not request.force and writer.is_among(request.output, [request.changed_since]):
        message = "--changed-since reads this file, so it is left as it is; choose another name for -o, or add --force"
        raise PathError(str(request.output), message)
    if request.url is not None and not re.fullmatch(r"https?://[^\s?#/][^\s?#]*", request.url):
        raise GameError("--url is the web address of a folder, such as https://example.org/cards/")
    if request.backs is False and (request.back or request.flip or request.back_shift):
        raise GameError("--back, --flip and --back-shift are for backs, and --no-backs prints none")


def _sheet(request: Request, progress: Progress) -> Export:
    from ..sheets.exporter import sheet_bytes, table_bytes

    kind: Literal["csv", "xlsx"] = "xlsx" if request.to == "xlsx" else "csv"
    if path := sheet_among(request.paths, request):
        sheet, _ = sheet_at(path, request, progress)
        return Export({request.output.name: table_bytes(sheet.table(), kind)}, counted(sheet.copies, "card"))
    checked = project.check_paths(request.paths, progress=progress).sound()
    progress.found(checked.diagnostics)
    if not any(build.given_cards for build in checked.builds):
        raise PathError(" ".join(request.paths), "there are no cards here")
    build = checked.only_build(request.paths)
    data = sheet_bytes(build, build.given_cards, kind, progress.note)
    return Export({request.output.name: data}, counted(len(build.given_cards), "card"))


def _html(request: Request, cards: Cards, folder: Path, progress: Progress) -> Export:
    from ..export import gallery

    is_drawn = request.template or request.size or request.landscape or request.look
    gallery.write(cards.run, cards.design if is_drawn else None, folder / "gallery.html", progress)
    return Export({request.output.name: folder / "gallery.html"}, counted(cards.run.cards, "card"))


def _has_backs(request: Request, cards: Cards) -> bool:
    is_implied = cards.has_own_backs or request.shop or request.back or request.flip or request.back_shift
    return bool(is_implied) if request.backs is None else request.backs


def _pdf(request: Request, cards: Cards, folder: Path, progress: Progress) -> Export | None:
    with needing("print"):
        from ..export import pdf, reprints

    paper = request.paper or (sizes.ONE_CARD_A_PAGE if request.shop else "a4")
    is_a_sheet = paper != sizes.ONE_CARD_A_PAGE
    has_marks = is_a_sheet if request.marks is None else request.marks
    shift = sizes.pair(request.back_shift or "0x0", "--back-shift", -_MOST_SHIFT, _MOST_SHIFT)
    if shift is None:
        raise GameError("--back-shift is how far to move the backs to the right and down, such as 1.5x-0.5mm")
    grid = imposition.grid_for(cards.design, paper, has_marks=has_marks, is_upright=bool(request.shop))
    plan = pdf.Plan(grid, has_marks, _has_backs(request, cards), request.flip == "short", shift)
    whole = cards.record()
    copies = [printing.copies for printing in cards.run.printings]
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
    wanted = {printing: count for printing, count in zip(cards.run.printings, copies, strict=True) if count}
    written = pdf.write(wanted, whole, cards.design, plan, folder, progress)
    what = f"{counted(sum(copies), 'card')} on {counted(plan.pages(sum(copies)), 'page')}"
    advice = f"Every second page has the backs. Print on both sides, and flip on the {request.flip or 'long'} edge."
    return Export({request.output.name: written}, what, advice if plan.has_backs and is_a_sheet else "")


def _png(request: Request, cards: Cards, folder: Path, progress: Progress) -> Export:
    with needing("print"):
        from ..export import png

    dpi, has_backs, is_upright = request.dpi or _USUAL_DPI, _has_backs(request, cards), bool(request.shop)
    width, height = png.pixels(cards.design, dpi, is_upright=is_upright)
    written = png.write(cards.run, cards.design, folder, progress, dpi=dpi, has_backs=has_backs, is_upright=is_upright)
    backs = f" and {counted(len(written) - cards.run.cards, 'back')}" if has_backs else ""
    return Export(written, f"{counted(cards.run.cards, 'card')}{backs} of {width} x {height} pixels")


def _tts(request: Request, cards: Cards, folder: Path, progress: Progress) -> Export:
    with needing("print"):
        from ..export import tts

    # The game writes a local picture as "file:///" and its path, with nothing escaped.
    local = f"file:///{os.path.realpath(request.output)}{os.sep}"
    address = request.url.rstrip("/") + "/" if request.url else local
    progress.note(f"Drawing {counted(len(cards.run.printings), 'face')}...")
    written = tts.write(cards.run, cards.design, address, folder, progress)
    advice = "" if request.url else "Its pictures are on this computer only. To play with others, see --url."
    return Export(written, counted(cards.run.cards, "card"), advice)
