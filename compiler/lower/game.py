"""The game's own module: its moves, its phases and checks, its zones, its resources and its score."""

from __future__ import annotations

from dataclasses import replace

from cardlang.runtime.for_compiler import SEAT_ORDER

from .. import ir
from ..ir.declarations import ANY_NUMBER, Game, Zone
from ..ir.rules import Resources, Routine, Score
from ..ir.types import PLACE
from . import declarations, descriptions, moves, scans, stats
from .abilities import Bundles
from .builder import Module
from .cards import BLANK, write_card
from .names import slug
from .operations import Owner
from .statements import Statements
from .terms import CARD, EMPTY, Name, all_of, builtin, each, either, function, g, imported, negated, of
from .values import Function

_BLANK_VALUES = {"number": 0, "truth": False, "text": "", "value": "", "description": None}


def write_game(module: Module, game: Game) -> None:
    bundles, own_moves = Bundles(module), [move for move in game.moves if not move.native]
    for card_type, innate in game.all_innate:
        bundles.declare_innate(card_type, innate)
    for move in own_moves:
        module.declare(move, f"MOVE_{moves.move_name(move).upper()}")
    fields = [stat for stat in game.declared.properties if stat.storage == "field"]
    blank = {stat.key: () if stat.type.many else _BLANK_VALUES[stat.type.kind] for stat in fields}
    module.define(module.declare(BLANK, "BLANK_FIELDS"), of(blank))
    declarations.write(module, game.declared, bundles)
    for move in own_moves:
        moves.write_move(module, move)
    kinds = {"game": list(game.routines.values()), "round": game.round, "phase": game.turn, "state": game.checks}
    for kind, routines in kinds.items():
        for routine in routines:
            _routine(module, routine, kind)
    for zone in game.zones:
        _zone(module, zone)
    if game.resources:
        _resources(module, game.resources)
    if game.score:
        _score(module, game.score)
    if ranking := game.ranking:
        module.owner = Owner("the result")
        f = Function(module, module.declare(ranking, "player_result"), ranking.span, [ranking.you])
        f.giving([f.value(part) for part, _ in ranking.parts])
    bundles.flush()
    for card in game.declared.cards:
        write_card(bundles, card)


def _routine(module: Module, routine: Routine, kind: str) -> None:
    module.owner = Owner(f"the {routine.name}{' phase' if kind in ('round', 'phase') else ''}")
    name = module.declare(routine, f"{kind}_{slug(routine.name, 'named')}")
    f = Function(module, name, routine.span, [routine.you])
    f.is_hot = kind == "state"
    if kind == "game" and routine.name.endswith("deck rules"):
        f.takes("broken")
    if kind == "round" or ((kind, routine.name) == ("game", "setup") and SEAT_ORDER not in module.game.policies):
        f.names[routine.you] = g.active  # whoever goes first, as far as that is settled, or had the last turn
    Statements(f).write(routine.body)
    f.finish(routine.name)


def _resources(module: Module, resources: Resources) -> None:
    names = "resource_sources", "most_sources", "use_source"
    sources, most, use = (Function(module, module.fresh(name), takes=[resources.you]) for name in names)
    sources.is_hot = True
    found = ir.Each(resources.sources.it.type.several, resources.sources) if resources.sources else None
    sources.give(scans.value(sources, found) if found else EMPTY)
    most.give(most.value(resources.most) if resources.most else ANY_NUMBER)
    if resources.sources and resources.use:
        use.takes(resources.sources.it)
        Statements(use).write(resources.use.body)
    fields = [p for p in module.game.declared.properties if p.key == resources.kinds and p.storage == "field"]
    kinds, cards = stats.read(sources, fields[0], CARD) if fields else EMPTY, Name("cards")
    kinds = either(kinds, [kinds], EMPTY) if fields and not fields[0].type.many else kinds
    made = imported.Resources(
        module.survey.pools,
        function(g, cards, gives=each(kinds, (CARD, cards))),
        *(f.finish() for f in (sources, most, use)),
        builtin.frozenset(sorted(module.survey.means_reads(resources, fields))),
    )
    module.define(module.declare(resources, "RESOURCES"), made)


def _score(module: Module, score: Score) -> None:
    module.owner = Owner("the score")
    f = Function(module, module.declare(score, "player_score"), score.span, [score.you])
    total = f.let("total", 0)
    for part, span in score.parts:
        f.span = span
        f.assign(total, f.value(part), "+=")
    f.giving(total)


def _zone_function(module: Module, zone: Zone, what: str, described: ir.Description) -> Function:
    assert isinstance(described.you, ir.Variable)
    name = module.declare((what, zone), f"{what}_in_{slug(zone.name, 'zone')}")
    return Function(module, name, zone.span, [described.you, "card"])


def _zone(module: Module, zone: Zone) -> None:
    if zone.starts_with:
        f = _zone_function(module, zone, "starts", zone.starts_with)
        f.giving(all_of(*descriptions.tests(f, zone.starts_with, CARD)))
    if zone.room:
        most, described = zone.room
        f = _zone_function(module, zone, "room", described)
        with f.branch(negated(all_of(*descriptions.tests(f, described, CARD)))):
            f.give(ANY_NUMBER)
        there = replace(described, place=ir.Place(PLACE, zone, "player", described.you))  # who may be the table
        f.giving(f.value(most) - builtin.len(descriptions.members(f, there)))
