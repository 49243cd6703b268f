"""Blocks of statements, and the statements that have lines under them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Sentence
from cardlang.dsl.source import Span

from .. import ir
from ..ir import types
from ..ir.declarations import Move
from ..ir.types import A_PLAYER, TRUTH
from . import (
    abilities,
    conditions,
    durations,
    expressions,
    phrases,
    places,
    selections,
    sentences,
    tallies,
    value_picks,
)
from .cursor import Cursor
from .report import AlreadyReported, Report, alone, body_of, explain_missing_colon
from .typed import constant, expect, operation
from .vocabulary import Scope

_RESERVED_WORDS = """
    self you it them that those a an another each every all any target top bottom up to and or not is in if else
    opponent bearer event nothing yes no your their enemy friendly other with without where except let the either
"""
RESERVED = frozenset(_RESERVED_WORDS.split())
_SHOWN_IN_MESSAGE = re.compile(r"\{([^{}]*)\}|[{}]")
_IS_NO_VERB = (ir.Gets, ir.Copy, ir.Establish, ir.Instead, ir.Announce, ir.Stacked)
# A heading reads its own line, and returns what reads the lines under it.
Rest = Callable[[], ir.Statement]


def block(lines: Sequence[Line], scope: Scope, report: Report) -> ir.Block:
    return BlockReader(scope.inner(), report).read(lines)


def new_name(c: Cursor, scope: Scope) -> str:
    name = c.token("word", "a name").value
    if name.casefold() in RESERVED:
        raise c.complain("reserved", f'"{name}" has a meaning of its own, so it cannot be a name', c.at - 1)
    if name.casefold() in scope.names:
        raise c.complain("duplicate", f'something here is already called "{name}"', c.at - 1)
    return name


class BlockReader:
    def __init__(self, scope: Scope, report: Report) -> None:
        self.scope = scope
        self.report = report
        self.statements: list[ir.Statement] = []
        self.previous_failed = False
        self.else_ifs: set[Span] = set()

    def read(self, lines: Sequence[Line]) -> ir.Block:
        for line in lines:
            count = len(self.statements)
            with self.report.catching():
                if line.first_key in ("else", "otherwise"):
                    self._else(line)
                    continue
                self.statements.append(self._statement(line))
                self._note_mentions(self.statements[-1])
            self.previous_failed = len(self.statements) == count
            if self.previous_failed and line.first_key == "let":
                break  # every use of its name would be reported too
        return tuple(self.statements)

    def _note_mentions(self, statement: ir.Statement) -> None:
        statement = ir.plain_statement(statement)
        if not any(
            isinstance(statement, kind)
            for kind in (ir.If, ir.Repeat, ir.Modes, ir.Offer, ir.Let, ir.Split, ir.Together)
        ):
            is_loop = isinstance(statement, ir.ForEach)
            roots = [statement.group] if isinstance(statement, ir.ForEach) else [statement]
            picks = [node for node in ir.walk(*roots, into_bundles=False) if isinstance(node, ir.Pick)]
            if not is_loop or (isinstance(statement, ir.ForEach) and statement.is_subject):
                self.scope.mentions += tuple(dict.fromkeys(pick.result for pick in picks if pick.how != "the"))

    def _statement(self, line: Line) -> ir.Statement:
        if line.colon:
            return self.report.read(line, self._heading, line)()
        try:
            statement = self.report.read(line, self._simple, line)
        except Mistake:
            explain_missing_colon(line, self.report, lambda c: self._heading(c, line))
            raise
        alone(line)
        if isinstance(statement, ir.Let | ir.Naming):
            self.scope.names[statement.variable.name.casefold()] = statement.variable
            self.scope.changeable |= {statement.variable}
        return statement

    def _simple(self, c: Cursor, line: Line) -> ir.Statement:
        scope, span = self.scope, line.span
        if c.take("let") or (scope.in_rules and c.take("payment")):
            return self._let(c, line)
        if c.take("stop"):
            return ir.Stop(span, conditions.condition(c, scope) if c.take("if") else None)
        if c.take("instead"):
            if not scope.replacing or not isinstance(scope.event, ir.Pattern):
                raise c.complain("misplaced", '"instead" goes under a "before" line', 0)
            if not scope.event.event.cancellable:
                raise c.complain("misplaced", "the rules only announce this event, so nothing can stop it", 0)
            if c.take("do nothing"):
                return sentences.unless(c, scope, ir.Instead(span, None), 0)
            return ir.Instead(span, sentences.sentence(c, scope))
        if scope.in_rules and c.take("announce"):
            return self._announce(c, line)
        if scope.in_rules and c.take("require"):
            return self._require(c, line)
        if scope.in_rules and c.peek() == "keep":
            return self._offer(c, line)()
        return sentences.named(c, scope, sentences.sentence(c, scope))

    def _let(self, c: Cursor, line: Line) -> ir.Statement:
        name = new_name(c, self.scope)
        c.need("=")
        start = c.at
        value = c.attempt(value_picks.value_pick, self.scope) or conditions.value(c, self.scope)
        value = places.one_zone(c, value, start)
        if self.scope.in_rules and c.take("with its terms"):
            if not isinstance(value, ir.Read) or value.type != types.NUMBER:
                raise c.complain("wrong-type", "this must be a card's price, such as card.cost", start)
            value = operation(types.NUMBER, "terms", value, value.subject)
        if value.type.kind in ("description", "event") or value.type == types.NO_THING:
            raise c.complain("wrong-type", f"a name cannot stand for {value.type}", start)
        if isinstance(value, ir.Pick) and value.how == "chosen":
            value.prompt = c.text("the question in quotes") if c.take(", asking") else None
            value.is_payment = line.first_key == "payment"
        elif line.first_key == "payment":
            raise c.complain("wrong-type", "a payment is a choice of cards", start)
        return ir.Let(line.span, ir.Variable(value.type, name), value)

    def _announce(self, c: Cursor, line: Line) -> ir.Statement:
        if c.done and isinstance(self.scope.event, ir.Announce):
            return replace(self.scope.event, span=line.span)
        start = c.at
        found = phrases.pattern(c, self.scope)
        given = phrases.by_gap(found.form, found.fillers)
        values = [self.scope.source, self.scope.doer, *[sentences.NO_SOURCE] * (len(found.event.gaps) - 2)]
        for index, filler in given.items():
            if isinstance(filler, ir.Description) or filler.type.many or ir.whose(filler) == "anyone":
                raise c.complain("wrong-type", "an announcement names particular cards and players", start)
            values[index - 1] = filler
        if found.event.cancellable:
            raise c.complain("misplaced", f'"{found.form}" is announced by its own verb', start)
        return ir.Announce(line.span, found.event, tuple(values))

    def _require(self, c: Cursor, line: Line) -> ir.Statement:
        test = conditions.condition(c, self.scope)
        if not self.scope.in_deck_rules:
            return ir.Require(line.span, test)
        c.need(", else")
        shown: list[ir.Expr] = []

        def show(match: re.Match[str]) -> str:
            name = (match[1] or "").casefold()
            setting = self.scope.words.settings.get(name) if name else None
            found = self.scope.names.get(name) or (setting and ir.SettingValue(setting.type, setting))
            if not found or found.type.many:
                raise c.complain("unknown-word", f'"{match[0]}" is not the name of a value here', c.at - 1)
            shown.append(found)
            return "{}"

        message = _SHOWN_IN_MESSAGE.sub(show, c.text("what to tell the designer, in quotes"))
        return ir.Require(line.span, test, message, tuple(shown))

    def _heading(self, c: Cursor, line: Line) -> Rest:
        scope, span = self.scope, line.span
        if c.take("if"):
            test = self._if_condition(c)
            return lambda: ir.If(span, test, self._body(line))
        if c.peek(1) != "the" and c.take("for"):
            return self._for_each(c, line)
        if c.take("repeat"):
            count = None if c.done else expressions.amount(c, scope)
            if count:
                c.need("times")
            return lambda: ir.Repeat(span, count, self._body(line))
        if c.take("split"):
            return self._split(c, line)
        if heading := c.one_of("together", "all or nothing"):
            return lambda: self._together(line, heading)
        if scope.in_rules and c.take("on the stack for"):
            card = expect(c, expressions.member(c, scope, "a card"), scope.words.any_card, c.at - 1)
            return lambda: ir.Stacked(span, card, scope.doer, abilities.resolution(line, scope, self.report, card))
        if c.take("choose"):
            return self._modes(c, line)
        if scope.in_rules and c.peek() in ("offer", "keep"):
            return self._offer(c, line)
        if c.take("next time"):
            return abilities.next_time(c, line, scope, self.report)
        if until := durations.duration(c, scope):
            return lambda: abilities.lasting(line, scope, self.report, until)
        if c.peek() in ("when", "before", "while", "action", "effect", "extra", "optional", "alternative"):
            hint = 'line it up with the card\'s other abilities, or put it under "until end of turn:"'
            hint += '; to wait for one event, write "next time" for "when"' if c.peek() == "when" else ""
            c.at = len(c.keys)
            raise c.complain("misplaced", "an ability cannot stand inside an effect", 0, hint)
        subject = selections.things(c, scope, "a heading")
        c.need("gets")
        lasts = durations.of_a_gift(c, durations.after(subject, scope))
        return lambda: ir.Gets(
            span, subject, scope.doer, (abilities.given(line, scope, self.report, subject, lasts=True),), lasts
        )

    def _body(self, line: Line, scope: Scope | None = None) -> ir.Block:
        return block(body_of(line), scope or self.scope, self.report)

    def _if_condition(self, c: Cursor) -> ir.Expr:
        start = c.at
        if not (c.peek(1) in ("do", "does") and c.one_of("you do", "they do")):
            return conditions.condition(c, self.scope)
        deny = c.take("not")
        if self.previous_failed:
            raise AlreadyReported
        last = ir.plain_statement(self.statements[-1]) if self.statements else None
        who = "you"
        if isinstance(last, ir.ForEach) and last.is_subject and not last.group.type.many:
            last, who = last.body[0], "they"
        if not isinstance(last, ir.May | ir.Do) and not (isinstance(last, ir.Together) and last.is_whole):
            raise c.complain("misplaced", '"if you do" goes straight after something that one player may do', start)
        last.done = last.done or ir.Variable(TRUTH, "did")
        chosen = last.action if isinstance(last, ir.May) else None
        if isinstance(chosen, ir.ForEach) and not chosen.group.type.many:
            chosen = chosen.body[0]
        if isinstance(chosen, ir.Do):  # to agree to it is not enough
            chosen.done = last.done
        return conditions.negated(ir.Reference(TRUTH, f"{who} do", last.done), deny)

    def _else(self, line: Line) -> None:
        if self.previous_failed:
            raise AlreadyReported
        last = self.statements[-1] if self.statements else None
        while isinstance(last, ir.If) and len(last.otherwise) == 1 and last.otherwise[0].span in self.else_ifs:
            last = last.otherwise[0]
        c = self.report.cursor(line)
        c.at = 1
        test = c.whole(lambda c: conditions.condition(c, self.scope) if c.take("if") else None)
        if isinstance(last, ir.If) and not last.otherwise:
            self.else_ifs.add(line.span)
            last.otherwise = (ir.If(line.span, test, self._body(line)),) if test else self._body(line)
        elif isinstance(last, ir.Offer) and not (last.repeats or last.passed or test):
            last.passed = self._body(line)
        else:
            raise Mistake("misplaced", f'this "{line.first_key}" has no "if" lined up above it', line.span)

    def _for_each(self, c: Cursor, line: Line) -> Rest:
        if c.peek() != "each":
            raise c.missing('"each"')
        if c.peek(1) == "of":
            c.at += 2
        of_counters = c.take("each kind of counter on")
        group = (
            tallies.kinds_on(c, self.scope) if of_counters else selections.as_group(selections.things(c, self.scope))
        )
        if of_counters and c.peek() != "as":
            raise c.missing('"as" and a name for the kind')
        name = new_name(c, self.scope) if c.take("as") else None
        variable = ir.Variable(group.type.one, name or "member", "named" if name else "it")
        inside = self.scope.inner() if of_counters else self._about(variable)
        if name:
            inside.names[name.casefold()] = variable
        return lambda: ir.ForEach(line.span, variable, group, self._body(line, inside))

    def _split(self, c: Cursor, line: Line) -> Rest:
        scope = self.scope
        total = expressions.amount(c, scope)
        c.need("among")
        group = selections.as_group(selections.things(c, scope))
        least: ir.Expr = constant(0)
        if c.take(", at least"):
            least = expressions.short_amount(c, scope)
            c.need("each")
        member, share = ir.Variable(group.type.one, "member", "it"), ir.Variable(types.NUMBER, "share")
        inside = self._about(member)
        inside.names["share"] = share
        return lambda: ir.Split(line.span, total, group, least, scope.doer, member, share, self._body(line, inside))

    def _about(self, member: ir.Variable) -> Scope:
        """In a loop, "it" is the member whose turn it is."""
        others = tuple(m for m in self.scope.mentions if not m.type.overlaps(member.type))
        inside = self.scope.inner(mentions=(*others, member))
        inside.names["it"] = ir.Reference(member.type, "it", member)
        return inside

    def _together(self, line: Line, heading: str) -> ir.Statement:
        body, is_whole = self._body(line), heading != "together"
        for node in ir.walk(*body, into_bundles=False):
            if isinstance(node, ir.Stop | ir.Offer | ir.Together | ir.Naming):
                raise Mistake("misplaced", f'this cannot stand under "{heading}"', node.span)
            changes_a_stat = isinstance(node, ir.Assign) and not isinstance(node.target, ir.Variable)
            if is_whole and isinstance(node, ir.Statement) and (changes_a_stat or isinstance(node, _IS_NO_VERB)):
                hint = 'put it after the block, under "if you do:"'
                raise Mistake("misplaced", f'only verbs can wait for "{heading}"', node.span, hint)
        return ir.Together(line.span, body, is_whole)

    def _modes(self, c: Cursor, line: Line) -> Rest:
        start = c.at
        optional = c.take("up to")
        count = expressions.short_amount(c, self.scope)
        if not isinstance(count, ir.Constant) or count.value < 1:
            raise c.complain("wrong-value", "say how many to choose: one, two...", start)
        more = c.take("or more")

        def rest() -> ir.Statement:
            branches = tuple(block(_bullet(item), self.scope, self.report) for item in body_of(line))
            if count.value > len(branches) or (count.value == len(branches) and not optional):
                raise Mistake("wrong-value", f"this has only {len(branches)} to choose from", line.span)
            least, most = 0 if optional else count.value, len(branches) if more else count.value
            return ir.Modes(line.span, least, most, branches, self.scope.source, self.scope.doer)

        return rest

    def _offer(self, c: Cursor, line: Line) -> Rest:
        repeats = c.need_one_of("keep offering", "offer") != "offer"
        moves = self._moves(c)
        while c.take(","):
            moves += self._moves(c)
        c.need("to")
        start = c.at
        player = expect(c, expressions.member(c, self.scope, "a player"), A_PLAYER, start)
        passing = c.text("the words for passing, in quotes") if c.take(", or") else "pass"
        as_one = repeats and c.take(", as one declaration")
        return lambda: ir.Offer(
            line.span, moves, player, passing, repeats, self._body(line) if line.colon else (), (), as_one
        )

    def _moves(self, c: Cursor) -> tuple[Move, ...]:
        name = c.token("word", "the name of a move").key
        known = self.scope.words.game.moves
        moves = tuple(move for move in known if move.name == name)
        if not moves:
            raise c.complain(
                "unknown-word", f'there is no move "{name}"', c.at - 1, did_you_mean(name, [m.name for m in known])
            )
        return moves


def _bullet(line: Line) -> tuple[Line, ...]:
    """The statements of one mode: the one after the dash, and any indented under it."""
    if line.broken:
        raise AlreadyReported
    atoms = line.head.atoms[1:]
    if line.first_key != "-" or not atoms:
        raise Mistake(
            "misplaced", "each choice starts with a dash and says what happens", line.span, "write: - draw 1 card"
        )
    if not line.colon and line.indented and line.indented[0].first_key == "-":
        message = "this choice is indented under the one above"
        raise Mistake("indentation", message, line.indented[0].span, "line up the dashes")
    first = replace(line, head=Sentence(atoms, atoms[0].span.to(atoms[-1].span)))
    return (first,) if line.colon else (replace(first, indented=()), *line.indented)
