"""The game's module, and the table that ties it and its sets together for the runtime."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardlang.runtime.for_compiler import SEAT_ORDER

from .. import ir
from ..ir.declarations import ANY_NUMBER, Game, Program, Property, Resources, Routine, Score, Zone
from ..ir.types import NUMBER, PLACE, PLAYER, UNTYPED
from . import descriptions, moves, scans, values, vocabulary
from .blocks import Blocks
from .bundles import Bundles, listing
from .logic import all_of
from .modules import Function, Module, literal, sequence, slug

BLANK = "blank fields"
_BLANK_VALUES = {"number": 0, "truth": False, "text": "", "value": "", "description": None}


def write_game(module: Module, game: Game) -> None:
    bundles = Bundles(module)
    vocabulary.declare_all(module, game.declared, bundles)
    for card_type in game.types.values():
        for innate in card_type.innate:
            bundles.declare_innate(card_type, innate.bundle)
    for move in game.moves:
        if not move.native:
            module.declare(move, f"MOVE_{moves.move_name(move).upper()}")
    fields = [stat for stat in game.declared.properties if stat.storage == "field"]
    blank = {stat.key: () if stat.type.many else _BLANK_VALUES[stat.type.kind] for stat in fields}
    module.add([(f"{module.declare(BLANK, 'BLANK_FIELDS')} = {literal(blank)}", None)])
    vocabulary.write_all(module, game.declared, bundles)
    for move in game.moves:
        if not move.native:
            moves.write_move(module, move)
    for routine in game.routines.values():
        _routine(module, routine, "game")
    for routine in game.turn:
        _routine(module, routine, "phase")
    for routine in game.checks:
        _routine(module, routine, "state")
    for zone in game.zones:
        _zone(module, zone)
    if game.resources:
        _resources(module, game.resources)
    if game.score:
        _score(module, game.score)
    bundles.flush()
    for card in game.declared.cards:
        bundles.card(card, module.use(BLANK))


def _routine(module: Module, routine: Routine, kind: str) -> None:
    module.owner = (f"the {routine.name}{' phase' if kind == 'phase' else ''}", False)
    name = module.declare(routine, f"{kind}_{slug(routine.name, 'named')}")
    f = Function(module, name, routine.span).parameter(
        routine.you, *(["broken"] if routine.name == "deck rules" and kind == "game" else [])
    )
    f.is_hot = kind == "state"
    if (kind, routine.name) == ("game", "setup") and SEAT_ORDER not in module.survey.game.policies:
        f.names[routine.you] = "g.active"  # whoever goes first, as far as that is settled
    Blocks(f).write(routine.body)
    f.finish(routine.name)


def _resources(module: Module, resources: Resources) -> None:
    def function(name: str) -> Function:
        return Function(module, module.declare(name, name)).parameter(resources.you)

    sources, most, use = function("resource_sources"), function("most_sources"), function("use_source")
    sources.is_hot = True
    each = ir.Each(resources.sources.it.type.several, resources.sources) if resources.sources else None
    sources.line(f"return {scans.plain(sources, each) if each else '()'}")
    most.line(f"return {values.plain(most, resources.most) if resources.most else ANY_NUMBER}")
    if resources.sources and resources.use:
        Blocks(use.parameter(resources.sources.it)).write(resources.use.body)
    fields = [p for p in module.package.game.declared.properties if p.key == resources.kinds and p.storage == "field"]
    made = values.read(sources, fields[0], "card") if fields else "()"
    made = f"({made},) if {made} else ()" if fields and not fields[0].type.many else made
    functions = [literal(module.survey.pools), f"lambda g, cards: [{made} for card in cards]"]
    functions += [sources.finish(), most.finish(), use.finish()]
    functions.append(f"frozenset({literal(sorted(module.survey.means_reads(resources, fields)))})")
    module.assign(module.declare(resources, "RESOURCES"), "Resources", functions)


def _score(module: Module, score: Score) -> None:
    module.owner = ("the score", False)
    f = Function(module, module.declare(score, "player_score"), score.span).parameter(score.you)
    f.line("total = 0")
    for part, span in score.parts:
        f.span = span
        f.line(f"total += {values.plain(f, part)}")
    f.line("return total")
    f.finish()


def _zone_function(module: Module, zone: Zone, what: str, described: ir.Description) -> Function:
    assert isinstance(described.you, ir.Variable)
    name = module.declare((what, zone), f"{what}_in_{slug(zone.name, 'zone')}")
    return Function(module, name, zone.span).parameter(described.you, "card")


def _zone(module: Module, zone: Zone) -> None:
    if zone.starts_with:
        f = _zone_function(module, zone, "starts", zone.starts_with)
        f.line(f"return {all_of(descriptions.tests(f, zone.starts_with, 'card'))}")
        f.finish()
    if zone.room:
        most, described = zone.room
        f = _zone_function(module, zone, "room", described)
        with f.branch(f"not ({all_of(descriptions.tests(f, described, 'card'))})"):
            f.line(f"return {ANY_NUMBER}")
        there = replace(described, place=ir.Place(PLACE, zone, "player", described.you))
        f.line(f"return {values.code(f, most)} - len({descriptions.members(f, there)})")
        f.finish()


def write_rulebook(module: Module, program: Program) -> None:
    game, survey = program.game, module.survey
    stats = [stat for declared in program.declarations for stat in declared.properties]
    f = Function(module, module.declare("totals", "start_totals")).parameter("player")
    for innate in game.types[PLAYER].innate:
        f.line(f'rt.give(g, player, player, {module.use(innate.bundle)}, (), "")')
    for stat in stats:
        if stat.storage == "mark" and stat.formula and stat.subject:
            f.names[stat.subject] = "player"
            f.line(
                f"g.mark({values.mark_holder(stat, 'player')}, {literal(stat.key)}, {values.plain(f, stat.formula)})"
            )
    f.finish()
    checks = [(module.use(check), reads) for check, reads in zip(game.checks, survey.check_reads, strict=True)]
    checks = ([("rt.settle_control", survey.control_reads)] if survey.control_reads else []) + checks
    counters = [
        f"({literal(counter.property.key)}, ({literal(counter.name)}, {module.use(counter.bundle)}))"
        for declared in program.declarations
        for counter in declared.counters
    ]
    gained = {key: kind.gained for key, kind in game.types.items() if kind.gained}
    changing = [stat for stat in stats if stat.storage != "mark" and stat.hook in survey.heard]
    changing = [stat for stat in changing if stat in survey.read or stat.is_type]
    changeable = []
    for kind in sorted({kind for stat in changing for kind in stat.holders} - {PLAYER}):
        readers = (f"({literal(s.hook)}, {module.use(('read', s))})" for s in changing if s.holders & {kind, *gained})
        changeable.append(f"({literal(kind)}, {sequence(readers)})")
    zones = "".join(f"        {literal(zone.key)}: {_zone_entry(module, zone)},\n" for zone in game.zones)
    settings = "".join(
        f"        {literal(s.name)}: Setting({literal(s.default)}, {literal(s.choices)}, {s.least}, {s.most}),\n"
        for s in game.settings
    )

    def routine(name: str) -> str:
        return module.use(game.routines[name]) if name in game.routines else "lambda *_: False"

    members = {
        "name": literal(game.name),
        "title": literal(game.title),
        "zones": f"{{\n{zones}    }}",
        "deck_zone": literal(next(zone.key for zone in game.zones if zone.holds_deck)),
        "types": literal([UNTYPED, *game.types]),
        "modes": listing(
            [f"Mode({literal(m.name)}, {literal(m.teams)}, {literal(m.settings)}, {m.turn_order})" for m in game.modes]
        ),
        "settings": f"{{\n{settings}    }}",
        "blank_fields": module.use(BLANK),
        "tokens": listing([module.use(card) for card in game.declared.cards]),
        "start_totals": f.name,
        "check_deck": routine("deck rules"),
        "setup": routine("setup"),
        "scenario_setup": routine("scenario setup"),
        "turn": listing([f"({literal(part.name)}, {module.use(part)})" for part in game.turn]),
        "scenario_start": str(game.scenario_start),
        "checks": listing([f"Check({check}, frozenset({literal(sorted(reads))}))" for check, reads in checks]),
        "stats": f"dict({listing(changeable)})",
        "shown": listing(list(_shown(f, stats))),
        "keywords": listing(
            [_shown_entry(stat.name, stat.name, stat, _read(f, stat)) for stat in stats if stat.storage == "keyword"]
        ),
        "linked": f"frozenset({literal(sorted(survey.linked))})",
        "own_gaps": literal({hook: sorted(gaps) for hook, gaps in sorted(survey.own_gaps.items()) if gaps}),
        "heard": f"frozenset({listing([literal(hook) for hook in sorted(survey.heard)])})",
        "features": f"frozenset({literal(sorted(survey.features))})",
        "counters": f"dict({listing(counters)})",
        "gained_types": listing([f"({literal(key)}, {module.use(('read', stat))})" for key, stat in gained.items()]),
        "remembered": f"frozenset({literal(sorted(survey.remembered))})",
        "resources": module.use(game.resources) if game.resources else "None",
        "score": module.use(game.score) if game.score else "None",
        "advanced_to": f"frozenset({literal(sorted(survey.advanced_to))})",
        "policies": f"frozenset({listing([literal(policy) for policy in sorted(game.policies)])})",
    }
    module.assign("BOOK", "Rulebook", [f"{name}={value}" for name, value in members.items()])


def _zone_entry(module: Module, zone: Zone) -> str:
    arguments = [literal(zone.name), literal(zone.seen_by), f"in_play={zone.in_play}"]
    arguments += [f"starts_with={module.use(('starts', zone))}"] if zone.starts_with else []
    arguments += [f"room_left={module.use(('room', zone))}"] if zone.room else []
    return f"Zone({', '.join(arguments)})"


def _shown(f: Function, stats: list[Property]) -> Iterator[str]:
    pools = {stat.maximum: stat for stat in stats if stat.maximum}
    for stat in stats:
        if stat in pools:
            if pools[stat].shown:
                pool, name = pools[stat], stat.name.casefold()
                yield _shown_entry(name, stat.words, pool, _read(f, pool))
                yield _shown_entry(f"max_{name}", f"max {stat.words}", stat, _read(f, stat))
        elif stat.shown and stat.storage not in ("keyword", "pool"):
            absent = " or None" if _may_be_absent(stat, f.survey.game) else ""
            yield _shown_entry(stat.key, stat.words, stat, _read(f, stat) + absent)
        elif stat.is_shown_when_changed and stat.hook in f.survey.heard:
            changed = f"(now if (now := {_read(f, stat)}) != {values.formula(f, stat, 'card')} else None)"
            yield _shown_entry(stat.key, stat.words, stat, changed)


def _read(f: Function, stat: Property) -> str:
    return values.read(f, stat, "card")


def _may_be_absent(stat: Property, game: Game) -> bool:
    specs = [spec for kind in game.types.values() for spec in kind.fields.values() if spec.property is stat]
    is_optional = any((spec.optional and spec.default is None) or spec.optional_for for spec in specs)
    return stat.type == NUMBER and (is_optional or (stat.storage == "mark" and not stat.formula))


def _shown_entry(name: str, label: str, stat: Property, value: str) -> str:
    adjective = ", True" if stat.type.kind == "value" and stat.type.names == {stat.key} else ""
    holders = sorted(stat.holders - {PLAYER} if stat.storage == "keyword" else stat.holders - {""})
    read = f"lambda g, card: {value}"
    return f"Shown({literal(name)}, {literal(label)}, frozenset({literal(holders)}), {read}{adjective})"
