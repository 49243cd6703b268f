"""Declarations of keywords and of kinds of counter."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardlang.dsl.diagnostics import Mistake, closest, did_you_mean, guessed
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import fold

from ... import ir
from ...ir import types
from ...ir.declarations import Form, Gap, Keyword, Property
from ...ir.types import PLAYER, TRUTH, Type
from ...phrases.index import opening_of
from ...phrases.nodes import Node
from ...phrases.table import RESERVED
from ..effects import blocks, closures
from ..meanings import meaning
from ..report import alone, body_of, value_of
from ..scope import Scope, of_a_bundle
from .reader import Reader, note_in
from .signatures import Signature

_GAP_IN_REMINDER = re.compile(r"\{([^{}]*)\}")


class Keywords(Reader):
    def declare_keyword(self, line: Line) -> None:
        signature = Signature(self.words, self.report, untyped=types.NUMBER)
        heading = self.heading(line)
        name, form = heading["name"], signature.form(heading["form"], declares=True)
        if name.split()[0].casefold() in RESERVED or len(form.gaps) > len(signature.gaps):
            raise Mistake("reserved", "a keyword cannot use this name", line.span)
        holders = Type("thing", self.words.any_card.names | {PLAYER})
        bundle = closures.new_bundle(holders, [gap.variable for gap in signature.gaps])
        has_it = Property(name, f"keyword {name.casefold()}", "keyword", TRUTH, holders.names, line.span)
        keyword = Keyword(name, form, line.span, bundle, has_it)
        self.words.keywords.declare(name, keyword, line.span)
        self.words.declared.keywords.append(keyword)
        self.words.declared.properties.append(has_it)
        self._defer(lambda: self._keyword_body(keyword, line))

    def declare_counter(self, line: Line) -> None:
        name = self.heading(line)["name"]
        if fold(name) in self.words.counters:
            raise Mistake("duplicate", f'there is already a counter "{name}"', line.span)
        holders = Type("thing", self.words.any_card.names | {PLAYER})
        count = Property(name, f"counter {fold(name)}", "mark", types.NUMBER, holders.names, line.span)
        count.counts, count.called = name, f"{name} counters"
        bundle = closures.new_bundle(holders)
        bundle.is_effect, bundle.counted_by = True, count
        self.words.counters[fold(name)] = counter = Keyword(name, Form(()), line.span, bundle, count)
        self.words.declared.counters.append(counter)
        self.words.declared.properties.append(count)
        self._defer(lambda: self._keyword_body(counter, line))

    def _keyword_body(self, keyword: Keyword, line: Line) -> None:
        lines = []
        keyword.lines = (line,)
        for row in body_of(line) if line.colon or line.indented else ():
            if note_in(row) == "is an advantage" and not keyword.property.counts:
                alone(row)
                keyword.is_advantage = True
                continue
            if meant := _slip_for_a_note(row):
                span = row.head.atoms[0].span if row.inline else row.span
                self.report.error(
                    "unknown-word", f'a keyword has no line "{span.text}"', span, guessed(span.text, meant)
                )
                continue
            if not opening_of(row, "line of a keyword"):
                lines.append(row)
                continue
            with self.report.catching():
                what = self.read(row, "line of a keyword").meaning
                if what != "reminder" and keyword.property.counts:
                    raise Mistake("misplaced", "only a keyword can say this", row.span)
                if getattr(keyword, what) is not None:
                    raise Mistake("duplicate", "this keyword already says this", row.span)
                kind = {"reminder": "reminder", "only_on": "declared noun", "goes_with": "stat"}[what]
                setattr(keyword, what, self.read(value_of(row), kind, keyword.form.gaps))
        keyword.bundle.abilities = blocks.abilities(lines, of_a_bundle(keyword.bundle, self.words), self.report)
        for ability in keyword.bundle.abilities:
            if isinstance(ability, ir.Term):
                ability.name = ability.name or keyword.name


def _slip_for_a_note(row: Line) -> str | None:
    """What a line of a keyword was meant to be, if it is nearly one of those that are no ability."""
    written = row.span.text.casefold()
    if row.broken or written == "reminder" or not (row.inline or row.first_key == "is" or "advantage" in written):
        return None
    return closest(written, ["reminder"] if row.inline else ["is an advantage"])


@meaning
def reminder(node: Node, scope: Scope, gaps: Sequence[Gap]) -> str:
    text: str = node["text"]
    names = [gap.variable.name.casefold() for gap in gaps]
    for name in _GAP_IN_REMINDER.findall(text):
        if name.casefold() not in names:
            raise node.refuse("unknown-word", f"this keyword has no gap {{{name}}}", hint=did_you_mean(name, names))
    return text
