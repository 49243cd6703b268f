"""From a sheet to checked card files, in which each mistake is marked. Nothing is written here."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ... import files
from ...compiler import english
from ...compiler.text.prose import Prose
from ...dsl.diagnostics import Diagnostic, has_errors
from ...dsl.encoding import decode
from ...dsl.source import Source, Span, quoted
from ...errors import PathError
from ...files import portable_names, writer
from ...progress import QUIET, Progress
from ...project import Build, Project, part_of
from ...runtime.names import fold
from ..cell_text import one_line
from ..columns import IN_THE_RULES, Columns, Own, check_given
from ..fixme_comments import marked
from ..formats import read_tables
from ..tables import SPLIT_IT, Notes, Place, unusable
from .auto_fixes import Block, File, errors_in, mended
from .card_lines import Drafted, Drafter
from .declarations import CARD, Declaration, comment_of
from .existing_file import Earlier, Lines
from .merge import Merger
from .missing_columns import NO_COLUMN, said_once
from .rows import Record, records
from .target_game import TargetGame

_LONGEST_SET_NAME = 200
_TRIES_WITHOUT_MISTAKES = 3


@dataclass
class Imported:
    texts: dict[Path, str]
    cards: int
    diagnostics: list[Diagnostic]
    notes: list[str]
    builds: list[Build]  # none if the cards do not compile
    unmarked: int  # errors in lines that were kept from an earlier file
    replaced: dict[Path, Source]  # the earlier files that the texts were made from
    to_copy: list[Path]  # the earlier files that have more than their new texts keep


@dataclass
class _Set:
    name: str
    path: Path
    records: list[Record]
    merged: Sequence[str] = ()
    definitions: list[list[Drafted]] = field(default_factory=list)
    earlier: Earlier | None = None


def import_sheet(
    sheet: Path,
    game: str,
    output: Path,
    *,
    set_name: str | None = None,
    beside: Sequence[str] = (),
    columns: Sequence[tuple[str, str]] = (),
    force: bool = False,
    progress: Progress = QUIET,
) -> Imported:
    """`output` is a .cards file, or else a folder for a file a set. `columns` pairs headers with their meanings."""
    return _Import(sheet, game, beside, columns, progress).run(output, set_name, force)


class _Import:
    def __init__(
        self, sheet: Path, game: str, beside: Sequence[str], given: Sequence[tuple[str, str]], progress: Progress
    ) -> None:
        self.given = given
        self.sheet = sheet
        self.notes = Notes()
        self.target = TargetGame(game, beside, self.notes, progress)
        self.columns = Columns(self.target.game, given)
        self.drafter = Drafter(self.columns, self.notes)
        self._cards: dict[Record, list[Drafted]] = {}
        self._named = [sheet, *map(Path, [game, *beside])]
        self._to_copy: list[Path] = []

    def run(self, output: Path, set_name: str | None, force: bool) -> Imported:
        found = self._records()
        check_given(self.given, dict.fromkeys(header for record in found for header in record.headers))
        self._cards = {record: self.drafter.card(record) for record in found if record.is_card}
        sets = self._sets(found, output, set_name)
        for one in sets:
            entries = (entry for record in one.records for entry in record.all(Own.DEFINITIONS))
            blocks = (block for entry in entries for block in self.drafter.definitions(entry, one.merged))
            # Copying a row copies its definitions.
            one.definitions = list({tuple(line.text for line in block): block for block in blocks}.values())
            if os.path.lexists(one.path):
                self._take_over(one, force, is_named=bool(set_name or any(map(_set_named_by, found))))
            if fold(one.name) in self.target.shipped_sets:
                self.notes.add(f'this takes the place of the shipped set "{one.name}"; --set gives it another name')
        drafts, checked = mended(lambda: self._check(sets), self.drafter)
        if own_words := self._with_other_text(sets, drafts, checked):
            drafts, checked = self._check(sets, with_text=own_words)
        if any(one.earlier for one in sets):
            faulty = set(filter(None, (_record_at(drafts, d.span) for d in errors_in(checked.diagnostics))))
            drafts = [self._merged(one, own_words, faulty) for one in sets]
            checked = self.target.check([draft.source for draft in drafts])
        mistakes = said_once(checked.diagnostics, lambda span: _record_at(drafts, span), self.columns)
        texts, diagnostics = {}, [d for d in mistakes if all(d.span.source != f.source for f in drafts)]
        for one, draft in zip(sets, drafts, strict=True):
            texts[one.path], placed = _marked(draft, mistakes)
            diagnostics += placed
        diagnostics.sort(key=lambda diagnostic: diagnostic.code != NO_COLUMN)
        cards = sum(record.is_card for record in found)
        unmarked = sum(line.is_kept for d in errors_in(mistakes) for line, _ in _lines_at(drafts, d.span))
        replaced = {one.path: one.earlier.source for one in sets if one.earlier}
        notes = self.notes.lines()
        return Imported(texts, cards, diagnostics, notes, checked.builds, unmarked, replaced, self._to_copy)

    def _take_over(self, one: _Set, force: bool, *, is_named: bool) -> None:
        """Reads the file that is in the set's place, if it may be replaced."""
        writer.check(one.path, inputs=self._named)
        if not force:
            raise PathError(str(one.path), "this file is already there, and is left as it is; --force replaces it")
        source = files.read(one.path)
        part = part_of(source)
        if part and part.kind != "set":
            raise PathError(str(one.path), "this file holds a game's rules, and is left as it is; choose another name")
        earlier = Earlier(part) if part and part.game == fold(self.target.game.name) else None
        new = self._declarations(one)
        is_this_set = earlier and (fold(earlier.part.title) == fold(one.name) or earlier.shares_with(new))
        if not is_this_set:
            writer.check(one.path, inputs=[Path(read.path) for read in self.target.parts])
        if earlier and is_this_set:
            one.earlier, one.name = earlier, one.name if is_named else earlier.part.title
            for other in earlier.other_files() if fold(earlier.part.title) == fold(one.name) else ():
                self._leave_in(other, one)
        elif source.text.strip() or source.unreadable:
            self._to_copy.append(one.path)

    def _leave_in(self, other: Earlier, one: _Set) -> None:
        """A set may have several files, and its sheet has what they all declare."""
        assert one.earlier
        merger, new = self._merger(one), self._declarations(one)
        ours = one.earlier.pairs(new)
        same = [
            declaration
            for declaration, old in other.pairs(new).items()
            if declaration not in ours and merger.merge(old, declaration, ()).is_unchanged
        ]
        left = {declaration.record for declaration in same}
        one.records = [record for record in one.records if record not in left]
        one.definitions = [own for own in one.definitions if all(own is not each.own for each in same)]
        self.target.add(other.part)
        if any("{" in old.title for old in other.declarations):
            self._refuse_cards_of_a_family(other, new)
        if same:
            self.notes.add(f"what {other.source.path} already declares stays there, and is not written again")

    def _refuse_cards_of_a_family(self, other: Earlier, new: Sequence[Declaration]) -> None:
        """Their rows can neither change the other file nor be written here, where they would be second copies."""
        names = {declaration.key[1] for declaration in new if declaration.key[0] == CARD}
        for card in (card for build in self.target.check([]).builds for card in build.given_cards):
            if card.family and card.span.source == other.source and fold(card.name) in names:
                advice = "take its cards' rows out of the sheet, or the family out of this file"
                place = f"{other.source.path}:{card.span.line}"
                raise PathError(place, f'the family "{card.family}" already makes "{card.name}": {advice}')

    def _merger(self, one: _Set) -> Merger:
        loose = (self.drafter.above(record, with_text=False) for record in one.records if not record.is_card)
        headers = {header for record in one.records for header in record.headers}
        return Merger(self.columns.fields, headers, (comment_of(line) for lines in loose for line in lines))

    def _merged(self, one: _Set, with_text: Collection[Record], faulty: Collection[Record]) -> File:
        if not one.earlier:
            return self._file(one, with_text, ())
        outcome = one.earlier.merged(self._header(one), self._declarations(one, with_text), self._merger(one), faulty)
        for note in outcome.notes(one.path, self.columns):
            self.notes.add(note)
        self._to_copy += [one.path] * bool(outcome.dropped)
        return File(outcome.lines, self._source(one, outcome.lines), [])

    def _records(self) -> list[Record]:
        found: list[Record] = []
        has_header = False
        for table in read_tables(self.sheet, self.columns.fit_as_header, self.notes):
            in_table = records(table, self.columns, self.notes)
            if in_table is None:
                self.notes.add("no row is a header, so this worksheet is not imported", table.place())
            has_header |= in_table is not None
            found += in_table or []
        if not any(record.is_card for record in found):
            name, kind, abilities = map(self.columns.header, (Own.NAME, Own.TYPE, Own.ABILITIES))
            message = "there is no card under the header" if has_header else f'no row is a header with "{name}" in it'
            hint = (
                f"the columns of {self.columns.title} are: {', '.join([name, kind, *self.columns.fields, abilities])}"
            )
            hint += "" if has_header else f'; for other headers, add options such as --column "HEADER={name}"'
            raise unusable(str(self.sheet), message, hint)
        return found

    def _sets(self, found: Sequence[Record], output: Path, set_name: str | None) -> list[_Set]:
        by_set: dict[str, list[Record]] = {}
        names: dict[str, str] = {}
        written = list(map(_set_named_by, found))
        current = next(filter(None, written), None) or self._name_from_the_file()
        for record, name in zip(found, written, strict=True):
            current = name or current  # a row that names no set is in that of the row above
            names.setdefault(fold(current), current)
            by_set.setdefault(fold(current), []).append(record)
        is_one_file = output.suffix.lower() == files.SUFFIX
        if not is_one_file and not set_name:
            paths = _file_names(list(names.values()), output)
            return [_Set(names[key], path, by_set[key]) for key, path in zip(names, paths, strict=True)]
        name = set_name or (current if len(names) == 1 else self._name_from_the_file())
        if len(names) > 1:
            listed = english.listed([quoted(one) for one in names.values()])
            self.notes.add(f'the sets {listed} are now one, "{name}"; for a file each, give -o a folder and no --set')
        path = output if is_one_file else next(_file_names([name], output))
        return [_Set(name, path, list(found), list(names.values()) if len(names) > 1 else [])]

    def _name_from_the_file(self) -> str:
        name = " ".join(re.findall(r"[^\W_]+", self.sheet.stem)).title()[:_LONGEST_SET_NAME] or "My Set"
        return f"My {name}" if fold(name) in self.target.shipped_sets else name

    def _check(
        self, sets: Sequence[_Set], with_text: Collection[Record] = (), without: Collection[Record] = ()
    ) -> tuple[list[File], Project]:
        drafts = [self._file(one, with_text, without) for one in sets]
        return drafts, self.target.check([draft.source for draft in drafts])

    def _header(self, one: _Set) -> str:
        return f"set {quoted(one.name)} for {self.target.game.name}"

    def _declarations(self, one: _Set, with_text: Collection[Record] = ()) -> list[Declaration]:
        found = [Declaration([], own) for own in one.definitions]
        for record in one.records:
            above = self.drafter.above(record, with_text=record in with_text)
            found.append(Declaration(above, self._cards.get(record, []), record))
        return found

    def _file(self, one: _Set, with_text: Collection[Record], without: Collection[Record]) -> File:
        lines: Lines = [(Drafted(self._header(one)), None)]
        parts, blocks = self._declarations(one, with_text), []
        for part in (part for part in parts if part.record not in without):
            lines += [(line, part.record) for line in [Drafted(""), *part.lines] if part.lines]
            blocks.append(Block(part.own, len(lines) - len(part.own) + 1, part.record))
        lines += [(line, None) for line in one.earlier.words_beside(parts)] if one.earlier else []
        return File(lines, self._source(one, lines), blocks)

    def _source(self, one: _Set, lines: Lines) -> Source:
        source = _source(one.path, [line.checked_as or line.text for line, _ in lines])
        if source.unreadable or len(source.text.encode()) > files.LARGEST_FILE:
            why = source.unreadable.message if source.unreadable else "it would be too large"
            raise unusable(str(self.sheet), f"this does not fit in a card file: {why}", SPLIT_IT)
        return source

    def _with_other_text(self, sets: Sequence[_Set], drafts: Sequence[File], checked: Project) -> set[Record]:
        """The cards whose cell of rules text is not just what they print anyway."""
        with_text = {record for one in sets for record in one.records if record.is_card and record.all(Own.TEXT)}
        faulty: set[Record] = set()
        # Only cards that compile have rules text. Leaving out those that do not may break others that name them.
        for _ in range(_TRIES_WITHOUT_MISTAKES if with_text else 0):
            spans = [d.span for d in errors_in(checked.diagnostics)]
            if checked.builds or not (more := set(filter(None, (_record_at(drafts, span) for span in spans)))):
                break
            faulty |= more
            drafts, checked = self._check([_without_decks(one) for one in sets], without=faulty)
        cards = [card for build in checked.builds for each in build.program.sets for card in each.declared.cards]
        for card in cards:
            record = _record_at(drafts, card.span)
            if record and record in with_text and fold(record.text(Own.TEXT)) == fold(" ".join(Prose().card(card))):
                with_text.remove(record)
        for record in with_text:
            message = 'this may not be what the abilities say, and is kept as a comment; to print it, use "rules text:"'
            self.notes.add(message, record.place_of(Own.TEXT))
        return with_text


def _set_named_by(record: Record) -> str:
    name = one_line(record.text(Own.SET))[:_LONGEST_SET_NAME]
    return name if record.names_its_set and name != IN_THE_RULES else ""


def _without_decks(one: _Set) -> _Set:
    kept = [block for block in one.definitions if not any(line.text.lower().startswith("deck ") for line in block)]
    return replace(one, definitions=kept)


def _file_names(sets: Sequence[str], folder: Path) -> Iterator[Path]:
    taken: set[str] = set()
    for name in sets:
        stem = portable_names.stem_for(name, "_", "set")
        while stem in taken:
            stem += "_"
        taken.add(stem)
        yield folder / f"{stem}{files.SUFFIX}"


def _source(path: Path, lines: Sequence[str]) -> Source:
    """As any command will read the file."""
    return decode("".join(f"{line}\n" for line in lines).encode(), str(path), one_line(path.name), "utf-8")


def _lines_at(drafts: Sequence[File], span: Span) -> Lines:
    return [draft.lines[span.line - 1] for draft in drafts if draft.source is span.source]


def _record_at(drafts: Sequence[File], span: Span) -> Record | None:
    return next((record for _, record in _lines_at(drafts, span)), None)


def _marked(draft: File, found: Sequence[Diagnostic]) -> tuple[str, list[Diagnostic]]:
    """The text with a mark on each line that has an error, and its diagnostics with their cells."""
    shown = _source(Path(draft.source.path), [line.text for line, _ in draft.lines])
    on_line: dict[int, list[Diagnostic]] = {}
    for diagnostic in (diagnostic for diagnostic in found if diagnostic.span.source is draft.source):
        on_line.setdefault(diagnostic.line, []).append(diagnostic)
    texts, placed = [], []
    for number, (text, (line, record)) in enumerate(zip(shown.lines, draft.lines, strict=False), start=1):
        here = on_line.get(number, [])
        if line.fault:
            start = text.index(line.fault.word, len("token ") * text.startswith("token ")) + 1
            span, name = (
                Span(shown, number, start, start + len(line.fault.word)),
                record and one_line(record.text(Own.NAME)),
            )
            own = Diagnostic("bad-sheet", line.fault.message, span, line.fault.hint, within=(name or "")[:200] or None)
            here = [own, *(here if line.checked_as else [])]
        here = [_in_its_cell(diagnostic, line.place, record) for diagnostic in here]
        placed += here
        if has_errors(here) and not line.is_kept:
            text = marked(text, next(diagnostic for diagnostic in here if diagnostic.severity == "error"))
        texts.append(text)
    return "".join(f"{text}\n" for text in texts), placed


def _in_its_cell(diagnostic: Diagnostic, place: Place | None, record: Record | None) -> Diagnostic:
    if diagnostic.code == NO_COLUMN:
        return diagnostic
    if record and (missing := diagnostic.facts.missing_fields):
        place = record.place_of(missing[0])
    return replace(diagnostic, message=f"{place}: {diagnostic.message}") if place else diagnostic
