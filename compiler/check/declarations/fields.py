"""A card's printed fields, validated by a pydantic schema that is built from its type.

It is written for pydantic's core, as the rest of pydantic takes longer to import than a small set takes to check.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import SchemaValidator, ValidationError, core_schema

from cardlang.dsl.diagnostics import Diagnostic, Facts, Hint, Mistake, did_you_mean
from cardlang.dsl.fixes import colon_after
from cardlang.dsl.nodes import Line
from cardlang.dsl.printed_lines import looks_printed
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import Cost

from ... import english
from ...ir import types
from ...ir.declarations import Card, CardType, Field
from ...phrases.line_shapes import NO_FIELDS, field_name, has_plain_value, is_a_sentence
from ...phrases.nodes import Node
from ...phrases.vocabulary import Vocabulary
from ..effects.printed_lines import is_meant_as_printed, text_of
from ..meanings import meaning
from ..report import Report, value_of
from ..scope import Scope


class Words(str):
    """A value that was written without quotes."""


@meaning
def bare_words(node: Node, scope: Scope) -> Words:
    return Words(node["words"].span.text)


@meaning
def below_zero(node: Node, scope: Scope) -> int:
    return -int(node["number"])


class FieldReader:
    def __init__(self, words: Vocabulary, report: Report) -> None:
        self.words = words
        self.report = report
        self.scope = Scope(words)
        self._validators: dict[CardType, SchemaValidator] = {}
        self._taken: dict[tuple[str, str], Card] = {}

    def read(self, card: Card, lines: Sequence[Line], own: Mapping[str, object]) -> list[Line]:
        """Fills in the card's fields, and returns its other lines. Descriptions are left to be read later.

        One of a family has its `own` value where a line says "each".
        """
        specs = card.type.all_fields
        written: dict[str, Any] = {}
        spans: dict[str, Span] = {}
        excused: set[str] = set()
        others = []
        for line in lines:
            name = field_name(line)
            if name not in specs and (name in NO_FIELDS or self._is_printed(line, name)):
                others.append(line)
                continue
            if line.indented:  # by mistake, which is reported
                excused.update(filter(None, map(field_name, line.indented)))
            if name is None and (
                line.colon
                or line.first_key not in specs
                or (specs[line.first_key].property.type == types.DESCRIPTION and is_a_sentence(line))
                or self.words.keywords.get(line.first_key)
            ):
                others.append(line)
                continue
            with self.report.catching():
                excused.add(name or line.first_key)
                if name is None:
                    raise Mistake(
                        "missing-colon",
                        "a field has a colon after its name",
                        line.span,
                        f"write: {line.first_key}: ...",
                        colon_after(line.head.atoms[0].span, safe=has_plain_value(line)),
                    )
                if name not in specs and not line.broken:
                    raise self._unknown(card, name, line, excused)
                value = value_of(line)
                if name in spans:
                    raise Mistake(
                        "duplicate", f"this card already has its {name}, on line {spans[name].line}", line.span
                    )
                spans[name] = value.span
                written[name] = own[name] if name in own else self._value(specs[name], value)
        self._validate(card, written, spans, excused)
        kinds = [kind for value in card.fields.values() for symbol in getattr(value, "symbols", ()) for kind in symbol]
        for key, spec in specs.items():
            if spec.follows_cost and kinds:
                card.fields.setdefault(key, tuple(dict.fromkeys(kinds)))
        return others

    def _is_printed(self, line: Line, name: str | None) -> bool:
        """Whether a line that could be taken for a field is a sentence, or starts with an ability word or a cost."""
        if name is None:
            return len(line.head.atoms) > 3 and is_meant_as_printed(line)
        verbs = (str(form.parts[0]) for _, form, _ in self.words.forms("verbs"))
        has_a_sentence = bool(line.indented or (line.inline and len(line.inline.head.atoms) > 1))
        is_a_shorthand = self.words.shorthands.match(name.split("_"), 0) is not None
        return (
            is_a_shorthand
            or line.first_key == "choose"
            or (has_a_sentence and line.first_key in ("on", "only", "once", "twice", *verbs))
        )

    def _value(self, spec: Field, line: Line) -> Any:
        if spec.property.type.kind == "description":
            return line
        if spec.property.is_cost:
            return self.report.read(line, "cost", self.scope)
        items = self.report.read(line, "field value", self.scope)
        return items[0] if len(items) == 1 else list(items)

    def _unknown(self, card: Card, name: str, line: Line, excused: set[str]) -> Mistake:
        specs = card.type.all_fields
        hint = did_you_mean(name, [*specs, "effect", "action", *(words.replace("_", " ") for words in NO_FIELDS)])
        if name == "text":
            hint = Hint('rules text is written for you; for your own words, write: rules text: "..."')
        if hint is None and line.inline and looks_printed(text_of(line.inline)):
            hint = Hint(f"if it is an ability word, declare it, as in: ability word {line.span.text}: When this enters")
        excused.update([hint.facts.meant] if hint else [])
        message = f'{english.with_article(card.type.name)} has no field "{line.span.text}"'
        return Mistake("unknown-field", message, line.span, hint or f"its fields are: {', '.join(specs)}")

    def _validate(self, card: Card, written: dict[str, Any], spans: dict[str, Span], excused: set[str]) -> None:
        specs, validator = card.type.all_fields, self._validator(card.type)
        try:
            card.fields = validator.validate_python(written)
        except ValidationError as failure:
            for name, error in {str(error["loc"][0]): error for error in failure.errors()}.items():
                message, hint = self._explain(specs[name], written.pop(name), error)
                self.report.error("wrong-value", message, spans[name], hint)
            card.fields = validator.validate_python(written)
        missing = [
            spec.property.name.lower()
            for key, spec in specs.items()
            if not (
                key in excused
                or spec.optional
                or card.is_token
                or card.not_yet
                or any(card.fields.get(p.key) for p in spec.optional_for)
            )
        ]
        if missing:
            self.report.add(lack_of_fields(card.type.name, missing, card.span))
        for key, value in card.fields.items():
            if specs[key].never_for and (kinds := [k.words for k in specs[key].never_for if card.fields.get(k.key)]):
                message = f"{english.with_article(kinds[0])} card has no {specs[key].property.words}"
                self.report.error("never-happens", f"{message}, so this would do nothing", spans[key], "leave it out")
            if specs[key].unique:
                first = self._taken.setdefault((key, str(value).casefold()), card)
                if first is not card:
                    message = f'"{first.short_name}" already has this {specs[key].property.words}'
                    self.report.error("duplicate", message, spans[key])

    def _validator(self, card_type: CardType) -> SchemaValidator:
        if card_type not in self._validators:
            fields = {key: core_schema.typed_dict_field(self._schema(s)) for key, s in card_type.all_fields.items()}
            self._validators[card_type] = SchemaValidator(core_schema.typed_dict_schema(fields, total=False))
        return self._validators[card_type]

    def _schema(self, spec: Field) -> core_schema.CoreSchema:
        kind = spec.property.type
        if spec.property.is_cost:
            return core_schema.is_instance_schema(Cost)
        if kind == types.NUMBER:
            return core_schema.int_schema(ge=spec.least, le=spec.most, strict=True)
        if kind == types.TRUTH:
            return core_schema.bool_schema(strict=True)
        if kind == types.TEXT:
            text = core_schema.str_schema(pattern=_like(spec.pattern), strict=True)
            return core_schema.no_info_before_validator_function(_quoted, text)
        if kind.kind == "value":
            return core_schema.no_info_plain_validator_function(lambda written: self._listed(kind, written))
        return core_schema.any_schema()

    def _members(self, kind: types.Type) -> list[str]:
        named = [value.name for value in self.words.values.values() if value.lists & kind.names]
        numbers = [value for name in sorted(kind.names) for value in self.words.listed(name) if value.isdigit()]
        return list(dict.fromkeys([*numbers, *named]))

    def _listed(self, kind: types.Type, written: Any) -> Any:
        if kind.many:
            return tuple(self._listed(kind.one, item) for item in (written if isinstance(written, list) else [written]))
        is_a_number = isinstance(written, str) and written.isascii() and written.isdigit() and len(written) < 10
        if (value := self.words.value_called(int(written) if is_a_number else written, kind)) is None:
            raise ValueError(written)
        return value

    def _explain(self, spec: Field, written: Any, error: Any) -> tuple[str, str | None]:
        kind, name = spec.property.type, spec.property.words
        if kind == types.NUMBER:
            limits = f" from {spec.least}" if spec.least is not None else ""
            limits += (
                f" {'to' if limits else 'up to'} {spec.most}" if spec.most is not None else " up" if limits else ""
            )
            return f"{name} must be a whole number{limits}", None
        if kind == types.TRUTH:
            return f"{name} must be yes or no", None
        if kind == types.TEXT:
            if error["type"] == "string_pattern_mismatch":
                return f'{name} must look like "{spec.pattern}"', "as many letters, and any number of digits"
            return f"{name} must be a text in quotes", f'write: {name.lower()}: "..."'
        wrong, members = error["ctx"]["error"].args[0], self._members(kind)
        lists = english.listed(sorted(kind.names), "or")
        if isinstance(wrong, list):
            return f"a card has only one {name}", None
        # "Common" is no slip for "Uncommon".
        slips = [member for member in members if not member.casefold()[2:].endswith(str(wrong).casefold())]
        hint = f"there are: {', '.join(members)}" + "; or leave this line out" * spec.optional
        if open_lists := sorted(kind.names & self.words.open_lists):
            hint += f"; a set adds its own with a line such as: list {open_lists[0]}: {wrong}"
        return f'{self.words.game.title} has no {lists} "{wrong}"', did_you_mean(str(wrong), slips) or hint


def lack_of_fields(card_type: str, missing: Sequence[str], span: Span) -> Diagnostic:
    message, hint = (
        f"this {card_type} has no {english.listed(missing, 'or')}",
        f'add a line such as "{missing[0]}: ..."',
    )
    return Diagnostic(
        "missing-field", message, span, hint, facts=Facts(missing_fields=(*missing,), card_type=card_type)
    )


def _quoted(value: Any) -> Any:
    if isinstance(value, Words):
        raise ValueError(value)
    return value


def _like(example: str | None) -> str | None:
    """In an example, a letter stands for any letter, and a run of digits for any number."""
    if example is None:
        return None
    pieces = re.findall(r"[0-9]+|.", example)
    return (
        "^"
        + "".join(
            "[0-9]+" if p[0] in "0123456789" else r"\p{L}" if p.isalpha() else f"\\x{{{ord(p):x}}}" for p in pieces
        )
        + "$"
    )
