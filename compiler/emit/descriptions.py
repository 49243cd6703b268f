"""Descriptions as Python: the tests that make a thing fit one, and where to look for all that do."""

from __future__ import annotations

from dataclasses import replace

from .. import ir
from ..ir.declarations import Noun, Property
from ..ir.types import PLAYER, UNTYPED, Type
from ..operators import OPERATORS
from . import values
from .logic import FALSE, TRUE, all_of, any_of, grouped
from .modules import Function, literal, unwrapped

_SHORT = 40


def matching(f: Function, matches: ir.Matches) -> str:
    described, bare = matches.description, ir.bare(matches.subject)
    subject = values.code(f, bare)
    if isinstance(bare, ir.Pick) and bare.how == "the" and described.place:
        subject = f"({subject} if {members(f, bare.description)} else 0)"  # a token may be gone
    if described.place:
        subject = f"g.current({subject})"  # where it is now, not where it last was
    # A test of its place fails for nothing, so then too its type need not be asked.
    known = bare.type if described.place or _is_there(f, bare) else None
    if len(subject) <= _SHORT:
        return grouped(all_of(tests(f, described, subject, known=known)))
    it = f.local("it")
    return f"any([{all_of(tests(f, described, it, known=known))} for {it} in ({subject},)])"


def _is_there(f: Function, thing: ir.Expr) -> bool:
    """Whether it is surely something, and not nothing."""
    if ir.is_operation(thing, "controller", "owner"):
        return _is_there(f, ir.bare(thing.operands[0]))
    return thing in f.present or (isinstance(thing, ir.Variable) and thing.role == "you")


def tests(
    f: Function, described: ir.Description, it: str, *, known: Type | None = None, in_play: bool = False
) -> list[str]:
    """What makes `it` fit. `known` is a type that it surely has; `in_play` stands in for a missing place."""
    where = []
    if described.among:
        where = [f"{it} in {values.code(f, described.among)}"]
    elif described.place or in_play:
        where = _place_tests(f, described, it)
        kind = described.it.type
        known = kind if where and PLAYER not in kind.names and _is_any_card(f, kind.names) else known
    return [
        *_what_tests(f, described, it, known),
        *where,
        *_side_tests(f, described, it),
        *_filter_tests(f, described, it),
    ]


def _what_tests(f: Function, described: ir.Description, it: str, known: Type | None) -> list[str]:
    if all(not (noun.definition or noun.card_name or noun.is_opponent) for noun in described.nouns):
        return _kind_tests(f, described.it.type.names, it, known)
    either = [all_of(_noun_tests(f, described, noun, it)) for noun in described.nouns]
    return [any_of(either)] if len(either) > 1 else either


def _is_any_card(f: Function, kinds: frozenset[str]) -> bool:
    return UNTYPED in kinds and len(kinds | {PLAYER, "card"}) > len(f.survey.game.types)


def _kind_tests(f: Function, kinds: frozenset[str], it: str, known: Type | None) -> list[str]:
    if known and known.names <= kinds:
        return []
    if _is_any_card(f, kinds):
        return [it if PLAYER in kinds else f'g.face[{it}].type != "player" and {it}']
    names = sorted(kinds)
    among = f"{{{', '.join(map(literal, names))}}}" if names else "()"
    test = f"{values.face(f, it)}.type " + (f"== {literal(names[0])}" if len(names) == 1 else f"in {among}")
    gained = [values.read(f, stat, it) for stat in _gained_types(f, kinds)]
    return [any_of([test, *gained]) if gained else test]


def _gained_types(f: Function, kinds: frozenset[str]) -> list[Property]:
    gainable = [kind.gained for key, kind in f.survey.game.types.items() if key in kinds and kind.gained]
    return [stat for stat in gainable if stat.hook in f.survey.heard]


def _noun_tests(f: Function, described: ir.Description, noun: Noun, it: str) -> list[str]:
    if noun.card_name:
        face = f"g.printed({it})" if f.module.name == "scenarios" else f"g.face[{it}]"  # a scenario sees everything
        return [f"{face}.key == {values.code(f, noun.card_name)}"]
    if noun.is_opponent and described.you:
        return [f"{it} in g.table.enemies[{values.plain(f, described.you)}]"]
    definition = noun.definition
    if definition is None:
        return _kind_tests(f, noun.kinds, it, None)
    if isinstance(definition.you, ir.Variable):
        f.names[definition.you] = values.code(f, described.you) if described.you else "g.active"
    return tests(f, replace(definition, place=None), it)  # its place is only where to look by default


def play_zones(f: Function) -> list[str]:
    return [zone.key for zone in f.survey.game.zones if zone.in_play]


def _place_tests(f: Function, described: ir.Description, it: str) -> list[str]:
    place, kinds = described.place, described.it.type.names
    if place is not None and not isinstance(place, ir.Place):
        return [f"(g.zone[{it}], g.controller[{it}]) == {values.code(f, place)}"]
    if kinds <= {PLAYER}:
        return []
    if place and place.whose == "anywhere":
        return [] if PLAYER in kinds else [f"g.zone[{it}]"]
    zones = (
        [place.zone.key] if place and place.zone else play_zones(f) + ([""] if PLAYER in kinds and not place else [])
    )
    found = [f"g.zone[{it}] " + (f"== {literal(zones[0])}" if len(zones) == 1 else f"in {literal(zones)}")]
    if place and place.player:
        player = values.code(f, place.player)
        found.append(
            f"g.controller[{it}] " + (f"in g.table.enemies[{player}]" if place.whose == "enemy" else f"== {player}")
        )
    return found


def _side_tests(f: Function, described: ir.Description, it: str) -> list[str]:
    if not described.side or not described.you:
        return []
    you = values.code(f, described.you)
    whose = f"== {you}" if described.side == "friendly" else f"in {_players(f, described)}"
    return [f"g.controller[{it}] {whose}"]


def _filter_tests(f: Function, described: ir.Description, it: str) -> list[str]:
    f.names[described.it] = it
    if it.isidentifier():
        f.present.add(described.it)
    found = [values.test(f, each.test) for each in described.filters]
    if described.extreme:
        end, stat = described.extreme
        rival, own = f.local("rival"), values.code(f, stat)
        rivals = members(f, replace(described, extreme=None))
        numbers = f"[{values.read(f, stat.property, rival)} for {rival} in {rivals}]"
        found.append(f"{own} == {OPERATORS[end].python.format(numbers)}")
        f.names[described.it] = it
    return found


def _players(f: Function, described: ir.Description) -> str:
    if not described.side or not described.you:
        return "g.seating.players"
    you = values.plain(f, described.you)
    return (
        f"({you},)"
        if described.side == "friendly"
        else f"g.seating.{'enemies' if described.side == 'enemy' else 'allies'}[{you}]"
    )


def _row_of(f: Function, described: ir.Description, kind: str) -> tuple[str, bool] | None:
    """As `_cards_in`, with only the cards of one type, if they are in play and so indexed."""
    place, zones = described.place, play_zones(f)
    if place is not None:
        if not isinstance(place, ir.Place) or place.whose == "anywhere" or (place.zone and not place.zone.in_play):
            return None
        if place.player and len(zones) == 1:
            player = values.plain(f, place.player)
            if place.whose == "enemy":
                return f"g.rows_of({literal(kind)}, g.seating.enemies[{player}])", False
            return f"g.rows[{player}][{literal(kind)}]", False
        if place.player or (place.zone and len(zones) > 1):
            return None
    if len(zones) != 1 or not (described.side or (place and place.zone)):
        return f"g.of_type[{literal(kind)}]", False
    if described.side == "friendly" and described.you:
        return f"g.rows[{values.plain(f, described.you)}][{literal(kind)}]", True
    return f"g.rows_of({literal(kind)}, {_players(f, described)})", True


def _cards_in(f: Function, described: ir.Description) -> tuple[str, bool]:
    """Where to look, and whether all that is there is on the right side."""
    place = described.place
    if place is not None and not isinstance(place, ir.Place):
        return f"g.cards_of({values.code(f, place)}[0], {values.code(f, place)}[1:])", False
    if place and place.whose == "anywhere":
        return "g.all_cards()", False
    zones = [place.zone.key] if place and place.zone else play_zones(f)
    if place and place.player:
        player = values.plain(f, place.player)
        if place.whose == "enemy":
            return f"g.cards_of({literal(zones[0])}, g.seating.enemies[{player}])", False
        return f"g.piles[{literal(zones[0])}][{player}]", False
    if len(zones) != 1 or not (described.side or (place and place.zone)):
        return "g.in_play", False
    if described.side == "friendly" and described.you:
        return f"g.piles[{literal(zones[0])}][{values.plain(f, described.you)}]", True
    return f"g.cards_of({literal(zones[0])}, {_players(f, described)})", True


def search(f: Function, described: ir.Description, it: str) -> tuple[str, list[str]]:
    """A sequence that holds all that fits, and the tests that are still needed."""
    kinds = described.it.type.names
    known: Type | None = None
    if described.among:
        domain, sided, known = values.code(f, described.among), False, described.among.type
    elif kinds <= {PLAYER}:
        domain, sided, known = _players(f, described), True, described.it.type
    else:
        cards = kinds - {PLAYER}
        row = _row_of(f, described, min(cards)) if len(cards) == 1 and not _gained_types(f, cards) else None
        domain, sided = row or _cards_in(f, described)
        known = described.it.type if row else None
        if PLAYER in kinds and not described.place:
            domain = f"({domain} + {_players(f, described)})"
        else:
            kinds -= {PLAYER}
        if _is_any_card(f, kinds):
            known = described.it.type
    if f.is_rules and not described.among:
        f.scanned[it] = described.it.type
    sides = [] if sided else _side_tests(f, described, it)
    return domain, [*_what_tests(f, described, it, known), *sides, *_filter_tests(f, described, it)]


def members(
    f: Function, described: ir.Description, also: str | None = None, it: str | None = None, *, guarded: bool = True
) -> str:
    it = it or f.local("it")
    domain, needed = search(f, described, it)
    needed += [also] if also else []
    fits = unwrapped(all_of(needed))
    if fits == FALSE:
        return "()"
    found = domain if fits == TRUE else f"[{it} for {it} in {domain} if {fits}]"
    first = precondition(described) if guarded else None
    return f"({found} if {values.plain(f, first)} else ())" if first else found


def precondition(described: ir.Description) -> ir.Expr | None:
    """A filter that starts with something not about `it` may save the whole search."""
    for each in described.filters:
        first, *others = ir.conjuncts(each.test)
        if others and described.it not in ir.variables_in(first):
            return first
    return None


def one_or_all(wanted: ir.Expr, cards: str) -> str:
    return cards if wanted.type.many else f"({cards} or (0,))[0]"


def unasked_pick(f: Function, pick: ir.Pick) -> str:
    """The top or bottom cards, or the one card that a scenario names."""
    cards = members(f, pick.description)
    if pick.how == "the":
        return f"rt.only_one(g, {cards}, {literal(pick.description.nouns[0].name)})"
    if not pick.type.many:
        return f"g.top_card({cards})" if pick.how == "top" else one_or_all(pick, cards)
    count = values.plain(f, pick.least)
    return f"g.top_cards({cards}, {count})" if pick.how == "top" else f"{cards}[: max(0, {count})]"
