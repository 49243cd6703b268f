"""Where the cards that a passage speaks of are known to be. A verb passes over a card in the wrong zone."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from ... import ir
from ...analysis.mentions import deed_of, identity, is_a_card, moves_cards, objects_of
from ...ir.declarations import Zone
from ...phrases.nodes import Node
from ..scope import Scope
from .rewording import read_as_if

Known = Mapping[Hashable, Zone]


def zone_of(thing: ir.Expr, known: Known) -> Zone | None:
    thing = ir.bare(thing)
    if ir.is_operation(thing, "except", "as group"):
        return zone_of(thing.operands[0], known)
    if isinstance(thing, ir.Pick | ir.Each):
        among, place = thing.description.among, thing.description.place
        return zone_of(among, known) if among else place.zone if isinstance(place, ir.Place) else None
    return known.get(identity(thing))


def after(deed: ir.Statement, known: Known, names: Mapping[ir.Expr, ir.Expr | None]) -> Known:
    """`names` are those that the deed's things were given."""
    found = dict(known)
    for thing in filter(is_a_card, objects_of(deed)):
        key = identity(names.get(thing) or thing)
        if moves_cards(deed) or not (zone := zone_of(thing, known)):
            found.pop(key, None)
        else:
            found[key] = zone
    return found


def fit(node: Node, scope: Scope, statement: ir.Statement) -> None:
    """Refuses a verb that would do nothing. Cards from a deck are discarded by putting them where discards go."""
    deed = deed_of(statement)
    if not isinstance(deed, ir.Do):
        return
    for gap, argument in zip(deed.verb.gaps, deed.arguments, strict=True):
        zone = zone_of(argument, scope.found_in) if is_a_card(argument) and gap.description else None
        wanted = gap.description.place if gap.description else None
        if zone is None or zone.in_play or getattr(wanted, "whose", "") == "anywhere":
            continue
        if getattr(wanted, "zone", None) is zone or not isinstance(wanted, ir.Place | None):
            continue
        if deed.form.parts[0] != "discard":
            where = f"in the {wanted.zone.name}" if wanted and wanted.zone else "in play"
            raise node.refuse("wrong-zone", f"this can only be done to a card {where}, not in the {zone.name}")
        put = read_as_if(node, scope, "action", "put what into its owner's graveyard", what=argument)
        deed.verb, deed.form, deed.arguments = put.verb, put.form, put.arguments
        return
