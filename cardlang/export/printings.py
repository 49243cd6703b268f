"""What is to be printed, whether it came from a game's cards or from a sheet. Every format is made from this."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

Warn = Callable[[str], None]


class Line(NamedTuple):
    """A line of rules text. Its three parts, joined by spaces, are the whole line."""

    keyword: str
    text: str
    reminder: str


@dataclass(frozen=True)
class Pip:
    """A symbol. It is drawn as its picture, or else its shape, or else its text on a disc."""

    text: str
    colors: list[str]  # none, for one that any resource pays
    shape: str = ""  # an SVG path, 24 units square
    picture: str = ""  # among a printing's `symbol_files`
    is_bare: bool = False  # it has no disc


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style, or a symbol."""

    text: str
    bold: bool = False
    italic: bool = False
    pip: Pip | None = None


@dataclass(frozen=True)
class Paragraph:
    kind: Literal["detail", "rule", "flavor"]
    runs: list[Run]
    is_right_to_left: bool


@dataclass(frozen=True)
class Item:
    label: str
    text: str
    pips: list[Pip]  # if it has symbols


@dataclass(frozen=True)
class Index:
    """What shows in the corner of a card that is held in a fan."""

    rank: str
    suit: Pip | None


@dataclass(frozen=True)
class Face:
    """A card's values, sorted into the places of its face. Templates are given this and nothing else."""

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
    paragraphs: list[Paragraph]  # the details, rules and flavor, with their symbols, bold and italics
    rarity: str
    rarity_color: str
    footer: list[str]
    colors: list[str]
    fields: dict[str, str]
    index: Index | None = None
    art_note: str = ""  # what stands in for a picture that was not found


class Back(NamedTuple):
    title: str
    color: str
    picture: Path | None = None


@dataclass(frozen=True, eq=False)
class Printing:
    """A face, with what a template must not reach."""

    face: Face
    back: Back
    place: str  # where the card is written, for messages
    copies: int
    art: Path | None
    cost: int | None  # for the cost curve
    traits: dict[str, list[str]]  # for the gallery's filters
    symbol_files: Mapping[str, Path] = field(default_factory=dict)


@dataclass(frozen=True)
class PrintRun:
    title: str
    printings: list[Printing]  # each card once
    piles: list[tuple[str, dict[Printing, int]]]  # cards that start a game together
    is_deck: bool  # so its copies are worth showing

    @property
    def cards(self) -> int:
        return sum(printing.copies for printing in self.printings)
