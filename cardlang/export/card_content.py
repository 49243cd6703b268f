"""What a card shows: its fields and its rules text, before any layout."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..compiler import ir
from ..compiler.analysis.survey import printed_keyword
from ..compiler.ir.declarations import Card, Field
from ..compiler.text.prose import Prose
from ..runtime.for_tools import in_words
from .printings import Line


class Shown(NamedTuple):
    key: str
    spec: Field
    value: Any

    @property
    def label(self) -> str:
        return self.spec.property.words

    @property
    def words(self) -> str:
        return ", ".join(self.value) if isinstance(self.value, tuple) else in_words(self.value)

    @property
    def is_prose(self) -> bool:
        return self.spec.property.type.kind == "text" and not self.spec.pattern


def fields_of(card: Card, *, with_defaults: bool = False) -> list[Shown]:
    """In the order declared. A field that describes other cards is left to the rules text."""
    fields = [
        Shown(key, spec, card.fields.get(key, spec.default if with_defaults else None))
        for key, spec in card.type.all_fields.items()
    ]
    return [f for f in fields if not (f.value is None or f.value is False or isinstance(f.value, ir.Description))]


def fields_in_words(card: Card) -> tuple[list[str], list[str]]:
    """Each with its label: the stats, and then the fields that are prose."""
    fields = [f for f in fields_of(card) if not f.spec.part_of_name and f.spec.property.type.kind != "description"]
    stats = [f.label if f.value is True else f"{f.label} {f.words}" for f in fields if not f.is_prose]
    return stats, [f'{f.label}: "{f.words}"' for f in fields if f.is_prose]


def rules_of(card: Card) -> list[Line]:
    assert card.bundle is not None
    keywords = [
        Prose().keyword(keyword, ability.use.arguments)
        for ability in card.bundle.abilities
        if isinstance(ability, ir.Grant) and (keyword := printed_keyword(ability, card.bundle))
    ]
    return [_parted(line, keywords) for line in Prose().card(card) if line.strip()]


def _parted(line: str, keywords: list[str]) -> Line:
    for keyword in keywords:
        if line == keyword or (line.startswith(f"{keyword} (") and line.endswith(")")):
            return Line(keyword, "", line[len(keyword) + 1 :])
    return Line("", "", line) if line.startswith("(") and line.endswith(")") else Line("", line, "")
