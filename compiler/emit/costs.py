"""Paying costs, as Python."""

from __future__ import annotations

from typing import TypeGuard

from .. import ir
from ..ir.declarations import Game
from . import actions, values
from .blocks import Blocks
from .logic import all_of
from .modules import Function, literal, sequence


def pay_for_action(f: Function, action: ir.Effect, bundle: ir.Bundle) -> str:
    """The action's `applies` has seen that the first cost can be paid."""
    _pay(f, action.costs, bundle)
    f.line(f"g.answer = {sequence(f.names[variable] for variable in action.paid)}")
    return f.finish()


def pay_term(f: Function, term: ir.Term, bundle: ir.Bundle) -> str | None:
    others = tuple(cost for cost in term.costs if not _is_a_price(cost))
    if not others:
        return None
    # All at first, so that no choice is tried for one cost when another cannot be met.
    _give_up_unless(f, all_of([actions.doable(f, cost, in_full=True) for cost in others]))
    _pay(f, others, bundle)
    for variable, mark in term.paid:
        cards = f"tuple({f.names[variable]})" if variable.type.many else f.names[variable]
        f.line(f"g.mark(self, {literal(mark)}, {cards})")
    f.line("g.answer = ()")
    return f.finish()


def price_of_term(f: Function, term: ir.Term) -> str | None:
    amounts = [values.at_least_zero(f, cost.arguments[0]) for cost in term.costs if _is_a_price(cost)]
    if not amounts:
        return None
    f.line(f"return {amounts[0] if len(amounts) == 1 else f'rt.add_costs{sequence(amounts)}'}")
    return f.finish()


def _is_a_price(cost: ir.Statement) -> TypeGuard[ir.Do]:
    return isinstance(cost, ir.Do) and cost.verb.is_a_price


def _pay(f: Function, costs: ir.Block, bundle: ir.Bundle) -> None:
    for at, cost in enumerate(sorted(costs, key=lambda cost: not _stays_put(f, cost, bundle))):
        if at:  # an earlier cost may have used up what this one needs
            _give_up_unless(f, actions.doable(f, cost, in_full=True))
        Blocks(f).write((cost,))


def _give_up_unless(f: Function, test: str) -> None:
    if test != "True":
        with f.branch(f"not ({test})"):
            f.line("g.answer = None")
            f.line("return False")


def _stays_put(f: Function, cost: ir.Statement, bundle: ir.Bundle) -> bool:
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
