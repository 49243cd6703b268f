"""Pages to print. They are written in parts and joined on disk, so that no number of cards fills the memory."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pikepdf
from pikepdf import Matrix, Name

from ..progress import Progress
from . import sizes
from .design import Design
from .imposition import Grid
from .json_record import Record
from .printings import Printing
from .reprints import ATTACHMENT, REPRINT
from .typst_runner import Typesetter

_POINTS = 72 / sizes.INCH
_CAPTION_LENGTH = 80  # millimetres
_BATCHES_A_PART = 4


@dataclass(frozen=True)
class Plan:
    grid: Grid
    has_marks: bool
    has_backs: bool
    flips_on_short_edge: bool = False
    back_shift: sizes.Size = (0, 0)  # to the right and down, as the back is looked at

    def pages(self, cards: int) -> int:
        return math.ceil(cards / self.grid.places) * (2 if self.has_backs else 1)


class _Card(NamedTuple):
    source: pikepdf.Pdf  # which must stay open for its drawings
    face: pikepdf.Object
    back: pikepdf.Object | None


def write(
    wanted: Mapping[Printing, int], record: Record, design: Design, plan: Plan, folder: Path, progress: Progress
) -> Path:
    """`record` is of all the cards, printed or not, so that the next export can be compared with this one."""
    cards, total = _cards(wanted, design, plan, progress), sum(wanted.values())
    parts: list[Path] = []
    done = 0
    while done < total:
        with pikepdf.new() as part:
            sources: set[int] = set()
            while done < total and len(sources) < _BATCHES_A_PART:
                some = list(islice(cards, plan.grid.places))
                done += len(some)
                sources |= {id(card.source) for card in some}
                _add_sheet(
                    part,
                    some,
                    design,
                    plan,
                    f"Page {math.ceil(done / plan.grid.places)} of {math.ceil(total / plan.grid.places)}",
                )
            if not parts:
                _describe(part, record, total, plan)
            parts.append(folder / f"part-{len(parts)}.pdf")
            part.save(parts[-1], deterministic_id=True, min_version="1.7")
    next(cards, None)  # the typesetter has a last word
    return _joined(parts, folder / "whole.pdf")


def _cards(wanted: Mapping[Printing, int], design: Design, plan: Plan, progress: Progress) -> Iterator[_Card]:
    for batch in Typesetter(list(wanted), design, progress).batches("pdf", with_backs=plan.has_backs):
        source = pikepdf.open(io.BytesIO(batch.pages[0]))
        drawings = [page.as_form_xobject() for page in source.pages]
        backs = dict(zip(batch.backs, drawings[len(batch.printings) :], strict=True))
        for printing, face in zip(batch.printings, drawings, strict=False):
            yield from [_Card(source, face, backs.get(printing.back))] * wanted[printing]


def _add_sheet(part: pikepdf.Pdf, cards: list[_Card], design: Design, plan: Plan, number: str) -> None:
    grid = plan.grid
    width, height = (side * _POINTS for side in design.with_bleed)
    for is_back in (False, True) if plan.has_backs else (False,):
        page = part.add_blank_page(page_size=(grid.page[0] * _POINTS, grid.page[1] * _POINTS))
        steps = []
        for at, card in enumerate(cards):
            drawing = card.back if is_back else card.face
            assert drawing is not None
            name = page.add_resource(part.copy_foreign(drawing), Name.XObject, Name(f"/Card{at}"))
            x, y, turn = _middle(at, plan, is_back=is_back)
            cos, sin = round(math.cos(math.radians(turn))), round(math.sin(math.radians(turn)))
            placed = Matrix(1, 0, 0, 1, -width / 2, -height / 2) @ Matrix(cos, sin, -sin, cos, x * _POINTS, y * _POINTS)
            steps.append(f"q {placed.encode().decode()} cm {name} Do Q")
        if plan.has_marks and not is_back:
            lines = ([f"{end * _POINTS:.3f}" for end in stroke] for stroke in grid.marks(len(cards)))
            steps += ["q 0.3 w", *(f"{x} {y} m {to_x} {to_y} l S" for x, y, to_x, to_y in lines), "Q"]
        if grid.page not in sizes.PAPERS.values():
            _set_boxes(page, grid)
        elif plan.has_marks and not is_back:
            steps.append(
                _caption(page, grid, f"{number}. Print at actual size: a card is {sizes.in_words(design.size)}.")
            )
        page.Contents = part.make_stream("\n".join(steps).encode())


def _middle(at: int, plan: Plan, *, is_back: bool) -> tuple[float, float, int]:
    """Of a card, and how many degrees it is turned to the left. A back has its top at the same edge as its face."""
    grid = plan.grid
    x, y = (corner + side / 2 for corner, side in zip(grid.corner(at), grid.slot, strict=True))
    turn = 90 * grid.is_turned
    if not is_back:
        return x, y, turn
    x, y, turn = (x, grid.page[1] - y, 180 - turn) if plan.flips_on_short_edge else (grid.page[0] - x, y, -turn)
    return x + plan.back_shift[0], y - plan.back_shift[1], turn


def _set_boxes(page: pikepdf.Page, grid: Grid) -> None:
    """A print shop's software reads from these where to cut."""
    x, y = grid.corner(0)
    for name, inset in ((Name.BleedBox, 0.0), (Name.TrimBox, grid.bleed)):
        edges = (x + inset, y + inset, x + grid.slot[0] - inset, y + grid.slot[1] - inset)
        page.obj[name] = pikepdf.Array(round(edge * _POINTS, 3) for edge in edges)


def _caption(page: pikepdf.Page, grid: Grid, words: str) -> str:
    font = pikepdf.Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    name = page.add_resource(font, Name.Font, Name("/Caption"))
    x, y = grid.corner(0)
    upwards = f"0 1 -1 0 {(x - 2) * _POINTS:.2f} {(y + grid.slot[1] - _CAPTION_LENGTH) * _POINTS:.2f}"
    return f"q BT 0.35 g {name} 6 Tf {upwards} Tm ({words}) Tj ET Q"


def _describe(first: pikepdf.Pdf, record: Record, printed: int, plan: Plan) -> None:
    first.docinfo[Name.Title] = record.title
    first.attachments[ATTACHMENT] = record.as_bytes()
    if printed < sum(card.copies for game in record.games for card in game.cards):
        first.docinfo[REPRINT] = "yes"
    first.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=Name("/None"))
    if plan.has_backs:
        first.Root.ViewerPreferences.Duplex = Name(f"/DuplexFlip{'Short' if plan.flips_on_short_edge else 'Long'}Edge")


def _joined(parts: list[Path], whole: Path) -> Path:
    """Only a job of qpdf's copies pages without holding them all."""
    if len(parts) == 1:
        return parts[0]
    pages = [{"file": "."}, *({"file": str(part)} for part in parts[1:])]
    job = {"inputFile": str(parts[0]), "outputFile": str(whole), "pages": pages}
    try:
        pikepdf.Job(job | {"deterministicId": "", "keepFilesOpen": "n", "removeUnreferencedResources": "no"}).run()
    except RuntimeError as error:  # such as a full disk
        raise OSError(0, str(error)) from None
    for part in parts:
        part.unlink()
    return whole
