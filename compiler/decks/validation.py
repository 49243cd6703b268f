"""Decks, validated by a pydantic model that holds them to the game's own deck rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import pydantic
from pydantic_core import PydanticCustomError

from cardlang.dsl.deck_lists.sections import DECK, TOKENS
from cardlang.dsl.diagnostics import Diagnostic, has_errors
from cardlang.dsl.source import Source, Span, start_of
from cardlang.runtime.for_compiler import DeckList, Rules, Table, deck_faults, merged

from .. import english
from . import sideboards
from .headings import Row, listed_in, rows_of

if TYPE_CHECKING:
    from ..ir.declarations import Deck


class _Entry(pydantic.BaseModel):
    card: str
    count: int = pydantic.Field(ge=1)


class _Deck(pydantic.BaseModel):
    entries: list[_Entry]

    @pydantic.model_validator(mode="after")
    def _is_legal(self, info: pydantic.ValidationInfo) -> _Deck:
        assert info.context is not None
        table, seat = info.context
        faults = deck_faults(table, seat, merged([(table.book.cards[e.card], e.count) for e in self.entries]))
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


def _judge_in(
    rows: Sequence[Row], whole: Span, rules: Rules, modes: Sequence[str], is_shared: bool | None = None
) -> list[Diagnostic]:
    """Nothing if the deck is legal for some seat of one of the modes; else what is wrong where it comes closest."""
    verdicts = []
    for mode in modes:
        table = rules.catalog.table(mode)
        for seat in table.deck_seats:
            if table.has_seat_decks and is_shared not in (None, seat + 1 == table.itself):
                continue
            verdicts.append(_judge(rows, whole, table, seat))
            if not verdicts[-1]:
                return []
    return min(verdicts, key=len)


def check_declared(deck: Deck, rules: Rules) -> list[Diagnostic]:
    rows = [(card.key, count, span) for card, count, span in deck.entries]
    groups = [[mode] for mode in deck.modes] or [rules.modes]
    found = [diagnostic for modes in groups for diagnostic in _judge_in(rows, deck.span, rules, modes, deck.is_shared)]
    return [replace(d, within=deck.name) for d in found]


class Verdict(NamedTuple):
    """Of a deck list. Its diagnostics include the warnings about what is not played."""

    rows: list[Row]
    tokens: list[Row]  # those under a heading of their own
    diagnostics: list[Diagnostic]


def judge_list(source: Source, rules: Rules, seating: tuple[Table, int] | None = None) -> Verdict:
    """For one seat at a table or, with none, for any."""
    listed, refusals = listed_in(source, rules)
    if refusals:
        return Verdict([], [], refusals)

    # A whole deck of one mode may hold one of a smaller mode, with the rest mistaken for its sideboard.
    if not seating:
        all_of_it = rows_of(one for one in listed if one.section == DECK or not one.section.is_sure)
        seatings = ((t, seat) for t in (rules.catalog.table(m) for m in rules.modes) for seat in t.deck_seats)
        seating = next((one for one in seatings if not _judge(all_of_it, start_of(source), *one)), None)

    def faults_of(rows: Sequence[Row]) -> list[Diagnostic]:
        whole = start_of(source)
        return _judge(rows, whole, *seating) if seating else _judge_in(rows, whole, rules, rules.modes)

    table = seating[0] if seating else rules.catalog.table()
    played, warnings = sideboards.set_apart(listed, table, lambda rows: not faults_of(rows))
    rows = rows_of(played)
    errors = [one.mistake for one in played if one.mistake] or faults_of(rows)
    if not rows and not errors and seating and seating[1] + 1 == table.itself:
        errors = [Diagnostic("illegal-deck", "this list has no cards, and the table needs some", start_of(source))]
    return Verdict(rows, rows_of(one for one in listed if one.section == TOKENS), errors + warnings)


def read_list(source: Source, rules: Rules, seating: tuple[Table, int] | None) -> tuple[DeckList, list[Diagnostic]]:
    rows, _, diagnostics = judge_list(source, rules, seating)
    return merged([(rules.catalog.book.cards[key], count) for key, count, _ in rows]), diagnostics


def check_list(source: Source, games: Sequence[Rules]) -> list[Diagnostic]:
    """Against the game whose cards it names most. Of several such, it need only be legal in one."""
    if len(games) > 1 or source.may_be_other_text:
        listings = [listed_in(source, rules) for rules in games]
        named = [len(rows_of(listed)) for listed, _ in listings]
        if source.may_be_other_text and 2 * max(named) < max(min(len(listed) for listed, _ in listings), 1):
            return []
        if not any(named) and not listings[0][1]:
            message = f"this list names no card of {english.listed([rules.title for rules in games], 'or')}"
            return [Diagnostic("unknown-game", message, start_of(source), "give its game, or its sets, too")]
        games = [rules for rules, count in zip(games, named, strict=True) if count == max(named)]
    verdicts = (judge_list(source, rules).diagnostics for rules in games)
    return min(verdicts, key=lambda found: (has_errors(found), len(found)))
