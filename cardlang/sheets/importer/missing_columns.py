"""A field that cards need and no column gives is one mistake of the header, and not one of each card."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...compiler import english
from ...compiler.check.declarations.fields import lack_of_fields
from ...compiler.ir import types
from ...dsl.diagnostics import Diagnostic, closest
from ...dsl.source import Span, quoted
from ..columns import Columns
from ..tables import Place
from .rows import Record

NO_COLUMN = "missing-column"
_MOST_NAMED = 8


def said_once(
    found: Sequence[Diagnostic], record_at: Callable[[Span], Record | None], columns: Columns
) -> list[Diagnostic]:
    """Each header's mistake stands at the first card that it affects."""
    needy: dict[Place, list[tuple[Diagnostic, Record, list[str]]]] = {}
    others = []
    for diagnostic in found:
        missing = diagnostic.facts.missing_fields
        record = record_at(diagnostic.span) if missing else None
        lacking = [key for key in missing if record and key in columns.fields and key not in record.places]
        if not record or not lacking:
            others.append(diagnostic)
            continue
        needy.setdefault(record.header, []).append((diagnostic, record, lacking))
        if blank := [key for key in missing if key not in lacking]:
            lack = lack_of_fields(diagnostic.facts.card_type, blank, diagnostic.span)
            others.append(replace(lack, within=diagnostic.within))
    once = []
    for header, cards in needy.items():
        keys = [key for key in columns.fields if any(key in lacking for _, _, lacking in cards)]
        could_be = {key: _candidates(key, [one for _, one, lacks in cards if key in lacks], columns) for key in keys}
        message = f"{header}: there is no column for {english.listed(keys, 'or')}, which cards need"
        once.append(Diagnostic(NO_COLUMN, message, cards[0][0].span, _advice(could_be)))
    return [*once, *others]


def _candidates(key: str, cards: Sequence[Record], columns: Columns) -> list[str]:
    """The unknown headers over cells that these cards fill, with digits if the field is a number."""
    spec = columns.fields[key].property
    is_a_number = spec.type == types.NUMBER and not spec.is_cost
    entries = (entry for card in cards for entry in card.all(None) if entry.place.header)
    fitting = (entry for entry in entries if not is_a_number or re.fullmatch(r"[-+−]?[0-9][0-9.,]*", entry.text))
    return list(dict.fromkeys(entry.place.header for entry in fitting))


def _advice(could_be: dict[str, list[str]]) -> str:
    to_add = f"add {english.listed([quoted(key) for key in could_be])} to the header"
    headers = list(dict.fromkeys(header for some in could_be.values() for header in some))
    if not headers:
        return f"{to_add}, and fill in the cells"
    chosen: dict[str, str] = {}
    for key, some in could_be.items():
        free = [header for header in some if header not in chosen.values()]
        guess = closest(key, [header for header in free if header[0].casefold() == key[0]])
        if some:
            chosen[key] = guess or (free[0] if len(free) == len(could_be) == 1 else "HEADER")
    options = " ".join(f"--column {quoted(f'{header}={key}')}" for key, header in chosen.items())
    named = english.listed([*map(quoted, headers[:_MOST_NAMED]), *["another"] * (len(headers) > _MOST_NAMED)], "or")
    return f"it could be {named}; say which, as in {options}, and import again with --force; or {to_add}"
