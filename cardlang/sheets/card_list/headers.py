"""Finds the row of headers, which may stand under a title or be missing."""

from __future__ import annotations

import re
import statistics
from collections.abc import Mapping
from itertools import islice

from .header_words import LESS_SURE, meaning_of

Texts = Mapping[int, str]  # a row's, by column
_ROWS_TO_JUDGE_BY = 200
_LONGEST_UNKNOWN_HEADER = 45
_NUMBER = re.compile(r"[-+−]?\d+([.,]\d+)?")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def roles_named(row: Texts) -> int:
    meanings = filter(None, map(meaning_of, row.values()))
    return len({meaning.role for meaning in meanings if meaning.doubt < LESS_SURE})


def fit_as_header(row: Texts) -> int:
    return roles_named(row) if len(row) > 1 else 0


def find(rows: Mapping[int, Texts]) -> int:
    """The header's row, or 0 if the first row is a card like the others."""
    top = dict(islice(rows.items(), _ROWS_TO_JUDGE_BY))
    usual = statistics.median_high(map(len, top.values()))
    if usual == 1 and len(top) > 2 and sum(len(row) > 1 for row in top.values()) == 1:
        usual = max(map(len, top.values()))  # a header over columns that are still empty
    first_full = next(number for number, row in top.items() if len(row) >= usual)
    # A title or a remark is shorter than a card's row. One that is as long is followed by a surer header.
    after = [number for number in top if number > first_full][:5]
    candidates = [number for number in top if number <= first_full and (len(top[number]) > 1 or usual == 1)]
    candidates += [number for number in after if roles_named(top[number]) > 1 and not _has_numbers(top[number])]
    if usual == 1 and after and len(top[after[0]]) == 1 and not roles_named(top[first_full]):
        candidates += [after[0]] * roles_named(top[after[0]])
    best = max(candidates, key=lambda number: (roles_named(top[number]), len(top[number]), -number))
    below = [row for number, row in top.items() if number > best]
    return best if _is_header(top[best], below) else 0


def starts_a_table(row: Texts, header: Texts) -> bool:
    """Whether a row among the cards is a header again."""
    if [text.casefold() for text in row.values()] == [text.casefold() for text in header.values()]:
        return len(row) > 1
    names = [meaning for text in row.values() if (meaning := meaning_of(text)) and meaning.words == "name"]
    return bool(names) and roles_named(row) > 1 and not _has_numbers(row)


def _has_numbers(row: Texts) -> bool:
    return any(map(is_number, row.values()))


def _is_header(row: Texts, below: list[Texts]) -> bool:
    if roles_named(row) > 1 or (roles_named(row) and not _has_numbers(row)):
        return True
    if len(row) == 1 or not below:
        return False
    numeric = [at for at in row if any(is_number(other.get(at, "")) for other in below)]
    if numeric:
        return 2 * sum(is_number(row[at]) for at in numeric) <= len(numeric) and not is_number(row[numeric[0]])
    recurs = any(other.get(at) == text for other in below if other != row for at, text in row.items())
    return not recurs and all(len(text) <= _LONGEST_UNKNOWN_HEADER and text[-1] not in ".!" for text in row.values())
