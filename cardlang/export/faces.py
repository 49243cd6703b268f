"""A card's fields, sorted into the places of its face. Templates are given this and nothing else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ..compiler.ir.declarations import Card
from ..runtime.for_tools import Cost
from .card_content import Line, Shown, fields_of, rules_of
from .selection import Entry, Warn
from .style import Place, Style

_LONGEST_RUN = 4  # of one symbol; more are written with a count


@dataclass(frozen=True)
class Pip:
    """One symbol of a cost. Any resource pays one that has no colors."""

    text: str
    colors: list[str]


@dataclass(frozen=True)
class Item:
    label: str
    text: str
    pips: list[Pip]  # if it is a cost in resources


@dataclass(frozen=True)
class Face:
    name: str
    title: str
    subtitle: str
    game: str
    set: str
    type: str
    type_line: str
    kinds: list[str]
    cost: list[Pip]
    stats: list[Item]
    details: list[Item]
    rules: list[Line]
    flavor: list[str]
    rarity: str
    rarity_color: str
    footer: list[str]
    colors: list[str]
    fields: dict[str, str]


@dataclass(frozen=True)
class Printing:
    """A face, with what a template must not reach."""

    entry: Entry
    face: Face
    art: Path | None
    cost: int | None


def printings(entries: Sequence[Entry], art: Mapping[Card, Path], warn: Warn) -> list[Printing]:
    styles = {build: Style(build, warn) for build in dict.fromkeys(entry.build for entry in entries)}
    return [_printing(entry, styles[entry.build], art.get(entry.card)) for entry in entries]


def _printing(entry: Entry, style: Style, art: Path | None) -> Printing:
    card, fields = entry.card, fields_of(entry.card, with_defaults=True)

    def at(place: Place) -> list[Shown]:
        return [field for field in fields if style.place(card.type, field.key) == place]

    def words(field: Shown) -> str:
        """For a place with no labels, where a bare number or "yes" would mean nothing."""
        label = style.label(field.key, field.spec)
        return label if field.value is True else f"{label} {field.words}" if type(field.value) is int else field.words

    def item(field: Shown) -> Item:
        pips = _pips(field, style) if isinstance(field.value, Cost) else []
        return Item(style.label(field.key, field.spec), _plain(field), pips)

    adjectives = ["Token"] * card.is_token + [words(field) for field in at("kind") if field.value is True]
    kinds = [field for field in at("kind") if field.value is not True]
    rarity = ", ".join(map(words, at("rarity")))
    face = Face(
        name=card.name,
        title=card.short_name,
        subtitle=", ".join(map(words, at("subtitle"))),
        game=entry.build.program.game.title,
        set=entry.set_name,
        type=card.type.name,
        type_line=" ".join([*adjectives, card.type.name]),
        kinds=[name for field in kinds for name in _values(field) or [words(field)]],
        cost=[pip for field in at("cost") for pip in _pips(field, style)],
        stats=[item(field) for field in at("stat")],
        details=[item(field) for field in at("detail")],
        rules=rules_of(card),
        flavor=[words(field) for field in at("flavor") if field.words.strip()],
        rarity=rarity,
        rarity_color=style.rarity_color(rarity),
        footer=[words(field) for field in at("footer")],
        colors=_colors(card, fields, [*kinds, *at("cost")], style),
        fields=dict.fromkeys(card.type.all_fields, "") | {field.key: _plain(field) for field in fields},
    )
    cost = next((int(field.value) for field in at("cost") if isinstance(field.value, int)), None)
    return Printing(entry, face, art, cost)


def _plain(field: Shown) -> str:
    return "yes" if field.value is True else field.words


def _values(field: Shown) -> list[str]:
    """The members of lists that a field names."""
    if isinstance(field.value, Cost):
        return list(dict.fromkeys(kind for symbol in field.value.symbols for kind in symbol))
    if field.spec.property.type.kind != "value":
        return []
    return list(field.value) if isinstance(field.value, tuple) else [field.value]


def _colors(card: Card, fields: list[Shown], by_default: list[Shown], style: Style) -> list[str]:
    deciding = by_default if style.color_by is None else [f for key in style.color_by for f in fields if f.key == key]
    names = next(filter(None, map(_values, deciding)), [card.type.name])
    return [style.color(name) for name in names]


def _pips(field: Shown, style: Style) -> list[Pip]:
    cost = field.value
    if not isinstance(cost, Cost):
        return [Pip(_plain(field), [])]
    plain = cost - len(cost.symbols)
    pips = [Pip("X", [])] * cost.xs + [Pip(str(plain), [])] * (plain > 0)
    for kinds, run in groupby(cost.symbols):
        count, letters = len(list(run)), "/".join(map(style.symbol, kinds))
        colors = [style.color(kind) for kind in kinds]
        pips += [Pip(letters, colors)] * count if count <= _LONGEST_RUN else [Pip(f"{count}×{letters}", colors)]
    return pips or [Pip("0", [])]
