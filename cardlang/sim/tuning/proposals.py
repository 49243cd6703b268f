"""What tuning found, as data, and how a proposal is written to its file."""

from __future__ import annotations

import difflib
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from ... import files
from ...errors import PathError
from ...files import writer
from ..results import Estimate


class Edit(BaseModel):
    """Of one whole line. No edit adds a line or takes one away."""

    line: int
    old: str
    new: str
    card: str = ""  # whose line it is


class Proposal(BaseModel):
    """`before` and `after` are a card's impact, or a deck's or a seat's win rate less an even share."""

    kind: Literal["card", "deck", "rule"]
    subject: str  # the card, the deck that the changes to cards upset, or the seat that had the advantage
    file: str
    old_text: str  # the cards' declarations, or the rules' lines that change
    new_text: str
    diff: str
    edits: list[Edit]
    before: Estimate
    after: Estimate  # from seeds that the search had not used
    games: int  # of that check
    is_in_range: bool  # as the check found it
    holds: bool  # it is in range or near it, and upsets no deck
    summary: str  # all of that in words
    note: str = ""
    stamp: str  # of the file as it was tuned
    beside: list[Edit] = []  # the other proposals' edits to this file, which may be made first


class Left(BaseModel):
    """A card or a seat for which nothing is proposed."""

    subject: str
    reason: str


class DeckRate(BaseModel):
    name: str
    win_rate: Estimate


class Tuned(BaseModel):
    format: Literal["cardlang tune"] = "cardlang tune"
    version: Literal[1] = 1
    title: str
    seed: int
    margin: float
    games: int = 0
    was_cancelled: bool = False
    proposals: list[Proposal] = []  # each was measured with the earlier ones that hold in place
    left: list[Left] = []
    decks: list[DeckRate] = []  # with the changes to cards that hold, if a deck has one of those cards


def stamp_of(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def edits_between(old: str, new: str) -> list[Edit]:
    pairs = enumerate(zip(old.split("\n"), new.split("\n"), strict=True), 1)
    return [Edit(line=line, old=before, new=after) for line, (before, after) in pairs if before != after]


def with_edits(text: str, edits: Iterable[Edit]) -> str:
    """An edit whose line is not as it was is passed over."""
    lines = text.split("\n")
    for edit in edits:
        if 0 < edit.line <= len(lines) and lines[edit.line - 1] == edit.old:
            lines[edit.line - 1] = edit.new
    return "\n".join(lines)


def diff_of(path: str, text: str, edits: Sequence[Edit]) -> str:
    old, new = (version.removesuffix("\n").split("\n") for version in (text, with_edits(text, edits)))
    return "\n".join(difflib.unified_diff(old, new, path, path, lineterm="")) + "\n"


def apply(proposals: Sequence[Proposal]) -> None:
    """Writes all of them or none. A file may since have changed only by other proposals of the same run."""
    changes = []
    for path in dict.fromkeys(proposal.file for proposal in proposals):
        source, its = files.read(Path(path)), [proposal for proposal in proposals if proposal.file == path]
        for proposal in its:
            undoing = [Edit(line=edit.line, old=edit.new, new=edit.old) for edit in proposal.beside]
            if stamp_of(with_edits(source.text, undoing)) != proposal.stamp:
                raise PathError(path, "this file has changed since it was tuned, and is left as it is: tune it again")
        changes.append(writer.rewritten(source, with_edits(source.text, (edit for one in its for edit in one.edits))))
    writer.write(changes)
