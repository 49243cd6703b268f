"""Where each field goes on a card, and in what colour: from the field's declaration, and from `card_style.json`."""

from __future__ import annotations

from pathlib import Path

from ..compiler.ir.declarations import CardType, Field
from ..project import Build
from ..runtime.names import fold
from ..sheet_cards import Role
from . import palette
from .style_files import StyleFiles, key_of
from .symbols import color_of

_PLACE_BY_NAME: dict[str, Role] = {"rarity": "rarity", "flavor": "flavor", "flavour": "flavor"}
# A game's cards have these of their own, and a field that is put there is shown with its label.
_ONLY_FOR_SHEETS = ("name", "type", "quantity", "color")


class Style:
    def __init__(self, build: Build, named: Path | None) -> None:
        program = build.program
        self.types = [kind.name for kind in program.game.types.values()]
        specs = [pair for kind in program.game.types.values() for pair in kind.fields.items()]
        self.fields = [key for key, spec in specs if spec.property.type.kind != "description"]
        self._lists: dict[str, list[str]] = {}
        for declared in program.declarations:
            for name, listing in declared.lists.items():
                self._lists.setdefault(name, []).extend(listing.values)
        self.values = [value for values in self._lists.values() for value in values]
        self.resources = self._lists.get(program.game.resources.kinds, []) if program.game.resources else []
        sources = [program.game.span.source, *(source for source in program.sources if source in build.given)]
        self.files = StyleFiles((Path(source.path).parent for source in sources), named)
        settings = self.files.settings
        self._places, self._labels = settings.places, settings.labels
        self._colors, self._symbols = settings.colors, settings.symbols
        self.color_by = None if settings.color_by is None else [key_of(name) for name in settings.color_by]

    def place(self, card_type: CardType, key: str) -> Role:
        if key == self._cost_field(card_type):
            return "cost"
        hinted = self._places.get(key)
        if hinted in _ONLY_FOR_SHEETS:
            return "detail"
        return hinted if hinted and hinted != "cost" else _natural_place(key, card_type.all_fields[key])

    def _cost_field(self, card_type: CardType) -> str | None:
        """A card has one corner for a cost. Its other costs are shown as stats."""
        specs = card_type.all_fields
        prices = {payable.stat for kind in card_type.lineage for payable in kind.payable}
        numbers = [key for key in specs if specs[key].property.type.kind == "number" and key not in self._places]
        candidates = [
            *(key for key in specs if self._places.get(key) == "cost"),
            *(key for key in numbers if key == "cost"),
            *(key for key in numbers if specs[key].property.is_cost or specs[key].property in prices),
        ]
        return candidates[0] if candidates else None

    def label(self, key: str, spec: Field) -> str:
        words = spec.property.words
        return self._labels.get(key, words[:1].upper() + words[1:])

    def color(self, name: str) -> str:
        """Of a card type, or of a list's value."""
        suggested = color_of(name) if name in self.values else None
        return self._colors.get(key_of(name)) or suggested or self._by_position(name, palette.FRAMES)

    def rarity_color(self, name: str) -> str:
        return self._colors.get(key_of(name)) or self._by_position(name, palette.RARITIES)

    def _by_position(self, name: str, colors: tuple[str, ...]) -> str:
        for members in (*self._lists.values(), self.types):
            if name in members:
                return colors[members.index(name) % len(colors)]
        return palette.NEUTRAL

    def symbol(self, resource: str) -> str:
        """The shortest start of its name that no other resource has, so that it reads without color."""
        others = [fold(other) for other in self.resources if other != resource]
        starts = (resource[:length] for length in range(1, len(resource)))
        unique = next((start for start in starts if not any(o.startswith(fold(start)) for o in others)), resource)
        return self._symbols.get(key_of(resource), unique)


def _natural_place(key: str, spec: Field) -> Role:
    kind = spec.property.type
    if spec.part_of_name:
        return "subtitle"
    if key in _PLACE_BY_NAME:
        return _PLACE_BY_NAME[key]
    if (key == "rank" and kind.kind in ("number", "value")) or (key == "suit" and kind.kind == "value"):
        return "index"
    if spec.unique or spec.pattern or (not spec.property.shown and kind.kind != "text"):
        return "footer"
    if kind.kind == "number":
        return "stat"
    # "Fire" explains itself only in a field that is named after its list.
    return "kind" if kind.kind == "truth" or kind.names == {key} else "detail"
