"""A sheet as the two files of a project: its types and fields, and its cards. Nothing is written here."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ... import project
from ...dsl.diagnostics import Diagnostic
from ...dsl.encoding import decode
from ...dsl.formatter import INDENT
from ...dsl.source import Source, Span, quoted
from ...errors import PathError
from ...progress import Progress
from ...runtime.names import fold
from ...sheet_cards import Sheet
from ..tables import SPLIT_IT, unusable
from .drafts import Draft, Pictures
from .schema import NewField, Schema
from .three_way import CARD, Block, Merger, blocks_in, text_of
from .values import rows_of

TYPES, CARDS = "sheet_types.cards", "sheet.cards"
PLAIN_RULES = Path(__file__).parent / "plain_rules.cards.txt"
_FROM_THE_SHEET = '# From the sheet. You may change and add to this file: "cardlang new --from" keeps what you write.'
_DECK_RULES = "deck rules"
_TEXT_CHANGED = "its text has changed in the sheet; bring its abilities up to date, and delete this"


@dataclass(frozen=True)
class Setting:
    """What a sheet's cards join."""

    folder: Path
    title: str
    sources: Sequence[Source]  # the rules and the designer's other files, and the two as they are now
    shipped: str | None
    has_no_rules: bool
    columns: Mapping[str, str]  # the game's field for each folded header, where the designer names one
    settled: Sequence[str]  # the folded headers of which the designer has said what they hold
    parents: Mapping[str, str]
    last: Mapping[str, str]  # the two files as the sheet last gave them
    last_texts: Mapping[str, list[str]]  # and each card's text, by its folded name


@dataclass
class Outcome:
    texts: dict[str, str]  # the two files, with what the designer wrote in them
    from_the_sheet: dict[str, str]  # and without
    card_texts: dict[str, list[str]]
    set_name: str
    fields: list[NewField]
    checked: project.Project
    has_a_deck: bool
    is_the_tables: bool  # the deck, where players have their own too
    needs_another_deck: bool
    notes: list[str]


def make(sheet: Sheet, setting: Setting, pictures: Pictures, progress: Progress) -> Outcome:
    return _Maker(sheet, setting, progress).run(pictures)


def _errors(checked: project.Project) -> list[Diagnostic]:
    return [found for found in checked.diagnostics if found.severity == "error"]


class _Maker:
    def __init__(self, sheet: Sheet, setting: Setting, progress: Progress) -> None:
        self._sheet, self._setting, self._progress = sheet, setting, progress
        self._notes: list[str] = []
        self._paths = {name: os.path.realpath(setting.folder / name) for name in (TYPES, CARDS)}
        real = {source: os.path.realpath(source.path) for source in setting.sources}
        self._others = [source for source in setting.sources if real[source] not in self._paths.values()]
        self._now = {name: source for name, path in self._paths.items() for source in real if real[source] == path}
        for source in self._now.values():
            if source.unreadable:
                raise PathError(source.path, source.unreadable.message)
        self._rules = [source for source in self._others if not _is_a_set(source)]
        checked = self._check([*self._rules, *filter(None, [self._now.get(TYPES)])])
        self._build = checked.not_empty(str(setting.folder)).only_build([str(setting.folder)])
        self._game = self._build.program.game

    def run(self, pictures: Pictures) -> Outcome:
        setting = self._setting
        rows = rows_of(self._sheet, setting.settled, self._notes.append)
        schema = Schema(
            self._game,
            rows,
            is_ours=self._is_ours,
            has_no_rules=setting.has_no_rules,
            columns=setting.columns,
            parents=setting.parents,
        )
        self._name(schema)
        types = self._types(schema)
        merged_types = self._merged(TYPES, types, Merger((), {}, self._notes.append))
        drafts = [Draft(row, schema, pictures) for row in rows]
        name = self._set_name()
        header = [Block(f"set {quoted(name)} for {self._game.name}", above=[_FROM_THE_SHEET]), *schema.list_additions()]
        self._settle(drafts, header, merged_types)
        changed = {
            (CARD, fold(draft.row.name)): draft.not_yet(_TEXT_CHANGED)
            for draft in drafts
            if setting.last_texts.get(fold(draft.row.name), []) != draft.as_written
        }
        deck, needs_another_deck = self._deck(name, drafts)
        while True:
            told: list[str] = []
            cards = [*header, *(draft.block() for draft in drafts), *deck]
            merged = self._merged(CARDS, cards, Merger(schema.keys | self._all_fields(), changed, told.append))
            checked = self._check([*self._others, merged_types, merged], with_warnings=True)
            illegal = [found for found in _errors(checked) if found.code == "illegal-deck" and found.within == name]
            if not (deck and illegal):
                break
            why = "; ".join(dict.fromkeys(found.message.partition(": ")[2] for found in illegal[:3]))
            self._notes.append(f"the sheet's quantities are no legal deck, so none is made of them: {why}")
            deck = []
        return Outcome(
            texts={TYPES: merged_types.text, CARDS: merged.text},
            from_the_sheet={TYPES: text_of(types), CARDS: text_of(cards)},
            card_texts={fold(draft.row.name): draft.as_written for draft in drafts},
            set_name=name,
            fields=schema.new_fields,
            checked=checked,
            has_a_deck=bool(deck),
            is_the_tables=any(block.heading.endswith("table:") for block in deck),
            needs_another_deck=needs_another_deck,
            notes=[*schema.choices(), *self._notes, *told],
        )

    def _is_ours(self, span: Span | None) -> bool:
        return span is not None and span.source is self._now.get(TYPES)

    def _all_fields(self) -> set[str]:
        return {key for kind in self._game.types.values() for key in kind.all_fields}

    def _check(self, sources: Sequence[Source], *, with_warnings: bool = False) -> project.Project:
        shipped, progress = self._setting.shipped, self._progress
        return project.check_sources(sources, game=shipped, with_warnings=with_warnings, progress=progress)

    def _source(self, name: str, blocks: Sequence[Block]) -> Source:
        source = decode(text_of(blocks).encode(), str(self._setting.folder / name), name, "utf-8")
        if source.unreadable:
            message = f"this does not fit in a card file: {source.unreadable.message}"
            raise unusable(str(self._sheet.path), message, SPLIT_IT)
        return source

    def _merged(self, name: str, new: Sequence[Block], merger: Merger) -> Source:
        now = blocks_in(self._now[name].text) if name in self._now else []
        return self._source(name, merger.merged(blocks_in(self._setting.last.get(name, "")), now, new))

    def _types(self, schema: Schema) -> list[Block]:
        return [Block(f"rules for {self._game.name}", above=[_FROM_THE_SHEET]), *schema.blocks()]

    def _name(self, schema: Schema) -> None:
        def mistakes() -> set[tuple[str, str]]:
            found = _errors(self._check([*self._rules, self._source(TYPES, self._types(schema))]))
            return {(mistake.file, mistake.message) for mistake in found}

        # The rules may lean on what the sheet declares, and so have mistakes without it.
        without = mistakes() if TYPES in self._now else set()
        schema.find_names(lambda: mistakes() <= without)

    def _set_name(self) -> str:
        if CARDS in self._now and (part := project.part_of(self._now[CARDS])):
            return part.title
        taken = [fold(part.title) for source in self._others if (part := project.part_of(source)) and _is_a_set(source)]
        taken += [fold(card_set.name) for card_set in self._build.program.sets]
        return f"My {self._setting.title}" if fold(self._setting.title) in taken else self._setting.title

    def _settle(self, drafts: Sequence[Draft], header: list[Block], types: Source) -> None:
        """Checks the cards until none has a mistake. One that gives way may break another that names it."""
        ours = {block.key for block in (*header, *blocks_in(self._setting.last.get(CARDS, "")))}
        ours |= {(CARD, fold(draft.row.name)) for draft in drafts}
        now = blocks_in(self._now[CARDS].text) if CARDS in self._now else []
        own = [block for block in now if block.key not in ours and block.key[0] not in ("scenario", "deck")]
        while True:
            blocks = [draft.block() for draft in drafts]
            source = self._source(CARDS, [*header, *own, *blocks])
            start = sum(len(block.lines) + 1 for block in (*header, *own)) + 1
            places = [
                (draft, at) for draft, block in zip(drafts, blocks, strict=True) for at in range(len(block.lines) + 1)
            ]
            mistakes: dict[Draft, list[tuple[int, Diagnostic]]] = {}
            for found in _errors(self._check([*self._others, types, source])):
                if found.span.source is source and start <= found.line < start + len(places):
                    draft, at = places[found.line - start]
                    mistakes.setdefault(draft, []).append((at, found))
            if not [draft for draft, its in mistakes.items() if draft.give_way(its)]:
                return

    def _deck(self, name: str, drafts: Sequence[Draft]) -> tuple[list[Block], bool]:
        """And whether the game needs another beside it. With both, it is the table's unless players build theirs."""
        rows = [draft.row for draft in drafts if draft.row.copies and not draft.row.is_token]
        if len(rows) < sum(bool(draft.row.copies) for draft in drafts):
            self._notes.append("tokens are in no deck, so their quantities are not used")
        catalog = self._build.rules.catalog
        has_both = bool(catalog.book.shared_deck_zone) and catalog.table().has_seat_decks
        heading = f"deck {quoted(name)}{' for the table' * (has_both and _DECK_RULES not in self._game.routines)}:"
        body = [f"{INDENT}{row.copies} {quoted(row.name)}" for row in rows]
        return [Block(heading, body)] if body else [], has_both


def _is_a_set(source: Source) -> bool:
    part = project.part_of(source)
    return part is not None and part.kind == "set"
