"""A compiled game's cards, decks, modes and settings, found by the names that people type."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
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
        self,
        seed: int,
        mode: str | None,
        settings: Mapping[str, Any] | None,
        decks: Sequence[DeckChoice | None] | None,
        seats: int | None = None,
        shared_deck: DeckChoice | None = None,
    ) -> Start:
        asked = mode, settings, decks, seats, shared_deck
        request = "" if asked.count(None) == len(asked) else repr(asked)
        start = self._starts.get(request)
        if start is None:
            table = self.table(mode, settings, seats)
            start = self.deal(table, self._decks_for(table, decks or (), shared_deck))
            if not any(map(self._is_path, [*(decks or ()), shared_deck])):  # a file may change between games
                if len(self._starts) >= _STARTS_KEPT:
                    self._starts.clear()
                self._starts[request] = start
        return start.with_seed(seed)

    def deal(self, table: Table, decks: Sequence[DeckList]) -> Start:
        """The decks are not judged. If the table's is left off the end, it has its starter deck.

        Unfinished cards count towards a legal deck, and are left out only here.
        """
        decks = [*decks, *(self.deck_for(table, seat, None) for seat in range(len(decks), len(table.holders)))]
        dealt = [tuple((face, count) for face, count in deck if not face.unfinished) for deck in decks]
        return Start(self.source, setup.deal(table, dealt), tuple(decks))

    def _decks_for(self, table: Table, decks: Sequence[DeckChoice | None], shared: DeckChoice | None) -> list[DeckList]:
        seats = len(table.players)
        if shared is not None and not self.book.shared_deck_zone:
            raise GameError(f"{self.book.title} has no shared deck")
        if not table.has_seat_decks and len(decks) == 1 and shared is None:
            shared, decks = decks[0], []
        if not table.has_seat_decks and any(decks):
            raise GameError(f"in {self.book.title} all players share one deck, so give only one")
        if len(decks) > seats:
            raise GameError(f"{table.mode.name} has {seats} seats, but {len(decks)} decks were given")
        choices = [*decks, *[None] * (seats - len(decks)), shared]
        return [self.deck_for(table, seat, choices[seat]) for seat in range(len(table.holders))]

    def table(
        self, mode_name: str | None = None, settings: Mapping[str, Any] | None = None, seats: int | None = None
    ) -> Table:
        mode = self._mode(mode_name) if seats is None else self._mode_for(mode_name, seats)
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

    def _mode_for(self, name: str | None, seats: int) -> Mode:
        """With no name, the first that can have so many."""
        modes = self.book.modes if name is None else [self._mode(name)]
        for mode in modes if type(seats) is int else ():
            if seats in seats_of(mode):
                return replace(mode, teams=tuple(range(1, seats + 1))) if mode.seats else mode
        counts = sorted({count for mode in modes for count in seats_of(mode)})
        is_a_range = len(counts) > 2 and counts[-1] - counts[0] < len(counts)
        allowed = f"{counts[0]} to {counts[-1]}" if is_a_range else " or ".join(map(str, counts))
        what = self.book.title if name is None else f"the mode {modes[0].name}"
        raise GameError(f"{what} is for {allowed} player{'s' * (counts != [1])}, not {seats!r}")

    def _is_path(self, deck: DeckChoice | None) -> bool:
        return isinstance(deck, os.PathLike) or (isinstance(deck, str) and names.fold(deck) not in self.decks_by_name)

    def deck_for(self, table: Table, seat: int, choice: DeckChoice | None) -> DeckList:
        if choice is None:
            return self._starter(table, seat) if seat in table.deck_seats else ()
        if isinstance(choice, Mapping):
            deck, label = self._resolve(choice), f"the deck for seat {seat}"
            label = "the shared deck" if seat + 1 == table.itself else label
        elif not isinstance(choice, str | os.PathLike):
            raise GameError(f"a deck is a name, a path or a mapping from cards to counts, not {choice!r}")
        elif not self._is_path(choice):
            declared = self.decks_by_name[names.fold(str(choice))]
            deck, label = setup.listed(self.book, declared.cards), f'the deck "{declared.name}"'
            if table.has_seat_decks and declared.is_shared != (seat + 1 == table.itself):
                raise GameError(f"{label} is for {'the table' if declared.is_shared else 'a player'}")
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
        is_shared = seat + 1 == table.itself
        starters = [deck for deck in self._starters if deck.is_shared == is_shared or not table.has_seat_decks]
        meant = [deck for deck in starters if not deck.modes or table.mode.name in deck.modes]
        for decks in (meant, starters):
            lists = [setup.listed(self.book, deck.cards) for deck in decks]
            if legal := [deck for deck in lists if not deck_faults(table, seat, deck)]:
                return legal[0 if is_shared else seat % len(legal)]
        what = "deck for the table" if is_shared and table.has_seat_decks else "deck"
        raise GameError(f"no declared {what} is legal in {table.mode.name} with these settings: give a deck")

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


def seats_of(mode: Mode) -> tuple[int, ...]:
    return mode.seats or (len(mode.teams),)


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
