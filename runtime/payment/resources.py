"""Paying costs from a player's pool and from cards that make resources."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..choices import likeness
from ..kernel import decisions
from ..kernel.decisions import CARD, PAYMENT
from ..kernel.state import ONLY_A_TOKEN, State
from ..kernel.table import NOTHING
from ..model.limits import at_least_zero
from ..model.marks import POOL, POOL_SOURCES, SPENT
from ..model.rulebook import MEANS, SOURCED, Phrase, Resources, Said
from . import arithmetic, provenance
from .arithmetic import Kinds, Pool, Stock, Symbols, Way

_SPENDING = "paid now"
KIND = Phrase("kind", "{0}", ["value"])
KIND_FROM = Phrase("kind", "{0} from {1}", ["value", "thing"])

# With the cards that make its units. For units in the pool, it is the one that made them, if that is known.
Supply = tuple[Stock, tuple[int, ...]]
# The most that a player could pay, which symbols they could meet, their pool, their sources, what each of those
# makes, and how many may be used.
Means = tuple[int, Mapping[Symbols, bool], Pool, Sequence[int], Sequence[Kinds], int]


def supply(g: State, source: int, you: int, amount: int, kind: str) -> None:
    if kind:
        if SOURCED in g.book.features:
            provenance.note(g, you, kind, source, amount)
        g.mark(you, POOL + kind, min(g.marks[you].get(POOL + kind, 0) + amount, 1_000_000))


def empty_pool(g: State, source: int, you: int) -> None:
    resources: Resources = g.book.resources  # type: ignore[assignment]
    for name in resources.pools:
        if name in g.marks[you]:
            g.mark(you, name, 0)
    if POOL_SOURCES in g.marks[you]:
        g.mark(you, POOL_SOURCES, 0)


def _means(g: State, you: int) -> Means:
    resources: Resources = g.book.resources  # type: ignore[assignment]
    marks, sources = g.marks[you], resources.sources(g, you)
    total = most = 0
    made: Sequence[Kinds] = ()
    usable: tuple[Kinds, ...] = ()
    if sources:
        most = at_least_zero(resources.most_sources(g, you))
        total = most if most < len(sources) else len(sources)
        made = resources.made_by(g, sources)
        usable = tuple(sorted(made))
    from_cards = total
    pool: Pool = ()
    for name, kind in resources.pools.items():
        if name in marks and marks[name] > 0:
            pool += ((kind, marks[name]),)
            total += marks[name]
    means = total, arithmetic.symbols_met(pool, usable, from_cards), pool, sources, made, most
    if g.due & MEANS:
        g.due, g.means = g.due ^ MEANS, {}
    g.means = {**g.means, you: means}
    return means


def can_afford(g: State, you: int, cost: int) -> bool:
    if cost <= 0:
        return True
    means: Means = g.means[you] if you in g.means and not g.due & MEANS else _means(g, you)
    return cost <= means[0] and (type(cost) is int or means[1][getattr(cost, "symbols", ())])


def can_afford_for(g: State, you: int, cost: int, card: int) -> bool:
    """Where resources know their source, so that it matters what they are for."""
    if cost <= 0:
        return True
    supplies, most = _supplies_for(g, you, card)
    return arithmetic.can_meet([stock for stock, _ in supplies], cost, getattr(cost, "symbols", ()), most)


def _supplies_for(g: State, you: int, card: int) -> tuple[list[Supply], int]:
    """As `_supplies`, with only what may pay for the card, and with the units of unlike cards kept apart."""
    _, _, _, sources, kinds_made, most = g.means[you] if you in g.means and not g.due & MEANS else _means(g, you)
    supplies: list[Supply] = [
        (((kind,), units, False, not maker), (maker,) if maker else ())
        for kind, maker, units in provenance.batches(g, you)
        if provenance.may_pay(g, maker, you, card)
    ]
    twins = likeness.twins_among(g, you, sources)
    groups: dict[tuple[Kinds, int], tuple[int, ...]] = {}
    for source, kinds in zip(sources, kinds_made, strict=True):
        if provenance.may_pay(g, source, you, card):
            key = kinds, twins.get(source, source)
            groups[key] = (*groups.get(key, ()), source)
    made: list[Supply] = [((kinds, len(cards), True, False), cards) for (kinds, _), cards in groups.items()]
    return supplies + sorted(made, key=_flexibility), most


def _supplies(g: State, you: int) -> tuple[list[Supply], int]:
    """After `can_afford`: the pool first and the most flexible last, with how many cards may be used."""
    _, _, pool, sources, kinds_made, most = g.means[you]
    supplies: list[Supply] = [(((kind,), units, False, True), ()) for kind, units in pool]
    if not sources:
        return supplies, most
    # Nothing tells a plain card from others that make the same.
    plain = ONLY_A_TOKEN
    odd = [c for c in sources if g.face[c].own or g.face[c].listens or (g.marks[c] and g.marks[c] != plain)]
    twins = likeness.twins_among(g, you, odd) if odd else {}
    groups: dict[tuple[tuple[str, ...], int], tuple[int, ...]] = {}
    for card, kinds in zip(sources, kinds_made, strict=True):
        key = kinds, twins.get(card, card) if card in odd else 0
        groups[key] = (*groups[key], card) if key in groups else (card,)
    made = [((kinds, len(cards), True, not first), cards) for (kinds, first), cards in groups.items()]
    if len(made) > 1:
        made.sort(key=_flexibility)
    return supplies + made, most


def _flexibility(entry: Supply) -> tuple[bool, bool, int]:
    kinds, _, _, is_plain = entry[0]
    return not is_plain, not kinds, len(kinds)


def spend_on(g: State, source: int, you: int, cost: int, card: int) -> bool:
    """Pays for a card, which is marked with how much of each kind went to it if something asks."""
    now = g.current(card)
    if "spent" in g.book.features or (cost > 0 and SOURCED in g.book.features):
        g.mark(now, _SPENDING, (cost,))
    return spend(g, now, you, cost, card)


def spend(g: State, source: int, you: int, cost: int, card: int = NOTHING) -> bool:
    """Pays if it can. The player is asked only where the ways to pay really differ."""
    is_sourced = SOURCED in g.book.features
    if cost <= 0 or not (can_afford_for(g, you, cost, card) if is_sourced else can_afford(g, you, cost)):
        return False
    supplies, most = _supplies_for(g, you, card) if is_sourced else _supplies(g, you)
    every_way = g.stepwise or g.careful or g.rehearsing > 0 or _SPENDING in g.marks[source]
    stocks = tuple([stock for stock, _ in supplies])
    ways, steps = arithmetic.ways_to_pay(
        stocks, int(cost), getattr(cost, "symbols", ()), min(most, cost + 1), every_way
    )
    g.steps -= steps
    g.tick()
    if len(ways) == 1 and not g.stepwise:
        return _take(g, source, you, supplies, ways[0])
    return _choose(g, source, you, supplies, ways, (0,) * len(supplies))


def _choose(
    g: State, source: int, you: int, supplies: list[Supply], ways: Sequence[Way], paid: Way, asked: Sequence[int] = ()
) -> bool:
    while True:
        if asked:
            at = next(at for at in asked if _is_from(supplies[at], g.answer))
            stock, cards = supplies[at]
            if stock[2]:
                rest = tuple(card for card in cards[paid[at] :] if card != g.answer[1])
                supplies = [*supplies[:at], (stock, (*cards[: paid[at]], g.answer[1], *rest)), *supplies[at + 1 :]]
            paid = (*paid[:at], paid[at] + 1, *paid[at + 1 :])
            ways = [way for way in ways if way[at] >= paid[at]]
        if not g.stepwise:
            paid = tuple(map(min, *ways)) if len(ways) > 1 else ways[0]
        asked = [at for at, most in enumerate(map(max, paid, *ways)) if most > paid[at]]
        if not asked:
            return _take(g, source, you, supplies, paid)
        options = [option for at in asked for option in _options_for(g, supplies[at], paid[at])]
        prompt = f"Choose what pays ({sum(ways[0]) - sum(paid)} more to pay)"
        if decisions.ask(g, PAYMENT, you, options, prompt, source):
            return g.pause(_choose, source, you, supplies, ways, paid, asked)


def _is_from(entry: Supply, option: Said) -> bool:
    (kinds, _, from_cards, _), cards = entry
    return option[1] in cards if from_cards else option[1:] == (kinds[0], *cards)


def _options_for(g: State, entry: Supply, used: int) -> list[Said]:
    (kinds, _, from_cards, _), cards = entry
    if not from_cards:
        return [(KIND_FROM, kinds[0], cards[0]) if cards else (KIND, kinds[0])]
    return [(CARD, card) for card in cards[used : None if g.stepwise else used + 1]]


def _take(g: State, source: int, you: int, supplies: Sequence[Supply], way: Way) -> bool:
    is_for_a_card = _SPENDING in g.marks[source]
    if is_for_a_card:
        _note_kinds(g, source, supplies, way)
    used: tuple[int, ...] = ()
    pooled: tuple[int, ...] = ()
    for (stock, cards), taken in zip(supplies, way, strict=True):
        if stock[2]:
            used += cards[:taken]
        elif taken:
            pooled += cards * taken
            supply(g, cards[0] if cards else NOTHING, you, -taken, stock[0][0])
    if is_for_a_card and SOURCED in g.book.features and provenance.tell(g, you, source, pooled + used):
        return g.pause(_use_sources, you, used)
    return _use_sources(g, you, used)


def _note_kinds(g: State, card: int, supplies: Sequence[Supply], way: Way) -> None:
    """A unit that could be of several kinds counts as one that the cost still asks for, or else as its first."""
    wanted = list(getattr(g.marks[card][_SPENDING][0], "symbols", ()))
    g.mark(card, _SPENDING, 0)
    for kinds in [stock[0] for (stock, _), taken in zip(supplies, way, strict=True) for _ in range(taken)]:
        fitting = [(kind, symbol) for symbol in wanted for kind in symbol if not kinds or kind in kinds]
        if fitting:
            wanted.remove(fitting[0][1])
        for kind in [fitting[0][0]] if fitting else kinds[:1]:
            g.mark(card, SPENT + kind, g.marks[card].get(SPENT + kind, 0) + 1)


def _use_sources(g: State, you: int, cards: tuple[int, ...]) -> bool:
    assert g.book.resources is not None
    for at, card in enumerate(cards):
        if g.book.resources.use(g, you, card):
            return g.pause(_use_sources, you, cards[at + 1 :])
    return False
