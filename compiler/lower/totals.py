"""Cards whose stats add up to some amount."""

from __future__ import annotations

from .. import ir
from .builder import Body
from .terms import Term, each, pair


def weights(f: Body, weight: ir.Expr, it: ir.Variable, cards: Term) -> Term:
    """A table of what each card counts for."""
    card = f.local("each")
    with f.binding({it: card}):
        return each(pair(card, f.value(weight)), (card, cards), brackets="{}")


def ends(sign: str, amount: Term) -> tuple[Term | None, Term | None]:
    """The lowest and the highest number that compare so with an amount, where there is one."""
    low = {"==": amount, ">=": amount, ">": amount + 1}.get(sign)
    return low, {"==": amount, "<=": amount, "<": amount - 1}.get(sign)
