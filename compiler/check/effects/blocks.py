"""Reads the lines under a heading, as statements or as abilities. A mistake in one leaves the others to be read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line, Token
from cardlang.dsl.source import Span

from ... import ir
from ...ir import operators
from ...phrases import habits
from ...phrases.index import meaning_of, opening_of
from ..report import AlreadyReported, Report, alone, body_of, explain_missing_colon, fits
from ..scope import Scope


@dataclass
class Block:
    """What a heading is given. It reads its own line, and returns what reads the lines under it."""

    scope: Scope
    report: Report
    line: Line = field(init=False)
    statements: list[ir.Statement] = field(default_factory=list)
    previous_failed: bool = False
    else_ifs: set[Span] = field(default_factory=set)

    def under(self, scope: Scope | None = None) -> ir.Block:
        return statements(body_of(self.line), scope or self.scope, self.report)

    def abilities_under(self, scope: Scope) -> tuple[ir.Ability, ...]:
        return abilities(body_of(self.line), scope, self.report)

    def read(self, lines: Sequence[Line]) -> ir.Block:
        for self.line in lines:
            count = len(self.statements)
            with self.report.catching():
                if opening_of(self.line, "else"):
                    self._else()
                    continue
                self.statements.append(self._statement())
                self._note_mentions(ir.plain_statement(self.statements[-1]))
            self.previous_failed = len(self.statements) == count
            if self.previous_failed and (opening := opening_of(self.line, "statement")) and opening.operator == "let":
                break  # every use of its name would be reported too
        return tuple(self.statements)

    def _statement(self) -> ir.Statement:
        line, scope = self.line, self.scope
        if line.colon:
            rest: Callable[[], ir.Statement] = self.report.read(line, "heading", scope, self)
            return rest()
        try:
            statement: ir.Statement = self.report.read(line, "statement", scope, self)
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
            self.scope.mentions += tuple(dict.fromkeys(picked))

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


def abilities(lines: Sequence[Line], scope: Scope, report: Report) -> tuple[ir.Ability, ...]:
    """Costs are read first, because the other lines may speak of what they used."""
    found: list[Sequence[ir.Ability]] = [()] * len(lines)
    block = Block(scope, report)
    for at, block.line in sorted(enumerate(lines), key=lambda numbered: not _is_a_cost(numbered[1])):
        with report.catching():
            found[at] = _ability(block)
    return tuple(ability for some in found for ability in some)


def _is_a_cost(line: Line) -> bool:
    """Whether a line is a cost of playing a card, or has one under its "while"."""
    has_one = meaning_of(line, "ability heading") == "while_" and any(map(_is_a_cost, line.body))
    return has_one or bool(opening_of(line, "heading of a cost", in_full=True))


def _ability(block: Block) -> Sequence[ir.Ability]:
    line, scope = block.line, block.scope
    if line.colon:
        rest: Callable[[], Sequence[ir.Ability]] = block.report.read(line, "ability heading", scope, block)
        return rest()
    try:
        found: Sequence[ir.Ability] = block.report.read(line, "standing ability", scope)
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
        hint = 'indent it under a heading such as "effect:" or "when self enters:"'
        keys = (atom.key for atom in line.head.atoms if isinstance(atom, Token))
        if verb := next(filter(None, map(habits.FOR_ALWAYS.get, keys)), None):
            hint = f'write "{verb}" for something that is always so, or {hint}'
        raise Mistake("misplaced", "nothing says when this happens", line.span, hint)


def running(scope: Scope, **changes: object) -> Scope:
    """The scope of an ability's statements."""
    return scope.inner(**{"may_choose": True, "may_target": True, "replacing": False, **changes})
