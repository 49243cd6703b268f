"""Descriptions: the tests that make a thing fit one, and where to look for all that do."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from .. import ir
from ..ir.declarations import Noun, Property
from ..ir.types import PLAYER, TRUTH, UNTYPED, Type
from . import stats
from .builder import Body
from .operators import OPERATORS
from .terms import (
    EMPTY,
    FALSE,
    TRUE,
    Name,
    Term,
    all_of,
    among,
    any_of,
    binary,
    builtin,
    each,
    either,
    equal,
    flattened,
    g,
    of,
    rt,
    set_of,
)

_SMALL = 12  # a term of no more parts may be repeated


def matching(f: Body, matches: ir.Matches) -> Term:
    described, bare = matches.description, ir.bare(matches.subject)
    subject = f.value(bare)
    if isinstance(bare, ir.Pick) and bare.how == "the" and described.place:
        subject = either(members(f, bare.description), subject, 0)  # a token may be gone
    if described.place:
        subject = g.current(subject)  # where it is now, not where it last was
    # A test of its place fails for nothing, so then too its type need not be asked.
    known = bare.type if described.place or _is_there(f, bare) else None
    if len(flattened(subject)) <= _SMALL:
        return all_of(*tests(f, described, subject, known=known))
    it = f.local("it")
    return builtin.any(each(all_of(*tests(f, described, it, known=known)), (it, of([subject]))))


def _is_there(f: Body, thing: ir.Expr) -> bool:
    """Whether it is surely something, and not nothing."""
    if ir.is_operation(thing, "controller", "owner"):
        return _is_there(f, ir.bare(thing.operands[0]))
    return thing in f.present or (isinstance(thing, ir.Variable) and thing.role == "you")


def tests(
    f: Body, described: ir.Description, it: Term, *, known: Type | None = None, in_play: bool = False
) -> list[Term]:
    """What makes `it` fit. `known` is a type that it surely has; `in_play` stands in for a missing place."""
    where = []
    if described.among:
        where = [among(it, f.value(described.among))]
    elif described.place or in_play:
        where = _place_tests(f, described, it)
        kind = described.it.type
        known = kind if where and PLAYER not in kind.names and _is_any_card(f, kind.names) else known
    what = _what_tests(f, described, it, known)
    return [*what, *where, *_side_tests(f, described, it), *_filter_tests(f, described, it)]


def _what_tests(f: Body, described: ir.Description, it: Term, known: Type | None) -> list[Term]:
    if all(not (noun.definition or noun.card_name or noun.is_opponent) for noun in described.nouns):
        return _kind_tests(f, described.it.type.names, it, known, is_named=bool(described.nouns))
    return [any_of(*[all_of(*_noun_tests(f, described, noun, it)) for noun in described.nouns])]


def _is_any_card(f: Body, kinds: frozenset[str]) -> bool:
    return UNTYPED in kinds and len(kinds | {PLAYER, "card"}) > len(f.survey.game.types)


def _kind_tests(f: Body, kinds: frozenset[str], it: Term, known: Type | None, *, is_named: bool = True) -> list[Term]:
    """A card that has lost a type fails only where a noun names that type."""
    changed = _gained_types(f, kinds)
    lost = {stat.name.casefold() for stat in changed if stat.can_be_lost and is_named and not _is_any_card(f, kinds)}
    if known and known.names <= kinds - lost:
        return []
    if _is_any_card(f, kinds):
        return [it] if PLAYER in kinds else [binary(g.face[it].type, "!=", PLAYER), it]
    kind = stats.face(f, it).type
    # A type is lost only in play, so that a card can still be played as what it is.
    kept = all_of(_is_one_of(kind, lost), binary(g.zone[it], "not in", play_zones(f))) if lost else FALSE
    printed = _is_one_of(kind, kinds - lost) if kinds - lost or not lost else FALSE
    return [any_of(printed, kept, *(stats.read(f, stat, it) for stat in changed))]


def _is_one_of(kind: Term, kinds: Collection[str]) -> Term:
    names = sorted(kinds)
    return equal(kind, names[0]) if len(names) == 1 else among(kind, set_of(*names) if names else EMPTY)


def _gained_types(f: Body, kinds: frozenset[str]) -> list[Property]:
    gainable = [kind.gained for key, kind in f.survey.game.types.items() if key in kinds and kind.gained]
    return [stat for stat in gainable if stat.hook in f.survey.heard]


def _noun_tests(f: Body, described: ir.Description, noun: Noun, it: Term) -> list[Term]:
    if noun.card_name:
        face = g.printed(it) if f.module.name == "scenarios" else g.face[it]  # a scenario sees everything
        return [equal(face.key, f.value(noun.card_name))]
    if noun.is_opponent and described.you:
        return [among(it, _players(f, replace(described, side="enemy")))]
    definition = noun.definition
    if definition is None:
        return _kind_tests(f, noun.kinds, it, None)
    if isinstance(definition.you, ir.Variable):
        f.names[definition.you] = f.value(described.you) if described.you else g.active
    return tests(f, replace(definition, place=None), it)  # its place is only where to look by default


def play_zones(f: Body) -> list[str]:
    return [zone.key for zone in f.survey.game.zones if zone.in_play]


def _place_tests(f: Body, described: ir.Description, it: Term) -> list[Term]:
    place, kinds = described.place, described.it.type.names
    if place is not None and not isinstance(place, ir.Place):
        return [rt.is_at(g, it, f.value(place))]
    if kinds <= {PLAYER}:
        return []
    if place and place.whose == "anywhere":
        return [] if PLAYER in kinds else [g.zone[it]]
    of_players = [""] if PLAYER in kinds and not place else []
    zones = [place.zone.key] if place and place.zone else play_zones(f) + of_players
    found = [equal(g.zone[it], zones[0]) if len(zones) == 1 else among(g.zone[it], zones)]
    if place and place.player:
        player, holder = f.value(place.player), g.controller[it]
        found.append(among(holder, g.seating.opposing[player]) if place.whose == "enemy" else equal(holder, player))
    return found


def _side_tests(f: Body, described: ir.Description, it: Term) -> list[Term]:
    if not described.side or not described.you:
        return []
    player = rt.player_of(g, it) if f.survey.has_table else g.controller[it]
    if described.side == "friendly":
        return [equal(player, f.value(described.you))]
    return [among(player, _players(f, described) if described.it.type.names <= {PLAYER} else _holders(f, described))]


def _filter_tests(f: Body, described: ir.Description, it: Term) -> list[Term]:
    f.names[described.it] = it
    if isinstance(it, Name):
        f.present.add(described.it)
    found = [f.test(one.test) for one in described.filters]
    if described.extreme:
        end, amount = described.extreme
        rival, own = f.local("rival"), f.value(amount)
        rivals = members(f, replace(described, extreme=None))
        with f.binding({described.it: rival}):
            found.append(equal(own, OPERATORS[end](each(f.value(amount), (rival, rivals)))))
        f.names[described.it] = it
    return found


def with_those_out(described: ir.Description) -> ir.Description:
    seated = ir.Filter("seated", ir.Operation(TRUTH, "seated", ()))
    return replace(described, filters=(*described.filters, seated))


def _counts_those_out(described: ir.Description) -> bool:
    return any(ir.is_operation(one.test, "seated") for one in described.filters)


def _holders(f: Body, described: ir.Description) -> Term:
    """Whose cards may fit."""
    if described.side == "enemy" and described.you and not _counts_those_out(described):
        return g.seating.opposing[f.value(described.you)]
    return _players(f, described) if described.side and described.you else g.seating.holders


def _players(f: Body, described: ir.Description) -> Term:
    if not described.side or not described.you:
        return g.seating.seated if _counts_those_out(described) else g.seating.players
    if _counts_those_out(described) and described.side != "friendly":
        everyone_in = g.table.seating(g.active, g.way, builtin.frozenset())
        return (everyone_in.enemies if described.side == "enemy" else everyone_in.allies)[f.value(described.you)]
    you = f.value(described.you)
    if described.side == "friendly":
        return of([you])
    return (g.seating.enemies if described.side == "enemy" else g.seating.allies)[you]


def _row_of(f: Body, described: ir.Description, kind: str) -> tuple[Term, bool] | None:
    """As `_cards_in`, with only the cards of one type, if they are in play and so indexed."""
    place, zones = described.place, play_zones(f)
    if place is not None:
        if not isinstance(place, ir.Place) or place.whose == "anywhere" or (place.zone and not place.zone.in_play):
            return None
        if place.player and len(zones) == 1:
            player = f.value(place.player)
            return g.rows_of(kind, g.seating.opposing[player]) if place.whose == "enemy" else g.rows[player][
                kind
            ], False
        if place.player or (place.zone and len(zones) > 1):
            return None
    if len(zones) != 1 or not (described.side or (place and place.zone)):
        return g.of_type[kind], False
    if described.side == "friendly" and described.you:
        return g.rows[f.value(described.you)][kind], True
    return g.rows_of(kind, _holders(f, described)), True


def _cards_in(f: Body, described: ir.Description) -> tuple[Term, bool]:
    """Where to look, and whether all that is there is on the right side."""
    place = described.place
    if place is not None and not isinstance(place, ir.Place):
        return rt.cards_at(g, f.value(place)), False
    if place and place.whose == "shared":
        return rt.cards_at(g, f.value(place)), False
    if place and place.whose == "anywhere":
        return g.all_cards(), False
    zones = [place.zone.key] if place and place.zone else play_zones(f)
    if place and place.player:
        player = f.value(place.player)
        if place.whose == "enemy":
            return g.cards_of(zones[0], g.seating.opposing[player]), False
        return g.piles[zones[0]][player], False
    if len(zones) != 1 or not (described.side or (place and place.zone)):
        return g.in_play, False
    if described.side == "friendly" and described.you:
        return g.piles[zones[0]][f.value(described.you)], True
    return g.cards_of(zones[0], _holders(f, described)), True


def search(f: Body, described: ir.Description, it: Term) -> tuple[Term, list[Term]]:
    """A sequence that holds all that fits, and the tests that are still needed."""
    kinds = described.it.type.names
    known: Type | None = None
    if described.among:
        domain, sided, known = f.value(described.among), False, described.among.type
    elif kinds <= {PLAYER}:
        domain, sided, known = _players(f, described), True, described.it.type
    else:
        cards = kinds - {PLAYER}
        row = _row_of(f, described, min(cards)) if len(cards) == 1 and not _gained_types(f, cards) else None
        domain, sided = row or _cards_in(f, described)
        known = described.it.type if row else None
        if PLAYER in kinds and not described.place:
            domain += _players(f, described)
        else:
            kinds -= {PLAYER}
        if _is_any_card(f, kinds):
            known = described.it.type
    if f.is_rules and not described.among:
        f.scanned[it] = described.it.type
    sides = [] if sided else _side_tests(f, described, it)
    return domain, [*_what_tests(f, described, it, known), *sides, *_filter_tests(f, described, it)]


def members(f: Body, described: ir.Description, also: Term = TRUE, it: Term | None = None) -> Term:
    it = it or f.local("it")
    domain, needed = search(f, described, it)
    fits = all_of(*needed, also)
    if fits is FALSE:
        return EMPTY
    found = domain if fits is TRUE else each(it, (it, domain), where=fits)
    first = precondition(described)
    return either(f.value(first), found, EMPTY) if first else found


def precondition(described: ir.Description) -> ir.Expr | None:
    """A filter that starts with something not about `it` may save the whole search."""
    for one in described.filters:
        first, *others = ir.conjuncts(one.test)
        if others and described.it not in ir.variables_in(first):
            return first
    return None


def one_or_all(wanted: ir.Expr, cards: Term) -> Term:
    return cards if wanted.type.many else any_of(cards, of([0]))[0]


def unasked_pick(f: Body, pick: ir.Pick) -> Term:
    """The top or bottom cards, or the one card that a scenario names."""
    cards = members(f, pick.description)
    if pick.how == "the":
        return rt.only_one(g, cards, pick.description.nouns[0].name)
    if not pick.type.many:
        return g.top_card(cards) if pick.how == "top" else one_or_all(pick, cards)
    count = f.value(pick.least)
    return g.top_cards(cards, count) if pick.how == "top" else cards[: builtin.max(0, count)]
