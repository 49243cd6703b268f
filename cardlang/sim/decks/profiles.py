"""What each card needs from the deck around it, and what it gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...compiler import ir
from ...compiler.ir.declarations import Card, Program, Verb
from ...compiler.ir.rules import Resources
from ...runtime.for_tools import Cost, Table, home_of

ANY_KIND = ""
_LEAST_SHARE_OF_MAKERS = 0.25
_LEAST_SHARE_OF_COSTS = 0.5

# One unit of a cost, in any of these kinds of resource.
Symbol = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Profile:
    key: str
    is_unfinished: bool  # a declared deck may hold it, but it is never added to one
    type: str
    home: str  # the zone that it starts in
    is_drawn_blind: bool
    needs: frozenset[Symbol]
    makes: frozenset[str]  # kinds of resource, if it needs none itself
    names: frozenset[str]  # other cards
    words: frozenset[str]  # the values from lists that it has or mentions
    abilities: int

    def pays(self, symbol: Symbol) -> bool:
        return not self.makes.isdisjoint([ANY_KIND, *symbol])


def profiles_of(program: Program, table: Table) -> dict[str, Profile]:
    """Of every card that a deck could hold."""
    cards = [card for declared in program.declarations for card in declared.cards if not card.is_token]
    return {card.key: _profile(card, program.game.resources, table) for card in cards}


def _profile(card: Card, resources: Resources | None, table: Table) -> Profile:
    assert card.bundle is not None
    nodes = list(ir.walk(card.bundle))
    costs = [value for value in card.fields.values() if isinstance(value, Cost)]
    needs = frozenset(symbol for cost in costs for symbol in cost.symbols)
    listed = [key for key, spec in card.type.all_fields.items() if spec.property.type.kind == "value"]
    home = home_of(table, table.book.cards[card.key])
    return Profile(
        key=card.key,
        is_unfinished=bool(card.not_yet),
        type=card.type.key,
        home=home,
        is_drawn_blind=table.book.zones[home].seen_by == "nobody",
        needs=needs,
        makes=frozenset(_kinds_made(card, nodes, resources) if resources and not any(costs) else ()),
        names=frozenset(node.card.key for node in nodes if isinstance(node, ir.CardName) and not node.card.is_token),
        words=frozenset([*(word for key in listed for word in _words(card.fields.get(key))), *_values_in(nodes)]),
        abilities=len(card.bundle.abilities),
    )


def _words(value: object) -> list[str]:
    return [str(word) for word in value] if isinstance(value, tuple | frozenset) else [str(value)] if value else []


def _values_in(nodes: Sequence[ir.Node]) -> list[str]:
    constants = [node for node in nodes if isinstance(node, ir.Constant) and node.type.kind == "value"]
    return [word for constant in constants for word in _words(constant.value)]


def _kinds_made(card: Card, nodes: Sequence[ir.Node], resources: Resources) -> Iterator[str]:
    if resources.sources and any(card.type.key in noun.kinds for noun in resources.sources.nouns):
        yield from _words(card.fields.get(resources.kinds)) or [ANY_KIND]
    for node in nodes:
        if isinstance(node, ir.Do) and _supplies(node.verb):
            yield from _values_in(node.arguments) or [ANY_KIND]


def _supplies(verb: Verb) -> bool:
    verbs = [verb, *(node.verb for node in ir.walk(*verb.body) if isinstance(node, ir.Do))]
    return any(each.native and each.native.function == "supply" for each in verbs)


def unpaid(card: Profile, deck: Sequence[Profile]) -> frozenset[Symbol]:
    """The symbols of a card's cost that too few of a deck's cards make."""
    makers = [other for other in deck if other.makes]
    least = _LEAST_SHARE_OF_MAKERS * len(makers)
    return frozenset(symbol for symbol in card.needs if sum(maker.pays(symbol) for maker in makers) < least)


def is_unspent(card: Profile, deck: Sequence[Profile]) -> bool:
    """Whether it makes a resource that too few of a deck's costs can be paid with."""
    symbols = [symbol for other in deck for symbol in other.needs]
    return bool(card.makes) and sum(map(card.pays, symbols)) < _LEAST_SHARE_OF_COSTS * len(symbols)


def affinity(card: Profile, deck: Sequence[Profile]) -> float:
    """How much of a deck speaks of the same things as a card."""
    shared = sum(len(card.words & other.words) + (other.key in card.names or card.key in other.names) for other in deck)
    return shared / max(1, len(deck))
