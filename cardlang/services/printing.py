"""From a sheet or a game's cards to their faces, and a drawing of one face."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from .. import files, project
from ..errors import PathError
from ..export import faces, json_record, selection, sheet_faces
from ..export.design import Choices, Design, design_of
from ..export.printings import Printing, PrintRun
from ..export.style_files import StyleFiles
from ..extras import needing
from ..progress import QUIET, Progress
from ..runtime.errors import GameError
from ..sheet_cards import Sheet
from ..sheets.card_list import Reading, read_sheet

_CORRECTION = 'To change what a column holds, add --column "HEADER=name", or type, cost, text, detail and so on.'


@dataclass(frozen=True, kw_only=True)
class Wanted(Choices):
    """Which cards, and how they are to look."""

    deck: Sequence[str] = ()
    art: Path | None = None
    style: Path | None = None
    back: str | None = None
    column: Sequence[tuple[str, str]] = ()
    tab: Sequence[str] = ()
    header_row: int | None = None


@dataclass(frozen=True)
class Cards:
    run: PrintRun
    design: Design
    record: Callable[[], json_record.Record]  # it reads every picture
    has_own_backs: bool = False


def sheet_among(paths: Sequence[str], wanted: Wanted) -> Path | None:
    """None if they are a game's cards."""
    sheets = [path for path in paths if files.is_sheet(path)]
    if sheets and len(paths) > 1:
        raise PathError(sheets[0], "a spreadsheet is exported by itself; give no other file with it")
    if sheets and wanted.deck:
        raise GameError("--deck is for a game's cards; a spreadsheet is a deck as it is, and --tab takes part of it")
    given = {"--column": wanted.column, "--tab": wanted.tab, "--header-row": wanted.header_row is not None}
    for option in (option for option, value in given.items() if value and not sheets):
        raise GameError(f"{option} is for a spreadsheet, and these are card files")
    return Path(sheets[0]) if sheets else None


def sheet_at(path: Path, wanted: Wanted, progress: Progress) -> tuple[Sheet, StyleFiles]:
    styles = StyleFiles([path.parent], wanted.style)
    sheet = read_sheet(path, Reading(wanted.column, wanted.tab, wanted.header_row, styles.settings.places), progress)
    if not wanted.column:
        progress.note(_CORRECTION)
    return sheet, styles


def cards_at(paths: Sequence[str], wanted: Wanted, progress: Progress = QUIET) -> Cards:
    if not (path := sheet_among(paths, wanted)):
        checked = project.check_paths(paths, progress=progress).sound()
        progress.found([found for found in checked.diagnostics if found.code != "not-yet"])  # such a card prints
        if not wanted.deck and not any(build.given_cards for build in checked.builds):
            raise PathError(" ".join(paths), "there are no cards here; to export a deck, name it with --deck")
        return cards_of(checked.builds, wanted, progress)
    if wanted.art and not os.path.isdir(wanted.art):  # noqa: PTH112 - it never raises
        raise PathError(str(wanted.art), "there is no such folder of art")
    sheet, styles = sheet_at(path, wanted, progress)
    run = sheet_faces.print_run(sheet, styles, wanted.art, wanted.back, progress.warn)
    if not run.printings:
        raise PathError(str(path), "every quantity is 0, so there is nothing to export")
    has_own_backs = bool(styles.settings.back) or any(card.at("back") for card in sheet.cards)
    return Cards(run, design_of([styles], wanted), partial(json_record.record_of_sheet, sheet, run), has_own_backs)


def cards_of(builds: Sequence[project.Build], wanted: Wanted, progress: Progress = QUIET) -> Cards:
    """For cards that are already checked, as an editor's are."""
    chosen = selection.of_decks(builds, wanted.deck, progress.warn) if wanted.deck else selection.of_sets(builds)
    if not chosen.entries:
        raise PathError(" ".join(wanted.deck), "there are no cards in this deck")
    run, styles = faces.print_run(
        builds, chosen, progress.warn, art_folder=wanted.art, style=wanted.style, back=wanted.back
    )
    has_own_backs = any(style.settings.back or "back" in style.settings.places.values() for style in styles)
    return Cards(run, design_of(styles, wanted), partial(json_record.record_of, chosen, run.printings), has_own_backs)


def draw(
    printing: Printing,
    design: Design,
    kind: Literal["svg", "png"] = "svg",
    *,
    back: bool = False,
    dpi: int = 150,
    progress: Progress = QUIET,
) -> bytes:
    """One of a run's printings. `progress` is warned of text that is cut off, and of letters that no font has."""
    with needing("print"):
        from ..export.typst_runner import Typesetter

    [batch] = Typesetter([printing], design, progress).batches(kind, dpi, with_backs=back)
    return batch.pages[-1]
