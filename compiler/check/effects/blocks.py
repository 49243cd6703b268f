"""Reads the lines under a heading, as statements or as abilities. A mistake in one leaves the others to be read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Span

from ... import ir
from ...analysis import aims
from ...analysis.mentions import is_a_card, steps_of
from ...ir import operators
from ...phrases.index import meaning_of, opening_of
from ..report import AlreadyReported, Report, alone, body_of, explain_missing_colon, fits
from ..scope import Scope
from . import printed_lines
from .told import Told, finished


@dataclass
class Block:
    """What a heading is given. It reads its own line, and returns what reads the lines under it."""

    scope: Scope
    report: Report
    line: Line = field(init=False)
    statements: list[ir.Statement] = field(default_factory=list)
    previous_failed: bool = False
    else_ifs: set[Span] = field(default_factory=set)
    told: Told | None = None  # once a line has been in printed English

    def under(self, scope: Scope | None = None) -> ir.Block:
        return statements(body_of(self.line), scope or self.scope, self.report)

    def abilities_under(self, scope: Scope) -> tuple[ir.Ability, ...]:
        return abilities(body_of(self.line), scope, self.report)

    def read(self, lines: Sequence[Line]) -> ir.Block:
        for self.line in printed_lines.with_bullets_joined(lines):
            has_failed = True
            with self.report.catching():
                if opening_of(self.line, "else") and (self.line.colon or not printed_lines.can_be_printed(self.line)):
                    self._else()
                    continue
                printed_lines.either_way(self.line, self._short, self._printed)
                has_failed = False
            self.previous_failed = has_failed
            if has_failed and (opening := opening_of(self.line, "statement")) and opening.operator == "let":
                break  # every use of its name would be reported too
        return finished(tuple(self.statements)) if self.told else tuple(self.statements)

    def _short(self, is_hasty: bool) -> None:
        statement = self._statement(is_hasty)
        self.statements += steps_of(statement)
        self._note_mentions(ir.plain_statement(statement))
        self.told = self.told and Told(self.scope, attempt=statement)

    def _printed(self, is_hasty: bool) -> None:
        last = self.statements[-1] if self.statements else None
        earlier = self.told or Told(self.scope, attempt=last, latest=max(0, len(self.statements) - 1))
        scope = self.scope.inner(is_printed=True)
        earlier = replace(earlier, scope=scope, statements=tuple(self.statements))
        if not is_hasty and self.previous_failed:
            raise AlreadyReported
        if told := printed_lines.read(self.line, "passage", scope, self.report, earlier, is_hasty=is_hasty):
            self.told, self.scope, self.statements = told, told.scope.inner(is_printed=False), list(told.statements)

    def _statement(self, is_hasty: bool) -> ir.Statement:
        line, scope = self.line, self.scope
        if line.colon:
            rest: Callable[[], ir.Statement] = self.report.read_once(line, "heading", scope, self, is_hasty=is_hasty)
            return rest()
        try:
            statement: ir.Statement = self.report.read_once(line, "statement", scope, self, is_hasty=is_hasty)
        except Mistake:
            explain_missing_colon(line, "heading", scope, self)
            raise
        alone(line)
        named = statement.variable if isinstance(statement, ir.Let | ir.Naming) else getattr(statement, "result", None)
        if named:
            scope.names[named.name.casefold()] = named
            scope.changeable |= {named}
        return statement

    def _note_mentions(self, statement: ir.Statement) -> None:
        if isinstance(
            statement, ir.If | ir.Repeat | ir.Modes | ir.Offer | ir.Let | ir.Split | ir.Together | ir.Secretly
        ):
            return
        if not isinstance(statement, ir.ForEach) or statement.is_subject:
            nodes = operators.in_the_open(statement.group if isinstance(statement, ir.ForEach) else statement)
            picked = (node.result for node in nodes if isinstance(node, ir.Pick) and node.how != "the")
            layer = tuple(dict.fromkeys(picked))
            self.scope.mentions += layer
            self.scope.recent += (layer,) if layer and self.scope.recent else ()

    def _else(self) -> None:
        if self.previous_failed:
            raise AlreadyReported
        line, last = self.line, self.statements[-1] if self.statements else None
        while isinstance(last, ir.If) and len(last.otherwise) == 1 and last.otherwise[0].span in self.else_ifs:
            last = last.otherwise[0]
        test = self.report.read(line, "else", self.scope)["test"]
        if isinstance(last, ir.If) and not last.otherwise:
            self.else_ifs.add(line.span)
            last.otherwise = (ir.If(line.span, test, self.under()),) if test else self.under()
        elif isinstance(last, ir.Offer) and not (last.repeats or last.passed or test):
            last.passed = self.under()
        else:
            raise Mistake("misplaced", f'this "{line.first_key}" has no "if" lined up above it', line.span)


def statements(lines: Sequence[Line], scope: Scope, report: Report) -> ir.Block:
    return Block(scope.inner(), report).read(lines)


def abilities(
    lines: Sequence[Line], scope: Scope, report: Report, wording: dict[int, str] | None = None
) -> tuple[ir.Ability, ...]:
    """Costs are read first, because the other lines may speak of what they used.

    `wording` is given, by line number, the text of those that a card prints as they stand.
    """
    lines = printed_lines.with_bullets_joined(lines)
    found: list[Sequence[ir.Ability]] = [()] * len(lines)
    block, spell = Block(scope, report), _Spell()
    for at, block.line in sorted(enumerate(lines), key=lambda numbered: not _is_a_cost(numbered[1])):
        with report.catching():
            as_printed = partial(_printed_abilities, block, spell, wording)
            found[at] = printed_lines.either_way(block.line, partial(_ability, block), as_printed)
    if spell.effect and spell.told:
        with report.catching():
            spell.effect.body = finished(spell.told.statements)
            aims.check(spell.effect)
    return tuple(ability for some in found for ability in some)


@dataclass
class _Spell:
    """The plain sentences of a card are one effect, on however many lines."""

    effect: ir.Effect | None = None
    told: Told | None = None
    topic: tuple[tuple[ir.Expr, ...], ...] = ()  # of the line before, for an "it" that opens the next


def _topic_of(abilities: Sequence[ir.Ability]) -> tuple[tuple[ir.Expr, ...], ...]:
    """The one card that a standing fact is about."""
    last = abilities[-1] if abilities else None
    is_a_fact = isinstance(last, ir.Restriction) or (isinstance(last, ir.Effect) and last.kind == "before")
    pattern = getattr(last, "pattern", None) if is_a_fact else None
    subject = next(iter(pattern.fillers), None) if pattern else getattr(last, "subject", None)
    return ((subject,),) if isinstance(subject, ir.Expr) and is_a_card(subject) and not subject.type.many else ()


def _printed_abilities(
    block: Block, spell: _Spell, wording: dict[int, str] | None, is_hasty: bool
) -> Sequence[ir.Ability]:
    line = block.line
    earlier, block.scope.recent = block.scope.recent, block.scope.recent + spell.topic
    try:
        read = printed_lines.read(line, "printed line", block.scope, block.report, spell.told, is_hasty=is_hasty)
    finally:
        block.scope.recent = earlier
    found, spell.told = read or ((), spell.told)
    spell.topic = _topic_of(found)
    if spell.told and not spell.effect:
        spell.effect = ir.Effect(line.span, "effect")
        found = (*found, spell.effect)
    if wording is not None:
        keys = [getattr(atom, "key", "") for atom in line.head.atoms]
        is_keywords = all(isinstance(one, ir.Grant) for one in found) and block.scope.words.keywords.match(keys, 0)
        wording.update(printed_lines.wording_of(line, bool(is_keywords)))
    return found


def _is_a_cost(line: Line) -> bool:
    """Whether a line is a cost of playing a card, or has one under its "while"."""
    has_one = meaning_of(line, "ability heading") == "while_" and any(map(_is_a_cost, line.body))
    return has_one or bool(opening_of(line, "heading of a cost", in_full=True)) or printed_lines.is_a_cost(line)


def _ability(block: Block, is_hasty: bool) -> Sequence[ir.Ability]:
    line, scope, read = block.line, block.scope, block.report.read_once
    if line.colon:
        rest: Callable[[], Sequence[ir.Ability]] = read(line, "ability heading", scope, block, is_hasty=is_hasty)
        return rest()
    try:
        found: Sequence[ir.Ability] = read(line, "standing ability", scope, is_hasty=is_hasty)
    except Mistake:
        _explain_misplaced(block)
        raise
    alone(line)
    return found


def _explain_misplaced(block: Block) -> None:
    """Raises a better mistake if the line is right, but for a colon or for where it stands."""
    line, scope = block.line, block.scope
    explain_missing_colon(line, "ability heading", scope, block)
    if opening_of(line, "ability heading"):
        block.report.read(line, "ability heading", scope, block)
    if fits(line.head, "sentence", running(scope)):
        hint = 'say when, as in "When this enters, ..."'
        raise Mistake("misplaced", "nothing says when this happens", line.span, hint)


def running(scope: Scope, **changes: object) -> Scope:
    """The scope of an ability's statements."""
    return scope.inner(**{"may_choose": True, "may_target": True, "replacing": False, **changes})
