"""One declaration as a sheet gives it, with what the sheet does not hold of the earlier one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ..columns import Column, Own
from ..fixme_comments import MARK
from .card_lines import Drafted
from .declarations import CARD, Declaration, comment_of, depth_of, kept, pieces, words_of

_ALIKE = 0.6  # a line that is so like another is taken for an edit of it


class Merged(NamedTuple):
    lines: list[Drafted]
    is_unchanged: bool
    columns: set[Column]  # those that the sheet lacks, and whose lines were kept
    comments: int  # how many were kept
    drops_lines: bool  # other than by editing them


class Merger:
    def __init__(self, fields: Collection[str], headers: Iterable[str], loose_rows: Iterable[str]) -> None:
        self._fields = fields
        labels = "|".join([*map(re.escape, filter(None, headers)), "column [A-Z]+"])
        self._label = re.compile(f"(on )?({labels}): ")
        self._row_starts = {row.partition(" | ")[0] for row in loose_rows if row}

    def is_from_the_sheet(self, comment: str) -> bool:
        """Whether an import wrote it for a cell or a row. This import writes it again if it still holds."""
        return bool(self._label.match(comment)) or comment.partition(" | ")[0] in self._row_starts

    def merge(self, old: Declaration, new: Declaration, mistaken: Collection[tuple[str, ...]]) -> Merged:
        """`mistaken` are the lines that an earlier import marked, which are no loss."""
        unheld = self._unheld(old, new)
        own = _with_entries(new.own, unheld)
        had, has = (Counter(filter(None, map(comment_of, lines))) for lines in (old.lines, [*new.above, *own]))
        missing, fresh = had - has, has - had
        stale = {text for text in missing if self.is_from_the_sheet(text)}
        reworded = {text for text in missing.keys() - stale if get_close_matches(text, fresh, 1, _ALIKE)}
        wanted = Counter({text: count for text, count in missing.items() if text not in stale | reworded})
        is_unchanged = not (fresh or stale or reworded) and self._meaning(old.own) == self._meaning(own)
        # The sheet is there to edit cards. Any other declaration may well have been edited in the file since.
        is_redefined = old.key[0] != CARD and self._meaning(old.own) != self._meaning(own)
        drops = bool(reworded) or is_redefined or self._drops_code(old.own, own, mistaken)
        lines = self._with_comments(old, [*new.above, *own], wanted.copy(), has)
        return Merged(lines, is_unchanged, {column for column, _ in unheld}, wanted.total(), drops)

    def _column(self, line: Drafted) -> Column:
        words = words_of(line)
        key = "_".join(words[: words.index(":") if ":" in words else -1]).casefold()  # "cost 2" is a field too
        return key if key in self._fields and depth_of(line) == 1 else Own.ABILITIES

    def _entries(self, own: Sequence[Drafted]) -> list[tuple[Column, list[Drafted]]]:
        """Each field or ability with the lines under it, and no lines of comment."""
        entries: list[tuple[Column, list[Drafted]]] = []
        for line in filter(words_of, own):
            if depth_of(line) > 1 and entries:
                entries[-1][1].append(line)
            elif depth_of(line):
                entries.append((self._column(line), [line]))
        return entries

    def _unheld(self, old: Declaration, new: Declaration) -> list[tuple[Column, list[Drafted]]]:
        if not new.record:
            return []
        held = {*new.record.places, *(column for column, _ in self._entries(new.own))}
        entries = self._entries(old.own)
        return [(column, lines) for column, lines in entries if column not in held and lines[0].text.strip() != MARK]

    def _meaning(self, own: Sequence[Drafted]) -> object:
        """The order of a card's fields does not count, as a sheet has its own."""
        whole = Declaration([], list(own))
        if whole.key[0] != CARD:
            return whole.code
        entries = sorted(self._entries(own), key=lambda entry: str(entry[0]))
        return whole.code[0], [Declaration([], lines).code for _, lines in entries]

    def _drops_code(self, old: Sequence[Drafted], new: Sequence[Drafted], mistaken: Collection[object]) -> bool:
        had, has = (
            Counter(words_of(line) for column, lines in self._entries(own) for line in lines if column is Own.ABILITIES)
            for own in (old, new)
        )
        fresh = [" ".join(words) for words in has - had]
        gone = (" ".join(words) for words in had - has if words not in mistaken)
        return any(not get_close_matches(line, fresh, 1, _ALIKE) for line in gone)

    def _with_comments(
        self, old: Declaration, lines: list[Drafted], wanted: Counter[str], present: Collection[str]
    ) -> list[Drafted]:
        """Each goes back to its line, even if the sheet has it elsewhere, or else above the declaration."""
        above: list[Drafted] = []
        for at, line in enumerate(old.lines):
            text = comment_of(line)
            if not line.text and above and above[-1] is old.lines[at - 1]:
                above.append(line)
            anchor = next(filter(words_of, old.lines[at:]), None) if text and at >= len(old.above) else None
            home = anchor and self._same_line(anchor, lines)
            if wanted[text] > 0:
                wanted[text] -= 1
            elif home and text in present and (moved := _lone_comment(text, lines)) is not None:
                del lines[moved]
            else:
                continue
            if not home:
                above.append(line if at < len(old.above) else kept(pieces(line.text).comment))
                continue
            place = next(number for number, other in enumerate(lines) if other is home)
            if line is anchor and not pieces(home.text).comment:
                lines[place] = home._replace(text=f"{home.text}  {pieces(line.text).comment}")
            else:
                lines.insert(place, kept(home.text.removesuffix(home.text.lstrip()) + pieces(line.text).comment))
        return [*above, *lines]

    def _same_line(self, old: Drafted, lines: Sequence[Drafted]) -> Drafted | None:
        """The same, or else an edit of it."""
        peers = [line for line in lines if words_of(line) and depth_of(line) == depth_of(old)]
        peers = [line for line in peers if self._column(line) == self._column(old)]
        if not depth_of(old) or self._column(old) is not Own.ABILITIES:
            return next(iter(peers), None)
        by_text = {" ".join(words_of(line)): line for line in reversed(peers)}
        return next((by_text[text] for text in get_close_matches(" ".join(words_of(old)), by_text, 1, _ALIKE)), None)


def _lone_comment(text: str, lines: Sequence[Drafted]) -> int | None:
    lone = (at for at, line in enumerate(lines) if not line.is_kept and not words_of(line))
    return next((at for at in lone if comment_of(lines[at]) == text), None)


def _with_entries(own: Sequence[Drafted], entries: Sequence[tuple[Column, list[Drafted]]]) -> list[Drafted]:
    if not entries:
        return list(own)
    at = next(at for at, line in enumerate(own) if words_of(line))
    heading = own[at]
    if words_of(heading)[-1] != ":":
        heading = heading._replace(text=f"{heading.text}:", checked_as=heading.checked_as and f"{heading.checked_as}:")
    fields = [line for column, lines in entries if column is not Own.ABILITIES for line in lines]
    abilities = [line for column, lines in entries if column is Own.ABILITIES for line in lines]
    return [*own[:at], heading, *fields, *own[at + 1 :], *abilities]
