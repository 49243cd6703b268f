"""Decks, validated by a pydantic model that holds them to the game's own deck rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import pydantic
from pydantic_core import PydanticCustomError

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.source import Source, Span, start_of
from cardlang.runtime import dealing
from cardlang.runtime.rules import Rules, merged
from cardlang.runtime.state import Table

from . import english
from .decklists import Row, rows_of

if TYPE_CHECKING:
    from .model import Deck


class _Entry(pydantic.BaseModel):
    card: str
    count: int = pydantic.Field(ge=1)


class _Deck(pydantic.BaseModel):
    entries: list[_Entry]

    @pydantic.model_validator(mode="after")
    def _is_legal(self, info: pydantic.ValidationInfo) -> _Deck:
        assert info.context is not None
        table, seat = info.context
        faults = dealing.deck_faults(table, seat, merged([(table.book.cards[e.card], e.count) for e in self.entries]))
        if faults:
            raise PydanticCustomError("illegal", "the deck is not legal", {"faults": faults})
        return self


def _judge(rows: Sequence[Row], whole: Span, table: Table, seat: int) -> list[Diagnostic]:
    try:
        _Deck.model_validate(
            {"entries": [{"card": card, "count": count} for card, count, _ in rows]}, context=(table, seat)
        )
    except pydantic.ValidationError as failure:
        found = []
        for error in failure.errors():
            if error["type"] != "illegal":
                found.append(
                    Diagnostic(
                        "wrong-value",
                        "a deck holds at least 1 of each card that it lists",
                        rows[int(error["loc"][1])][2],
                    )
                )
                continue
            for fault in error["ctx"]["faults"]:
                spans = [span for card, _, span in rows if fault.card and card == fault.card.key]
                found.append(
                    Diagnostic(
                        "illegal-deck",
                        f"not legal in {table.mode.name}: {fault.message}",
                        spans[-1] if spans else whole,
                    )
                )
        return found
    return []


def _judge_in(rows: Sequence[Row], whole: Span, rules: Rules, modes: Sequence[str]) -> list[Diagnostic]:
    """Nothing if the deck is legal for some seat of one of the modes; else what is wrong where it comes closest."""
    verdicts = []
    for mode in modes:
        table = rules._table(mode, None)
        for seat in range(len(table.players)):
            verdicts.append(_judge(rows, whole, table, seat))
            if not verdicts[-1]:
                return []
    return min(verdicts, key=len)


def check_declared(deck: Deck, rules: Rules) -> list[Diagnostic]:
    rows = [(card.key, count, span) for card, count, span in deck.entries]
    groups = [[mode] for mode in deck.modes] or [rules.modes]
    found = [diagnostic for modes in groups for diagnostic in _judge_in(rows, deck.span, rules, modes)]
    return [replace(d, within=deck.name) for d in found]


def read_list(
    source: Source, rules: Rules, seating: tuple[Table, int] | None
) -> tuple[dealing.DeckList, list[Diagnostic]]:
    """A plain deck list, judged for one seat at a table or, with none, for any."""
    rows, diagnostics = rows_of(source, rules)
    if not diagnostics:
        whole = start_of(source)
        diagnostics = _judge(rows, whole, *seating) if seating else _judge_in(rows, whole, rules, rules.modes)
    return merged([(rules._book.cards[key], count) for key, count, _ in rows]), diagnostics


def check_list(source: Source, games: Sequence[Rules]) -> list[Diagnostic]:
    """Against the game whose cards it names most. Of several such, it need only be legal in one."""
    if len(games) > 1:
        named = [len(rows_of(source, rules)[0]) for rules in games]
        if not any(named) and not source.unreadable:
            message = f"this list names no card of {english.listed([rules.title for rules in games], 'or')}"
            return [Diagnostic("unknown-game", message, start_of(source), "give its game, or its sets, too")]
        games = [rules for rules, count in zip(games, named, strict=True) if count == max(named)]
    return min((read_list(source, rules, None)[1] for rules in games), key=len)
