"""Print-and-play sheets."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path

import pypdf
from pypdf.generic import NameObject

from .faces import Printing
from .json_record import Record
from .reprints import ATTACHMENT, REPRINT
from .selection import Warn
from .typst_runner import typesetter

CARDS_A_PAGE = 9
_PAPERS = {"a4": "a4", "letter": "us-letter"}


def sheets(
    wanted: Sequence[tuple[Printing, int]], record: Record, paper: str, template: Path | None, warn: Warn
) -> bytes:
    """`record` is of all the cards, printed or not, so that the next export can be compared with this one."""
    order = [at for at, (_, copies) in enumerate(wanted) for _ in range(copies)]
    with typesetter([printing for printing, _ in wanted], template, warn) as press:
        writer = pypdf.PdfWriter(clone_from=io.BytesIO(press.sheets(order, _PAPERS[paper], record.title)))
    writer.add_attachment(ATTACHMENT, record.as_bytes())
    if len(order) < sum(card.copies for game in record.games for card in game.cards):
        writer.add_metadata({REPRINT: "yes"})
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()
