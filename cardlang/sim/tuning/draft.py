"""The designer's files in memory, with the changes that have been found so far."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ...compiler.ir.declarations import Card, Program
from ...dsl.source import Source
from ...messages import counted
from ..analysis import impact
from ..report.wording import percent, points
from ..results import Estimate
from . import knobs, proposals
from .knobs import Knob, Texts
from .proposals import Edit, Proposal
from .trials import Reading


@dataclass
class Change:
    """A proposal in the making. No two that hold have a line in common."""

    kind: Literal["card", "deck", "rule"]
    subject: str
    cards: Sequence[Card]
    values: dict[Knob, int]
    before: Estimate
    after: Estimate
    games: int
    is_in_range: bool
    is_near: bool
    held_back: str = ""  # why, as a clause
    notes: list[str] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return (self.is_in_range or self.is_near) and not self.held_back

    def measured(self, reading: Reading, is_near: bool) -> None:
        """Takes a newer figure for its card, measured with later changes in place."""
        self.after, self.games = impact.moderated(reading.effect), reading.games
        self.is_in_range, self.is_near = reading.is_in_range, is_near

    @property
    def summary(self) -> str:
        what = "its impact" if self.kind == "card" else "its lead over an even share"
        figures = (
            f"goes from {points(self.before)} to {points(self.after)} points, in {counted(self.games, 'fresh game')}"
        )
        near = (
            "near enough to use, though the games did not show it to be fine"
            if self.is_near
            else "better, but not shown to be in range"
        )
        but = f", but {self.held_back}" if self.held_back else ""
        return f"{what} {figures}. That is {'in range' if self.is_in_range else near}{but}."


@dataclass
class DeckChange(Change):
    """To the other cards of a deck that the changes before it upset."""

    win_rates: Sequence[Estimate | None] = ()  # as written, as upset, and as made up for

    @property
    def summary(self) -> str:
        old, upset, new = map(percent, self.win_rates)
        return (
            f"the changes above take its win rate from {old} to {upset}. These make up for that: "
            f"with them it wins {new}, in {counted(self.games, 'fresh game')}."
        )


class Draft:
    def __init__(self, sources: Sequence[Source], program: Program) -> None:
        self.written: Texts = {source: source.text for source in sources}
        self.changes: list[Change] = []
        self._plurals = knobs.plurals_in(program)

    def turned(self, values: Mapping[Knob, int]) -> Texts:
        """With the changes that hold, and then these."""
        held = {knob: value for change in self.changes if change.holds for knob, value in change.values.items()}
        return knobs.turned(self.written, {**held, **values}, self._plurals)

    def proposals(self) -> list[Proposal]:
        """One for each change and each file that it touches."""
        found = [
            self._proposal(change, source, edits)
            for change in self.changes
            for source, text in knobs.turned(self.written, change.values, self._plurals).items()
            if (edits := proposals.edits_between(source.text, text))
        ]
        for proposal in found:
            others = [other for other in found if other is not proposal and other.file == proposal.file]
            proposal.beside = [edit for other in others for edit in other.edits]
        return found

    def _proposal(self, change: Change, source: Source, edits: list[Edit]) -> Proposal:
        cards = sorted((card for card in change.cards if card.span.source == source), key=lambda card: card.span.line)
        owners = {line: card.key for card in cards for line in knobs.extent(source, card.span.line)}
        for edit in edits:
            edit.card = owners.get(edit.line, "")
        shown = list(owners) or [edit.line for edit in edits]
        changed = replace(source, text=proposals.with_edits(source.text, edits))
        old_text, new_text = ("".join(f"{one.lines[line - 1]}\n" for line in shown) for one in (source, changed))
        worded = [
            f"The wording that you gave {c.key} is not changed: bring it up to date." for c in cards if c.override
        ]
        return Proposal(
            kind=change.kind,
            subject=change.subject,
            file=source.path,
            old_text=old_text,
            new_text=new_text,
            diff=proposals.diff_of(source.path, source.text, edits),
            edits=edits,
            before=change.before,
            after=change.after,
            games=change.games,
            is_in_range=change.is_in_range,
            holds=change.holds,
            summary=f"{change.subject}: {change.summary}",
            note=" ".join([*change.notes, *worded]),
            stamp=proposals.stamp_of(source.text),
        )
