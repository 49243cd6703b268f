"""Which cards of a deck list are played. The others are reported, and so is any doubt about them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cardlang.dsl.deck_lists.sections import COMMANDER, COMPANION, DECK, SIDEBOARD, TOKENS, Section
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.runtime.for_compiler import Table, home_of

from .headings import Listed, Row, rows_of

IsLegal = Callable[[Sequence[Row]], bool]
_MOST_COMMANDERS = 2
# In the programs that part a sideboard from its deck by nothing but a blank line.
_LARGEST_SIDEBOARD, _SMALLEST_DECK = 15, 40
_MOST_NAMED = 15
_AFTER_A_BLANK_LINE = Section("sideboard after the blank line")
_TO_SETTLE = 'to leave no doubt, write "Sideboard" or "Deck" on a line above it'


def set_apart(listed: Sequence[Listed], table: Table, is_legal: IsLegal) -> tuple[list[Listed], list[Diagnostic]]:
    """The lines that are played, and the warnings."""
    listed = _with_sections_settled(listed, table, is_legal)
    played = [one for one in listed if one.section == DECK]
    doubts = []
    if not any(one.section.name == SIDEBOARD.name for one in listed) and (last := _last_group(played, table)):
        rest = played[: -len(last)]
        is_sideboard = _is_a_sideboard(last, rest, is_legal)
        if is_sideboard:
            played = rest
            listed += [one._replace(section=_AFTER_A_BLANK_LINE) for one in last]
        elif is_sideboard is None:
            message = f"this last group of {_cards(last)} is played, but after a blank line it may be a sideboard"
            doubts.append(Diagnostic("maybe-sideboard", message, last[0].line.span, _TO_SETTLE, "warning"))
    return played, [*_reports([one for one in listed if one.section != DECK]), *doubts]


def _with_sections_settled(listed: Sequence[Listed], table: Table, is_legal: IsLegal) -> list[Listed]:
    """A heading such as "Commander" or "# maybe" is one of the deck's own if the deck needs the cards under it."""
    leaders = (COMMANDER, COMPANION)
    crowded = [s for s in leaders if _size([one for one in listed if one.section == s]) > _MOST_COMMANDERS]
    listed = [
        one._replace(section=DECK)
        if one.section in crowded or (one.section in leaders and _starts_elsewhere(one, table))
        else one
        for one in listed
    ]
    unsure = {one.section for one in listed if not one.section.is_sure}
    for joining in (set(), unsure & {COMMANDER}, unsure):
        settled = [one._replace(section=DECK) if one.section in joining else one for one in listed]
        if joining == unsure or is_legal(rows_of(one for one in settled if one.section == DECK)):
            break
    return settled


def _starts_elsewhere(one: Listed, table: Table) -> bool:
    return one.card is not None and home_of(table, one.card) != table.book.deck_zone


def _last_group(played: Sequence[Listed], table: Table) -> list[Listed]:
    """If nothing but a blank line sets it apart: no heading, no comment, and no zone of its own."""
    starts = [at for at, one in enumerate(played) if at and ("" in one.line.above or one.follows_heading)]
    if not starts or any(one.mistake for one in played):
        return []
    last = list(played[starts[-1] :])
    has_a_heading = last[0].follows_heading or last[0].line.above[-1]
    return [] if has_a_heading or all(_starts_elsewhere(one, table) for one in last) else last


def _is_a_sideboard(last: Sequence[Listed], rest: Sequence[Listed], is_legal: IsLegal) -> bool | None:
    """None if it is as likely to be one of the deck's groups."""
    rows = rows_of(rest)
    if _size(last) >= _size(rest) or not is_legal(rows):
        return False
    if not is_legal(rows + rows_of(last)):
        return True
    if _size(last) > _LARGEST_SIDEBOARD:
        return False
    (key, count, span), *others = sorted(rows, key=lambda row: -row[1])
    is_just_full = not is_legal([(key, count - 1, span), *others] if count > 1 else others)
    if is_just_full and not any("" in one.line.above for one in rest[1:]):
        return True
    return None if is_just_full or _size(rest) >= _SMALLEST_DECK else False


def _reports(apart: Sequence[Listed]) -> Iterator[Diagnostic]:
    sections: dict[str, list[Listed]] = {}
    for one in apart:
        sections.setdefault(one.section.name, []).append(one)
    for name, listed in sections.items():
        cards = [f"{one.reading.count} {one.card.name if one.card else one.reading.name}" for one in listed]
        more = f", and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
        subject = f"the {name} ({_cards(listed)}) {'are not in the deck' if name == TOKENS.name else 'is not played'}"
        hint = _TO_SETTLE if name == _AFTER_A_BLANK_LINE.name else None
        message = f"{subject}: {', '.join(cards[:_MOST_NAMED])}{more}"
        yield Diagnostic("not-played", message, listed[0].line.span, hint, "warning")
        # A card that is only being considered need not exist yet.
        for mistake in filter(None, (one.mistake for one in listed)):
            yield replace(mistake, code="not-played", message=f"in the {name}, {mistake.message}", severity="warning")


def _size(listed: Sequence[Listed]) -> int:
    return sum(one.reading.count for one in listed)


def _cards(listed: Sequence[Listed]) -> str:
    return f"{_size(listed)} card{'s' * (_size(listed) != 1)}"
