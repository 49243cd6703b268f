"""Things that are done with several of a game's verbs: searching, summoning, rolling a die."""

from __future__ import annotations

from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake

from ... import ir
from ...ir.declarations import Gap
from ...ir.types import A_PLAYER, CARD_NAME, NUMBER, PLACE, TRUTH
from ...phrases.nodes import Node
from ...phrases.table import RESERVED
from ...phrases.tokens import Mismatch
from ..effects import actions, facts
from ..effects.compounds import several
from ..meanings import meaning
from ..scope import Scope
from ..typed import literal
from ..values import descriptions, places, tallies
from .rewording import read_as_if

COIN = "the flip"


def _do(node: Node, scope: Scope, text: str, **names: ir.Expr) -> ir.Statement:
    statement: ir.Statement = read_as_if(node, scope, "action", text, **names)
    return statement


def _own_zone(scope: Scope, name: str) -> ir.Place:
    if (zone := scope.words.zones.get(name)) is None:
        raise Mismatch
    return places.zone_of_player(zone, scope.actor or scope.doer)


@meaning
def search(node: Node, scope: Scope) -> ir.Statement:
    """Nothing is found if the search is forbidden."""
    place, pick = places.one_zone(node, node["place"]), node["pick"]
    if not isinstance(pick, ir.Pick) or pick.how != "chosen" or pick.description.among:
        raise Mismatch
    if pick.description.place and not pick.description.place_is_implied:
        raise node.refuse("contradiction", "this already says where to look", "pick")
    searching = _do(node, scope, "search place", place=place)
    assert isinstance(searching, ir.Do)
    searching.done = done = ir.Variable(TRUTH, "searched")
    filters = (*pick.description.filters, ir.Filter("", done))
    found = replace(pick, description=replace(pick.description, place=place, place_is_implied=False, filters=filters))
    return several(node.span, searching, ir.Choose(node.span, found))


@meaning
def draw_of_a_kind(node: Node, scope: Scope) -> ir.Statement:
    """The first that is found from the top."""
    count, described = node["count"], node.read("description", scope.reading())
    is_any_card = [noun.name for noun in described.nouns] == ["card"] and not described.filters
    deck = _own_zone(scope, "deck")
    is_elsewhere = (
        described.place and not described.place_is_implied and getattr(described.place, "zone", None) is not deck.zone
    )
    if described.side or described.among or is_elsewhere or described.it.type == A_PLAYER:
        raise Mismatch
    if is_any_card and not described.extreme:
        if not described.place:
            raise Mismatch
        return _do(node, scope, "draw n cards", n=count)
    kind = described.it.type if getattr(count, "value", 0) == 1 else described.it.type.several
    described = replace(described, place=deck, place_is_implied=False)
    found = ir.Pick(kind, "top", described, count, count, None, ir.Variable(kind, "top"), node.span, end="top")
    return _do(node, scope, "take found from the deck", found=found)


@meaning
def make(node: Node, scope: Scope) -> ir.Statement:
    count, is_new, name = node["count"], node["is_new"], node["name"]
    count, place = tallies.multiplied(node, count), node["place"]
    if place is None:
        return _do(node, scope, "create n what", n=count, what=name)
    zone = place.zone if isinstance(place, ir.Place) else None
    if zone and zone.seen_by == "all" and not zone.in_play and not is_new:
        hint = 'write "a new ..." for the first, or say where it is, as in "you control", for the second'
        raise Mistake("ambiguous", "this may make a new card, or move one that is in play", node.span, hint)
    made = _do(node, scope, "create n what in place", n=count, what=name, place=place)
    shuffling = [_do(node, scope, "shuffle place", place=place)] if node.phrase.value else []
    return several(node.span, made, *shuffling)


def _from_all_cards(node: Node, scope: Scope, described: ir.Description, count: ir.Expr, many: bool) -> ir.ValuePick:
    if described.side or described.among or described.extreme or (described.place and not described.place_is_implied):
        raise Mismatch
    if not scope.may_choose or not described.it.type.overlaps(scope.words.any_card):
        raise Mismatch
    kind = CARD_NAME.several if many else CARD_NAME
    return ir.ValuePick(kind, "all cards", (count,), replace(described, place=None), scope.doer, None)


def _created(node: Node, scope: Scope, name: ir.Variable, place: ir.Expr | None) -> ir.Statement:
    if place is None:
        return _do(node, scope, "create 1 what", what=name)
    return _do(node, scope, "create 1 what in place", what=name, place=place)


@meaning
def make_at_random(node: Node, scope: Scope) -> ir.Statement:
    count, described = node["count"], node.read("description", scope.reading())
    descriptions.read_tails(node, scope.reading(), described)
    name = ir.Variable(CARD_NAME, "picked")
    pick = ir.Let(node.span, name, _from_all_cards(node, scope, described, literal(1), False))
    body = pick, _created(node, scope, name, node["place"])
    return several(node.span, *body) if getattr(count, "value", 0) == 1 else ir.Repeat(node.span, count, body)


@meaning
def picked_value(node: Node, scope: Scope) -> ir.Expr:
    pick: ir.ValuePick = node["pick"]
    if pick.type != node.phrase.value:
        raise Mismatch
    return pick


@meaning
def any_card_at_random(node: Node, scope: Scope) -> ir.Expr:
    return _from_all_cards(node, scope, node.read("description", scope.reading()), literal(1), False)


@meaning
def discover(node: Node, scope: Scope) -> ir.Statement:
    count, described = node["count"], node.read("description", scope.reading())
    offered, name = ir.Variable(CARD_NAME.several, "offered"), ir.Variable(CARD_NAME, "picked")
    choice = ir.ValuePick(CARD_NAME, "several", (offered,), None, scope.doer, scope.actor or scope.doer)
    offer = ir.Let(node.span, offered, _from_all_cards(node, scope, described, count, True))
    return several(node.span, offer, ir.Let(node.span, name, choice), _created(node, scope, name, node["place"]))


@meaning
def control_for_a_while(node: Node, scope: Scope) -> ir.Statement:
    cards, until = node["things"], node["until"]
    ability = ir.Modifier(node.span, cards, ir.declarations.CONTROL, scope.actor or scope.doer, sets_base=True)
    if not isinstance(cards, ir.Each):
        return facts.lasting(node.span, scope, [ability], until)
    taken = ability.subject = ir.Variable(cards.type, "taken")  # or they would change sides, and no longer be meant
    inside = scope.inner(mentions=(*scope.mentions, taken))
    return several(node.span, ir.Let(node.span, taken, cards), facts.lasting(node.span, inside, [ability], until))


@meaning
def aim_at(node: Node, scope: Scope) -> ir.Statement:
    """ "Target 1 unit; destroy it." """
    pick = node["pick"]
    if not isinstance(pick, ir.Pick) or pick.how != "chosen" or not scope.may_target:
        raise Mismatch
    return ir.Choose(node.span, replace(pick, how="target"))


@meaning
def choose_a_value(node: Node, scope: Scope) -> ir.Statement:
    pick, name = node["pick"], node["label"]
    if not name and pick.type.kind not in ("value", "number", "place"):
        raise Mismatch
    spoken = "number" if pick.type == NUMBER else "place" if pick.type == PLACE else min(pick.type.names, default="")
    return ir.Let(node.span, ir.Variable(pick.type, name or spoken), pick)


@meaning
def roll(node: Node, scope: Scope) -> ir.Statement:
    sides = node.phrase.value
    if not scope.may_choose:
        raise Mismatch
    pick = ir.ValuePick(NUMBER, "numbers", (literal(1), literal(sides)), None, scope.doer, None)
    return ir.Let(node.span, ir.Variable(NUMBER, node["label"] or (COIN if sides == 2 else "result")), pick)


@meaning
def let_it_be(node: Node, scope: Scope) -> ir.Statement:
    name = node["name"]
    if name.casefold() in RESERVED:
        raise Mismatch
    node.read("noun")
    value = places.one_zone(node, node["value"], "value")
    return ir.Let(node.span, ir.Variable(value.type, name), value)


@meaning
def done_to_you(node: Node, scope: Scope) -> ir.Statement:
    """ "Take 2 damage" is "You take 2 damage"."""
    first, *others = node.declared[0].parts
    if not isinstance(first, Gap) or first.index <= 2 or not first.type.overlaps(A_PLAYER) or others[:1] != ["takes"]:
        raise Mismatch
    return actions.do_from(node, scope, 1, [scope.actor or scope.doer])
