"""What goes by the values of a list: the next value, a value's own zone, and an amount for each."""

from __future__ import annotations

from collections.abc import Mapping

from ... import ir
from ...ir.declarations import Zone
from ...ir.types import A_PLAYER, NUMBER, PLACE, TEXT, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ...phrases.vocabulary import Vocabulary
from ..meanings import meaning
from ..scope import Scope
from ..typed import THE_GAME, each_of, made, operation, read_as, words


def zone_name(kind: str, value: str) -> str:
    """ "Red pile", "pile 7" """
    return f"{kind} {value}" if value.isdigit() else f"{value} {kind}"


def _zones_by_value(vocabulary: Vocabulary, kind: str, list_name: str) -> dict[str, Zone]:
    """Empty, unless each value has one."""
    zones = {value: vocabulary.zones.get(zone_name(kind, value)) for value in vocabulary.listed(list_name)}
    found = {value: zone for value, zone in zones.items() if zone and zone.kind == kind}
    return found if len(found) == len(zones) else {}


def _table(entries: Mapping[str, str]) -> ir.Expr:
    return ir.Constant(TEXT, tuple(entries.items()))


@meaning
def value_beside(node: Node, scope: Scope) -> ir.Expr:
    name = node["list"]
    kind = Type("value", frozenset([name]))
    value = read_as(node, "value", kind, scope.reading())
    if not scope.words.ordered_list(kind):
        raise node.refuse("wrong-type", f"the list {name} has no order", "list", f"write: list {name}, in order:")
    return made(node, kind, value, ir.Constant(TEXT, name), words(name))


@meaning
def zone_for_a_value(node: Node, scope: Scope) -> ir.Expr:
    side, kind, value = node["whose"], node["kind"], node.read("value", scope.reading())
    lists = sorted(value.type.names) if value.type.kind == "value" else []
    if isinstance(value, ir.Constant) and value.type == NUMBER:
        value = ir.Constant(Type("value"), str(value.value))
        lists = [name for name in scope.words.lists.values() if value.value in scope.words.listed(name)]
    if not lists or value.type.many:
        raise node.refuse("wrong-type", f"this is {value.type}, but it needs one value of a list", "value")
    zones = next(filter(None, (_zones_by_value(scope.words, kind, name) for name in lists)), None)
    if zones is None:
        hint = f"declare them with: zone {kind} for each {lists[0]}:"
        raise node.refuse("wrong-type", f"there is no {kind} for each {lists[0]}", hint=hint)
    holder: ir.Expr
    zone, keys = next(iter(zones.values())), _table({name: zone.key for name, zone in zones.items()})
    if zone.is_shared and not (side and zone.in_play):
        if side == "enemy":
            raise node.refuse("wrong-zone", "all players share this zone", hint=f'write "the {kind} of ..."')
        holder = operation(A_PLAYER, "any side") if zone.in_play else THE_GAME
        return made(node, PLACE, value, keys, holder, words(f"the {kind}"))
    if not side or scope.you is None:
        hint = f'write "your {kind} of ..." or "enemy {kind} of ..."'
        raise node.refuse("wrong-zone", "each player has one, so say whose", hint=hint)
    holder = scope.you if side == "friendly" else operation(A_PLAYER, "opponent", scope.you)
    whose = "your" if side == "friendly" else "your opponent's"
    return made(node, PLACE, value, keys, holder, words(f"{whose} {kind}"))


@meaning
def value_of_a_zone(node: Node, scope: Scope) -> ir.Expr:
    name, place = node["list"], node.read("place", scope.reading())
    if place.type != PLACE:
        raise Mismatch
    kinds = dict.fromkeys(zone.kind for zone in scope.words.game.zones if zone.kind)
    values = {zone.key: value for kind in kinds for value, zone in _zones_by_value(scope.words, kind, name).items()}
    if not values:
        raise node.refuse("wrong-type", f"no zone is declared for each {name}")
    return made(node, Type("value", frozenset([name])), place, _table(values), words(name))


@meaning
def amount_for_each(node: Node, scope: Scope) -> ir.Expr:
    """Its operands are what is gone through, the name for each of those, and the amount."""
    several: ir.Expr
    if described := node["description"]:
        name, several = "it", each_of(described)
    else:
        name, several = node["domain"]
    name = node["name"] or name
    one = ir.Variable(several.type.one, name, "it" if name == "it" else "named")
    inside = scope.inner(may_choose=False, may_target=False, depth=scope.depth + 1)
    inside.names[name.casefold()] = one
    return made(node, NUMBER.several, several, one, node.read("amount", inside))
