"""The types and fields that a sheet implies, and which of them the game already has."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...compiler.ir import types
from ...compiler.ir.declarations import CardType, Field, Game
from ...dsl.diagnostics import did_you_mean
from ...dsl.formatter import INDENT
from ...dsl.source import Span, quoted
from ...runtime.errors import GameError
from ...runtime.names import fold
from ...sheet_cards import Role, as_number
from ..cell_text import is_a_dash, one_line
from ..columns import Columns
from .three_way import NO_CARDS, Block
from .values import Row, Value

_UNNAMED_TYPE = "Plain Card"
_LISTED: tuple[Role, ...] = ("kind", "color", "rarity")
_NAMED_BY_ROLE: dict[Role, tuple[str, ...]] = {
    "cost": ("cost",),
    "flavor": ("flavor", "flavour"),
    "rarity": ("rarity",),
}
_WORD = re.compile(r"[^\W\d_]{2,30}")
_MOST_VALUES, _LARGEST_NUMBER, _LONGEST_WORDS = 40, 10**9, 40


@dataclass(eq=False)
class NewField:
    header: str
    role: Role
    texts: list[str] = field(default_factory=list)
    name: str = ""  # empty until one is found that the game can take
    kind: str = "text"  # or "number", or "list"

    @property
    def key(self) -> str:
        return fold(self.name)

    def choices(self, number: int) -> list[tuple[str, str]]:
        """Names and kinds, the best first. Many a header is a word that the language or the game has taken."""
        texts = [text for text in self.texts if not is_a_dash(text)]
        numbers = [as_number(text.removeprefix("+").replace("−", "-")) for text in texts]
        kind = "number" if texts and all(type(n) is int and abs(n) < _LARGEST_NUMBER for n in numbers) else "text"
        kind = "text" if self.role in ("picture", "back", "flavor") else kind
        own = "_".join(re.findall(r"[^\W_]+", self.header))[:_LONGEST_WORDS]
        name = _NAMED_BY_ROLE.get(self.role, [own])[0]
        is_a_list = self.role in _LISTED or fold(name) == "suit"
        is_a_list = is_a_list and 0 < len(set(texts)) <= _MOST_VALUES and all(map(_WORD.fullmatch, texts))
        names = [name, own, f"card_{own}", f"column_{number}"]
        return [*[(name, "list")] * is_a_list, *((name, kind) for name in dict.fromkeys(names) if name[:1].isalpha())]

    def declaration(self) -> str:
        label = self.header.replace("_", " ")[:_LONGEST_WORDS].strip()
        called = f", called {quoted(label)}" * (fold(label) != self.key.replace("_", " ") and self.key != "cost")
        return f"{INDENT}field {self.name}: {self.key if self.kind == 'list' else self.kind}, optional{called}"


@dataclass(eq=False)
class NewType:
    written: str
    parent: CardType | None
    name: str = ""

    def choices(self, number: int) -> list[str]:
        words = " ".join(re.findall(r"[^\W\d_]+", self.written))[:_LONGEST_WORDS].strip()
        words = words.title() if words.islower() else words
        return [*([words, f"{words} Card", f"Sheet {words}"] if words else []), f"Sheet Type{number}"]


class Schema:
    def __init__(
        self,
        game: Game,
        rows: Sequence[Row],
        *,
        is_ours: Callable[[Span | None], bool],
        has_no_rules: bool,
        columns: Mapping[str, str],
        parents: Mapping[str, str],
    ) -> None:
        """`is_ours` knows what an earlier run declared. `columns` and `parents` are corrections, by folded name."""
        self.game, self.has_no_rules, self._rows = game, has_no_rules, rows
        self._known = Columns(game)
        self.keywords = self._known.keywords
        self._types = {key: kind for key, kind in self._known.types.items() if not is_ours(kind.span)}
        self.specs = {key: spec for key, spec in self._known.fields.items() if not is_ours(spec.property.span)}
        self.fields: dict[str, Field | NewField] = {}  # by folded header
        by_header: dict[str, list[Value]] = {}
        for value in (value for row in rows for value in row.values):
            by_header.setdefault(fold(value.header), []).append(value)
        self.headers = {key: values[0].header for key, values in by_header.items()}
        for key, name in columns.items():
            self.fields[key] = self._field_called(name)
        for key, values in sorted(by_header.items(), key=lambda item: self._known.spelt(item[0]) not in self.specs):
            self.fields.setdefault(key, self._field_for(values))
        self.types: dict[str, CardType | NewType] = {}  # by folded name
        for written in dict.fromkeys(row.type for row in rows):
            self.types.setdefault(fold(written), self._type_for(written, parents))
        for written in parents.keys() - {key or fold(_UNNAMED_TYPE) for key in self.types}:
            hint = did_you_mean(written, [row.type for row in rows]) or "it is a value in the column of types"
            raise GameError(f'--type: no card in the sheet has the type "{written}"; {hint}')

    @property
    def new_fields(self) -> list[NewField]:
        return [one for one in self.fields.values() if isinstance(one, NewField)]

    @property
    def new_types(self) -> list[NewType]:
        return [one for one in self.types.values() if isinstance(one, NewType)]

    @property
    def keys(self) -> set[str]:
        return {*self.specs, *(one.key for one in self.new_fields)}

    def choices(self) -> Iterator[str]:
        """What the designer should know of how the sheet was fitted to the game."""
        for key, one in self.fields.items():
            if isinstance(one, Field) and key in self.headers and key != fold(one.property.words):
                yield f'"{self.headers[key]}" is the game\'s {one.property.words}'
        for kind in self.new_types:
            if kind.parent:
                advice = f'to change that, add --type "{kind.written}=TYPE"'
                yield f"{kind.name} plays as the game's {kind.parent.name}; {advice}"
        unread = [f'"{one.header}"' for one in self.new_fields if one.role in ("stat", "detail", "cost")]
        if unread and not self.has_no_rules:
            advice = 'if one is a field of the game, add --column "HEADER=FIELD"'
            yield f"these are printed, and no rule reads them: {', '.join(unread)}; {advice}"

    def list_additions(self) -> list[Block]:
        """The sheet's own values, for those of the game's lists that a set may add to."""
        added: dict[str, dict[str, str]] = {}
        for value in (value for row in self._rows for value in row.values):
            spec = self.fields[fold(value.header)]
            if isinstance(spec, Field) and spec.property.type.kind == "value" and len(spec.property.type.names) == 1:
                [name] = spec.property.type.names
                if (
                    self.game.declared.lists[name].is_open
                    and _WORD.fullmatch(value.text)
                    and not self.member(spec, value.text)
                ):
                    added.setdefault(name, {}).setdefault(fold(value.text), value.text)
        return [Block(f"list {name}: {', '.join(values.values())}") for name, values in added.items()]

    def _field_called(self, name: str) -> Field:
        key = self._known.spelt(name)
        if not isinstance(key, str) or key not in self.specs:
            hint = did_you_mean(name, self.specs) or f"it has: {', '.join(self.specs) or 'none'}"
            raise GameError(f'--column: "{name}" is no kind of column, and no field of {self.game.title}; {hint}')
        return self.specs[key]

    def _field_for(self, values: list[Value]) -> Field | NewField:
        header, role, _ = values[0]
        free = {key: spec for key, spec in self.specs.items() if not any(spec is f for f in self.fields.values())}
        keys = [self._known.spelt(header), *_NAMED_BY_ROLE.get(role, ())]
        if role in _LISTED:
            words = {fold(value.text) for value in values}
            keys += [key for key, spec in free.items() if words.intersection(map(fold, self.members(spec)))]
        found = next((free[key] for key in keys if isinstance(key, str) and key in free), None)
        return found or NewField(header, role, [one_line(value.text) for value in values])

    def members(self, spec: Field) -> list[str]:
        kind, lists = spec.property.type, self.game.declared.lists
        return [value for name in sorted(kind.names) if kind.kind == "value" for value in lists[name].values]

    def member(self, spec: Field, text: str) -> str | None:
        """The value of the field's list that a text is, or as with C for Common, the only one that it starts."""
        members = self.members(spec)
        exact = [value for value in members if fold(value) == fold(text)]
        started = [value for value in members if text.isalpha() and len(text) == 1 and fold(value)[:1] == fold(text)]
        return next(iter(exact), started[0] if len(started) == 1 else None)

    def _type_for(self, written: str, parents: Mapping[str, str]) -> CardType | NewType:
        said = parents.get(fold(written or _UNNAMED_TYPE))
        named = self._type_called(said or written)
        if said and not named:
            names = [kind.name for kind in self._types.values()]
            hint = did_you_mean(said, names) or f"it has: {', '.join(names) or 'none'}"
            raise GameError(f'--type: {self.game.title} has no type "{said}"; {hint}')
        if named and named is self._type_called(written):
            return named
        in_its_name = next(filter(None, map(self._type_called, reversed(written.split()))), None)
        parent = named or in_its_name or (None if self.has_no_rules else self._likeliest(written))
        return parent if parent and not written else NewType(written or _UNNAMED_TYPE, parent)

    def _type_called(self, name: str) -> CardType | None:
        kind = self._known.card_type(name)[0]
        return kind if kind and kind.key in self._types else None

    def _likeliest(self, written: str) -> CardType | None:
        """The game's only type, or the only one with fields of its own that these cards all have."""
        if len(self._types) == 1:
            return next(iter(self._types.values()))
        rows = [row for row in self._rows if fold(row.type) == fold(written)]
        held = [{_key(self.fields[fold(v.header)]) for v in row.values if not is_a_dash(v.text)} for row in rows]
        fitting = [
            kind
            for kind in self._types.values()
            if (needed := {key for key, spec in kind.fields.items() if not spec.optional})
            and all(needed <= keys for keys in held)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def blocks(self) -> list[Block]:
        """The declarations of all that has a name so far."""
        fields = [one for one in self.new_fields if one.name]
        blocks = [
            Block(f"list {one.key}: {', '.join({fold(t): t for t in one.texts if not is_a_dash(t)}.values())}")
            for one in fields
            if one.kind == "list"
        ]
        blocks += [Block("type card:", [one.declaration() for one in fields])] if fields else []
        for kind in (kind for kind in self.new_types if kind.name):
            if kind.parent:
                blocks.append(Block(f"type {kind.name}, a kind of {kind.parent.name}"))
            else:
                blocks.append(Block(f"type {kind.name}:", [f"{INDENT}stays in play", f"{INDENT}has an effect"]))
        return blocks

    def find_names(self, is_sound: Callable[[], bool]) -> None:
        """`is_sound` checks the blocks. Only if the best names fail together is each tried in turn."""
        for is_careful in (False, True):
            for one in self.new_fields:
                one.name = ""
            for kind in self.new_types:
                kind.name = ""
            for number, one in enumerate(self.new_fields, start=1):
                taken = [*self.specs, *(other.key for other in self.new_fields)]
                for name, its_kind in one.choices(number):
                    one.name, one.kind = name, its_kind
                    if fold(name) not in taken and (not is_careful or is_sound()):
                        break
            for number, kind in enumerate(self.new_types, start=1):
                taken = [*self._types, "card", types.PLAYER, *(fold(other.name) for other in self.new_types)]
                for name in kind.choices(number):
                    kind.name = name
                    is_free = fold(name) not in taken and fold(name).split()[0] not in NO_CARDS
                    if is_free and (not is_careful or is_sound()):
                        break
            if is_careful or is_sound():
                return


def _key(one: Field | NewField) -> str:
    return one.property.key if isinstance(one, Field) else ""
