"""Declarations of verbs and events, with the forms in which they are written, heard and logged."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line, Sentence

from ... import ir
from ...ir import types
from ...ir.declarations import Case, Event, Form, Native, Verb
from ...phrases.index import meaning_of, opening_of
from ...phrases.table import builtins
from ...phrases.vocabulary import Forms
from ..effects import blocks
from ..report import alone, body_of
from .reader import Reader, note_in
from .signatures import Signature, shape


class Verbs(Reader):
    yields = False  # to the phrases that are already there, as the prelude does

    def declare_built_ins(self) -> None:
        for event in builtins.EVENTS:
            self._declare_built_in_event(*event)
        for text, native in builtins.VERBS.items():
            self.declare_verb(builtins.declaration(text), native)
        for text, native in builtins.RESOURCE_VERBS.items() if self.game.resources else ():
            assert self.game.resources is not None
            self.declare_verb(builtins.declaration(text.replace("KINDS", self.game.resources.kinds)), native)

    def _declare_built_in_event(self, key: str, cancellable: bool, text: str) -> None:
        event = self.declare_event(builtins.declaration(text))
        event.key, event.cancellable, event.native = key, cancellable, key.upper().replace(" ", "_")

    def declare_yielding_built_ins(self) -> None:
        self.yields = True
        if self.game.round:
            self._declare_built_in_event(*builtins.EVENT_OF_ROUNDS)
        if self.game.resources:
            self._declare_built_in_event(*builtins.EVENT_OF_RESOURCES)
        for event in builtins.EVENTS_OF_KEYWORDS:
            self._declare_built_in_event(*event)
        for text, native in builtins.YIELDING_VERBS.items():
            self.declare_verb(builtins.declaration(text), native)

    def _first_form(self, line: Line, signature: Signature) -> Form:
        return signature.form(self.heading(line)["form"], declares=True)

    def _is_new(self, form: Form, line: Line, taken: Forms[Any]) -> bool:
        """The game's own phrases, declared first, shadow the prelude's."""
        wanted = shape(form, loosely=self.yields)
        if all(shape(other, loosely=self.yields) != wanted for other, _ in taken.using(_words_of(form))):
            return True
        if self.yields:
            return False
        raise Mistake("duplicate", f'the phrase "{form}" is already declared', line.span)

    def _read_forms(self, lines: Sequence[Line], signature: Signature, event: Event, verb: Verb | None) -> list[Line]:
        """Reads the "heard as", "logged as" and "also" lines, and returns the others."""
        others = []
        for row in lines:
            if row.colon or not opening_of(row, "other form"):
                others.append(row)
                continue
            with self.report.catching():
                node = self.read(row, "other form")
                form = signature.form(node["form"] or (), declares=False)
                alone(row)
                if condition := node["condition"]:
                    self._add_case(form, condition, signature, event, verb)
                self._add_form(row, node.meaning, form, event, verb)
        return others

    def _add_case(self, form: Form, condition: Sentence, signature: Signature, event: Event, verb: Verb | None) -> None:
        if verb is None:
            raise Mistake("misplaced", "only a verb's event can have a name that depends on something", condition.span)
        form.case = case = Case(len(event.gaps) + len(event.cases) + 1)

        def read() -> None:
            case.condition = self.report.read(condition, "condition", signature.scope(in_rules=self.is_game))

        self._defer(read)

    def _add_form(self, row: Line, kind: str, form: Form, event: Event, verb: Verb | None) -> None:
        if kind in ("logged", "not logged"):
            event.logged_as = form if form.parts else None
        elif kind == "logged with no source":
            event.logged_without_source = form
        elif kind == "heard":
            if verb and not event.forms and not event.logged_as and not form.case:
                event.logged_as = form
            if self._is_new(form, row, self.words.event_forms):
                event.forms.append(form)
                self.words.event_forms.add(form, event)
        elif verb is None or not set(verb.gaps) <= set(form.gaps):
            raise Mistake("incomplete", "another way to write a verb must have all of its gaps", row.span)
        elif self._is_new(form, row, self.words.verb_forms):
            verb.forms.append(form)
            self.words.verb_forms.add(form, verb)

    def declare_event(self, line: Line) -> Event:
        signature = Signature(self.words, self.report)
        form = self._first_form(line, signature)
        event = Event(_key(form), signature.all_gaps, span=line.span)
        self._add_form(line, "heard", form, event, None)
        rows = body_of(line) if line.colon or line.indented else ()
        notes = [row for row in rows if not row.colon and note_in(row) == "afterwards"]
        for row in notes:
            alone(row)
            event.is_heard_afterwards = True
        for row in self._read_forms([row for row in rows if row not in notes], signature, event, None):
            raise Mistake("misplaced", 'an event has only "heard as" and "logged as" lines', row.span)
        self.words.declared.events.append(event)
        return event

    def declare_verb(self, line: Line, native: Native | None = None) -> None:
        signature = Signature(self.words, self.report)
        form = self._first_form(line, signature)
        if not self._is_new(form, line, self.words.verb_forms):
            return
        verb = Verb(
            [form],
            signature.source,
            signature.you,
            signature.gaps,
            line.span,
            meaning_of(line, "declaration of rules") == "procedure",
            native=native,
        )
        self.words.verb_forms.add(form, verb)
        if not native or self.game.has(native.needs):  # otherwise it is known only so as to say what is lacking
            self.words.declared.verbs.append(verb)
        if native:
            return
        event = Event("", signature.all_gaps, cancellable=True, span=line.span)
        lines = self._read_forms(body_of(line), signature, event, verb)
        notes = [note_in(row) for row in lines]
        verb.needs_no_stack, verb.is_a_price = "needs no stack" in notes, "is a price" in notes
        if verb.is_a_price and [gap.type for gap in verb.gaps] != [types.NUMBER]:
            raise Mistake("wrong-type", "a verb that adds to a price has one gap, for the amount", line.span)
        verb.lines = (line,)
        lines = [row for row in lines if note_in(row) not in ("needs no stack", "is a price")]
        if event.forms or event.logged_as:
            event.key = _key(event.forms[0] if event.forms else form)
            verb.event = event
            self.words.declared.events.append(event)
        self._defer(lambda: self._verb_body(verb, lines, signature))

    def _verb_body(self, verb: Verb, lines: Sequence[Line], signature: Signature) -> None:
        scope = signature.scope(in_rules=self.is_game)
        if verb.event:
            scope.event = ir.Announce(
                verb.event.span or self.game.span, verb.event, tuple(g.variable for g in signature.all_gaps), True
            )
        for row in [row for row in lines if opening_of(row, "line of a verb")]:
            if verb.in_full_if:
                raise Mistake("duplicate", "this verb already says this", row.span)
            verb.in_full_if = self.report.read(row, "line of a verb", scope.inner(in_rules=True))["condition"]
            alone(row)
        lines = [row for row in lines if not opening_of(row, "line of a verb")]
        leading = next((at for at, row in enumerate(lines) if meaning_of(row, "statement") != "require"), len(lines))
        requires = blocks.statements(lines[:leading], scope.inner(in_rules=True), self.report)
        verb.requires = tuple(r for r in requires if isinstance(r, ir.Require))
        verb.body = blocks.statements(lines[leading:], scope, self.report)
        refuse_requires(verb.body, "at the top of its verb")


def _words_of(form: Form) -> list[str]:
    return [part.casefold() for part in form.parts if isinstance(part, str)]


def _key(form: Form) -> str:
    return " ".join(part.casefold() for part in form.parts if isinstance(part, str) and part != "'s")


def refuse_requires(body: ir.Block, where: str) -> None:
    for node in ir.walk(*body):
        if isinstance(node, ir.Require):
            raise Mistake("misplaced", f'"require" goes {where}', node.span)
