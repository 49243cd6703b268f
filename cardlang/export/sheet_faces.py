"""The faces of a sheet's cards, for which there is no game."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path

from ..sheet_cards import SUBTYPES, Column, Role, Sheet, SheetCard
from . import corner_index, markup, palette
from .backs import Backs
from .picture_files import PictureFiles
from .printings import Face, Item, Line, Pip, Printing, PrintRun, Run, Warn
from .style_files import StyleFiles, key_of
from .symbols import Symbols, color_of

_LONGEST_DISC, _LONGEST_COST, _LONGEST_NAME = 3, 14, 50
_MOST_FILTER_VALUES = 30
_SEVERAL = re.compile(r"\s*[,/]\s*")
_RARITIES = {"c": 0, "u": 1, "r": 2, "m": 3, "e": 4, "l": 3}  # by first letter: common, uncommon, rare and so on


def print_run(sheet: Sheet, styles: StyleFiles, art: Path | None, back: str | None, warn: Warn) -> PrintRun:
    maker = _Faces(sheet, styles, PictureFiles(styles.folders, art, warn), back)
    cards = [card for card in sheet.cards if card.copies]
    printings = [maker.printing(card) for card in cards]
    maker.report(warn)
    piles: dict[str, dict[Printing, int]] = {}
    for card, printing in zip(cards, printings, strict=True):
        piles.setdefault(card.tab or maker.title, {})[printing] = card.copies
    return PrintRun(maker.title, printings, list(piles.items()), any(card.copies > 1 for card in cards))


class _Faces:
    def __init__(self, sheet: Sheet, styles: StyleFiles, pictures: PictureFiles, back: str | None) -> None:
        self._sheet, self._styles, self._settings, self._pictures = sheet, styles, styles.settings, pictures
        self.title = styles.settings.title or sheet.title
        self._symbols = Symbols(styles)
        self._backs = Backs(styles, pictures, back)
        self._colors: dict[str, str] = {}
        self._rarities: dict[str, int] = {}
        # A few cards of many copies are each a kind of their own.
        self._is_told_by_name = len(sheet.cards) <= min(len(palette.FRAMES), sheet.copies / 2)
        values: dict[Column, set[str]] = {}
        for card in sheet.cards:
            for column, text in card.at("kind", "color", "rarity", "detail", "index").items():
                values.setdefault(column, set()).add(text)
        self._filters = {
            column
            for column, texts in values.items()
            if column.header and len(texts) <= _MOST_FILTER_VALUES and max(map(len, texts)) <= _LONGEST_NAME // 2
        }

    def report(self, warn: Warn) -> None:
        self._pictures.report_missing()
        self._symbols.report_unknown(warn)
        values = [*self._colors, *(text for card in self._sheet.cards for text in card.cells.values())]
        headers = [column.header for column in self._sheet.columns]
        self._styles.check(warn, "column", headers, list(dict.fromkeys(values)), list(self._symbols.met))

    def printing(self, card: SheetCard) -> Printing:
        place = f"{self._sheet.path}: {card.place}"
        written = card.text("picture")
        name = self._plain(card.text("name"))
        art = self._pictures.named(written, place) if written else self._pictures.for_card(name) if name else None
        face = self._face(card, art_note="" if art else written)
        traits = {"Tab": [card.tab], "Type": [face.type]}
        traits |= {column.header: [text] for column, text in card.cells.items() if column in self._filters}
        return Printing(
            face=face,
            back=self._backs.of(card.text("back"), card.tab or self.title, place),
            place=f'{place}, in "{face.name}"',
            copies=card.copies,
            art=art,
            cost=_total(face.cost),
            traits={label: values for label, values in traits.items() if all(values)},
            symbol_files=self._symbols.files,
        )

    def _runs(self, text: str) -> list[Run]:
        return markup.runs_of(text, None if self._settings.markup is False else self._symbols)

    def _plain(self, text: str) -> str:
        """For a place with no room for symbols or styles."""
        return " ".join("".join(run.text.strip("{}") if run.pip else run.text for run in self._runs(text)).split())

    def _label(self, column: Column) -> str:
        words = column.header.replace("_", " ")
        return self._settings.labels.get(key_of(column.header), words[:1].upper() + words[1:])

    def _face(self, card: SheetCard, art_note: str) -> Face:
        def texts(role: Role) -> list[str]:
            return [self._plain(text) for text in card.at(role).values()]

        title, rarity = " ".join(texts("name")), " ".join(texts("rarity"))
        cost = self._cost(card.text("cost"))
        type_line = " ".join(texts("type")) or card.tab
        kind = SUBTYPES.split(type_line)[0].strip()
        ranked = {key_of(column.header): text for column, text in card.at("index").items()}
        suit = ranked.pop("suit", "")
        rank = " ".join(ranked.values())
        colors = self._colors_of(card, cost, suit, kind or title * self._is_told_by_name)
        index = corner_index.index_of(rank, suit, title, colors[0], self._symbols)
        shown = card.at("detail", "color", *(() if cost else ("cost",)))
        details = {
            column: self._runs(text)
            for column, text in shown.items()
            if not palette.is_a_code(text) or column.role != "color"
        }
        rules = markup.paragraphs("rule", self._runs("\n".join(card.at("text").values())))
        flavor = markup.paragraphs("flavor", self._runs("\n".join(card.at("flavor").values())))
        stats = {column: self._runs(text) for column, text in card.at("stat").items()}
        footer = [
            f"{self._label(column)}: {self._plain(text)}".removeprefix(": ")
            for column, text in card.at("footer").items()
        ]
        words = " ".join(filter(None, [rank, suit])) or next((self._plain(text) for text in card.cells.values()), "")
        return Face(
            name=title or (words if len(words) <= _LONGEST_NAME else f"{words[: _LONGEST_NAME - 3]}..."),
            title=title,
            subtitle=", ".join(texts("subtitle")),
            game=self.title,
            set=self.title if card.tab in ("", type_line) else card.tab,
            type=kind,
            type_line=type_line,
            kinds=texts("kind"),
            cost=cost,
            stats=[self._item(column, runs) for column, runs in stats.items()],
            details=[self._item(column, runs) for column, runs in details.items()],
            rules=[Line("", markup.words_of(line.runs), "") for line in rules],
            flavor=[markup.words_of(line.runs) for line in flavor],
            paragraphs=[
                *(line for column, runs in details.items() for line in markup.labelled(self._label(column), runs)),
                *rules,
                *flavor,
            ],
            rarity=f"{self._label(next(iter(card.at('rarity'))))} {rarity}" if 0 < len(rarity) <= 2 else rarity,
            rarity_color=self._rarity_color(rarity),
            footer=[*footer, *corner_index.not_shown(index, [rank, suit], title)],
            colors=colors,
            fields={key_of(column.header): "" for column in self._sheet.columns}
            | {key_of(column.header): text for column, text in card.cells.items() if column.role != "hidden"},
            index=index,
            art_note=art_note,
        )

    def _item(self, column: Column, runs: list[Run]) -> Item:
        has_symbols = any(run.pip for run in runs)
        return Item(self._label(column), markup.words_of(runs), markup.pips_of(runs) if has_symbols else [])

    def _cost(self, text: str) -> list[Pip]:
        """None for one that is too long for the corner, and is then a labelled value."""
        pips = markup.pips_of(self._runs(text))
        words = [pip.text for pip in pips if pip.is_bare and not (pip.shape or pip.picture)]
        if len(pips) == len(words) == 1 and len(words[0]) <= _LONGEST_DISC:
            return [Pip(words[0], [])]
        return pips if sum(map(len, words)) <= _LONGEST_COST else []

    def _colors_of(self, card: SheetCard, cost: list[Pip], suit: str, kind: str) -> list[str]:
        if self._settings.color_by is not None:
            by_key = {key_of(column.header): text for column, text in card.cells.items()}
            deciding = next(filter(None, (by_key.get(key_of(key)) for key in self._settings.color_by)), "")
        else:
            deciding = card.text("color") or suit.strip("{}")
            paid = list(dict.fromkeys(color for pip in cost for color in pip.colors))
            if paid and not deciding and self._has_several_currencies and key_of(kind) not in self._settings.colors:
                return paid
        return [self._color(name, is_a_suit=bool(suit)) for name in _SEVERAL.split(self._plain(deciding) or kind)[:4]]

    @cached_property
    def _has_several_currencies(self) -> bool:
        """Coins that are on every card say nothing of which it is."""
        costs = {card.text("cost") for card in self._sheet.cards}
        return len({color for text in costs for pip in self._cost(text) for color in pip.colors}) > 1

    def _color(self, name: str, *, is_a_suit: bool) -> str:
        key = key_of(name)
        if key not in self._colors:
            used = list(self._colors.values())
            fresh = min(palette.FRAMES, key=used.count) if name else palette.FRAMES[1]
            meant = palette.color_meant(name) or (
                color_of(name) if is_a_suit or color_of(name) not in (*used, palette.NEUTRAL) else None
            )
            self._colors[key] = self._settings.colors.get(key) or meant or fresh
        return self._colors[key]

    def _rarity_color(self, rarity: str) -> str:
        position = self._rarities.setdefault(key_of(rarity), _RARITIES.get(rarity[:1].lower(), len(self._rarities)))
        return self._settings.colors.get(key_of(rarity)) or palette.RARITIES[position % len(palette.RARITIES)]


def _total(cost: list[Pip]) -> int | None:
    numbers = [int(pip.text) for pip in cost if pip.text.isdecimal() and len(pip.text) < 10]
    others = [pip for pip in cost if pip.colors]
    return sum(numbers) + len(others) if numbers or others else None
