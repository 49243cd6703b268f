"""The columns of a game's sheet, and the headers that people give them."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from enum import Enum

from ..compiler import english
from ..compiler.ir import types
from ..compiler.ir.declarations import CardType, Field, Game
from ..dsl.diagnostics import did_you_mean
from ..runtime.errors import GameError
from ..runtime.names import fold

IN_THE_RULES = "(rules)"  # the set of a card that the game itself declares
_SURELY_A_SLIP = 0.8
_LONGEST_HEADER = 80
_MOST_WORDS = 4  # more are a sentence, which may speak of a field without being it
_MOST_GUESSES = 100  # in a row, as each is slow


class Own(Enum):
    """The columns that every game has. The first header of each is the one that is exported."""

    NAME = ("name", "card name", "card", "title")
    TYPE = ("type", "card type", "kind")
    TOKEN = ("token", "is token")
    TEXT = ("text", "rules text", "card text", "rules")
    ABILITIES = ("abilities", "ability", "effect", "effects", "keywords", "keyword")
    NOTES = ("notes", "note", "comments", "comment")
    SET = ("set", "set name")
    DEFINITIONS = ("definitions",)


Column = Own | str  # a text is the key of one of the game's fields


def is_prose(spec: Field) -> bool:
    return spec.property.type == types.TEXT and not spec.pattern and not spec.part_of_name


def _key(header: str) -> str:
    return "".join(re.findall(r"[^\s_.:?*-]+", fold(header)))


def _without_remarks(header: str) -> str:
    return re.sub(r"\(.*\)|\[.*\]", "", header)


def _keys(header: str) -> tuple[str, str]:
    return _key(header), _key(_without_remarks(header[:_LONGEST_HEADER]))


def check_given(given: Sequence[tuple[str, str]], headers: Collection[str]) -> None:
    """Refuses a --column that names none of a sheet's headers."""
    keys = {key for header in headers for key in _keys(header)}
    for header, name in given:
        if not _key(header) or _key(header) not in keys:
            hint = did_you_mean(header, headers) or f"there are: {', '.join(headers)}"
            raise GameError(f'--column "{header}={name}": the sheet has no header "{header}"; {hint}')


def _words(header: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(header))


def _is_like(word: str, known: str) -> bool:
    return word[0] == known[0] and difflib.SequenceMatcher(None, word, known).ratio() > _SURELY_A_SLIP


class Columns:
    def __init__(self, game: Game, given: Sequence[tuple[str, str]] = ()) -> None:
        """`given` pairs a sheet's header with the column that the designer says it is."""
        self.title = game.title
        self.keywords = {keyword.name.casefold().split()[0] for keyword in game.declared.keywords}
        self.types = {key: kind for key, kind in game.types.items() if key not in ("card", types.PLAYER)}
        self._types_by_name = {fold(english.plural(key)): kind for key, kind in self.types.items()}
        self._types_by_name |= {fold(key): kind for key, kind in self.types.items()}
        specs = {key: spec for kind in self.types.values() for key, spec in kind.all_fields.items()}
        self.fields = dict(sorted(specs.items(), key=lambda item: is_prose(item[1])))
        self._headers: dict[Column, str] = {key: key for key in self.fields}
        for own in Own:
            header = own.value[0]
            while _key(header) in map(_key, self.fields):  # a game's field keeps its name
                header = f"card {header}"
            self._headers[own] = header
        spellings: list[tuple[str, Column]] = [(header, column) for column, header in self._headers.items()]
        spellings += [(spec.property.words, key) for key, spec in self.fields.items()]
        spellings += [(header, own) for own in Own for header in own.value]
        self._exactly = {header: column for column, header in self._headers.items()}
        self._known: dict[str, Column] = {}  # the best spellings first
        for header, column in spellings:
            self._known.setdefault(_key(header), column)
        self._given: dict[str, Column] = {}  # filled only when all are read, so that two columns can be swapped
        for header, column in [(header, self._meant(header, name)) for header, name in given]:
            if self._given.setdefault(_key(header), column) != column:
                raise GameError(f'--column gives "{header}" two meanings')

    def _meant(self, header: str, name: str) -> Column:
        if column := self.spelt(name):
            return column
        hint = did_you_mean(name, self._exactly) or f"there are: {', '.join(self._exactly)}"
        raise GameError(f'--column "{header}={name}": {self.title} has no column "{name}"; {hint}')

    def _given_as(self, header: str) -> Column | None:
        return next((self._given[key] for key in _keys(header) if key in self._given), None) if self._given else None

    def header(self, column: Column) -> str:
        return self._headers[column]

    def spelt(self, header: str) -> Column | None:
        """A remark in brackets does not count, and nor does the number in "Ability 2"."""
        if given := self._given_as(header):
            return given
        if len(header) > _LONGEST_HEADER:
            return None
        bare = _key(_without_remarks(header))
        numbered = Own.ABILITIES if self._known.get(bare.rstrip("#0123456789")) is Own.ABILITIES else None
        return self._exactly.get(header) or self._known.get(_key(header)) or self._known.get(bare) or numbered

    def misspelt(self, header: str) -> Column | None:
        key = _key(header[:_LONGEST_HEADER])
        swaps = [key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(len(key) - 1)]
        near = [swap for swap in swaps if swap in self._known]
        near += difflib.get_close_matches(key, self._known, n=1, cutoff=_SURELY_A_SLIP)
        return self._known[near[0]] if near else None

    def _field_within(self, header: str) -> str | None:
        """The one field that a header such as "Gold Cost" names. "Cost Notes" speaks of two columns, and is neither."""
        words = _words(_without_remarks(header[:_LONGEST_HEADER]))
        if len(words) > _MOST_WORDS or len(header) > _LONGEST_HEADER:
            return None
        named = []
        for key in self.fields:
            own = _words(key)
            runs = (words[at : at + len(own)] for at in range(len(words) - len(own) + 1))
            named += [key] * any(all(map(_is_like, run, own)) for run in runs)
        if len(named) != 1:
            return None
        spec = self.fields[named[0]]
        harmless = ("card", *_words(named[0]), *["text"] * (spec.property.type == types.TEXT))
        return None if any(isinstance(self._known.get(w), Own) for w in words if w not in harmless) else named[0]

    def read(self, headers: Mapping[int, str]) -> dict[int, Column]:
        """What each header means. Only abilities and notes can have several columns; otherwise the best one counts."""
        ranks = {key: rank for rank, key in enumerate(self._known)}
        in_order = sorted(
            headers, key=lambda at: -1 if self._given_as(headers[at]) else ranks.get(_key(headers[at]), len(ranks))
        )
        found: dict[int, Column] = {}
        for at in in_order:
            column = self.spelt(headers[at])
            if column and (column in (Own.ABILITIES, Own.NOTES) or column not in found.values()):
                found[at] = column
        for at in (at for at in in_order[:_MOST_GUESSES] if not self.spelt(headers[at])):
            if (column := self.misspelt(headers[at])) and column not in found.values():
                found[at] = column
        unknown = (at for at in in_order[:_MOST_GUESSES] if at not in found and not self.spelt(headers[at]))
        within = {at: self._field_within(headers[at]) for at in unknown} if Own.NAME in found.values() else {}
        for at, key in within.items():
            if key and key not in found.values() and [*within.values()].count(key) == 1:
                found[at] = key
        return dict(sorted(found.items()))

    def fit_as_header(self, cells: Mapping[int, str]) -> int:
        """How many columns a row names. A header names the cards' names and something that a card has."""
        found = set(self.read(cells).values())
        return len(found) if Own.NAME in found and found - {Own.NAME, Own.NOTES, Own.SET} else 0

    def card_type(self, written: str) -> tuple[CardType | None, bool]:
        """The type that a text such as "Token Units" names, and whether it says token."""
        words = re.findall(r"[^\s,()]*[^\s,()-]", fold(written))
        rest = " ".join(word for word in words if word not in ("token", "tokens"))
        return self._types_by_name.get(rest), rest != " ".join(words)
