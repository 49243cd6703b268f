"""Each card as lines of the language. What the checker refuses moves under "not yet", just as it was written."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

from ...compiler import english
from ...compiler.check.declarations.not_yet import is_cut_by_a_comment
from ...compiler.ir import types
from ...compiler.ir.declarations import Field
from ...dsl.diagnostics import Diagnostic
from ...dsl.formatter import INDENT
from ...dsl.source import quoted
from ...runtime.names import fold
from .. import cell_values
from ..cell_text import is_a_dash, one_line
from ..tables import Cell
from .schema import NewField, NewType, Schema
from .three_way import Block
from .values import Row, Value

_LONGEST_PIECE = 4000  # even with every sign escaped, it fits on a line
_EMPHASIS = re.compile(r"\*\*|</?[bi]>|(?<![\w*/])\*(?=\w)|(?<=[\w.)])\*(?![\w*/])")
_LABEL = re.compile(r"\s*([\w ]+?) *(?::|\")")
_SYMBOLS = re.compile(r"(\s*\{[^{}]+\})+")
Pictures = Callable[[str, str], str]  # from a cell and its place, to what the card's field should hold


class Draft:
    def __init__(self, row: Row, schema: Schema, pictures: Pictures) -> None:
        self.row, self._schema = row, schema
        self._kind = schema.types[fold(row.type)]
        self._fields: dict[Value, str] = {}
        self._refused: list[Value] = []
        self._reason = ""
        self._is_text_refused = any(self._would_be_misread(line) for line in row.lines)
        if isinstance(self._kind, NewType) and not self._kind.parent and not schema.has_no_rules:
            advice = f"to play it as one of the game's types, add --type '{self._kind.written}=TYPE'"
            self._reason = f"{schema.game.title} has no rules for {english.with_article(self._kind.name)}; {advice}"
        for value in row.values:
            text = pictures(value.text, row.place) if value.role in ("picture", "back") else value.text
            try:
                if line := self._field(schema.fields[fold(value.header)], text):
                    self._fields[value] = line
            except cell_values.Unclear as unclear:
                self._refuse(value, str(unclear))

    def _would_be_misread(self, line: str) -> bool:
        """As a comment, a field or the like, which the checker would take in silence."""
        label = _LABEL.match(_EMPHASIS.sub("", line))
        name = fold(label[1]).replace(" ", "_") if label else ""
        is_a_field = name in (*self._schema.keys, "rules_text", "not_yet") or fold(line) == "not yet"
        return is_a_field or len(line) > _LONGEST_PIECE or is_cut_by_a_comment(line)

    def _field(self, target: Field | NewField, text: str) -> str:
        if len(text) > _LONGEST_PIECE:
            raise cell_values.Unclear("it is too long for a field")
        if isinstance(target, NewField):
            if target.kind == "text":
                return f"{target.key}: {quoted(one_line(text.replace(chr(10), '<br>')))}"
            return "" if is_a_dash(text) else f"{target.key}: {text.removeprefix('+').replace('−', '-')}"
        kind = self._kind.parent if isinstance(self._kind, NewType) else self._kind
        key = next(key for key, spec in self._schema.specs.items() if spec is target)
        if cell_values.says_nothing(text, target, is_for_this_type=bool(kind and key in kind.all_fields)):
            return ""
        if target.property.type != types.TEXT and _SYMBOLS.fullmatch(text):
            text = " + ".join(re.findall(r"\{([^{}]+)\}", text))
        line = f"{key}: {cell_values.field_value(Cell(self._schema.member(target, text) or text), target)}"
        if is_cut_by_a_comment(line):
            raise cell_values.Unclear('a "#" starts a comment')
        return cell_values.formatted([line], 1)[0].strip()

    def _refuse(self, value: Value, why: str) -> None:
        self._fields.pop(value, None)
        self._refused.append(value)
        self._reason = self._reason or f"its {value.header} does not fit the rules: {why}"

    @property
    def is_unfinished(self) -> bool:
        return self._is_text_refused or bool(self._reason)

    @property
    def as_written(self) -> list[str]:
        """All that is no field."""
        lines = [*(f"{value.header}: {one_line(value.text)}" for value in self._refused), *self.row.lines]
        return [line[at : at + _LONGEST_PIECE] for line in lines for at in range(0, len(line), _LONGEST_PIECE)]

    def not_yet(self, reason: str = "") -> list[str]:
        heading = f"{INDENT}not yet{f' {quoted(one_line(reason)[:_LONGEST_PIECE])}' * bool(reason)}"
        texts = [quoted(line.replace("\t", INDENT)) for line in self.as_written]
        return [f"{heading}:", *(f"{INDENT * 2}{text}" for text in texts)] if texts else [heading]

    def block(self) -> Block:
        body = [f"{INDENT}{line}" for line in self._fields.values()]
        if self.is_unfinished:
            body += self.not_yet(self._reason)
        elif self.row.lines:
            typed = cell_values.aligned("\n".join(_EMPHASIS.sub("", line) for line in self.row.lines))
            body += cell_values.formatted(cell_values.under_headings(typed, self._schema.keywords), 1)
        heading = f"{'token ' * self.row.is_token}{self._kind.name.lower()} {quoted(self.row.name)}"
        return Block(heading + ":" * bool(body), body)

    def give_way(self, mistakes: Collection[tuple[int, Diagnostic]]) -> bool:
        """Each is at a line of its block, with the heading as 0. False if there is nothing more to take out."""
        before, values = self.block(), list(self._fields)
        for at, mistake in sorted(mistakes, key=lambda pair: -pair[0]):
            if 0 < at <= len(values):
                if values[at - 1] in self._fields:
                    self._refuse(values[at - 1], mistake.message)
            elif at:
                self._is_text_refused = True
            elif missing := mistake.facts.missing_fields:
                advice = f"if a column holds it, add --column 'HEADER={missing[0]}'"
                self._reason = self._reason or f"{mistake.message}; {advice}"
            else:
                self._reason = self._reason or mistake.message
        return self.block() != before
