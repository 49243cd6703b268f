"""The terms on which a card is played: X, and its extra, optional and alternative costs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import cast

from ..choices import rehearsal, targets
from ..choices.values import OPTIONS
from ..effects import faces
from ..kernel import decisions, hooks, zones
from ..kernel.decisions import CHOICE, NO, YES
from ..kernel.state import Instance, State
from ..kernel.table import NOTHING
from ..model import costs
from ..model.abilities import TERMS, Term
from ..model.costs import Cost
from ..model.limits import MOST_X
from ..model.marks import PAID
from ..model.rulebook import Phrase, Said
from . import resources

OWED = "owed"  # after PAID: marks a card with the terms that are still to be paid

USUAL = Phrase("usual cost", "the usual cost", ["unseen"])
ALTERNATIVE = Phrase("alternative cost", "{1}", ["unseen", "plain", "ability"])
AGREES = Phrase("agrees", "{0} plays {1} with: {2}", ["thing", "thing", "plain"])


class Price(Cost):
    """As a cost, it is all that the rules are to collect. `x` is None if there is no X."""

    terms: tuple[Instance, ...]
    x: int | None


def _term(instance: Instance) -> Term:
    return cast("Term", instance[0])


def prices(g: State, you: int, card: int, usual: int) -> Iterator[Price]:
    """Every set of terms, whether or not it can be met."""
    found = [i for i in hooks.in_force(g, TERMS, (card,)) if not i[0].applies or i[0].applies(g, card, you, *i[2])]
    extra, optional, alternatives = (
        [instance for instance in found if _term(instance).kind == f"{kind} cost"]
        for kind in ("extra", "optional", "alternative")
    )
    for alternative in (None, *alternatives):
        base = 0 if alternative else usual
        for wanted in product((False, True), repeat=len(optional)):
            g.tick()
            terms = (*filter(None, [alternative]), *extra, *compress(optional, reversed(wanted)))
            has_x = getattr(base, "xs", 0) or any(_term(instance).has_x for instance in terms)
            for x in range(MOST_X + 1) if has_x else (0,):
                parts = [part(g, card, you, *i[2], x) for i in terms if (part := _term(i).price)]
                total = costs.add_costs(costs.with_x(base, x), *parts)
                price = Price(total, total.symbols)
                price.terms, price.x = terms, x if has_x else None
                yield price


def can_go_ahead(g: State, you: int, card: int, price: int, barred: Sequence[int]) -> bool:
    """Whether a card would have targets, and its other costs could be paid, without the `barred` cards."""
    if isinstance(price, Price):
        g = rehearsal.stage(g)
        _note(g, card, price)
    if PAID + "mask" not in g.marks[card] and not targets.has_targets(g, you, card, barred):
        return False
    if not isinstance(price, Price) or PAID + OWED not in g.marks[card]:
        return True
    for other in barred:
        zones.remove(g, NOTHING, you, other)
    g.agenda.append((pay_the_rest, (NOTHING, you, card)))
    if g.book.resources:
        g.agenda.append((resources.spend, (NOTHING, you, price, card)))
    return rehearsal.succeeds(g)


def free_prices(g: State, you: int, card: int) -> list[int]:
    """The terms for a card that an effect plays: only what is not part of a price is paid."""
    usual = [p for p in prices(g, you, card, 0) if not p and all(_term(i).kind != "alternative cost" for i in p.terms)]
    return [price for price in usual if can_go_ahead(g, you, card, price, ())]


def waive(g: State, source: int, you: int, card: int) -> bool:
    card = g.current(card)
    return choose_price(g, card, you, free_prices(g, you, card))


def choose_price(g: State, card: int, you: int, offered: list[int]) -> bool:
    """Settles on one of these prices. That is the answer, or None if there is none, and the card is marked with it."""
    if not offered or not isinstance(offered[0], Price):
        g.answer = offered[0] if offered else None
        return False
    left = cast("list[Price]", offered)
    terms = dict.fromkeys(instance for price in left for instance in price.terms)
    optional = [instance for instance in terms if _term(instance).kind == "optional cost"]
    has_alternative = any(_term(instance).kind == "alternative cost" for instance in terms)
    return _narrow(g, card, you, left, [*["way"] * has_alternative, *optional, "x"])


def _narrow(
    g: State, card: int, you: int, left: list[Price], open_points: list[Instance | str], asked: Sequence[Said] = ()
) -> bool:
    """Asks about one point at a time. `asked` holds, for each price that is left, the answer that leads to it."""
    while True:
        if asked:
            left = [price for price, option in zip(left, asked, strict=True) if option == g.answer]
        if not open_points or (open_points[0] == "x" and left[0].x is None):
            return _agree(g, card, you, left[0])
        point, *open_points = open_points
        prompt, asked = _question(point, left)
        if decisions.ask(g, CHOICE, you, list(dict.fromkeys(asked)), prompt, card):
            return g.pause(_narrow, card, you, left, open_points, asked)


def _question(point: Instance | str, left: list[Price]) -> tuple[str, list[Said]]:
    if point == "x":
        return "Choose X", [(OPTIONS["number"], price.x, 0) for price in left]
    if not isinstance(point, str):
        return f"{_term(point).text[:-1]}?", [YES if point in price.terms else NO for price in left]
    ways = [next((i for i in price.terms if _term(i).kind == "alternative cost"), None) for price in left]
    numbers = {way: number for number, way in enumerate(dict.fromkeys(ways), start=1)}
    options: list[Said] = [(ALTERNATIVE, numbers[way], way[0].text, way[0]) if way else (USUAL, 1) for way in ways]
    return "Choose how to pay", options


def _agree(g: State, card: int, you: int, price: Price) -> bool:
    _note(g, card, price)
    g.careful = PAID + OWED in g.marks[card]
    if PAID + "mask" not in g.marks[card]:
        chosen = [_term(i).name or _term(i).kind for i in price.terms if _term(i).kind != "extra cost"]
        if words := ", ".join(chosen + [f"X = {price.x}"] * (price.x is not None)):
            g.log = ((AGREES, you, card, words), g.log)
    g.answer = price
    return False


def _note(g: State, card: int, price: Price) -> None:
    g.marks[card] = {name: value for name, value in g.marks[card].items() if not name.startswith(PAID)}
    g.mark(card, PAID + "x", price.x or 0)
    g.mark(card, PAID + OWED, tuple([instance for instance in price.terms if _term(instance).pay]) or 0)
    for term in map(_term, price.terms):
        g.mark(card, PAID + term.kind, True)
        g.mark(card, f'{PAID}"{term.name.casefold()}"', bool(term.name))
        if term.mask is not None:
            g.mark(card, PAID + "mask", faces.mask(g, term.mask))


def pay_the_rest(g: State, source: int, you: int, card: int, resumed: bool = False) -> bool:
    """Pays the costs of a card's terms that are not part of its price."""
    now = g.latest(card)
    owed = g.marks[now].get(PAID + OWED, ())
    if not resumed:
        g.answer = ()
    while owed and g.answer is not None:
        (term, _, arguments, *_), owed = owed[0], owed[1:]
        g.mark(now, PAID + OWED, owed or 0)
        if term.pay(g, now, you, *arguments, g.marks[now].get(PAID + "x", 0)):
            return g.pause(pay_the_rest, source, you, now, True)
    rehearsal.finish(g, g.answer is not None)
    return False
