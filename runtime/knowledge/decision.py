"""A decision as the public API shows it. Its words are made only when someone reads them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from ..kernel.decisions import MOVE
from ..kernel.state import Question, State
from . import narration


@dataclass(frozen=True)
class Option:
    """`cards` holds the ids, as in a view, of the cards that the option names. `move` is None for a choice."""

    label: str
    cards: tuple[int, ...]
    move: str | None
    seats: tuple[int, ...] = ()  # of the players that it names
    zones: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.label


class Options(Sequence[Option]):
    __slots__ = ("_state", "_question")

    def __init__(self, state: State, question: Question) -> None:
        self._state = state
        self._question = question

    def __len__(self) -> int:
        return len(self._question[2])

    def __iter__(self) -> Iterator[Option]:
        kind, player, options, _, _ = self._question
        state = self._state
        for label, option in zip(narration.option_labels(state, player, options), options, strict=True):
            named = [option[at] for at in option[0].things]
            cards = tuple(card for card in named if state.zone[card] and narration.has_id(state, player, card))
            seats = tuple(thing - 1 for thing in named if thing in state.table.players)
            zones = tuple(value[0] for of, value in zip(option[0].kinds, option[1:], strict=False) if of == "place")
            yield Option(label, cards, option[0].key if kind == MOVE else None, seats, zones)

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> list[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | list[Option]:
        return list(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr([option.label for option in self])


class Decision:
    """`player` is a seat, from 0. There are always at least two `options`."""

    __slots__ = ("player", "options")

    def __init__(self, state: State, question: Question) -> None:
        self.player = state.decider - 1
        self.options = Options(state, question)

    @property
    def prompt(self) -> str:
        _, player, _, prompt, source = self.options._question
        return f"{narration.name_of(self.options._state, player, source)}: {prompt}" if source else prompt

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and repr(self) == repr(other)

    def __repr__(self) -> str:
        return f"Decision(player={self.player}, prompt={self.prompt!r}, options={self.options!r})"
