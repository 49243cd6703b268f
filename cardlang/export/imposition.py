"""Where cards and crop marks go on a page. Lengths are in millimetres, from the page's lower left corner."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..runtime.errors import GameError
from . import sizes
from .design import Design

_MARGIN = 5  # which a home printer cannot reach
_MARK, _MARK_GAP, _CROSS = 5, 1.5, 1
Stroke = tuple[float, float, float, float]


@dataclass(frozen=True)
class Grid:
    """It is in the middle of the page, so that it lines up with the other side."""

    page: sizes.Size
    slot: sizes.Size  # a card with its bleed, as it lies on the page
    bleed: float
    columns: int
    rows: int
    is_turned: bool  # the cards lie on their sides

    @property
    def places(self) -> int:
        return self.columns * self.rows

    def corner(self, at: int) -> tuple[float, float]:
        """Of a slot. They are counted as a page is read."""
        row, column = divmod(at, self.columns)
        return (
            self.page[0] / 2 + (column - self.columns / 2) * self.slot[0],
            self.page[1] / 2 + (self.rows / 2 - row - 1) * self.slot[1],
        )

    def marks(self, cards: int) -> Iterator[Stroke]:
        columns, rows = min(cards, self.columns), -(-cards // self.columns)
        left, top = self.corner(0)[0], self.corner(0)[1] + self.slot[1]
        right, bottom = left + columns * self.slot[0], top - rows * self.slot[1]
        across, up = self._cuts(left, columns, self.slot[0]), self._cuts(bottom, rows, self.slot[1])
        gap = 0 if self.bleed else _MARK_GAP
        for x in across:
            yield from ((x, top + gap, x, top + gap + _MARK), (x, bottom - gap, x, bottom - gap - _MARK))
        for y in up:
            yield from ((left - gap, y, left - gap - _MARK, y), (right + gap, y, right + gap + _MARK, y))
        # Crosses outlast the first cut, and a printer that cannot reach the paper's edge.
        for x, y in ((x, y) for x in across for y in up if self.places > 1):
            yield from ((x - _CROSS, y, x + _CROSS, y), (x, y - _CROSS, x, y + _CROSS))

    def _cuts(self, start: float, count: int, step: float) -> list[float]:
        """With no bleed, one cut parts two cards."""
        return sorted(
            {round(start + n * step + edge, 4) for n in range(count) for edge in (self.bleed, step - self.bleed)}
        )


def grid_for(design: Design, paper: str, *, has_marks: bool, is_upright: bool) -> Grid:
    """`is_upright` turns a landscape card that has a page to itself, as print shops want."""
    slot = design.with_bleed
    if paper == sizes.ONE_CARD_A_PAGE:
        is_turned = is_upright and design.is_landscape
        slot = (slot[1], slot[0]) if is_turned else slot
        room = 2 * (_MARK + _MARK_GAP) * has_marks
        return Grid((slot[0] + room, slot[1] + room), slot, design.bleed, 1, 1, is_turned)
    page = sizes.PAPERS[paper]
    grids = [
        Grid(page, (w, h), design.bleed, int((page[0] - 2 * _MARGIN) / w), int((page[1] - 2 * _MARGIN) / h), is_turned)
        for w, h, is_turned in ((*slot, False), (slot[1], slot[0], True))
    ]
    best = max(grids, key=lambda grid: grid.places)
    if not best.places:
        message = f"a card of {sizes.in_words(slot)} does not fit on {paper.capitalize()} paper"
        raise GameError(f"{message}; give each its own page with --paper {sizes.ONE_CARD_A_PAGE}")
    return best
