"""The card file that an import replaces. The sheet decides its cards, and whatever else the file holds stays."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from ... import files, project
from ...compiler import english
from ...compiler.check.declarations.headers import Part
from ...messages import counted
from ...runtime.names import fold
from ..columns import Column, Columns
from ..fixme_comments import MARK, unmarked
from .card_lines import Drafted
from .declarations import CARD, Declaration, comment_of, declarations_in, kept, pieces
from .merge import Merger
from .rows import Record

Lines = list[tuple[Drafted, Record | None]]
_MOST_NAMED = 10


@dataclass
class Outcome:
    lines: Lines = field(default_factory=list)
    kept: Counter[str] = field(default_factory=Counter)  # by kind
    columns: set[Column] = field(default_factory=set)
    dropped: list[str] = field(default_factory=list)

    def notes(self, path: Path, columns: Columns) -> Iterator[str]:
        what = [counted(count, "uses line" if kind == "uses" else kind) for kind, count in (+self.kept).items()]
        what += [f"the cards' {header}" for header in sorted(map(columns.header, self.columns))]
        if what:
            yield f"{path} keeps what the sheet does not hold: {english.listed(what)}"
        if self.dropped:
            more = len(self.dropped) - _MOST_NAMED
            named = [*self.dropped[:_MOST_NAMED], *[f"{more} more"] * (more > 0)]
            yield f"{path} no longer has {english.listed(named)}"


class Earlier:
    def __init__(self, part: Part) -> None:
        self.part = part
        self.source = part.file.source
        found = declarations_in(self.source)
        top = 1 + next(at for at, one in enumerate(found) if one.key[0] != "cardlang")
        self._top, self._end = found[:top], found[-1]
        self.declarations = [one for one in found[top:-1] if one.key != (fold(MARK),)]
        self._mistaken = {pieces(line).words for line in self.source.lines if unmarked(line) != line}

    def shares_with(self, others: Sequence[Declaration]) -> bool:
        keys = {one.key for one in self.declarations if one.key[0] not in ("uses", "list", "type")}
        return any(one.key in keys for one in others)

    def other_files(self) -> Iterator[Earlier]:
        """Those beside it that hold the rest of its set. One that repeats something of it is another copy."""
        path = Path(self.source.path)
        for other in sorted(path.parent.glob(f"[!.]*{files.SUFFIX}")):
            is_readable = other.is_file() and not other.is_symlink() and os.access(other, os.R_OK)
            part = project.part_of(files.read(other)) if is_readable and not other.samefile(path) else None
            if part and (part.kind, part.game, fold(part.title)) == ("set", self.part.game, fold(self.part.title)):
                sibling = Earlier(part)
                if not self.shares_with(sibling.declarations):
                    yield sibling

    def pairs(self, new: Sequence[Declaration]) -> dict[Declaration, Declaration]:
        """For each of `new`, its earlier self. Cards can share a name, and then the most alike go together."""
        by_key: dict[tuple[str, ...], list[Declaration]] = {}
        for old in self.declarations:
            by_key.setdefault(old.key, []).append(old)
        candidates = [(one, old) for one in new for old in by_key.get(one.key, ())]
        candidates.sort(key=lambda pair: -len({*pair[0].code} & {*pair[1].code}))
        paired: dict[Declaration, Declaration] = {}
        taken: set[Declaration] = set()
        for one, old in candidates:
            if one not in paired and old not in taken:
                paired[one] = old
                taken.add(old)
        return paired

    def words_beside(self, new: Sequence[Declaration]) -> list[Drafted]:
        """The definitions that stay, and that the new cards may need."""
        replaced = set(self.pairs(new).values())
        staying = (old for old in self.declarations if old not in replaced)
        return [kept(text) for old in staying if old.key[0] not in (CARD, "deck", "scenario") for text in old.typed]

    def merged(self, header: str, new: Sequence[Declaration], merger: Merger, faulty: Collection[Record]) -> Outcome:
        """Cards come in the sheet's order, and all else stays after the card that it followed."""
        outcome, paired = Outcome(), self.pairs(new)
        successor = {old: one for one, old in paired.items()}

        def lines_of(old: Declaration | None, one: Declaration | None) -> Lines:
            return [(line, one.record if one else None) for line in self._lines(old, one, merger, faulty, outcome)]

        following: dict[Declaration | None, Lines] = {None: []}
        card: Declaration | None = None
        for old in self.declarations:
            if old.key[0] == CARD and old in successor:
                following[card := successor[old]] = []
            else:
                following[card] += lines_of(old, successor.get(old))
        last = following.pop(card) if card else []
        outcome.lines = [*((line, None) for line in self._header(header)), *following[None]]
        for one in new:
            if one not in paired or one.key[0] == CARD:
                outcome.lines += [*lines_of(paired.get(one), one), *following.get(one, ())]
        outcome.lines += [*last, *((line, None) for line in _comments(self._end.above, merger, outcome))]
        return outcome

    def _header(self, header: str) -> Iterator[Drafted]:
        for number, text in enumerate(chain.from_iterable(one.typed for one in self._top), start=1):
            is_renamed = number == self.part.span.line and pieces(text).words != pieces(header).words
            yield kept(f"{header}  {pieces(text).comment}".rstrip() if is_renamed else text)

    def _lines(
        self,
        old: Declaration | None,
        new: Declaration | None,
        merger: Merger,
        faulty: Collection[Record],
        outcome: Outcome,
    ) -> list[Drafted]:
        if old and new:
            merged = merger.merge(old, new, self._mistaken)
            outcome.kept["comment"] += merged.comments
            outcome.columns |= merged.columns
            outcome.dropped += [f"some lines of {old.title}"] * merged.drops_lines
            is_sound = new.record not in faulty and not any(line.fault for line in new.own)
            return list(map(kept, old.typed)) if merged.is_unchanged and is_sound else [kept(""), *merged.lines]
        if old and old.key[0] == CARD:
            outcome.dropped.append(old.title)
            apart = max((at for at, line in enumerate(old.above) if not line.text), default=0)
            return _comments(old.above[:apart], merger, outcome)  # a blank line shows that these were not the card's
        if old:
            outcome.kept[old.key[0] if old.key[0].isalpha() else "other line"] += 1
            return list(map(kept, old.typed))
        return [Drafted(""), *new.lines] if new and new.lines else []


def _comments(lines: Sequence[Drafted], merger: Merger, outcome: Outcome) -> list[Drafted]:
    staying: list[Drafted] = []
    for line in lines:
        is_a_gap = not line.text and staying and staying[-1].text
        if is_a_gap or (line.text and not merger.is_from_the_sheet(comment_of(line))):
            staying.append(line)
    while staying and not staying[-1].text:
        staying.pop()
    outcome.kept["comment"] += sum(bool(line.text) for line in staying)
    return [kept(""), *staying] if staying else []
