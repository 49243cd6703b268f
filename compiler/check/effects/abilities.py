"""Abilities with a heading, on a card or given by an effect."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ... import ir
from ...analysis import aims
from ...ir.shapes import Shapes
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect
from ..values import events
from . import closures, costs, durations, facts
from .blocks import Block, running

Rest = Callable[[], Sequence[ir.Ability]]  # reads the lines under a heading
Later = Callable[[], ir.Statement]


@meaning
def effect(node: Node, scope: Scope, block: Block) -> Rest:
    return lambda: [_with_body(ir.Effect(block.line.span, "effect"), block, running(scope))]


def _with_body(found: ir.Effect, block: Block, scope: Scope) -> ir.Effect:
    found.body = block.under(scope)
    aims.check(found)
    written: set[object] = set()
    for node, mode in aims.aims_of(found):
        if isinstance(node, ir.Pick) and node.result not in aims.target_names(found).values():
            if (node.span.text.casefold(), mode) in written:
                hint = 'for the same card again write "that ...", and for two different ones name each with "let"'
                message = "this is a second target, chosen apart from the first"
                block.report.warn("two-targets", message, node.span, hint)
            written.add((node.span.text.casefold(), mode))
    return found


@meaning
def listeners(node: Node, scope: Scope, block: Block) -> Rest:
    """ "when self enters or attacks" is two abilities with the same lines."""
    patterns = [node["event"]]
    while further := node.read("further", scope, patterns[-1]):
        patterns.append(further)
        known = {name: id(name) for name in scope.names.values() if isinstance(name, ir.Variable)}
        if len({Shapes(known).of(pattern) for pattern in patterns}) < len(patterns):
            raise node.refuse("duplicate", "this heading already has this event", "further")
    found = [_listener(node, scope, pattern, node.phrase.value == "before") for pattern in patterns]
    if len(found) > 1 and (found[0][0].limit or found[0][0].nth):
        raise node.refuse("misplaced", "a limit cannot count several events", "clauses", "write an ability for each")
    for one, _ in found:
        one.shares_its_heading = len(found) > 1
    return lambda: [_with_body(one, block, inside) for one, inside in found]


@meaning
def heading_of_a_moment(node: Node, scope: Scope, block: Block) -> Rest:
    found, inside = _listener(node, scope, *node["opening"].patterns)
    return lambda: [_with_body(found, block, inside)]


@meaning
def further_event(node: Node, scope: Scope, last: ir.Pattern) -> ir.Pattern:
    shared = node.read("shared", scope, last.fillers[0]) if events.has_subject(last.form) else None
    found: ir.Pattern | None = shared or node["own"]
    if found is None:
        raise Mismatch
    return found


def _listener(node: Node, scope: Scope, pattern: ir.Pattern, replacing: bool = False) -> tuple[ir.Effect, Scope]:
    found = ir.Effect(node.sentence.span, "before" if replacing else "when", pattern=pattern)
    inside = running(scope, replacing=replacing, may_target=not replacing)
    events.bind(inside, pattern)
    node.read("clauses", inside, found)
    return found, inside


@meaning
def clauses(node: Node, scope: Scope, found: ir.Effect) -> int:
    return len(list(node.each("clause", scope, found)))


@meaning
def nth_time(node: Node, scope: Scope, found: ir.Effect) -> ir.Effect:
    if not (nth := node["nth"]):
        raise Mismatch
    found.nth = nth
    return found


def _once(node: Node, found: ir.Effect, clause: str, value: object) -> ir.Effect:
    if getattr(found, clause) is not None:
        raise node.refuse("duplicate", "this heading already has such a clause")
    setattr(found, clause, value)
    return found


@meaning
def provided(node: Node, scope: Scope, found: ir.Effect) -> ir.Effect:
    return _once(node, found, "provided", node.read("test", scope.inner(may_target=False)))


@meaning
def limit(node: Node, scope: Scope, found: ir.Effect) -> ir.Effect:
    count, period = node["count"], node["period"]
    if not (node["only"] or period):
        raise Mismatch
    return _once(node, found, "limit", (count, period or ""))


@meaning
def action(node: Node, scope: Scope, block: Block) -> Rest:
    found = ir.Effect(block.line.span, "action", name=node["name"] or "")
    paying, x = costs.with_x(scope)
    node.read("terms", paying, found)
    if found.provided and x in ir.variables_in(found.provided) and x not in ir.variables_in(*found.costs):
        raise node.refuse("unknown-word", "no cost of this action says what X is")
    inside = after_costs(found, scope, x)
    return lambda: [_with_body(found, block, inside)]


def after_costs(found: ir.Effect, scope: Scope, x: ir.Variable) -> Scope:
    """The scope of what an action does, which may speak of what it cost."""
    inside, found.paid = running(scope), tuple(costs.cards_paid(found.costs))
    if x in ir.variables_in(*found.costs):
        found.x = inside.names["x"] = x
    named = [variable for variable in found.paid if costs.is_named(variable, found.costs)]
    inside.names.update({variable.name.casefold(): variable for variable in named})
    inside.paid = tuple(variable for variable in found.paid if variable not in named)
    return inside


@meaning
def terms_of_an_action(node: Node, scope: Scope, found: ir.Effect) -> int:
    return len(list(node.each("term", scope, found)))


@meaning
def missing_cost(node: Node, scope: Scope) -> None:
    raise node.missing("a cost")


@meaning
def term_of_an_action(node: Node, scope: Scope, found: ir.Effect) -> ir.Effect:
    if not node.read("clause", scope, found):
        if not (cost := node["cost"]):
            raise Mismatch
        found.costs += (cost,)
    return found


@meaning
def while_(node: Node, scope: Scope, block: Block) -> Rest:
    test = node["test"]
    return lambda: [facts.on_condition(ability, test, scope) for ability in block.abilities_under(scope)]


def _given(block: Block, receiver: ir.Expr, *, lasts: bool = False) -> ir.Use:
    """In the abilities under "has:" or "gets:", self and you are the receiver's."""
    bundle = closures.new_bundle(receiver.type)
    return closures.closure(
        bundle, block.scope.inner(mentions=(), recent=(), done_to={}), block.abilities_under, lasts=lasts
    )


@meaning
def has_abilities(node: Node, scope: Scope, block: Block) -> Rest:
    subject = node["subject"]
    return lambda: [ir.Grant(block.line.span, subject, _given(block, subject))]


@meaning
def gets_abilities(node: Node, scope: Scope, block: Block) -> Later:
    subject = node["subject"]
    until = node.read("until", durations.after(subject, scope))
    return lambda: ir.Gets(block.line.span, subject, scope.doer, (_given(block, subject, lasts=True),), until)


@meaning
def on_the_stack(node: Node, scope: Scope, block: Block) -> Later:
    card = expect(node, node["card"], scope.words.any_card, node.last_span)

    def read(inside: Scope) -> list[ir.Ability]:
        return [ir.Effect(block.line.span, "effect", block.under(running(inside, in_rules=True, may_target=False)))]

    bundle = closures.new_bundle(card.type)
    return lambda: ir.Stacked(block.line.span, card, scope.doer, closures.closure(bundle, scope, read))


@meaning
def lasting_abilities(node: Node, scope: Scope, block: Block) -> Later:
    until, bundle = node["until"], closures.outliving(scope)
    return lambda: _established(block, until, closures.closure(bundle, scope, block.abilities_under, lasts=True))


@meaning
def next_time(node: Node, scope: Scope, block: Block) -> Later:
    bundle = closures.outliving(scope)
    waiting = closures.inside_of(bundle, scope, lasts=True)
    waiting.paid = scope.paid
    found, inside = _listener(node, waiting, node.read("event", waiting))
    found.single_use, until = True, node["until"]
    return lambda: _established(block, until, closures.closed(bundle, scope, [_with_body(found, block, inside)]))


def _established(block: Block, until: ir.Expr, use: ir.Use) -> ir.Statement:
    return ir.Establish(block.line.span, block.scope.source, block.scope.doer, use, until)


@meaning
def misplaced_ability(node: Node, scope: Scope) -> None:
    node.read("rest")
    hint = 'line it up with the card\'s other abilities, or put it under "until end of turn:"'
    hint += '; to wait for one event, write "next time" for "when"' if node.phrase.value else ""
    raise node.refuse("misplaced", "an ability cannot stand inside an effect", hint=hint)
