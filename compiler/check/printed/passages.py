"""Clauses joined into sentences, and sentences into the text of an effect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import KEPT

from ... import english, ir
from ...analysis.mentions import UNCLEAR, deed_of, identity, is_a_card, is_outside_play, moves_cards, topic_of
from ...ir.types import DURATION, NUMBER, TRUTH
from ...phrases.nodes import Node
from ...phrases.patterns import Look
from ...phrases.tokens import Mismatch
from ..effects import statements
from ..effects.told import Told, finished
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, expect, literal, negated, operation
from ..values.mentions import singular_ones
from .clauses import after_several, defined_in, with_amount_if
from .deeds import COIN
from .rewording import read_as_if

_LINKED = Look(True, kind="link to the last sentence")


def appended(node: Node, body: ir.Block, more: ir.Block) -> ir.Block:
    """What speaks of something that happens only on a condition is under that condition too."""
    used = set(ir.variables_in(*more))
    for at, last in enumerate(body, start=1):
        if not isinstance(last, ir.If) or used.isdisjoint(defined_in(*last.then, *last.otherwise)):
            continue
        if at < len(body):
            raise node.refuse("unclear-reference", "this speaks of something that may not have happened")
        if used.isdisjoint(defined_in(*last.then)):
            return (*body[:-1], replace(last, otherwise=appended(node, last.otherwise, more)))
        return (*body[:-1], replace(last, then=appended(node, last.then, more)))
    return body + more


def _followed(node: Node, earlier: Told, body: Told, more: ir.Block | None = None) -> Told:
    joined = appended(node, earlier.statements, body.statements if more is None else more)
    return replace(body, statements=joined, latest=min(len(earlier.statements), len(joined) - 1))


def _body(node: Node, scope: Scope) -> Told:
    found: Told = node.read("body", scope, Told(scope))
    return found


def _is_linked(node: Node) -> bool:
    """Whether the next sentence plainly goes on from the last."""
    return node.matcher.passes(_LINKED, None)


@meaning
def passage(node: Node, scope: Scope, earlier: Told | None = None) -> Told:
    found = earlier or Told(scope)
    while more := node.following("sentence", found.scope, found):
        found = more
        if scope.is_put_off and not _is_linked(node):
            break
    return found


@meaning
def next_sentence(node: Node, scope: Scope, earlier: Told) -> Told:
    return _followed(node, earlier, _body(node, scope))


@meaning
def if_it_was_done(node: Node, scope: Scope, earlier: Told) -> Told:
    deny = node["deny"] or node.phrase.value == "cannot"
    body = _body(node, scope)
    last = earlier.statements[-1] if earlier.statements else None
    if deny and isinstance(last, ir.If) and _is_about_an_attempt(last):
        return _otherwise(node, earlier, body)
    if node.phrase.value == "cannot" and isinstance(earlier.attempt, ir.May):
        raise Mismatch
    test = statements.whether_done(node, earlier.attempt, deny)
    return _followed(node, earlier, body, (ir.If(node.span, test, body.statements),))


def _is_about_an_attempt(choice: ir.If) -> bool:
    test = ir.bare(choice.condition)
    return isinstance(test, ir.Variable) and test.name == "did" and not choice.otherwise


@meaning
def if_it_died(node: Node, scope: Scope, earlier: Told) -> Told:
    """The game's checks are run at once, as they are what decides it."""
    card = expect(node, node["it"], scope.words.any_card, "it")
    checking = read_as_if(node, scope, "action", "run checks")
    survives = read_as_if(node, scope, "condition", "what is in play", what=card)
    body = _body(node, scope.inner(recent=(*scope.recent, (card,))))
    choice = ir.If(node.span, negated(survives, not node.phrase.value), body.statements)
    return _followed(node, earlier, body, (checking, choice))


@meaning
def if_it_fell(node: Node, scope: Scope, earlier: Told) -> Told:
    if COIN not in scope.names:
        raise Mismatch
    body, test = _body(node, scope), operation(TRUTH, "==", scope.names[COIN], literal(node.phrase.value))
    return _followed(node, earlier, body, (ir.If(node.span, test, body.statements),))


def _with_otherwise(body: ir.Block, more: ir.Block) -> ir.Block | None:
    last = body[-1] if body else None
    if not isinstance(last, ir.If):
        return None
    if inner := _with_otherwise(last.otherwise or last.then, more):
        return (*body[:-1], replace(last, otherwise=inner) if last.otherwise else replace(last, then=inner))
    return None if last.otherwise else (*body[:-1], replace(last, otherwise=more))


def _otherwise(node: Node, earlier: Told, body: Told) -> Told:
    joined = _with_otherwise(earlier.statements, body.statements)
    if joined is None:
        test = statements.whether_done(node, earlier.attempt if isinstance(earlier.attempt, ir.May) else None, True)
        return _followed(node, earlier, body, (ir.If(node.span, test, body.statements),))
    innermost = [one for one in ir.walk(joined[-1]) if isinstance(one, ir.If) and one.otherwise is body.statements]
    if not defined_in(*innermost[0].then).isdisjoint(ir.variables_in(*body.statements)):
        raise node.refuse("unclear-reference", "this speaks of something that has not happened")
    return replace(body, statements=joined, latest=earlier.latest)


@meaning
def otherwise(node: Node, scope: Scope, earlier: Told) -> Told:
    before = node.matcher.notes.get(("before the branch", scope.recent))
    return _otherwise(node, earlier, _body(node, before or scope))


Changer = Callable[[ir.Expr, ir.Block], ir.Block]


@meaning
def instead_of_that(node: Node, scope: Scope, earlier: Told) -> Told:
    """ "If you control a tower, deal 4 damage instead" changes the sentence before it."""
    last = earlier.statements[earlier.latest :]
    change: Changer
    if node.phrase.value:
        change, test = node.read("body", scope, last), node["test"]
    else:
        test = node["test"]
        change = node.read("body", after_a_test(scope, test, is_quiet=True), last)
    return replace(earlier, statements=earlier.statements[: earlier.latest] + change(test, last), attempt=None)


@meaning
def another_amount(node: Node, scope: Scope, last: ir.Block) -> Changer:
    subject, verb, amount = node["subject"], node["verb"].casefold(), node["amount"]
    nouns, target = [noun.casefold() for noun in node.each("noun")], node["object"]
    deeds = [one for one in map(deed_of, last) if isinstance(one, ir.Do) and _is_worded_with(one, [verb, *nouns])]
    counts = [at for deed in deeds for at, one in enumerate(deed.arguments) if one.type == NUMBER]
    if len(deeds) != 1 or len(counts) != 1:
        raise Mismatch
    deed, at = deeds[0], counts[0]
    players = [one.group for one in last if isinstance(one, ir.ForEach)]
    parts = {identity(one) for one in (deed.source, deed.actor, *deed.arguments, *players)}
    if any(identity(one) not in parts for one in (subject, target) if one):
        raise Mismatch

    return lambda test, body: with_amount_if(body, deed, deed.arguments[at], test, amount)


def _is_worded_with(deed: ir.Do, words: Sequence[str]) -> bool:
    parts = (part.casefold() for form in deed.verb.forms for part in form.parts if isinstance(part, str))
    return {one for part in parts for one in english.inflections(part)}.issuperset(words)


@meaning
def another_sentence(node: Node, scope: Scope, last: ir.Block) -> Changer:
    body = _body(node, scope).statements

    def change(test: ir.Expr, usual: ir.Block) -> ir.Block:
        names = tuple(one for one in usual if isinstance(one, ir.Let) and one.variable.role == "implied")
        usual = tuple(one for one in usual if one not in names)
        if not defined_in(*usual).isdisjoint(ir.variables_in(test, *body)):
            hint = 'pick the card in a sentence of its own first, with "Choose ..."'
            raise node.refuse(
                "unclear-reference", "this speaks of a card that only the other sentence picks", hint=hint
            )
        _share_duration(body, usual[-1])
        return (*names, ir.If(node.span, test, body, usual))

    return change


@meaning
def once_more(node: Node, scope: Scope, earlier: Told) -> Told:
    count = node["count"]
    total = literal(count.value + 1) if isinstance(count, ir.Constant) else operation(NUMBER, "+", count, literal(1))
    if earlier.latest:
        raise node.refuse("ambiguous", "this may repeat the last sentence, or all of them", hint='write "Twice, ..."')
    return Told(scope.inner(recent=(*scope.recent, (UNCLEAR,))), (ir.Repeat(node.span, total, earlier.statements),))


def with_letters_defined(node: Node, scope: Scope, *given: Any) -> tuple[Any, list[tuple[ir.Reference, ir.Expr]]]:
    """A body that uses letters, and what its "where" says each of them is."""
    letters = {name: ir.Reference(NUMBER, name.upper(), literal(0)) for name in node["letters"]}
    inside = scope.inner()
    inside.names.update(letters)
    body = node.read("body", inside, *given or [Told(inside)])
    after = body.scope if isinstance(body, Told) else node.matcher.notes.get("scope of the fact", inside)
    if isinstance(body, Told) and not body.subject and after.recent[len(scope.recent) :]:
        # After "deal X damage to a unit", "it" may as well be what was spoken of before.
        after = after.inner(recent=(*after.recent[:-1], (*after.recent[-1], *singular_ones(scope, is_a_card))))
    found = dict(node.each("meaning", after_several(after).reading()))
    if set(found) != set(letters):
        raise Mismatch
    return body, [(letters[name], amount) for name, amount in found.items()]


@meaning
def letter(node: Node, scope: Scope) -> tuple[str, ir.Expr]:
    return node["name"].casefold(), node["amount"]


@meaning
def with_letters(node: Node, scope: Scope) -> Told:
    """A letter is worked out once, as it is first needed, unless it is about a card that its sentence picks."""
    body: Told
    body, letters = with_letters_defined(node, scope)
    before = []
    for name, amount in letters:
        if not any(one is name for one in ir.walk(*body.statements, *(other for _, other in letters))):
            raise node.refuse("unexpected-word", f"nothing in this sentence uses {name.words}")
        is_used_here = any(one is name for one in ir.walk(*body.statements))
        if is_used_here and defined_in(*body.statements).isdisjoint(ir.variables_in(amount)):
            before.append(ir.Let(node.span, variable := ir.Variable(NUMBER, name.words), amount))
            amount = variable
        name.target = amount
    for lasting in (one for one in ir.walk(*body.statements) if isinstance(one, ir.Use) and one.given is one.bundle):
        known = [let.variable for let in before if let.variable in ir.variables_in(*lasting.bundle.abilities)]
        lasting.bundle.parameters, lasting.arguments = (
            (*lasting.bundle.parameters, *known),
            (*lasting.arguments, *known),
        )
    told: Told = replace(body, statements=reduce(_before_its_use, before, body.statements))
    return told


def _before_its_use(body: ir.Block, let: ir.Let) -> ir.Block:
    at, *later = (at for at, statement in enumerate(body) if let.variable in ir.variables_in(statement))
    first = body[at]
    if (
        isinstance(first, ir.If)
        and not later
        and let.variable not in ir.variables_in(first.condition, *first.otherwise)
    ):
        first.then = _before_its_use(first.then, let)
        return body
    return (*body[:at], let, *body[at:])


def after_a_test(scope: Scope, test: ir.Expr, *, is_quiet: bool = False) -> Scope:
    """ "If this is damaged, it ..." """
    topic = topic_of(test)
    return scope if topic is None or (topic is UNCLEAR and is_quiet) else scope.inner(recent=(*scope.recent, (topic,)))


@meaning
def if_so(node: Node, scope: Scope) -> Told:
    test = node["test"]
    inside = after_a_test(scope, test)
    body = _body(node, inside)
    node.matcher.notes["before the branch", body.scope.recent] = inside
    return replace(body, statements=(ir.If(node.span, negated(test, bool(node.phrase.value)), body.statements),))


def _after_a_loop(scope: Scope, loop: ir.Statement) -> Told:
    return Told(scope.inner(recent=(*scope.recent, (UNCLEAR,))), (loop,))


@meaning
def for_every(node: Node, scope: Scope) -> Told:
    group, name = as_group(node["group"]), node["label"]
    member = ir.Variable(group.type.one, name or "member", "named" if name else "it")
    inside = scope.inner(recent=(*scope.recent, (member,)))
    inside.names.pop("it", None)
    inside.names.update({name.casefold(): member} if name else {})
    return _after_a_loop(scope, ir.ForEach(node.span, member, group, _body(node, inside).statements))


@meaning
def for_every_value(node: Node, scope: Scope) -> Told:
    (called, values), name = node.read("domain", scope.reading()), node["label"]
    member = ir.Variable(values.type.one, name or called)
    inside = scope.inner(recent=(*scope.recent, (member,)))
    inside.names.update({name.casefold(): member} if name else {})
    return _after_a_loop(scope, ir.ForEach(node.span, member, values, _body(node, inside).statements))


@meaning
def so_many_times(node: Node, scope: Scope) -> Told:
    count = node["count"]
    return _after_a_loop(scope, ir.Repeat(node.span, count, _body(node, scope).statements))


@meaning
def split_in_words(node: Node, scope: Scope) -> Told:
    total, group, least = node["total"], as_group(node["group"]), node["least"] or literal(0)
    member, share = ir.Variable(group.type.one, "member", "it"), ir.Variable(NUMBER, "share")
    inside = scope.inner(recent=(*scope.recent, (member,)))
    inside.names["share"] = share
    body = _body(node, inside).statements
    return _after_a_loop(scope, ir.Split(node.span, total, group, least, scope.doer, member, share, body))


@meaning
def all_that_long(node: Node, scope: Scope) -> Told:
    until = node["until"]
    body = _body(node, scope.inner(until=until))
    if not any(one is until for one in ir.walk(*body.statements)):
        raise node.refuse("misplaced", "nothing in this sentence lasts", "until")
    return replace(body, scope=body.scope.inner(until=scope.until))


@meaning
def duration_in_force(node: Node, scope: Scope) -> ir.Expr:
    if scope.until is None:
        raise Mismatch
    return scope.until


@meaning
def all_at_once(node: Node, scope: Scope) -> Told:
    body = _body(node, scope)
    together = statements.at_once(node.span, finished(body.statements), "at the same time", is_whole=node.phrase.value)
    return replace(_after_a_loop(scope, together), attempt=together)


@meaning
def how_many_modes(node: Node, scope: Scope) -> tuple[int, int | None]:
    is_optional, count = node["is_optional"], node["count"]
    if not isinstance(count, ir.Constant) or count.value < 1:
        raise Mismatch
    return 0 if is_optional else count.value, None if node["or_more"] or node["or_both"] else count.value


@meaning
def mode_in_words(node: Node, scope: Scope) -> ir.Block:
    return _body(node, scope.inner(is_in_a_mode=node.pattern.gaps[0].kind != "passage")).statements


@meaning
def modes_in_words(node: Node, scope: Scope) -> Told:
    (least, most), branches = node["how_many"], tuple(node.each("mode"))
    only = branches[0][0] if len(branches) == len(branches[0] if branches else ()) == 1 else None
    branches = only.branches if isinstance(only, ir.Modes) else branches
    if len(branches) < 2 or least >= len(branches) or (most or 0) > len(branches):
        raise node.refuse("wrong-value", f"this has only {len(branches)} to choose from")
    return _after_a_loop(scope, _modes(node.span, scope, least, most or len(branches), branches))


def _modes(span: Span, scope: Scope, least: int, most: int, branches: Sequence[ir.Block]) -> ir.Statement:
    return ir.Modes(span, least, most, tuple(branches), scope.source, scope.doer)


@meaning
def further_clause(node: Node, scope: Scope, earlier: Told) -> tuple[str, Told]:
    return node.phrase.value, node.read("clause", scope, earlier)


@meaning
def run_on(node: Node, scope: Scope) -> Told:
    clauses: list[tuple[str, Told]] = [("", node.read("clause", scope, Told(scope)))]
    while more := node.following("more", clauses[-1][1].scope, clauses[-1][1]):
        clauses.append(more)
    if any(joiner == "or" for joiner, _ in clauses):
        return _either(node, scope, clauses)
    found, optional = clauses[0][1], None
    for (_, last), (joiner, clause) in zip(clauses, clauses[1:], strict=False):
        is_a_cost = joiner == ";" and isinstance(last.attempt, ir.Do)
        if joiner == "to" or is_a_cost or isinstance(deed_of_a_player(last.attempt), ir.May):
            optional = last.attempt
        has_its_own_subject = clause.subject and identity(clause.subject) != identity(last.subject or UNCLEAR)
        if joiner not in ("to", ";") and (clause.is_singular or has_its_own_subject):
            optional = None
        if joiner in ("and", ","):
            if isinstance(clause.attempt, ir.If):
                hint = 'start the sentence with "If", or write two sentences'
                raise node.refuse(
                    "ambiguous", "the condition may be for the last clause, or for all of them", hint=hint
                )
            _share_duration(found.statements, clause.statements[-1])
        more_statements = clause.statements
        if optional:
            more_statements = (ir.If(node.span, statements.whether_done(node, optional, False), more_statements),)
        if joiner == "and" and _would_be_lost(found.statements[-1], more_statements[0]):
            found = replace(clause, statements=(*found.statements[:-1], *more_statements, found.statements[-1]))
            continue
        found = replace(clause, statements=_merged(appended(node, found.statements, more_statements)))
    return replace(found, attempt=optional) if optional else found


def _would_be_lost(gift: ir.Statement, move: ir.Statement) -> bool:
    """In "give it +1 power and return it to your hand", the bonus is for where the card goes."""
    if not (isinstance(gift, ir.Gets) and isinstance(move, ir.Do) and moves_cards(move)):
        return False
    if isinstance(gift.subject, ir.Pick) or identity(gift.subject) not in map(identity, move.arguments):
        return False
    if any(map(is_outside_play, move.arguments)) and getattr(gift.until, "value", None) == "":
        gift.until = ir.Constant(DURATION, KEPT)
    return any(isinstance(one, ir.Place) for one in move.arguments)


def deed_of_a_player(statement: ir.Statement | None) -> ir.Statement | None:
    is_a_subject = isinstance(statement, ir.ForEach) and statement.is_subject
    return statement.body[0] if isinstance(statement, ir.ForEach) and is_a_subject else statement


def _merged(body: ir.Block) -> ir.Block:
    """Clauses that hang on one "may" stand under one condition."""
    one, other = body[-2:] if len(body) > 1 else (None, None)
    if isinstance(one, ir.If) and isinstance(other, ir.If) and ir.bare(one.condition) is ir.bare(other.condition):
        return (*body[:-2], replace(one, then=one.then + other.then))
    return body


def _share_duration(earlier: ir.Block, last: ir.Statement) -> None:
    """ "It gets +1 power and cannot block this turn" """
    until = getattr(deed_of(last), "until", None)
    for gift in map(deed_of, earlier) if until else ():
        if (
            isinstance(gift, ir.Gets)
            and isinstance(gift.until, ir.Constant)
            and not (gift.until.value or gift.until.words)
        ):
            gift.until = until or gift.until


def _either(node: Node, scope: Scope, clauses: Sequence[tuple[str, Told]]) -> Told:
    if any(joiner not in ("", ",", "or") or clause.subject for joiner, clause in clauses):
        hint = 'write "Choose one —", and each choice after a bullet'
        raise node.refuse("ambiguous", 'it is not clear what this "or" is between, or who chooses', hint=hint)
    branches = [clause.statements for _, clause in clauses]
    first = ir.plain_statement(branches[0][-1])
    if isinstance(first, ir.May):
        branches[0] = (*branches[0][:-1], first.action)
    for at, branch in enumerate(branches):
        if not defined_in(*(one for other in branches[:at] for one in other)).isdisjoint(ir.variables_in(*branch)):
            raise node.refuse("unclear-reference", "this speaks of something that only the other choice does")
    return _after_a_loop(scope, _modes(node.span, scope, 0 if isinstance(first, ir.May) else 1, 1, branches))
