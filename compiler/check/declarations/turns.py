"""Declarations of how a game is played: moves, phases, checks, the setup and policies."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import policies

from ... import english, ir
from ...analysis import reach
from ...ir.declarations import Event, Form, Gap, Move
from ...ir.rules import Routine
from ...phrases.index import meaning_of
from ...phrases.table import builtins
from ..effects import blocks
from ..report import alone, body_of, fits
from ..scope import Scope, of_a_player
from ..typed import NO_SOURCE
from . import missing_cards, schema
from .reader import note_in
from .signatures import Signature
from .verbs import Verbs, refuse_requires

_OPPOSITES = {policies.TRIGGERS_FIRST, policies.TRIGGERS_LAST}
_OF_THE_PRELUDE = ("{you}'s turn begins", "game begins")  # a phase of such a name takes the event over


class Turns(Verbs):
    _is_marked = False
    _phases: tuple[list[Routine], ...] = ()  # the stretches of each

    def declare_built_ins(self) -> None:
        super().declare_built_ins()
        self._move(builtins.declaration(builtins.USE))[0].native = "USE"

    def _move(self, line: Line) -> tuple[Move, Signature]:
        signature = Signature(self.words, self.report, of_a_move=True)
        form = self._first_form(line, signature)
        is_open = (gap.options or (gap.type.kind == "thing" and gap.description) for gap in form.gaps)
        if isinstance(form.parts[0], Gap) or not all(is_open):
            message = "a move starts with a word, and each of its gaps says what can fill it"
            hint = 'a gap holds cards, players, a kind of zone, a list, or a range such as "number from 1 to 5"'
            raise Mistake("wrong-type", message, line.span, hint)
        move = Move(form.parts[0].casefold(), form, signature.you.variable, line.span)
        self.game.moves.append(move)
        return move, signature

    def declare_move(self, line: Line) -> None:
        move, signature = self._move(line)
        self._defer(lambda: self._move_body(move, line, signature))

    def _move_body(self, move: Move, line: Line, signature: Signature) -> None:
        *steps, effect = body_of(line)
        if meaning_of(effect, "ability heading") != "effect" or len(effect.head.atoms) > 1:
            raise Mistake("incomplete", 'a move ends with "effect:" and what it does', effect.span)
        scope = signature.scope(in_rules=True)
        del scope.names["source"]
        reader = blocks.Block(scope, self.report)
        move.steps = reader.read(steps)
        for step in move.steps:
            picks = [node for node in ir.walk(step) if isinstance(node, ir.Pick) and node.how in ("chosen", "random")]
            is_choice = (
                isinstance(step, ir.Let)
                and picks == [step.value]
                and picks[0].how == "chosen"
                and picks[0].chooser is move.you
            )
            if isinstance(step, ir.Let) and ir.is_operation(step.value, "terms"):
                _check_terms(move, step, step.value)
            is_misplaced = (picks and not is_choice) or isinstance(getattr(step, "value", None), ir.ValuePick)
            if not isinstance(step, ir.Let | ir.Require) or is_misplaced:
                hint = 'before it come only "require" lines, and "let" lines with at most a choice of cards'
                if isinstance(getattr(step, "value", None), ir.ValuePick):
                    hint = "or give the move a gap for the value, as in: move bid {amount: number from 1 to 5}"
                raise Mistake("misplaced", 'this belongs under the move\'s "effect:"', step.span, hint)
        _check_questions(move.steps)
        move.steps = missing_cards.guarded(move.steps)
        if len(move.steps) == len(steps):
            move.body = blocks.statements(body_of(effect), reader.scope, self.report)
            refuse_requires(move.body, 'before the move\'s "effect:"')

    def _routine(self, name: str, line: Line, lines: Sequence[Line], **freedoms: bool) -> Routine:
        scope = of_a_player(self.words).inner(**{"in_rules": True, "may_choose": True, **freedoms})
        you = scope.doer
        assert isinstance(you, ir.Variable)
        routine = Routine(name, line.span, you, ())
        self._defer(lambda: self._routine_body(routine, lines, scope))
        return routine

    def _routine_body(self, routine: Routine, lines: Sequence[Line], scope: Scope) -> None:
        routine.body += blocks.statements(lines, scope, self.report)
        if not scope.in_deck_rules:
            refuse_requires(routine.body, "in a move, a verb or the deck rules")
            return
        for node in ir.walk(*routine.body):
            if isinstance(node, ir.Statement) and not isinstance(
                node, ir.Let | ir.If | ir.ForEach | ir.Require | ir.Stop
            ):
                raise Mistake("misplaced", "deck rules can look at a deck, but not change it", node.span)

    def declare_routine(self, line: Line) -> None:
        name = meaning_of(line, "whole heading", in_full=True) or self.heading(line).meaning
        is_deck = name.endswith("deck rules")
        routine = self._routine(name, line, body_of(line), in_deck_rules=is_deck, may_choose=not is_deck)
        if name == "check":
            self.game.checks.append(routine)
        elif self.game.routines.setdefault(name, routine) is not routine:
            raise Mistake("duplicate", f'this game already has its "{name}"', line.span)

    def declare_phase(self, line: Line) -> None:
        heading, game = self.heading(line), self.game
        name, of_a_round = heading["name"] or "Round", heading.meaning == "round phase"
        if heading["name"]:
            schema.add_value(self.words, name, "phase")
        signature = Signature(self.words, self.report)
        whose = () if of_a_round else (signature.you, "'s")
        form = Form((*whose, *name.split(), "begins"))
        begins = Event(f"{name.casefold()} begins", signature.all_gaps, span=line.span)
        self._add_form(line, "heard", form, begins, None)
        for article in ("a", "the") if of_a_round else ():
            self._add_form(line, "heard", Form((article, *form.parts)), begins, None)
        self.words.declared.events.append(begins)
        stretches: list[list[Line]] = [[]]
        for row in body_of(line):
            if note_in(row) != "scenarios start":
                stretches[-1].append(row)
                continue
            alone(row)
            is_marked = not game.stages and any(part.starts_scenarios for part in game.round)  # each stage has its own
            if (is_marked or len(stretches) > 1) if of_a_round else self._is_marked:
                raise Mistake("duplicate", "scenarios already start somewhere else", row.span)
            if not of_a_round:
                game.scenario_start, self._is_marked = len(game.turn) + 1, True
            stretches.append([])
        routines = [self._routine(name, line, rows) for rows in stretches]
        routines[0].body = (ir.Announce(line.span, begins, (NO_SOURCE, routines[0].you)),)
        routines[-1].starts_scenarios = of_a_round and len(routines) > 1
        (game.round if of_a_round else game.turn).extend(routines)
        self._phases += (routines,)

    def hear_phases_once(self) -> None:
        """A phase that announces its own beginning is heard there, and not as it starts."""
        for routines in self._phases if policies.HEARD_TWICE not in self.game.policies else ():
            start = routines[0].body[0]
            assert isinstance(start, ir.Announce)
            is_anyones = str(start.event.forms[0]).casefold() in _OF_THE_PRELUDE
            nodes = reach.through_verbs(*(one.body for one in (self.game.all_routines if is_anyones else routines)))
            if any(isinstance(node, ir.Announce) and node.event is start.event and node is not start for node in nodes):
                routines[0].body = routines[0].body[1:]

    def declare_policy(self, line: Line) -> None:
        self.heading(line)
        for row in body_of(line):
            with self.report.catching():
                if not (row.broken or fits(row.head, "policy")):
                    choices = english.listed([f'"{p}"' for p in policies.ALL])
                    raise Mistake("unknown-word", "there is no such policy", row.span, f"there are: {choices}")
                policy = self.read(row, "policy")
                alone(row)
                if policy in self.game.policies or {policy, *self.game.policies} >= _OPPOSITES:
                    raise Mistake("duplicate", "a policy above already settles this", row.span)
                self.game.policies.add(policy)


def _check_questions(steps: ir.Block) -> None:
    """A move's questions are worded before any is answered."""
    open_names: list[ir.Variable] = []
    for step in (step for step in steps if isinstance(step, ir.Let)):
        pick = step.value if isinstance(step.value, ir.Pick) and step.value.how == "chosen" else None
        for name in ir.variables_in(pick.prompt) if pick and pick.prompt else ():
            if name in open_names:
                message = f'"{name.name}" is not settled until all of this move\'s choices are made'
                raise Mistake("misplaced", message, step.span, "show only what is named before the first choice")
        open_names += [step.variable] if pick or open_names else []


def _check_terms(move: Move, step: ir.Let, terms: ir.Operation) -> None:
    earlier = ir.walk(*move.steps[: move.steps.index(step)])
    is_late = any(ir.is_operation(n, "terms") or (isinstance(n, ir.Pick) and n.how == "chosen") for n in earlier)
    if is_late or [gap.variable for gap in move.form.gaps] != [terms.operands[1]]:
        message = "a move with one gap can settle the terms of that card, once, before its other choices"
        raise Mistake("misplaced", message, step.span)
