"""Picking cards and values."""

from __future__ import annotations

from .. import ir
from ..ir.declarations import ANY_NUMBER
from ..ir.operators import BINDING
from ..ir.types import PLAYER
from ..text.prose import Prose
from . import descriptions, prompts, totals
from .builder import Body
from .terms import EMPTY, YOU, ZERO, Term, all_of, any_of, binary, builtin, equal, function, g, of, rt


def picks_in(*exprs: ir.Expr) -> list[ir.Pick]:
    """The picks that are made as a statement runs, inner ones first. Those in a filter are only read."""
    found: list[ir.Pick] = []
    for expr in exprs:
        _gather(expr, found)
    return found


def _gather(node: ir.Node, found: list[ir.Pick]) -> None:
    if not isinstance(node, (ir.Variable, ir.Constant, ir.Description, ir.Bundle)):
        for child in node.operands[:1] if ir.is_operation(node, *BINDING) else ir.children(node):
            _gather(child, found)
        if isinstance(node, ir.Pick) and node.how not in ("target", "the") and node not in found:
            found.append(node)


def source_of(f: Body) -> Term:
    return next((name for wanted in ("self", "source") for name in f.parameters if name.detail == wanted), ZERO)


def most_of(f: Body, pick: ir.Pick) -> Term:
    return f.value(pick.most) if pick.most else of(ANY_NUMBER)


def make_picks(f: Body, *exprs: ir.Expr) -> None:
    for pick in picks_in(*exprs):
        make_pick(f, pick)


def make_pick(f: Body, pick: ir.Pick, cards: Term | None = None, do: ir.Do | None = None) -> None:
    if pick.how in ("top", "bottom"):
        picked = descriptions.unasked_pick(f, pick)
    else:
        picked = descriptions.one_or_all(pick, _some(f, pick, cards or descriptions.members(f, pick.description), do))
    f.let(pick.result, picked)
    f.hold(pick.result)
    if f.named_by_move is not None and pick.how == "chosen":
        note_played(f, pick, f.names[pick.result])
    is_told = pick.how == "chosen" or (pick.how == "random" and source_of(f) is not ZERO)
    if is_told and PLAYER in pick.type.names:
        chooser = f.value(pick.chooser) if pick.how == "chosen" and pick.chooser else ZERO
        f.run(rt.report_players(g, chooser, f.names[pick.result] if pick.type.many else [f.names[pick.result]]))


def note_played(f: Body, pick: ir.Pick, picked: Term) -> None:
    """What a player picks for their own move has been played, unless it only pays for the move."""
    is_own = pick.chooser is not None and f.value(pick.chooser) == YOU
    if is_own and not pick.is_payment and pick.type.names != {PLAYER}:
        f.run(rt.picked_for_move(g, picked if pick.type.many else [picked]))


def _some(f: Body, pick: ir.Pick, cards: Term, do: ir.Do | None) -> Term:
    if pick.how == "random":
        return rt.pick_at_random(g, cards, f.value(pick.least))
    who = source_of(f), f.value(pick.chooser) if pick.chooser else g.active
    if total := pick.total:
        terms = _weighed(f, pick, total, cards), total.sign, f.value(total.amount)
        return f.ask(rt.pick_total(g, *who, *terms, prompts.term(f, pick, do)))
    held = [f.things] if f.things else []
    return f.ask(rt.pick(g, *who, cards, f.value(pick.least), most_of(f, pick), prompts.term(f, pick, do), *held))


def _weighed(f: Body, pick: ir.Pick, total: ir.Total, cards: Term) -> Term:
    return totals.weights(f, total.weight, pick.description.it, cards)


def enough(f: Body, pick: ir.Pick, cards: Term | None = None) -> Term:
    """Whether a pick can be made in full."""
    cards = cards or descriptions.members(f, pick.description)
    if (total := pick.total) and total.sign == "==":
        amount = f.value(total.amount)
        return any_of(equal(amount, 0), rt.has_total(g, _weighed(f, pick, total, cards), amount, amount))
    if total and total.sign == ">=":
        return rt.can_reach(_weighed(f, pick, total, cards), f.value(total.amount))
    is_one = isinstance(pick.least, ir.Constant) and pick.least.value <= 1
    return builtin.bool(cards) if is_one else binary(builtin.len(cards), ">=", f.value(pick.least))


def pick_value(f: Body, pick: ir.ValuePick, is_private: bool = False) -> Term:
    """Makes the choice, and gives the term for its result."""
    make_picks(f, *pick.operands)
    operands, you = [f.value(operand) for operand in pick.operands], f.value(pick.you)
    nothing = EMPTY if pick.type.many else ZERO if pick.type.kind in ("number", "thing") else of("")
    nothing = rt.NOWHERE if pick.type.kind == "place" else nothing
    if pick.description:
        it = f.local("it")
        fits = function(it, gives=all_of(*descriptions.tests(f, pick.description, it)))
        if pick.chooser is None:
            names = rt.catalogue(g, you, fits, operands[0])
            return names if pick.type.many else any_of(names, of([""]))[0]
        options = rt.catalogue(g, you, fits)
    elif pick.among == "numbers":
        options = builtin.range(operands[0], operands[1] + 1)
    elif pick.among == "list":
        options = of(f.survey.lists[min(pick.type.names)])
    else:
        options = of(operands) if pick.among == "either" else operands[0]
    kind = "things" if pick.type.many else pick.type.kind
    is_public = not is_private and (pick.among != "several" or pick.type.kind != "card name")
    if pick.chooser is None:
        return any_of(rt.choose_at_random(g, you, kind, options, is_public), nothing)
    prompt = prompts.own_words(f, pick.prompt, pick.chooser) if pick.prompt else f"Choose {Prose().offered(pick)}"
    asked = f.value(pick.chooser), kind, options, prompt
    return any_of(f.ask(rt.choose_value(g, source_of(f), *asked, is_public)), nothing)
