"""A compiled game with its sets: the object that games start from."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import dealing, driver, names, restoring, rng, saves, turns
from .abilities import Face
from .dealing import DeckList
from .definitions import CardSet, Deck, Mode, Rulebook, Setting
from .errors import GameError
from .game import Game
from .state import State, Table

DeckChoice = str | os.PathLike[str] | Mapping[str, int]
# Reads and checks the deck list in a file, for a seat at a table.
ListReader = Callable[["Rules", str, Table, int], DeckList]
_LAYOUTS_KEPT = 64
_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@dataclass(frozen=True, slots=True)
class Start:
    """All that a game begins from."""

    rules: Rules
    layout: State  # the cards dealt to their zones, and not yet shuffled
    decks: tuple[DeckList, ...]
    seed: int

    def begin(self) -> State:
        g = self.layout.copy()
        g.random = self.seed & rng.MASK
        g.agenda.append((turns.start, ()))
        driver.run(g)
        return g


class Rules:
    """Made by `cardlang.load`, or imported from a compiled package."""

    def __init__(
        self, book: Rulebook, sets: Sequence[CardSet], sources: Sequence[tuple[str, str]], fingerprint: str
    ) -> None:
        self.name = book.name
        self.title = book.title
        self._book = book
        self._sources = tuple(sources)
        self._fingerprint = fingerprint
        self._read_list: ListReader | None = None
        self._replay_own_source: Callable[[saves.Record], Iterator[Game]] | None = None
        self._layouts: dict[str, tuple[State, tuple[DeckList, ...]]] = {}
        # A later set's names shadow an earlier one's, but a key always means one card.
        faces = [*book.tokens, *(face for card_set in sets for face in card_set.cards)]
        book.cards.update({face.key: face for face in faces})
        self._cards = {names.fold(face.name): face for face in faces}
        self._cards.update({names.fold(face.key): face for face in faces if face.key != face.name})
        self._decks = {names.fold(deck.name): deck for card_set in sets for deck in card_set.decks}
        self._starters = [deck for card_set in sets for deck in card_set.decks]

    @property
    def modes(self) -> list[str]:
        """The first is the default."""
        return [mode.name for mode in self._book.modes]

    @property
    def decks(self) -> list[str]:
        return [deck.name for deck in self._decks.values()]

    @property
    def settings(self) -> dict[str, Any]:
        """Each setting, with its value in the default mode."""
        return self._table(None, None).settings

    def new_game(
        self,
        seed: int | None = None,
        *,
        mode: str | None = None,
        settings: Mapping[str, Any] | None = None,
        decks: Sequence[DeckChoice | None] | None = None,
    ) -> Game:
        """Starts a game. A seat with no deck gets a starter deck, and with no seed a random one is used."""
        if seed is None:
            seed = int.from_bytes(os.urandom(4), "big")
        elif type(seed) is not int:
            raise GameError(f"a seed is a whole number, not {seed!r}")
        if decks is not None and (isinstance(decks, str) or not isinstance(decks, Sequence)):
            raise GameError("decks is a list, with one deck for each seat")
        request = repr((mode, settings, decks)) if mode or settings or decks else ""
        laid_out = self._layouts.get(request) or self._lay_out(request, mode, settings, decks or ())
        start = Start(self, *laid_out, seed)
        return Game(start.begin(), start)

    def restore(self, saved: str) -> Game:
        """The game that `Game.save` wrote, which must have been played with these same rules and sets."""
        record = saves.read(saved)
        is_migrated = record["version"] == 1 and record["fingerprint"] == self._fingerprint
        replay = self._replay_own_source if is_migrated else None
        *_, game = replay(record) if replay else restoring.replay(self, record)
        return game

    def _lay_out(
        self, request: str, mode: str | None, settings: Mapping[str, Any] | None, decks: Sequence[DeckChoice | None]
    ) -> tuple[State, tuple[DeckList, ...]]:
        table = self._table(mode, settings)
        seats = len(table.players)
        if len(decks) > seats:
            raise GameError(f"{table.mode.name} has {seats} seats, but {len(decks)} decks were given")
        chosen = [*decks, *[None] * (seats - len(decks))]
        lists = tuple(self._deck_for(table, seat, deck) for seat, deck in enumerate(chosen))
        laid_out = dealing.deal(table, lists), lists
        if not any(self._is_path(deck) for deck in decks):  # a file may change between games
            if len(self._layouts) >= _LAYOUTS_KEPT:
                self._layouts.clear()
            self._layouts[request] = laid_out
        return laid_out

    def _table(self, mode_name: str | None, settings: Mapping[str, Any] | None) -> Table:
        mode = self._mode(mode_name)
        declared = self._book.settings
        values = {name: setting.default for name, setting in declared.items()} | dict(mode.settings)
        if not isinstance(settings, Mapping | None):
            raise GameError("settings is a mapping from the names of settings to their values")
        for written, value in (settings or {}).items():
            name = next((name for name in declared if names.fold(name) == names.fold(str(written))), None)
            if name is None:
                raise names.unknown("setting", written, declared)
            values[name] = _setting_value(name, declared[name], value)
        return Table(self._book, mode, values)

    def _mode(self, name: str | None) -> Mode:
        for mode in self._book.modes:
            if name is None or names.fold(mode.name) == names.fold(str(name)):
                return mode
        raise names.unknown("mode", name, self.modes)

    def _is_path(self, deck: DeckChoice | None) -> bool:
        return isinstance(deck, os.PathLike) or (isinstance(deck, str) and names.fold(deck) not in self._decks)

    def _deck_for(self, table: Table, seat: int, choice: DeckChoice | None) -> DeckList:
        if choice is None:
            return self._starter(table, seat)
        if isinstance(choice, Mapping):
            deck, label = self._resolve(choice), f"the deck for seat {seat}"
        elif not isinstance(choice, str | os.PathLike):
            raise GameError(f"a deck is a name, a path or a mapping from cards to counts, not {choice!r}")
        elif not self._is_path(choice):
            declared = self._decks[names.fold(str(choice))]
            deck, label = self._listed(declared), f'the deck "{declared.name}"'
            if declared.modes and table.mode.name not in declared.modes:
                label += f", which is for the mode {' or '.join(declared.modes)},"
        elif self._read_list and os.path.exists(choice):  # noqa: PTH110 - it accepts any text
            return self._read_list(self, os.fspath(choice), table, seat)
        else:
            raise names.unknown("deck or file" if self._read_list else "deck", choice, self.decks)
        if faults := dealing.deck_faults(table, seat, deck):
            raise GameError(
                f"{label} is not legal in {table.mode.name}: {'; '.join(f.message for f in faults)}", blames_cards=True
            )
        return deck

    def _starter(self, table: Table, seat: int) -> DeckList:
        meant = [deck for deck in self._starters if not deck.modes or table.mode.name in deck.modes]
        for decks in (meant, self._starters):
            if legal := [deck for deck in map(self._listed, decks) if not dealing.deck_faults(table, seat, deck)]:
                return legal[seat % len(legal)]
        raise GameError(f"no declared deck is legal in {table.mode.name} with these settings: give a deck")

    def _listed(self, deck: Deck) -> DeckList:
        return merged([(self._book.cards[key], count) for key, count in deck.cards.items()])

    def _resolve(self, counts: Mapping[str, int]) -> DeckList:
        for name, count in counts.items():
            if type(count) is not int or count < 0:
                raise GameError(f'the count of "{name}" must be a whole number, 0 or more, not {count!r}')
        return merged([(self._card(name), count) for name, count in counts.items() if count])

    def _card(self, name: str) -> Face:
        folded = names.fold(str(name))
        if folded in self._cards:
            return self._cards[folded]
        faces = list(dict.fromkeys(self._cards.values()))
        nicknamed = [face for face in faces if names.fold(face.short_name) == folded]
        if len(nicknamed) > 1:
            raise GameError(f'"{name}" could mean ' + " or ".join(f'"{face.name}"' for face in nicknamed))
        if not nicknamed:
            raise names.unknown("card", name, [face.name for face in faces])
        return nicknamed[0]


def merged(entries: Sequence[tuple[Face, int]]) -> DeckList:
    """In a fixed order, so that the order of a list's lines does not change a game."""
    counts: dict[Face, int] = {}
    for face, count in entries:
        counts[face] = counts.get(face, 0) + count
    return tuple(sorted(counts.items(), key=lambda entry: entry[0].key))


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
