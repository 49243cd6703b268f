"""What one game of self-play teaches, in a form that can pass between processes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..bots.fitted import Weighing
from ..runtime.for_tools import Face, Term


class _Card(str):
    """A face, by its key. One that an effect has changed goes by the card that it was."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is _Card and str.__eq__(self, other)

    __hash__ = str.__hash__


class Moment(NamedTuple):
    """The start of a turn."""

    turn: int
    active: int  # or -1 where all share each turn
    seats: Sequence[Sequence[Term]]


class Lesson(NamedTuple):
    moments: Sequence[Moment]
    decisions: Sequence[Weighing]
    shares: tuple[float, ...]  # each team's share of the win, or none if the game was not finished
    turns: int
    length: int  # in decisions
    work: int  # those, and the steps that the bots imagined


def frozen(value: Any) -> Any:
    """A term or a sketch, with keys for its faces."""
    if type(value) is tuple:
        return tuple(map(frozen, value))
    return _Card(value.key) if type(value) is Face else value


def thawed(value: Any, cards: Mapping[str, Face]) -> Any:
    if type(value) is tuple:
        return tuple([thawed(part, cards) for part in value])
    return (cards.get(str(value)) or Face(str(value), fields={})) if type(value) is _Card else value
