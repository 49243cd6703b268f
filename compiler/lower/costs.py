"""Paying the costs of an action, and the terms of playing a card."""

from __future__ import annotations

from typing import TypeGuard

from .. import ir
from ..ir.declarations import Game
from .builder import Body
from .statements import Statements
from .terms import EMPTY, NONE, SELF, Term, builtin, g, negated, rt
from .values import at_least_zero
from .verb_calls import all_payable, doable


def pay_for_action(f: Body, action: ir.Effect, bundle: ir.Bundle) -> Term:
    """The action's `applies` has seen that the first cost can be paid."""
    _pay(f, action.costs, bundle)
    f.assign(g.answer, [f.names[variable] for variable in action.paid])
    return f.finish()


def pay_term(f: Body, term: ir.Term, bundle: ir.Bundle) -> Term | None:
    others = tuple(cost for cost in term.costs if not _is_a_price(cost))
    if not others:
        return None
    # All at first, so that no choice is tried for one cost when another cannot be met.
    _give_up_unless(f, all_payable(f, others))
    _pay(f, others, bundle)
    for variable, mark in term.paid:
        f.run(g.mark(SELF, mark, builtin.tuple(f.names[variable]) if variable.type.many else f.names[variable]))
    f.assign(g.answer, EMPTY)
    return f.finish()


def price_of_term(f: Body, term: ir.Term) -> Term | None:
    amounts = [at_least_zero(f, cost.arguments[0]) for cost in term.costs if _is_a_price(cost)]
    return f.giving(amounts[0] if len(amounts) == 1 else rt.add_costs(*amounts)) if amounts else None


def _is_a_price(cost: ir.Statement) -> TypeGuard[ir.Do]:
    return isinstance(cost, ir.Do) and cost.verb.is_a_price


def _pay(f: Body, costs: ir.Block, bundle: ir.Bundle) -> None:
    for at, cost in enumerate(sorted(costs, key=lambda cost: not _stays_put(f, cost, bundle))):
        if at:  # an earlier cost may have used up what this one needs
            _give_up_unless(f, doable(f, cost, in_full=True))
        Statements(f).write((cost,))


def _give_up_unless(f: Body, test: Term) -> None:
    with f.branch(negated(test)):
        f.assign(g.answer, NONE)
        f.give(False)


def _stays_put(f: Body, cost: ir.Statement, bundle: ir.Bundle) -> bool:
    """A cost on the card itself is paid first, so that the card is not picked for another."""
    return isinstance(cost, ir.Do) and bundle.self in cost.arguments and not f.survey.moves(cost.verb)


def may_overlap(costs: ir.Block, bundle: ir.Bundle, game: Game) -> bool:
    verbs = [cost for cost in map(ir.plain_statement, costs) if isinstance(cost, ir.Do)]
    on_cards = [cost for cost in verbs if any(argument.type.kind == "thing" for argument in cost.arguments)]
    cards = [argument for cost in on_cards for argument in cost.arguments if argument.type.kind == "thing"]
    sources = game.resources.sources if game.resources else None
    uses_a_source = sources is not None and any(card.type.overlaps(sources.it.type) for card in cards)
    is_repeated = len({cost.verb for cost in verbs}) < len(verbs)
    is_shared = len(on_cards) > 1 and any(card is not bundle.self for card in cards)
    return is_repeated or is_shared or (uses_a_source and len(on_cards) < len(verbs))
