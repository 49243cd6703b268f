"""Works out what each column holds: from what the designer says, then its header, then its cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from ...dsl.diagnostics import did_you_mean
from ...runtime.errors import GameError
from ...runtime.names import fold
from ...sheet_cards import ROLES, Column, Role
from ..cell_text import is_a_dash
from ..tables import letters_of
from .header_words import DOUBTFUL_QUANTITIES, LESS_SURE, Meaning, meaning_of
from .headers import is_number

_ONE_COLUMN: tuple[Role, ...] = ("name", "type", "cost", "quantity", "picture", "back", "rarity", "color")
_ALSO: dict[str, Role] = {
    "value": "detail",
    "ignore": "hidden",
    "skip": "hidden",
    "none": "hidden",
    "image": "picture",
    "flavour": "flavor",
    "colour": "color",
}
_PICTURE = re.compile(r".+\.(png|jpe?g|webp|svg|gif|bmp)", re.IGNORECASE)
_QUANTITY = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})?(?:e\+00)? ?[x×]?", re.IGNORECASE)
_COLOR_CODE = re.compile("#[0-9a-fA-F]{6}")
_SYMBOL = re.compile(r"\{[^{}]{1,30}\}")
_LONGEST_STAT, _LONGEST_STAT_LABEL, _LONGEST_NAME, _LONGEST_RANK = 7, 16, 40, 10
_MOST_DOUBTFUL_COPIES, _NAME_IS_WITHIN = 20, 3
_SUIT, _RANKS = "suit", ("rank", "value", "number")


def quantity_in(text: str) -> int | None:
    found = _QUANTITY.fullmatch(text)
    return int(found[1]) if found else None


def _key(header: str) -> str:
    return fold(header).replace("_", " ")


class Corrections:
    """What the designer says that columns hold. A column is named by its header, or else by its letter."""

    def __init__(self, given: Sequence[tuple[str, str]], stored: Mapping[str, Role]) -> None:
        self._roles = {_key(header): role for header, role in stored.items()}
        self._unused = {_key(header): header for header, _ in given}
        self._given = {_key(header): _role_named(header, word) for header, word in given}
        self._headers: dict[str, None] = {}

    def of(self, headers: Mapping[int, str]) -> dict[int, Role]:
        keys = {at: _key(header) for at, header in headers.items()}
        self._headers |= dict.fromkeys(filter(None, headers.values()))
        found: dict[int, Role] = {}
        for roles in (self._roles, self._given):
            for at, key in keys.items():
                letter = letters_of(at).lower()
                named = key if key in roles or letter in keys.values() else letter
                if named in roles:
                    if roles is self._given and roles[named] in _ONE_COLUMN:
                        found = {
                            other: role for other, role in found.items() if role != roles[named] or keys[other] in roles
                        }
                    found[at] = roles[named]
                    self._unused.pop(named, None)
        return found

    def check_all_used(self) -> None:
        for header in self._unused.values():
            hint = did_you_mean(header, self._headers) or f"there are: {', '.join(self._headers) or 'A, B and so on'}"
            raise GameError(f'--column: the sheet has no header "{header}"; {hint}')


def role_called(word: str) -> Role | None:
    return next((role for role in ROLES if role == fold(word)), None) or _ALSO.get(fold(word))


def _role_named(header: str, word: str) -> Role:
    meaning = meaning_of(word)
    if role := role_called(word) or (meaning.role if meaning else None):
        return role
    hint = did_you_mean(word, ROLES) or f"it can be: {', '.join(ROLES)}"
    raise GameError(f'--column "{header}={word}": a column cannot be "{word}"; {hint}')


def assign(headers: Mapping[int, str], cells: Mapping[int, list[str]], given: Mapping[int, Role]) -> list[Column]:
    """`cells` has the texts of each column that holds any."""
    values = {at: [text for text in texts if not is_a_dash(text)] or texts for at, texts in cells.items()}
    roles = {at: role for at, role in given.items() if at in values}
    _by_headers(headers, values, roles)

    def only(role: Role, holds: Callable[[list[str]], bool], *, or_first: bool) -> None:
        fitting = [at for at in values if at not in roles and holds(values[at])]
        if role not in roles.values() and (len(fitting) == 1 or (fitting and or_first)):
            roles[fitting[0]] = role

    only("picture", _are_pictures, or_first=True)
    only("picture", lambda texts: any(map(_PICTURE.fullmatch, texts)), or_first=False)
    only("color", lambda texts: all(map(_COLOR_CODE.fullmatch, texts)), or_first=False)
    if "index" not in roles.values():
        # A name is near the left, and tells the cards apart.
        different = max(len(set(texts)) for texts in cells.values())
        first = [texts for texts in [*values.values()][:_NAME_IS_WITHIN] if 2 * len(set(texts)) > different]
        only("name", lambda texts: texts in first and _are_names(texts), or_first=True)
    only("text", are_sentences, or_first="name" not in roles.values())
    if not {"name", "text", "index", "picture"}.intersection(roles.values()):
        roles |= {at: "name" for at, role in roles.items() if role == "type" and at not in given}
    if len(values) == 1:
        only("text", bool, or_first=True)
    for at, texts in values.items():
        roles.setdefault(at, "stat" if _are_stats(texts) and len(headers[at]) <= _LONGEST_STAT_LABEL else "detail")
    return [Column(headers[at], roles[at], at) for at in sorted(roles)]


def _by_headers(headers: Mapping[int, str], values: Mapping[int, list[str]], roles: dict[int, Role]) -> None:
    meanings = {at: meaning for at in values if at not in roles and (meaning := meaning_of(headers[at]))}
    if any(meaning.words == _SUIT for meaning in meanings.values()):
        rank = next((at for word in _RANKS for at in values if at not in roles and fold(headers[at]) == word), None)
        meanings |= {rank: Meaning("index", 0, "rank")} if rank else {}
    elif "index" not in roles.values():  # a rank with no suit may be a soldier's, and an index a row's
        meanings = {at: meaning for at, meaning in meanings.items() if meaning.role != "index"}
    meanings = {at: meaning for at, meaning in meanings.items() if _bears_out(meaning, values[at])}
    said = set(roles.values())
    taken: dict[Role, Meaning] = {}
    for at, meaning in sorted(meanings.items(), key=lambda item: item[1].doubt):
        role, rivals = meaning.role, [other for other in meanings.values() if other.role == meaning.role]
        first = taken.setdefault(role, meaning)
        if role in (*_ONE_COLUMN, "text") and role in said:
            continue
        if role == "cost" and meaning.doubt == LESS_SURE and len(rivals) > 1:
            continue  # "Wood cost" and "Stone cost" each need their label
        if role in _ONE_COLUMN and role in roles.values() or role == "text" and meaning.words != first.words:
            continue
        roles[at] = role


def _bears_out(meaning: Meaning, texts: list[str]) -> bool:
    """Whether the cells are what the header suggests."""
    if meaning.role == "quantity":
        counts = [quantity_in(text) for text in texts]
        if meaning.words in DOUBTFUL_QUANTITIES or meaning.doubt == LESS_SURE:
            is_a_numbering = len(counts) > 2 and counts == list(range(1, len(counts) + 1))
            return not is_a_numbering and all(count is not None and count <= _MOST_DOUBTFUL_COPIES for count in counts)
        return meaning.words != "count" or any(count is not None for count in counts)
    if meaning.role == "picture" and meaning.words in ("front", "icon", "file", "filename", "art"):
        is_a_word = meaning.words == "art" and len(set(texts)) < len(texts)  # German for a kind
        return _are_pictures(texts) or (meaning.words == "art" and not is_a_word)
    if meaning.role == "index":
        return all(len(text) <= _LONGEST_RANK for text in texts)
    if meaning.role == "footer":
        return all(len(text) <= _LONGEST_NAME for text in texts)
    if meaning.role == "name" and meaning.words in ("card", "nombre"):
        return not all(map(is_number, texts))
    return meaning.role not in ("text", "type", "picture") or not all(map(is_number, texts))


def _most(texts: list[str], holds: Callable[[str], object]) -> bool:
    return 2 * sum(bool(holds(text)) for text in texts) > len(texts)


def _are_pictures(texts: list[str]) -> bool:
    return _most(texts, _PICTURE.fullmatch)


def _is_sentence(text: str) -> bool:
    return len(text) > _LONGEST_NAME or text.count(" ") > 3 or (len(text) > 8 and text[-1] in ".?!。？！؟")


def are_sentences(texts: list[str]) -> bool:
    return _most(texts, _is_sentence)


def _are_names(texts: list[str]) -> bool:
    return (
        not are_sentences(texts) and _most(texts, lambda text: re.search(r"[^\W\d_]", text)) and not _are_stats(texts)
    )


def _are_stats(texts: list[str]) -> bool:
    is_short = all(len(_SYMBOL.sub("#", text)) <= _LONGEST_STAT for text in texts)
    return is_short and 2 * sum(bool(re.search(r"[\d{*]|^[X?-]$", text)) for text in texts) >= len(texts)
