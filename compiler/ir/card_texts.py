"""Text that a designer writes on a card, and that is printed as it stands."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.dsl.nodes import Token
from cardlang.dsl.source import Span


class NotYet(NamedTuple):
    """Text that is printed and cannot be played, so that its card is in no game."""

    lines: tuple[str, ...]
    spans: tuple[Span, ...]  # of each line
    reason: str | None
    span: Span


class Override(NamedTuple):
    """A designer's own rules text. `stamp` stands for the behaviour that it was written for."""

    lines: tuple[str, ...]
    stamp: str | None
    span: Span


class Shorthand(NamedTuple):
    """An ability word or a symbol, with the words that it stands for."""

    tokens: tuple[Token, ...]
    is_a_cost: bool
