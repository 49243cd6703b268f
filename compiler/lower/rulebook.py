"""The table that ties a game and its sets together for the runtime."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardlang.runtime.for_compiler import ANY_CHANGE, TABLE

from ..analysis.reach import asks_a_player, takes_turns
from ..ir.declarations import STAYS_IN_PLAY, CardType, Game, Program, Property, Zone
from ..ir.rules import Routine, Stage
from ..ir.types import NUMBER, PLAYER, TRUTH, UNTYPED
from . import stats
from .builder import Body, Module
from .cards import BLANK
from .terms import (
    CARD,
    EMPTY,
    NONE,
    YOU,
    Global,
    Name,
    Term,
    all_of,
    any_of,
    binary,
    builtin,
    either,
    function,
    g,
    imported,
    rt,
    spread,
)
from .values import Function


def _set(names: Iterable[str]) -> Term:
    return builtin.frozenset(sorted(names))


def write_rulebook(module: Module, program: Program) -> None:
    game, survey, use = program.game, module.survey, module.use
    properties = [stat for declared in program.declarations for stat in declared.properties]
    f = _start_totals(module, properties, game.types[PLAYER], "start_totals")
    for_table = _start_totals(module, properties, game.itself, "start_table")
    decks = sorted((zone for zone in game.zones if zone.holds_deck), key=lambda zone: zone.is_shared)
    checks = [(use(check), reads) for check, reads in zip(game.checks, survey.check_reads, strict=True)]
    checks = ([(rt.settle_control, survey.control_reads)] if survey.control_reads else []) + checks
    counters = [counter for declared in program.declarations for counter in declared.counters]
    keywords = [stat for stat in properties if stat.storage == "keyword"]
    watched = [stat for stat in keywords if stat.name in survey.watched_keywords]
    checks += [(rt.notice_keywords, {ANY_CHANGE})] if watched else []
    gained = {key: kind.gained for key, kind in game.types.items() if kind.gained}
    changing = [stat for stat in properties if stat.storage != "mark" and stat.hook in survey.heard]
    changing = [stat for stat in changing if stat in survey.read or stat.is_type]
    changeable = {
        kind: [(stat.hook, use(("read", stat))) for stat in changing if stat.holders & {kind, *gained}]
        for kind in sorted({kind for stat in changing for kind in stat.holders} - {PLAYER})
    }

    stages = game.stages or ([Stage("", game.span, game.round)] if game.round else [])
    lasting = {key for key, kind in game.types.items() if kind.has(STAYS_IN_PLAY)}

    def routine(name: str) -> Term:
        return use(game.routines[name]) if name in game.routines else function(spread(Name("_")), gives=False)

    book = imported.Rulebook(
        name=game.name,
        title=game.title,
        zones={zone.key: _zone(module, zone) for zone in game.zones},
        deck_zone=decks[0].key,
        types=[UNTYPED, *game.types],
        modes=[imported.Mode(m.name, m.teams, m.settings, m.turn_order, seats=m.seats or None) for m in game.modes],
        settings={one.name: imported.Setting(one.default, one.choices, one.least, one.most) for one in game.settings},
        blank_fields=use(BLANK),
        tokens=[use(card) for card in game.declared.cards],
        start_totals=f.name,
        check_deck=routine("deck rules"),
        setup=routine("setup"),
        scenario_setup=routine("scenario setup"),
        turn=[(part.name, use(part)) for part in game.turn],
        scenario_start=game.scenario_start,
        checks=[imported.Check(check, _set(reads)) for check, reads in checks],
        stats=changeable,
        shown=list(_shown(f, properties)),
        keywords=[_shown_entry(stat.name, stat.name, stat, stats.read(f, stat, CARD)) for stat in keywords],
        linked=_set(survey.linked),
        own_gaps={hook: sorted(gaps) for hook, gaps in sorted(survey.own_gaps.items()) if gaps},
        heard=_set(survey.heard),
        features=_set(survey.features),
        counters={counter.property.key: (counter.name, use(counter.bundle)) for counter in counters},
        gained_types=[(key, use(("read", stat))) for key, stat in gained.items()],
        losable_types=[key for key, stat in gained.items() if stat.can_be_lost] or None,
        watched_keywords=[(stat.name, stat.key, function(g, CARD, gives=stats.read(f, stat, CARD))) for stat in watched]
        or None,
        remembered=_set(survey.remembered),
        resources=use(game.resources) if game.resources else NONE,
        score=_score(module),
        lasting_types=_set(lasting),
        measures=list(_measures(f, game, lasting)) or None,
        measured_marks=_set(stat.key for stat in properties if _is_a_stored_amount(stat)),
        has_table=survey.has_table,
        start_table=for_table.name if survey.has_table else None,
        shared_deck_zone=decks[-1].key if decks[-1].is_shared else None,
        check_shared_deck=routine("shared deck rules") if "shared deck rules" in game.routines else None,
        stages=[_stage(module, stage) for stage in stages] or None,
        scenario_stage=_scenario_start(game, [stage.round for stage in stages]) or None,
        round_marks=[stat.key for stat in properties if stat.for_one_round] or None,
        private_marks=_set({stat.key for stat in properties if stat.is_private}),
        ranking=game.ranking and use(game.ranking),
        ranking_signs=game.ranking and game.ranking.signs,
        is_score_open=game.ranking and survey.is_open(game.ranking.parts[0][0]),
        advanced_to=_set(survey.advanced_to),
        policies=_set(game.policies),
    )
    module.define(Global("BOOK"), book, is_root=True)


def _score(module: Module) -> Term:
    """With none of their own, bots go by the result."""
    score, ranking = module.game.score, module.game.ranking
    if score or not ranking:
        return module.use(score) if score else NONE
    return function(g, YOU, gives=binary(ranking.signs[0], "*", module.use(ranking)(g, YOU)[0]))


def _is_a_stored_amount(stat: Property) -> bool:
    return stat.storage == "mark" and stat.type in (NUMBER, TRUTH) and bool(stat.holders - {PLAYER, TABLE})


def _measures(f: Body, game: Game, lasting: set[str]) -> Iterator[Term]:
    for stat in game.declared.properties:
        holders = stat.holders & lasting if stat.storage in ("field", "pool") and stat.type == NUMBER else set()
        is_a_status = stat.storage == "mark" and stat.type == TRUTH
        if PLAYER in stat.holders and (is_a_status or (stat.storage != "field" and stat.type == NUMBER)):
            holders = {*holders, PLAYER}
        if holders:
            read = function(g, CARD, gives=stats.read(f, stat, CARD))
            yield imported.Shown(f"max {stat.name}" if stat.is_maximum else stat.key, "", _set(holders), read)


def _stage(module: Module, stage: Stage) -> Term:
    start = _scenario_start(module.game, [[part] for part in stage.round])
    return imported.StageOfPlay(stage.name, [(part.name, module.use(part)) for part in stage.round], start)


def _scenario_start(game: Game, stretches: list[list[Routine]]) -> int:
    """Unless the rules say otherwise, a scenario starts with the first in which turns are taken.

    With no turns it is the first in which a player is asked, so that a deal does not undo the scenario's position.
    """
    parts = [(at, part) for at, some in enumerate(stretches) for part in some]
    marked = [at for at, part in parts if part.starts_scenarios]
    taking = [at for at, part in parts if takes_turns(part.body)]
    return (marked or taking or [at for at, part in parts if asks_a_player(part.body)] or [0])[0]


def _start_totals(module: Module, properties: list[Property], kind: CardType, name: str) -> Body:
    f = Function(module, module.fresh(name), takes=["player"])
    player = f.parameters[-1]
    for innate in kind.innate:
        f.run(rt.give(g, player, player, module.use(innate.bundle), EMPTY, ""))
    for stat in properties:
        if stat.storage == "mark" and stat.formula and stat.subject and kind.key in stat.subject.type.names:
            f.names[stat.subject] = player
            f.run(g.mark(stats.mark_holder(stat, player), stat.key, f.value(stat.formula)))
    f.finish()
    return f


def _zone(module: Module, zone: Zone) -> Term:
    return imported.Zone(
        zone.name,
        zone.seen_by,
        zone.in_play,
        starts_with=module.use(("starts", zone)) if zone.starts_with else None,
        room_left=module.use(("room", zone)) if zone.room else None,
        is_shared=zone.is_shared,
        kind=zone.kind or None,
    )


def _shown(f: Body, properties: list[Property]) -> Iterator[Term]:
    pools = {stat.maximum: stat for stat in properties if stat.maximum}
    for stat in properties:
        if stat in pools:
            if pools[stat].shown:
                pool, name = pools[stat], stat.name.casefold()
                yield _shown_entry(name, stat.words, pool, stats.read(f, pool, CARD))
                yield _shown_entry(f"max_{name}", f"max {stat.words}", stat, stats.read(f, stat, CARD))
        elif stat.shown and stat.storage not in ("keyword", "pool"):
            value = stats.read(f, stat, CARD)
            value = all_of(value, g.face[value].name) if stat.type.kind == "thing" else value
            value = all_of(value[0], g.book.zones[value[0]].name) if stat.type.kind == "place" else value
            value = any_of(value, NONE) if _may_be_absent(stat, f.survey.game) else value
            yield _shown_entry(stat.key, stat.words, stat, value)
        elif stat.is_shown_when_changed and stat.hook in f.survey.heard:
            now = Name("now")
            is_changed = binary(binary(now, ":=", stats.read(f, stat, CARD)), "!=", stats.formula(f, stat, CARD))
            yield _shown_entry(stat.key, stat.words, stat, either(is_changed, now, NONE))


def _may_be_absent(stat: Property, game: Game) -> bool:
    specs = [spec for kind in game.types.values() for spec in kind.fields.values() if spec.property is stat]
    is_optional = any((spec.optional and spec.default is None) or spec.optional_for for spec in specs)
    is_stored = stat.storage == "mark" and not stat.formula
    return stat.type.kind == "thing" or (stat.type == NUMBER and (is_optional or is_stored))


def _shown_entry(name: str, label: str, stat: Property, value: Term) -> Term:
    is_adjective = (
        [True] if stat.storage == "field" and stat.type.kind == "value" and stat.type.names == {stat.key} else []
    )
    holders = stat.holders - {PLAYER if stat.storage == "keyword" else UNTYPED}
    return imported.Shown(name, label, _set(holders), function(g, CARD, gives=value), *is_adjective)
