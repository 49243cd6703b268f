"""A compiled game's cards, decks, modes and settings, found by the names that people type."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import names
from ..choices import picks, rehearsal, targets
from ..effects import control, movement
from ..errors import GameError
from ..kernel.table import Callouts, Table
from ..model.abilities import Face
from ..model.rulebook import CardSet, Mode, Rulebook, Setting
from ..turns import setup
from ..turns.setup import DeckList, Source, Start
from .decks import deck_faults

DeckChoice = str | os.PathLike[str] | Mapping[str, int]
# Reads and checks the deck list in a file, for a seat at a table.
ListReader = Callable[[str, Table, int], DeckList]

_CALLOUTS = Callouts(
    can_aim=targets.can_begin,
    choose_aims=targets.choose_aims,
    still_legal=targets.still_legal,
    choose_first=picks.first_of,
    decider=control.decider,
    inherit=movement.inherit,
    narrow_payment=rehearsal.narrow,
)
_STARTS_KEPT = 64
_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Catalog:
    def __init__(self, book: Rulebook, sets: Sequence[CardSet], source: Source) -> None:
        self.book = book
        self.source = source
        self.read_list: ListReader | None = None  # a compiled package has none
        # A later set's names shadow an earlier one's, but a key always means one card.
        faces = [*book.tokens, *(face for card_set in sets for face in card_set.cards)]
        book.cards.update({face.key: face for face in faces})
        self.cards_by_name = {names.fold(face.name): face for face in faces}
        self.cards_by_name.update({names.fold(face.key): face for face in faces if face.key != face.name})
        self._starters = [deck for card_set in sets for deck in card_set.decks]
        self.decks_by_name = {names.fold(deck.name): deck for deck in self._starters}
        self._starts: dict[str, Start] = {}

    @property
    def deck_names(self) -> list[str]:
        return [deck.name for deck in self.decks_by_name.values()]

    def start(
        self, seed: int, mode: str | None, settings: Mapping[str, Any] | None, decks: Sequence[DeckChoice | None] | None
    ) -> Start:
        request = repr((mode, settings, decks)) if mode or settings or decks else ""
        start = self._starts.get(request)
        if start is None:
            table = self.table(mode, settings)
            start = self.deal(table, self._decks_for(table, decks or ()))
            if not any(map(self._is_path, decks or ())):  # a file may change between games
                if len(self._starts) >= _STARTS_KEPT:
                    self._starts.clear()
                self._starts[request] = start
        return start.with_seed(seed)

    def deal(self, table: Table, decks: Sequence[DeckList]) -> Start:
        """The decks are not judged."""
        return Start(self.source, setup.deal(table, decks), tuple(decks))

    def _decks_for(self, table: Table, decks: Sequence[DeckChoice | None]) -> list[DeckList]:
        seats = len(table.players)
        if len(decks) > seats:
            raise GameError(f"{table.mode.name} has {seats} seats, but {len(decks)} decks were given")
        return [self.deck_for(table, seat, decks[seat] if seat < len(decks) else None) for seat in range(seats)]

    def table(self, mode_name: str | None = None, settings: Mapping[str, Any] | None = None) -> Table:
        mode = self._mode(mode_name)
        declared = self.book.settings
        values = {name: setting.default for name, setting in declared.items()} | dict(mode.settings)
        if not isinstance(settings, Mapping | None):
            raise GameError("settings is a mapping from the names of settings to their values")
        for written, value in (settings or {}).items():
            name = next((name for name in declared if names.fold(name) == names.fold(str(written))), None)
            if name is None:
                raise names.unknown("setting", written, declared)
            values[name] = _setting_value(name, declared[name], value)
        return Table(self.book, mode, values, _CALLOUTS)

    def _mode(self, name: str | None) -> Mode:
        for mode in self.book.modes:
            if name is None or names.fold(mode.name) == names.fold(str(name)):
                return mode
        raise names.unknown("mode", name, [mode.name for mode in self.book.modes])

    def _is_path(self, deck: DeckChoice | None) -> bool:
        return isinstance(deck, os.PathLike) or (isinstance(deck, str) and names.fold(deck) not in self.decks_by_name)

    def deck_for(self, table: Table, seat: int, choice: DeckChoice | None) -> DeckList:
        if choice is None:
            return self._starter(table, seat)
        if isinstance(choice, Mapping):
            deck, label = self._resolve(choice), f"the deck for seat {seat}"
        elif not isinstance(choice, str | os.PathLike):
            raise GameError(f"a deck is a name, a path or a mapping from cards to counts, not {choice!r}")
        elif not self._is_path(choice):
            declared = self.decks_by_name[names.fold(str(choice))]
            deck, label = setup.listed(self.book, declared.cards), f'the deck "{declared.name}"'
            if declared.modes and table.mode.name not in declared.modes:
                label += f", which is for the mode {' or '.join(declared.modes)},"
        elif self.read_list and os.path.exists(choice):  # noqa: PTH110 - it accepts any text
            return self.read_list(os.fspath(choice), table, seat)
        else:
            raise names.unknown("deck or file" if self.read_list else "deck", choice, self.deck_names)
        if faults := deck_faults(table, seat, deck):
            raise GameError(
                f"{label} is not legal in {table.mode.name}: {'; '.join(f.message for f in faults)}", blames_cards=True
            )
        return deck

    def _starter(self, table: Table, seat: int) -> DeckList:
        meant = [deck for deck in self._starters if not deck.modes or table.mode.name in deck.modes]
        for decks in (meant, self._starters):
            lists = [setup.listed(self.book, deck.cards) for deck in decks]
            if legal := [deck for deck in lists if not deck_faults(table, seat, deck)]:
                return legal[seat % len(legal)]
        raise GameError(f"no declared deck is legal in {table.mode.name} with these settings: give a deck")

    def _resolve(self, counts: Mapping[str, int]) -> DeckList:
        for name, count in counts.items():
            if type(count) is not int or count < 0:
                raise GameError(f'the count of "{name}" must be a whole number, 0 or more, not {count!r}')
        return setup.merged([(self.card(name), count) for name, count in counts.items() if count])

    def card(self, name: str) -> Face:
        folded = names.fold(str(name))
        if folded in self.cards_by_name:
            return self.cards_by_name[folded]
        faces = list(dict.fromkeys(self.cards_by_name.values()))
        nicknamed = [face for face in faces if names.fold(face.short_name) == folded]
        if len(nicknamed) > 1:
            raise GameError(f'"{name}" could mean ' + " or ".join(f'"{face.name}"' for face in nicknamed))
        if not nicknamed:
            raise names.unknown("card", name, [face.name for face in faces])
        return nicknamed[0]


def _setting_value(name: str, setting: Setting, value: Any) -> Any:
    """A setting's value, from Python or from the text of a command line."""
    text = names.fold(str(value))
    if setting.choices:
        for choice in setting.choices:
            if names.fold(choice) == text:
                return choice
        wanted = " or ".join(setting.choices)
    elif type(setting.default) is bool:
        if text in _YES_OR_NO:
            return _YES_OR_NO[text]
        wanted = "yes or no"
    elif text.isascii() and text.isdigit() and len(text) < 10 and setting.least <= int(text) <= setting.most:
        return int(text)
    else:
        wanted = f"a whole number from {setting.least} to {setting.most}"
    raise GameError(f'the setting {name} takes {wanted}, not "{value}"')
