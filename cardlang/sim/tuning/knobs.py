"""Finds the numbers of a card or of the rules that may be changed, and writes other values in their place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...compiler import english
from ...compiler.ir.declarations import Card, Field, Program
from ...compiler.ir.types import NUMBER
from ...dsl.source import Source

PINNED = re.compile(r"#\s*tune\s*:\s*pinned\b", re.IGNORECASE)
_NOT_CODE = re.compile(r'"(?:[^"\\]|\\.)*"|“[^”]*”|\([A-Z][^()]*\.\)|#.*')
_WORDS = "|".join(english.NUMBER_WORDS[2:])
_NUMBER = re.compile(rf"(?<![\w.])(?:\d{{1,6}}|{_WORDS})(?!\w|\.\d)", re.IGNORECASE)
_NAMED_LINE = re.compile(r"\s*(setting\s+)?([^\W\d][\w ]*?)\s*:\s*", re.IGNORECASE)
_COUNTED = re.compile(r"(\s+(?:[A-Z]\w*\s+)?)([a-z]+|[A-Z][a-z]+)\b")
_PLURAL = re.compile(rf"(?:\d|\b(?:{_WORDS}))\s+(?:[A-Z]\w*\s+)?([A-Za-z]+s)\b")
_PAID = re.compile(r"\b(pay|costs?|discard|sacrifice|lose)\b[^,.:]*$", re.IGNORECASE)
_ONE_SIDED = re.compile(r"\b(opponent|first|second|last|next|turn|round|player \d)\b", re.IGNORECASE)
_MOST_FOR_THE_RULES = 8
Texts = Mapping[Source, str]


@dataclass(frozen=True)
class Knob:
    """A number as it is written. One that is left out, as in a cost of symbols alone, has an empty stretch."""

    source: Source
    line: int
    start: int  # in the line, from 0
    end: int
    value: int
    name: str = ""  # of its field or setting
    least: int = 1
    most: int = 1_000_000
    leaning: float = 0.0  # from -1 to 1: how sure it is that more is stronger, before any game is played
    doubt: float = 1.0  # how much it may matter, where 1 is usual
    form: Literal["digits", "word", "term", "multiple"] = "digits"  # a term is "2 + ", and a multiple "2 "
    symbol: str = ""  # what a multiple counts, as in "Fire + ", if the cost goes on and so can do without it

    def written(self, value: int) -> str:
        if self.form == "term":
            return f"{value} + " * (value > 0)
        if self.form == "multiple":
            return f"{value} " * (value > 1) + self.symbol * (value > 0)
        if self.form == "word" and value < len(english.NUMBER_WORDS):
            word = english.NUMBER_WORDS[value]
            return word.title() if self.source.lines[self.line - 1][self.start].isupper() else word
        return str(value)


def extent(source: Source, first: int) -> range:
    """The numbers of a declaration's lines."""
    last = first
    for number, text in enumerate(source.lines[first:], first + 1):
        if _code(text).strip():
            if not text[0].isspace():
                break
            last = number
    return range(first, last + 1)


def _code(text: str) -> str:
    """With quoted text, reminders and the comment blanked, so that columns stay as they were."""
    return _NOT_CODE.sub(lambda found: " " * len(found[0]), text)


def _free_lines(source: Source, first: int) -> Iterator[tuple[int, str]]:
    """A pin on a line holds for the lines under it too."""
    pinned_at: int | None = None
    for number in extent(source, first):
        text = source.lines[number - 1]
        if code := _code(text).rstrip():
            depth = len(text) - len(text.lstrip())
            if pinned_at is None or depth <= pinned_at:
                pinned_at = depth if PINNED.search(text) else None
            if pinned_at is None:
                yield number, code


def _numbers(source: Source, line: int, code: str) -> Iterator[Knob]:
    for found in _NUMBER.finditer(code):
        if found[0].isdigit():
            yield Knob(source, line, *found.span(), int(found[0]), least=min(1, int(found[0])))
        else:
            yield Knob(source, line, *found.span(), english.NUMBER_WORDS.index(found[0].lower()), form="word")


def of_card(card: Card) -> list[Knob]:
    source, fields, knobs = card.span.source, card.type.all_fields, []
    for line, code in _free_lines(source, card.span.line):
        named = _NAMED_LINE.match(code)
        if named and (field := fields.get(named[2].casefold().replace(" ", "_"))):
            knobs += _of_field(field, source, line, code, named.end())
        elif line != card.span.line:
            knobs += [
                replace(knob, leaning=-0.5 if _PAID.search(code[: knob.start]) else 0.6)
                for knob in _numbers(source, line, code)
            ]
    return knobs


def _of_field(field: Field, source: Source, line: int, code: str, start: int) -> list[Knob]:
    stat = field.property
    if stat.type != NUMBER or field.unique or not stat.shown:
        return []
    leaning = (
        1.0 if field.more_is_better else -1.0 if stat.is_cost or {"cost", "price"} & {*stat.key.split("_")} else 0.5
    )
    blank = Knob(source, line, start, start, 0, stat.name, field.least or 0, field.most or Knob.most, leaning)
    numbers = [replace(blank, start=k.start, end=k.end, value=k.value) for k in _numbers(source, line, code)]
    if not stat.is_cost or code[start:].isdigit() or "{" in code:
        return numbers
    if plain := re.match(r"(\d{1,6})\s*\+\s*", code[start:]):
        return [replace(blank, end=start + plain.end(), value=int(plain[1]), form="term")]
    # A plain number can only be added, and not in every game, so the count of the first symbol is a knob too.
    several = re.match(r"(?:(\d{1,6})\s*)?([^+,]+\+\s*)?", code[start:])
    assert several is not None
    count, symbol = int(several[1] or 1), several[2] or ""
    more = replace(blank, end=start + several.end(), value=count, least=int(not symbol), form="multiple", symbol=symbol)
    return [replace(blank, form="term"), more]


def of_rules(program: Program, source: Source, fixed: Sequence[str]) -> list[Knob]:
    """The settings but for those that are `fixed`, and the numbers of the setup and the phases."""
    settings = {setting.name.casefold(): setting for setting in program.game.settings if setting.name not in fixed}
    knobs = []
    for first, heading in enumerate(source.lines, 1):
        named = _NAMED_LINE.match(_code(heading))
        if named and named[1] and (setting := settings.get(named[2].casefold())) and setting.type == NUMBER:
            default = [knob for line in _free_lines(source, first) for knob in _numbers(source, *line)][:1]
            knobs += [replace(k, name=setting.name, least=setting.least, most=setting.most, doubt=0.5) for k in default]
        elif re.match(r"(setup|(round )?phase .*):", _code(heading), re.IGNORECASE):
            for line, code in _free_lines(source, first):
                # What is the same for every player can help a seat only in a roundabout way.
                doubt = 1.5 if _ONE_SIDED.search(code) else 0.5 if heading.lower().startswith("setup") else 0.3
                knobs += [replace(knob, least=0, doubt=doubt) for knob in _numbers(source, line, code) if line > first]
    return sorted(knobs, key=lambda knob: -knob.doubt)[:_MOST_FOR_THE_RULES]


def plurals_in(program: Program) -> frozenset[str]:
    """The nouns that a game counts, as in "2 cards". Others, as in "2 damage", never change."""
    return frozenset(word.lower() for source in program.sources for word in _PLURAL.findall(source.text))


def turned(texts: Texts, values: Mapping[Knob, int], plurals: frozenset[str]) -> dict[Source, str]:
    """The sources' texts with these values."""
    lines = {source: text.split("\n") for source, text in texts.items()}
    for knob in sorted(values, key=lambda knob: (-knob.start, -knob.end)):
        if (value := values[knob]) != knob.value:
            text = lines[knob.source][knob.line - 1]
            rest = text[knob.end :]
            if (value == 1) != (knob.value == 1) and not knob.name:
                rest = _agreeing(rest, value, plurals)
            lines[knob.source][knob.line - 1] = text[: knob.start] + knob.written(value) + rest
    return {source: "\n".join(its) for source, its in lines.items()}


def _agreeing(rest: str, value: int, plurals: frozenset[str]) -> str:
    for found in filter(None, [re.match(r"(\s+)([A-Za-z]+)\b", rest), _COUNTED.match(rest)]):
        noun = found[2]
        if (noun if value == 1 else english.plural(noun)).lower() in plurals:
            return found[1] + (english.singular_of(noun) if value == 1 else english.plural(noun)) + rest[found.end() :]
    return rest
