"""Statements that are no verb: names, conditions, loops, modes and offers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Sentence
from cardlang.dsl.source import Span

from ... import ir
from ...ir.declarations import Move
from ...ir.types import A_PLAYER, COUNTER, NO_THING, NUMBER, TRUTH, Type
from ...phrases.nodes import Node
from ...phrases.printed_words import is_a_bullet
from ...phrases.table import spoken
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..report import AlreadyReported, body_of
from ..scope import Scope
from ..typed import NO_SOURCE, as_group, literal, made, negated, operation, read_as
from ..values import arguments, places
from . import blocks, questions
from .blocks import Block

_IS_NO_VERB = (ir.Gets, ir.Copy, ir.Establish, ir.Instead, ir.Announce, ir.Stacked)
Rest = Callable[[], ir.Statement]  # reads the lines under a heading


@meaning
def let(node: Node, scope: Scope) -> ir.Statement:
    name, is_payment = node["name"], node.phrase.operator == "payment"
    gap = "pick" if node["pick"] else "value"
    if not (value := node[gap]):
        raise Mismatch
    value = places.one_zone(node, value, gap)
    if scope.in_rules and node["terms"]:
        if not isinstance(value, ir.Read) or value.type != NUMBER:
            raise node.refuse("wrong-type", "this must be a card's price, such as card.cost", node.span_since(gap))
        value = operation(NUMBER, "terms", value, value.subject)
    if value.type.kind in ("description", "event") or value.type == NO_THING:
        raise node.refuse("wrong-type", f"a name cannot stand for {value.type}", node.span_since(gap))
    if isinstance(value, ir.Pick) and value.how == "chosen":
        value.is_payment = is_payment
    elif is_payment:
        raise node.refuse("wrong-type", "a payment is a choice of cards", node.span_since(gap))
    questions.ask_for(node, value)
    return ir.Let(node.sentence.span, ir.Variable(value.type, name), value)


@meaning
def stop(node: Node, scope: Scope) -> ir.Statement:
    return ir.Stop(node.sentence.span, node["test"])


@meaning
def do_nothing(node: Node, scope: Scope) -> ir.Statement:
    return ir.Stop(node.sentence.span, ir.Constant(ir.types.TRUTH, False))


@meaning
def instead(node: Node, scope: Scope) -> ir.Statement:
    if not scope.replacing or not isinstance(scope.event, ir.Pattern):
        raise node.refuse("misplaced", '"instead" goes under a "before" line')
    check_cancellable(node, scope)
    replacement: ir.Statement = node["replacement"]
    return replacement


def check_cancellable(node: Node, scope: Scope) -> None:
    if isinstance(scope.event, ir.Pattern) and not scope.event.event.cancellable:
        raise node.refuse("misplaced", "the rules only announce this event, so nothing can stop it")


@meaning
def nothing_instead(node: Node, scope: Scope) -> ir.Statement:
    prevention = ir.Instead(node.sentence.span, None)
    return node.read("unless", scope, prevention) or prevention


@meaning
def something_instead(node: Node, scope: Scope) -> ir.Statement:
    return ir.Instead(node.sentence.span, node["action"])


@meaning
def announce(node: Node, scope: Scope) -> ir.Statement:
    if (found := node["event"]) is None:
        if not isinstance(scope.event, ir.Announce):
            raise Mismatch
        return replace(scope.event, span=node.sentence.span)
    values = [scope.source, scope.doer, *[NO_SOURCE] * (len(found.event.gaps) - 2)]
    for index, filler in arguments.by_gap(found.form, found.fillers).items():
        if isinstance(filler, ir.Description) or filler.type.many or ir.whose(filler) == "anyone":
            raise node.refuse("wrong-type", "an announcement names particular cards and players", "event")
        values[index - 1] = filler
    if found.event.cancellable:
        raise node.refuse("misplaced", f'"{found.form}" is announced by its own verb', "event")
    return ir.Announce(node.sentence.span, found.event, tuple(values))


@meaning
def require(node: Node, scope: Scope) -> ir.Statement:
    test = node["test"]
    message = node["message"] if scope.in_deck_rules else ()
    if message is None:
        raise Mismatch
    return ir.Require(node.sentence.span, test, *message)


@meaning
def without_lines(node: Node, scope: Scope, block: Block) -> ir.Statement:
    rest: Rest = node.read("heading", scope, block)
    return rest()


@meaning
def if_(node: Node, scope: Scope, block: Block) -> Rest:
    test = node.read("test", scope, block)
    return lambda: ir.If(block.line.span, test, block.under())


@meaning
def if_you_do(node: Node, scope: Scope, block: Block) -> ir.Expr:
    if block.previous_failed:
        raise AlreadyReported
    return whether_done(node, block.statements[-1] if block.statements else None, node["deny"])


def whether_done(node: Node, statement: ir.Statement | None, deny: bool | None) -> ir.Expr:
    last, who = statement and ir.plain_statement(statement), "you"
    if isinstance(last, ir.ForEach) and last.is_subject and not last.group.type.many:
        last, who = last.body[0], "they"
    if not isinstance(last, ir.May | ir.Do) and not (isinstance(last, ir.Together) and last.is_whole):
        raise node.refuse("misplaced", '"if you do" goes straight after something that one player may do')
    last.done = last.done or ir.Variable(TRUTH, "did")
    chosen = last.action if isinstance(last, ir.May) else None
    if isinstance(chosen, ir.ForEach) and not chosen.group.type.many:
        chosen = chosen.body[0]
    if isinstance(chosen, ir.Do):  # to agree to it is not enough
        chosen.done = last.done
    return negated(ir.Reference(TRUTH, spoken("if you do", who), last.done), deny)


def _about(member: ir.Variable, scope: Scope) -> Scope:
    """In a loop, "it" is the member whose turn it is."""
    inside = scope.inner(mentions=(*(m for m in scope.mentions if not m.type.overlaps(member.type)), member))
    inside.names["it"] = ir.Reference(member.type, "it", member)
    return inside


def starting_with(node: Node, players: ir.Expr) -> ir.Expr:
    if not (first := node["first"]):
        return players
    if not players.type.names <= A_PLAYER.names:
        raise node.refuse("wrong-type", "only players can be gone through from one of them", "first")
    return operation(players.type, "starting with", players, first)


@meaning
def loop_over(node: Node, scope: Scope, block: Block) -> Rest:
    called, values = node.read("domain", scope.reading())
    if not (name := node["name"] or called).isidentifier() or name.casefold() in scope.names:
        raise node.refuse("incomplete", "each of these needs a name", hint='end the line with "as" and a name')
    member, inside = ir.Variable(values.type.one, name), scope.inner()
    inside.names[name.casefold()] = member
    return lambda: ir.ForEach(block.line.span, member, values, block.under(inside))


@meaning
def loop(node: Node, scope: Scope, block: Block) -> Rest:
    group, name = as_group(node["group"]), node["name"]
    group = starting_with(node, group)
    member = ir.Variable(group.type.one, name or "member", "named" if name else "it")
    inside = _about(member, scope)
    inside.names.update({name.casefold(): member} if name else {})
    return lambda: ir.ForEach(block.line.span, member, group, block.under(inside))


@meaning
def counter_kinds(node: Node, scope: Scope, block: Block) -> Rest:
    kinds = made(node, COUNTER.several, read_as(node, "holder", Type("thing")))
    kind, inside = ir.Variable(COUNTER, node["name"]), scope.inner()
    inside.names[kind.name.casefold()] = kind
    return lambda: ir.ForEach(block.line.span, kind, kinds, block.under(inside))


@meaning
def repeat(node: Node, scope: Scope, block: Block) -> Rest:
    count = node["count"]
    return lambda: ir.Repeat(block.line.span, count, block.under())


@meaning
def split(node: Node, scope: Scope, block: Block) -> Rest:
    total, group, least = node["total"], as_group(node["group"]), node["least"] or literal(0)
    member, share = ir.Variable(group.type.one, "member", "it"), ir.Variable(NUMBER, "share")
    inside = _about(member, scope)
    inside.names["share"] = share
    return lambda: ir.Split(block.line.span, total, group, least, scope.doer, member, share, block.under(inside))


def at_once(span: Span, body: ir.Block, heading: str, *, is_whole: bool = False) -> ir.Statement:
    for inner in ir.walk(*body, into_bundles=False):
        if isinstance(inner, ir.Stop | ir.Offer | ir.Together | ir.Naming | ir.Secretly):
            raise Mistake("misplaced", f'this cannot stand under "{heading}"', inner.span)
        changes_a_stat = isinstance(inner, ir.Assign) and not isinstance(inner.target, ir.Variable)
        if is_whole and isinstance(inner, ir.Statement) and (changes_a_stat or isinstance(inner, _IS_NO_VERB)):
            hint = 'put it after the block, under "if you do:"'
            raise Mistake("misplaced", f'only verbs can wait for "{heading}"', inner.span, hint)
    return ir.Together(span, body, is_whole)


@meaning
def together(node: Node, scope: Scope, block: Block) -> Rest:
    return lambda: at_once(block.line.span, block.under(), node.phrase.called, is_whole=node.phrase.value)


@meaning
def modes(node: Node, scope: Scope, block: Block) -> Rest:
    count = node["count"]
    if not isinstance(count, ir.Constant) or count.value < 1:
        raise node.refuse("wrong-value", "say how many to choose: one, two...", "count")

    def rest() -> ir.Statement:
        line, is_optional = block.line, node["is_optional"]
        branches = tuple(blocks.statements(_bullet(item), scope, block.report) for item in body_of(line))
        if count.value > len(branches) or (count.value == len(branches) and not is_optional):
            raise Mistake("wrong-value", f"this has only {len(branches)} to choose from", line.span)
        least, most = 0 if is_optional else count.value, len(branches) if node["or_more"] else count.value
        return ir.Modes(line.span, least, most, branches, scope.source, scope.doer)

    return rest


def _bullet(line: Line) -> tuple[Line, ...]:
    """The statements of one mode: the one after the dash, and any indented under it."""
    if line.broken:
        raise AlreadyReported
    atoms = line.head.atoms[1:]
    if not is_a_bullet(line) or not atoms:
        message = "each choice starts with a dash and says what happens"
        raise Mistake("misplaced", message, line.span, "write: - draw 1 card")
    if not line.colon and line.indented and is_a_bullet(line.indented[0]):
        message = "this choice is indented under the one above"
        raise Mistake("indentation", message, line.indented[0].span, "line up the dashes")
    first = replace(line, head=Sentence(atoms, atoms[0].span.to(atoms[-1].span)))
    return (first,) if line.colon else (replace(first, indented=()), *line.indented)


@meaning
def offer_of_moves(node: Node, scope: Scope, block: Block) -> Rest:
    moves, player = tuple(move for some in node.each("move") for move in some), node["player"]
    passing, may_pass, as_one, line = node["passing"], not node["must"], bool(node["as_one"]), block.line
    if passing is not None and not may_pass:
        raise node.refuse("contradiction", "there are words for passing, but there is no pass")
    passing = "pass" if passing is None else passing
    return lambda: ir.Offer(
        line.span, moves, player, passing, node.phrase.value, block.under() if line.colon else (), (), as_one, may_pass
    )


@meaning
def moves_called(node: Node, scope: Scope) -> list[Move]:
    name, known = node["name"].casefold(), scope.words.game.moves
    if not (moves := [move for move in known if move.name == name]):
        hint = did_you_mean(name, [move.name for move in known])
        raise node.refuse("unknown-word", f'there is no move "{name}"', hint=hint)
    return moves
