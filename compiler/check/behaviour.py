"""Declarations of what happens in a game: verbs, events, keywords, moves, phases and checks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from cardlang.dsl.diagnostics import Mistake, closest, did_you_mean, guessed
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import fold, policies

from .. import english, ir
from ..ir import types
from ..ir.declarations import Case, Event, Form, Gap, Keyword, Move, Native, Property, Routine, Verb
from ..ir.types import PLAYER, TRUTH, Type
from . import abilities, builtins, cards, closures, conditions, schema, sentences, statements
from .cursor import Cursor
from .reader import Reader, after_keyword
from .report import alone, body_of, value_of
from .signatures import Signature, shape
from .vocabulary import Scope

POLICIES = {policy.replace("'s", " 's"): policy for policy in policies.ALL}
_OPPOSITES = {policies.TRIGGERS_FIRST, policies.TRIGGERS_LAST}
NEEDS_NO_STACK, IS_A_PRICE = "needs no stack", "adds to a price"
IS_AN_ADVANTAGE = "is an advantage"
AFTERWARDS = "heard only afterwards"
SCENARIO_MARK = ["scenarios", "start", "here"]
_GAP_IN_REMINDER = re.compile(r"\{([^{}]*)\}")


class Behaviour(Reader):
    from_prelude = False
    _marks = 0

    def _defer(self, read: Callable[[], None]) -> None:
        within = self.report.within

        def run() -> None:
            with self.report.catching(within):
                read()

        self.later.append(run)

    def declare_built_ins(self) -> None:
        for key, cancellable, text in builtins.EVENTS:
            event = self.declare_event(builtins.declaration(text))
            event.key, event.cancellable, event.native = key, cancellable, f"rt.{key.upper()}"
        for text, native in builtins.VERBS.items():
            self.declare_verb(builtins.declaration(text), native)
        for text, native in builtins.RESOURCE_VERBS.items() if self.game.resources else ():
            assert self.game.resources is not None
            self.declare_verb(builtins.declaration(text.replace("KINDS", self.game.resources.kinds)), native)
        self._move(builtins.declaration(builtins.USE))[0].native = "rt.USE"

    def _first_form(self, line: Line, signature: Signature) -> Form:
        c = self.report.cursor(line)
        c.at = 1
        return c.whole(signature.phrase, declares=True)

    def _is_new(self, form: Form, line: Line, taken: Sequence[tuple[Form, object]]) -> bool:
        """The game's own phrases, declared first, shadow the prelude's."""
        wanted = shape(form, loosely=self.from_prelude)
        if all(shape(other, loosely=self.from_prelude) != wanted for other, _ in taken):
            return True
        if self.from_prelude:
            return False
        raise Mistake("duplicate", f'the phrase "{form}" is already declared', line.span)

    def _read_forms(self, lines: Sequence[Line], signature: Signature, event: Event, verb: Verb | None) -> list[Line]:
        """Reads the "heard as", "logged as" and "also" lines, and returns the others."""
        others = []
        for row in lines:
            if row.first_key not in ("heard", "logged", "with", "also") or row.colon:
                others.append(row)
                continue
            with self.report.catching():
                c = self.report.cursor(row)
                kind, form = c.whole(self._form_line, signature, event, verb)
                alone(row)
                self._add_form(row, kind, form, event, verb)
        return others

    def _form_line(self, c: Cursor, signature: Signature, event: Event, verb: Verb | None) -> tuple[str, Form]:
        kind = c.need_one_of("heard as", "logged as", "with no source , logged as", "also")
        form = signature.phrase(c, declares=False)
        if verb and kind == "heard as" and c.take(", if"):
            form.case = case = Case(len(event.gaps) + len(event.cases) + 1)
            start, c.at = c.at, len(c.keys)

            def read(c: Cursor) -> None:
                c.at = start
                case.condition = conditions.condition(c, signature.scope(in_rules=self.is_game))

            self._defer(lambda: self.report.cursor(c.sentence).whole(read))
        return kind, form

    def _add_form(self, row: Line, kind: str, form: Form, event: Event, verb: Verb | None) -> None:
        if kind == "logged as":
            event.logged_as = None if form.parts == ("nothing",) else form
        elif kind.startswith("with"):
            event.logged_without_source = form
        elif kind == "heard as":
            if verb and not event.forms and not event.logged_as and not form.case:
                event.logged_as = form
            if self._is_new(form, row, self.words.event_forms.all):
                event.forms.append(form)
                self.words.event_forms.add(form, event)
        elif verb is None or not set(verb.gaps) <= set(form.gaps):
            raise Mistake("incomplete", "another way to write a verb must have all of its gaps", row.span)
        elif self._is_new(form, row, self.words.verb_forms.all):
            verb.forms.append(form)
            self.words.verb_forms.add(form, verb)

    def declare_event(self, line: Line) -> Event:
        signature = Signature(self.words, self.report)
        form = self._first_form(line, signature)
        event = Event(_key(form), signature.all_gaps, span=line.span)
        self._add_form(line, "heard as", form, event, None)
        rows = body_of(line) if line.colon or line.indented else ()
        notes = [row for row in rows if not row.colon and " ".join(self.report.cursor(row.head).keys) == AFTERWARDS]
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
        if not self._is_new(form, line, self.words.verb_forms.all):
            return
        verb = Verb(
            [form],
            signature.source,
            signature.you,
            signature.gaps,
            line.span,
            line.first_key == "procedure",
            native=native,
        )
        self.words.verb_forms.add(form, verb)
        self.words.declared.verbs.append(verb)
        if native:
            return
        event = Event("", signature.all_gaps, cancellable=True, span=line.span)
        lines = self._read_forms(body_of(line), signature, event, verb)
        said = [" ".join(self.report.cursor(row.head).keys) for row in lines]
        verb.needs_no_stack, verb.is_a_price = NEEDS_NO_STACK in said, IS_A_PRICE in said
        if verb.is_a_price and [gap.type for gap in verb.gaps] != [types.NUMBER]:
            raise Mistake("wrong-type", "a verb that adds to a price has one gap, for the amount", line.span)
        verb.lines = (line,)
        lines = [row for row, words in zip(lines, said, strict=True) if words not in (NEEDS_NO_STACK, IS_A_PRICE)]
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
        for row in [row for row in lines if row.first_key == "in"]:
            if verb.in_full_if:
                raise Mistake("duplicate", "this verb already says this", row.span)
            verb.in_full_if = self.report.cursor(row).whole(_in_full_if, scope.inner(in_rules=True))
            alone(row)
        lines = [row for row in lines if row.first_key != "in"]
        leading = next((at for at, row in enumerate(lines) if row.first_key != "require"), len(lines))
        requires = statements.block(lines[:leading], scope.inner(in_rules=True), self.report)
        verb.requires = tuple(r for r in requires if isinstance(r, ir.Require))
        verb.body = statements.block(lines[leading:], scope, self.report)
        _refuse_requires(verb.body, "at the top of its verb")

    def declare_keyword(self, line: Line) -> None:
        signature = Signature(self.words, self.report, untyped=types.NUMBER)
        c = self.report.cursor(line)
        c.at = 1
        name, form = c.whole(lambda c: (c.name("the keyword's name"), signature.form(c, declares=True)))
        if name.split()[0].casefold() in statements.RESERVED or len(form.gaps) > len(signature.gaps):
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
        name = self.report.cursor(line).whole(lambda c: cards.quoted_name(after_keyword(c), "counter"))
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
            if " ".join(self.report.cursor(row.head).keys) == IS_AN_ADVANTAGE and not keyword.property.counts:
                alone(row)
                keyword.is_advantage = True
                continue
            if meant := _slip_for_a_note(row):
                span = row.head.atoms[0].span if row.inline else row.span
                self.report.error(
                    "unknown-word", f'a keyword has no line "{span.text}"', span, guessed(span.text, meant)
                )
                continue
            if row.first_key not in ("reminder", "only", "goes"):
                lines.append(row)
                continue
            with self.report.catching():
                what = self.report.cursor(row).whole(lambda c: c.need_one_of("reminder", "only on", "goes with"))
                if what != "reminder" and keyword.property.counts:
                    raise Mistake("misplaced", "only a keyword can say this", row.span)
                if getattr(keyword, what.replace(" ", "_")) is not None:
                    raise Mistake("duplicate", "this keyword already says this", row.span)
                c = self.report.cursor(value_of(row))
                if what == "reminder":
                    keyword.reminder = c.whole(_reminder, keyword.form.gaps)
                elif what == "only on":
                    keyword.only_on = c.whole(lambda c: c.need_from(self.words.nouns))
                else:
                    keyword.goes_with = c.whole(lambda c: c.need_from(self.words.properties))
        keyword.bundle.abilities = abilities.read_all(
            lines, abilities.scope_for(keyword.bundle, self.words), self.report
        )
        for ability in keyword.bundle.abilities:
            if isinstance(ability, ir.Term):
                ability.name = ability.name or keyword.name

    def _move(self, line: Line) -> tuple[Move, Signature]:
        signature = Signature(self.words, self.report)
        form = self._first_form(line, signature)
        if isinstance(form.parts[0], Gap) or any(gap.type.kind != "thing" or gap.index <= 2 for gap in form.gaps):
            raise Mistake("wrong-type", "a move starts with a word, and its gaps hold cards or players", line.span)
        move = Move(form.parts[0].casefold(), form, signature.you.variable, line.span)
        self.game.moves.append(move)
        return move, signature

    def declare_move(self, line: Line) -> None:
        move, signature = self._move(line)
        self._defer(lambda: self._move_body(move, line, signature))

    def _move_body(self, move: Move, line: Line, signature: Signature) -> None:
        *steps, effect = body_of(line)
        if effect.first_key != "effect" or len(effect.head.atoms) > 1:
            raise Mistake("incomplete", 'a move ends with "effect:" and what it does', effect.span)
        scope = signature.scope(in_rules=True)
        del scope.names["source"]
        reader = statements.BlockReader(scope, self.report)
        move.steps = reader.read(steps)
        for step in move.steps:
            picks = [node for node in ir.walk(step) if isinstance(node, ir.Pick) and node.how in ("chosen", "random")]
            is_choice = (
                isinstance(step, ir.Let)
                and picks == [step.value]
                and picks[0].how == "chosen"
                and picks[0].chooser is move.you
                and picks[0].total is None
            )
            if isinstance(step, ir.Let) and ir.is_operation(step.value, "terms"):
                _check_terms(move, step, step.value)
            is_misplaced = (picks and not is_choice) or isinstance(getattr(step, "value", None), ir.ValuePick)
            if not isinstance(step, ir.Let | ir.Require) or is_misplaced:
                hint = 'before it come only "require" lines, and "let" lines with at most a choice by the player'
                raise Mistake("misplaced", 'this belongs under the move\'s "effect:"', step.span, hint)
        if len(move.steps) == len(steps):
            move.body = statements.block(body_of(effect), reader.scope, self.report)
            _refuse_requires(move.body, 'before the move\'s "effect:"')

    def _routine(self, name: str, line: Line, lines: Sequence[Line], **freedoms: bool) -> Routine:
        scope = schema.player_scope(self.words).inner(**{"in_rules": True, "may_choose": True, **freedoms})
        you = scope.doer
        assert isinstance(you, ir.Variable)
        routine = Routine(name, line.span, you, ())
        self._defer(lambda: self._routine_body(routine, lines, scope))
        return routine

    def _routine_body(self, routine: Routine, lines: Sequence[Line], scope: Scope) -> None:
        routine.body += statements.block(lines, scope, self.report)
        if not scope.in_deck_rules:
            _refuse_requires(routine.body, "in a move, a verb or the deck rules")
            return
        for node in ir.walk(*routine.body):
            if isinstance(node, ir.Statement) and not isinstance(
                node, ir.Let | ir.If | ir.ForEach | ir.Require | ir.Stop
            ):
                raise Mistake("misplaced", "deck rules can look at a deck, but not change it", node.span)

    def declare_routine(self, line: Line) -> None:
        name = self.report.cursor(line).whole(lambda c: c.need_one_of("setup", "scenario setup", "deck rules", "check"))
        is_deck = name == "deck rules"
        routine = self._routine(name, line, body_of(line), in_deck_rules=is_deck, may_choose=not is_deck)
        if name == "check":
            self.game.checks.append(routine)
        elif self.game.routines.setdefault(name, routine) is not routine:
            raise Mistake("duplicate", f'this game already has its "{name}"', line.span)

    def declare_phase(self, line: Line) -> None:
        c = self.report.cursor(line)
        c.at = 1
        name = c.whole(lambda c: c.name("the phase's name"))
        schema.add_value(self.words, name, "phase")
        signature = Signature(self.words, self.report)
        form = Form((signature.you, "'s", *name.split(), "begins"))
        begins = Event(f"{name.casefold()} begins", signature.all_gaps, span=line.span)
        self._add_form(line, "heard as", form, begins, None)
        self.words.declared.events.append(begins)
        stretches: list[list[Line]] = [[]]
        for row in body_of(line):
            if self.report.cursor(row.head).keys == SCENARIO_MARK:
                alone(row)
                self._marks += 1
                if self._marks > 1:
                    raise Mistake("duplicate", "scenarios already start somewhere else", row.span)
                self.game.scenario_start = len(self.game.turn) + 1
                stretches.append([])
            else:
                stretches[-1].append(row)
        routines = [self._routine(name, line, rows) for rows in stretches]
        routines[0].body = (ir.Announce(line.span, begins, (sentences.NO_SOURCE, routines[0].you)),)
        self.game.turn += routines

    def declare_policy(self, line: Line) -> None:
        self.report.cursor(line).whole(lambda c: c.need("policies"))
        for row in body_of(line):
            with self.report.catching():
                c = self.report.cursor(row)
                policy = POLICIES.get(c.one_of(*POLICIES) or "")
                if policy is None or not c.done:
                    choices = english.listed([f'"{p}"' for p in policies.ALL])
                    raise Mistake("unknown-word", "there is no such policy", row.span, f"there are: {choices}")
                alone(row)
                if policy in self.game.policies or {policy, *self.game.policies} >= _OPPOSITES:
                    raise Mistake("duplicate", "a policy above already settles this", row.span)
                self.game.policies.add(policy)


def _slip_for_a_note(row: Line) -> str | None:
    """What a line of a keyword was meant to be, if it is nearly one of those that are no ability."""
    written = row.span.text.casefold()
    if row.broken or written == "reminder" or not (row.inline or row.first_key == "is" or "advantage" in written):
        return None
    return closest(written, ["reminder"] if row.inline else [IS_AN_ADVANTAGE])


def _key(form: Form) -> str:
    return " ".join(part.casefold() for part in form.parts if isinstance(part, str) and part != "'s")


def _in_full_if(c: Cursor, scope: Scope) -> ir.Expr:
    c.need("in full if")
    return conditions.condition(c, scope)


def _check_terms(move: Move, step: ir.Let, terms: ir.Operation) -> None:
    earlier = ir.walk(*move.steps[: move.steps.index(step)])
    is_late = any(ir.is_operation(n, "terms") or (isinstance(n, ir.Pick) and n.how == "chosen") for n in earlier)
    if is_late or [gap.variable for gap in move.form.gaps] != [terms.operands[1]]:
        message = "a move with one gap can settle the terms of that card, once, before its other choices"
        raise Mistake("misplaced", message, step.span)


def _refuse_requires(body: ir.Block, where: str) -> None:
    for node in ir.walk(*body):
        if isinstance(node, ir.Require):
            raise Mistake("misplaced", f'"require" goes {where}', node.span)


def _reminder(c: Cursor, gaps: Sequence[Gap]) -> str:
    text = c.text("the reminder in quotes")
    names = [gap.variable.name.casefold() for gap in gaps]
    for name in _GAP_IN_REMINDER.findall(text):
        if name.casefold() not in names:
            raise c.complain("unknown-word", f"this keyword has no gap {{{name}}}", 0, did_you_mean(name, names))
    return text
