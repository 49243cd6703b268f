"""The cards that tuning may change, and what the designer has told it to leave alone."""

from __future__ import annotations

from collections.abc import Sequence

from ... import project
from ...runtime import names
from . import knobs
from .knobs import Knob

_THE_RULES = "rules"


class Pins:
    """A pin is a field, a setting, a card, "CARD:FIELD" or "rules". Making one raises if a name is unknown."""

    def __init__(self, build: project.Build, pins: Sequence[str]) -> None:
        self._game = build.program.game
        self.cards = {card.key: card for card in build.given_cards if not (card.is_token or card.not_yet)}
        self._keys = {names.fold(key): key for key in self.cards}
        self._pins = {self._pin(pin) for pin in pins}

    def card_named(self, name: str) -> str:
        if names.fold(name) not in self._keys:
            raise names.unknown("card of yours called", name, self.cards)
        return self._keys[names.fold(name)]

    def _pin(self, pin: str) -> tuple[str, str]:
        """A card's key and a number's name. The rules have no key, and all numbers have no name."""
        game = self._game
        numbers = {key for kind in game.types.values() for key in kind.all_fields} | {s.name for s in game.settings}
        card, _, number = pin.rpartition(":")
        if names.fold(pin) in self._keys:
            return self._keys[names.fold(pin)], ""
        if key := card and self.card_named(card.strip()):
            numbers = set(self.cards[key].type.all_fields)
        if names.fold(number.strip()) in map(names.fold, numbers):
            return key, names.fold(number.strip())
        if names.fold(pin) == _THE_RULES:
            return "", ""
        choices = sorted(numbers) if card else [*sorted(numbers), *self.cards, _THE_RULES]
        raise names.unknown("field" if card else "field, setting or card of yours called", number.strip(), choices)

    def free(self, found: Sequence[Knob], key: str = "") -> list[Knob]:
        """Of a card's numbers, or with no key, of the rules'."""

        def is_pinned(name: str) -> bool:
            return (key, "") in self._pins or bool(name and not self._pins.isdisjoint([("", name), (key, name)]))

        return [knob for knob in found if not is_pinned(names.fold(knob.name))]

    def free_of_card(self, key: str) -> list[Knob]:
        """A family's numbers belong to no one card."""
        card = self.cards.get(key)
        return self.free(knobs.of_card(card), key) if card and not card.family else []
