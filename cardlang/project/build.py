"""A checked game, which is compiled and run when that is first needed."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from .. import files
from ..compiler.ir.declarations import Card, Program
from ..compiler.python import linking
from ..dsl.diagnostics import Diagnostic, has_errors
from ..dsl.source import Source, Span, start_of
from ..errors import CardError, DeckError, DeckWarning

if TYPE_CHECKING:  # linting a set needs none of these, and they are slow to import
    from ..compiler.python.package import Output
    from ..runtime.for_tools import DeckList, Rules, Table

_MOST_NAMED = 10


class Build:
    """`given` holds the files that the user named, as against those we ship."""

    def __init__(self, program: Program, given: Iterable[Source], *, with_scenarios: bool = False) -> None:
        self.program = program
        self.given = set(given)
        self.with_scenarios = with_scenarios

    @property
    def given_cards(self) -> list[Card]:
        cards = (card for declared in self.program.declarations for card in declared.cards)
        return [card for card in cards if card.span.source in self.given]

    @property
    def left_out(self) -> str:
        """What to tell whoever plays these cards, or nothing if all of them can be played."""
        names = [f'"{card.name}"' for declared in self.program.declarations for card in declared.cards if card.not_yet]
        listed = ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        return listed and f'Left out, as not all of their text can be played yet: {listed}. "cardlang lint" says why.'

    @cached_property
    def output(self) -> Output:
        from ..compiler.python.package import write_package

        with self._within_pythons_limits():
            return write_package(self.program, with_scenarios=self.with_scenarios)

    @cached_property
    def modules(self) -> dict[str, ModuleType]:
        with self._within_pythons_limits():
            return linking.link(self.output.modules)

    @cached_property
    def rules(self) -> Rules:
        rules: Rules = self.modules["__init__"].rules
        rules.catalog.read_list = partial(_read_deck_list, rules)
        return rules

    @contextmanager
    def _within_pythons_limits(self) -> Iterator[None]:
        try:
            yield
        except (RecursionError, SyntaxError) as error:
            if isinstance(error, SyntaxError) and not error.msg.startswith("too many"):
                raise
            raise CardError([too_deep(start_of(self.program.sources[-1]))]) from None


def too_deep(span: Span) -> Diagnostic:
    """For chains that have no limit of their own, as they must be hundreds long to matter."""
    message = "the sets, types, keywords or verbs of this game are built on each other in too long a chain"
    return Diagnostic("too-deep", message, span, "make the longest chain shorter")


def _read_deck_list(rules: Rules, path: str, table: Table, seat: int) -> DeckList:
    from ..compiler.decks import validation

    deck, diagnostics = validation.read_list(files.read(Path(path)), rules, (table, seat))
    if has_errors(diagnostics):
        raise DeckError(diagnostics)
    for diagnostic in diagnostics:
        warnings.warn(DeckWarning(diagnostic), stacklevel=1)
    return deck
