"""The faces of a game's cards: their fields, sorted into places."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..compiler.ir.declarations import Card
from ..project import Build
from ..runtime.for_tools import Cost
from ..sheet_cards import Role
from . import art, corner_index, markup
from .backs import Backs
from .card_content import Shown, fields_of, rules_of
from .picture_files import PictureFiles
from .printings import Face, Item, Line, Paragraph, Pip, Printing, PrintRun, Run, Warn
from .selection import Entry, Selection
from .style import Style
from .style_files import StyleFiles
from .symbols import Symbols

_LONGEST_RUN = 4  # of one symbol; more are written with a count


class Made(NamedTuple):
    run: PrintRun  # its printings are in the order of the selection's entries
    styles: list[StyleFiles]


def print_run(
    builds: Sequence[Build],
    selection: Selection,
    warn: Warn,
    *,
    art_folder: Path | None = None,
    style: Path | None = None,
    back: str | None = None,
) -> Made:
    used = dict.fromkeys(entry.build for entry in selection.entries)
    makers = {build: _Faces(Style(build, style), art_folder, back, warn) for build in used}
    printings = {entry.card: makers[entry.build].printing(entry) for entry in selection.entries}
    for maker in makers.values():
        maker.report(warn)
    named = [path for one in printings.values() for path in (one.art, one.back.picture) if path]
    for card, path in art.find(builds, art_folder, warn, named).items():
        if card in printings and not printings[card].art:
            printings[card] = replace(printings[card], art=path)
    piles = [(pile.name, {printings[card]: count for card, count in pile.copies.items()}) for pile in selection.piles]
    run = PrintRun(selection.title, list(printings.values()), piles, bool(selection.decks))
    return Made(run, [maker.style.files for maker in makers.values()])


class _Faces:
    def __init__(self, style: Style, art_folder: Path | None, back: str | None, warn: Warn) -> None:
        self.style = style
        self._pictures = PictureFiles(style.files.folders, art_folder, warn)
        self._backs = Backs(style.files, self._pictures, back)
        self._symbols = Symbols(style.files)
        has_markup = style.files.settings.markup
        self._in_rules = None if has_markup is False else self._symbols
        self._in_fields = self._symbols if has_markup else None

    def report(self, warn: Warn) -> None:
        style = self.style
        self._pictures.report_missing()
        self._symbols.report_unknown(warn)
        colored, symbols = [*style.types, *style.values], [*style.resources, *self._symbols.met]
        style.files.check(warn, "printed field", style.fields, colored, symbols)

    def printing(self, entry: Entry) -> Printing:
        card = entry.card
        places: dict[Role, list[Shown]] = {}
        for field in fields_of(card, with_defaults=True):
            places.setdefault(self.style.place(card.type, field.key), []).append(field)
        written, back = (" ".join(field.words for field in places.get(place, [])) for place in ("picture", "back"))
        picture = self._pictures.named(written, entry.place) if written else None
        face = self._face(entry, places, art_note="" if picture else written)
        traits = {"Game": [face.game], "Set": [face.set], "Type": [face.type]}
        for field in fields_of(card):
            if field.spec.property.type.kind == "value":
                traits.setdefault(field.label.capitalize(), []).extend(_values(field))
        cost = next((int(field.value) for field in places.get("cost", []) if isinstance(field.value, int)), None)
        return Printing(
            face=face,
            back=self._backs.of(back, self.style.files.settings.title or face.game, entry.place),
            place=entry.place,
            copies=entry.copies,
            art=picture,
            cost=None if card.is_token else cost,
            traits=traits,
            symbol_files=self._symbols.files,
        )

    def _words(self, field: Shown) -> str:
        """For a place with no labels, where a bare number or "yes" would mean nothing."""
        label = self.style.label(field.key, field.spec)
        return label if field.value is True else f"{label} {field.words}" if type(field.value) is int else field.words

    def _item(self, field: Shown) -> Item:
        has_pips = isinstance(field.value, Cost) or any(run.pip for run in self._runs(_plain(field)))
        return Item(self.style.label(field.key, field.spec), _plain(field), self._pips(field) if has_pips else [])

    def _runs(self, text: str) -> list[Run]:
        return markup.runs_of(text, self._in_fields)

    def _face(self, entry: Entry, places: Mapping[Role, list[Shown]], art_note: str) -> Face:
        def at(place: Role) -> list[Shown]:
            return places.get(place, [])

        card, words, fields = entry.card, self._words, fields_of(entry.card, with_defaults=True)
        adjectives = ["Token"] * card.is_token + [words(field) for field in at("kind") if field.value is True]
        kinds = [field for field in at("kind") if field.value is not True]
        rarity = ", ".join(map(words, at("rarity")))
        suits = [field for field in at("index") if field.key == "suit"]
        rank = " ".join(_plain(field) for field in at("index") if field not in suits)
        suit = " ".join(map(_plain, suits))
        colors = self._colors(card, fields, [*suits, *kinds, *at("cost")])
        index = corner_index.index_of(rank, suit, card.name, colors[0], self._symbols)
        details = [self._item(field) for field in at("detail")]
        rules = [*rules_of(card), *(Line("", field.words, "") for field in at("text"))]
        flavor = [words(field) for field in at("flavor") if field.words.strip()]
        return Face(
            name=card.name,
            title=card.short_name,
            subtitle=", ".join(map(words, at("subtitle"))),
            game=entry.build.program.game.title,
            set=entry.set_name,
            type=card.type.name,
            type_line=" ".join([*adjectives, card.type.name]),
            kinds=[name for field in kinds for name in _values(field) or [words(field)]],
            cost=[pip for field in at("cost") for pip in self._pips(field)],
            stats=[self._item(field) for field in at("stat")],
            details=details,
            rules=rules,
            flavor=flavor,
            paragraphs=[
                *(line for item in details for line in markup.labelled(item.label, self._runs(item.text))),
                *(line for rule in rules for line in self._rule(rule)),
                *(line for text in flavor for line in markup.paragraphs("flavor", self._runs(text))),
            ],
            rarity=rarity,
            rarity_color=self.style.rarity_color(rarity),
            footer=[*map(words, at("footer")), *corner_index.not_shown(index, [rank, suit], card.name)],
            colors=index.suit.colors if index and index.suit and not suit and index.suit.colors else colors,
            fields=dict.fromkeys(card.type.all_fields, "") | {field.key: _plain(field) for field in fields},
            index=index,
            art_note=art_note,
        )

    def _rule(self, line: Line) -> list[Paragraph]:
        keyword = [Run(f"{line.keyword} ", bold=True)] if line.keyword else []
        reminder = [Run(line.reminder, italic=True)]
        return markup.paragraphs("rule", [*keyword, *markup.runs_of(line.text, self._in_rules), *reminder])

    def _colors(self, card: Card, fields: list[Shown], by_default: list[Shown]) -> list[str]:
        keys = self.style.color_by
        deciding = by_default if keys is None else [field for key in keys for field in fields if field.key == key]
        return [self.style.color(name) for name in next(filter(None, map(_values, deciding)), [card.type.name])]

    def _pips(self, field: Shown) -> list[Pip]:
        cost, style = field.value, self.style
        if not isinstance(cost, Cost):
            runs = self._runs(_plain(field))
            return markup.pips_of(runs) if any(run.pip for run in runs) else [Pip(_plain(field), [])]
        plain = cost - len(cost.symbols)
        pips = [Pip("X", [])] * cost.xs + [Pip(str(plain), [])] * (plain > 0)
        for kinds, run in groupby(cost.symbols):
            count, letters = len(list(run)), "/".join(map(style.symbol, kinds))
            colors = [style.color(kind) for kind in kinds]
            one = (self._symbols.drawn(kinds[0], letters, colors[0]) if len(kinds) == 1 else None) or Pip(
                letters, colors
            )
            pips += [one] * count if count <= _LONGEST_RUN else [Pip(f"{count}×{letters}", colors)]
        return pips or [Pip("0", [])]


def _plain(field: Shown) -> str:
    return "yes" if field.value is True else field.words


def _values(field: Shown) -> list[str]:
    """The members of lists that a field names."""
    if isinstance(field.value, Cost):
        return list(dict.fromkeys(kind for symbol in field.value.symbols for kind in symbol))
    if field.spec.property.type.kind != "value":
        return []
    return list(field.value) if isinstance(field.value, tuple) else [field.value]
