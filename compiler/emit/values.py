"""Expressions as Python. They only read the game; whatever they pick has been picked before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlang.runtime.abilities import REMOVALS, TERMS
from cardlang.runtime.events import CANCELLED

from .. import ir
from ..model import Event, Noun, Property
from ..operators import OPERATORS
from ..types import PLAYER, TRUTH, UNTYPED, Type
from .modules import Function, literal, sequence, unwrapped

_SHORT = 40


def code(f: Function, expr: ir.Expr) -> str:
    match expr:
        case ir.Constant():
            return literal(expr.value) if not isinstance(expr.value, int) or expr.value >= 0 else f"({expr.value})"
        case ir.Variable():
            return f.names[expr]
        case ir.Reference():
            return code(f, expr.target)
        case ir.EventValue():
            return f"{f.names[expr.event]}[{expr.gap.index}]"
        case ir.Read() if expr.subject.type.many:
            member = f.local("each")
            return f"[{read(f, expr.property, member)} for {member} in {code(f, expr.subject)}]"
        case ir.Read():
            return read(f, expr.property, plain(f, expr.subject))
        case ir.SettingValue():
            return f"g.settings[{literal(expr.setting.name)}]"
        case ir.CardName():
            return literal(expr.card.key)
        case ir.CounterName():
            return literal(expr.counter.property.key)
        case ir.Deadline():
            watcher = f"{f.module.name_bundle(expr.use)}, {kept(f, expr.use)}, {literal(expr.at_latest)}"
            return f"lasting.deadline(g, {plain(f, expr.source)}, {plain(f, expr.you)}, {watcher})"
        case ir.Operation(operator="can go ahead" | "can go ahead for free") if TERMS not in f.survey.heard:
            return code(f, ir.Operation(expr.type, "has targets", expr.operands[:3]))
        case ir.Place():
            return _destination(f, expr)
        case ir.Operation(operator="sum", operands=[ir.Read(subject=ir.Variable() as group) as each]):
            return f"(sum({code(f, each)}) if {code(f, group)} else 0)"  # often empty, and then much quicker
        case ir.Operation(operator="and"):
            return f"({all_of([_operand(f, expr, operand) for operand in expr.operands])})"
        case ir.Operation(operator="max", operands=[ir.Constant(value=0), amount]):
            return at_least_zero(plain(f, amount))
        case ir.Operation():
            return OPERATORS[expr.operator].python.format(*(_operand(f, expr, operand) for operand in expr.operands))
        case ir.Matches():
            return _matches(f, expr)
        case ir.Each():
            return members(f, expr.description)
        case ir.Pick():
            return f.names[expr.result] if expr.result in f.names else unasked_pick(f, expr)
        case ir.Times():
            return times(f, expr.pattern)
        case ir.Allowed():
            return _allowed(f, expr)
    raise AssertionError(expr)


def kept(f: Function, use: ir.Use) -> str:
    """The arguments of a lasting effect. It keeps the cards as they are now, wherever this effect has moved them."""
    codes = []
    for argument in use.arguments:
        python = plain(f, argument)
        if argument in use.bundle.changed:
            python = f"lasting.cell(g, {python})"
        elif argument.type.kind == "thing":
            python = f"tuple(map(g.latest, {python}))" if argument.type.many else f"g.latest({python})"
        elif argument.type.many and not isinstance(argument, ir.Constant):
            python = f"tuple({python})"
        codes.append(python)
    return sequence(codes)


def at_least_zero(python: str) -> str:
    return f"({python} if {python} > 0 else 0)" if python.isidentifier() else f"max(0, {python})"


def plain(f: Function, expr: ir.Expr) -> str:
    return unwrapped(code(f, expr))


def _operand(f: Function, operation: ir.Operation, operand: ir.Expr) -> str:
    python = code(f, operand)
    is_associative = operation.operator in ("and", "or") or (
        operation.operator in "+-" and operand is operation.operands[0]
    )
    same = isinstance(operand, ir.Operation) and operand.operator == operation.operator
    return unwrapped(python) if same and is_associative else python


def all_of(tests: Sequence[str]) -> str:
    return " and ".join(test for test in tests if test != "True") or "True"


def mark_holder(stat: Property, subject: str) -> str:
    return f"g.table.captain.get({subject}, 0)" if stat.shared else subject


def read(f: Function, stat: Property, subject: str) -> str:
    if stat.storage == "mark":
        if stat.type.kind == "thing":
            return f"zones.linked(g, {subject}, {literal(stat.key)})"
        return f"g.marks[{mark_holder(stat, subject)}].get({literal(stat.key)}, {False if stat.type == TRUTH else 0})"
    if (
        stat.formula
        and stat.subject
        and stat.hook not in f.survey.heard
        and subject.isidentifier()
        and _is_short(stat.formula)
    ):
        return _formula(f, stat, subject)
    if ("read", stat) not in f.module.package.symbols:
        return printed_value(f, stat, subject)
    call = f"{f.module.use(('read', stat))}(g, {subject})"
    if subject in f.scanned and stat.storage != "pool" and stat.hook in f.survey.heard:
        # Lists of moves read many cards, of which few are under any effect.
        if stat.formula is None:
            return f"({call} if {may_be_changed(f, stat, subject)} else {printed_value(f, stat, subject)})"
        if stat.subject and _is_short(stat.formula):
            return f"({call} if {may_be_changed(f, stat, subject)} else {_formula(f, stat, subject)})"
    return call


def may_be_changed(f: Function, stat: Property, card: str) -> str:
    hook = literal(stat.hook)
    return f"{hook} in g.hooks" + f" or {hook} in g.face[{card}].own" * (stat.hook in f.survey.own_hooks)


def _formula(f: Function, stat: Property, subject: str) -> str:
    assert stat.subject and stat.formula
    f.names[stat.subject] = subject
    known = f.scanned.get(subject)
    if known and known.names <= stat.subject.type.names:
        f.present.add(stat.subject)
    python = code(f, stat.formula)
    f.present.discard(stat.subject)
    return python


def _is_short(formula: ir.Expr) -> bool:
    return sum(1 for _ in ir.walk(formula)) <= 12


def printed_value(f: Function, stat: Property, subject: str) -> str:
    if stat.storage == "keyword":
        # Where abilities are being removed, the keyword's own modifier says whether it is still there.
        stands = f" and ({literal(REMOVALS)} not in g.hooks or {subject} in g.became)" * (REMOVALS in f.survey.heard)
        return f"({literal(stat.key)} in g.face[{subject}].keywords{stands})"
    return f"g.face[{subject}].fields[{literal(stat.key)}]"


def event_name(f: Function, event: Event) -> str:
    return event.native or f.module.use(event)


def _destination(f: Function, place: ir.Place) -> str:
    assert place.zone is not None
    player = plain(f, place.player) if place.player else "0"
    return f"({literal(place.zone.key)}, {f'g.table.opponent[{player}]' if place.whose == 'enemy' else player})"


def _allowed(f: Function, allowed: ir.Allowed) -> str:
    if f"cannot {allowed.event.key}" not in f.survey.heard:
        return "True"
    return f"(not {forbidden(f, allowed.event, event_asked(f, allowed))})"


def event_asked(f: Function, allowed: ir.Allowed) -> list[str]:
    event = allowed.event
    values = ["0", plain(f, allowed.you) if allowed.you else "0", *["0"] * (len(event.gaps) - 2)]
    for gap, argument in zip(allowed.form.gaps, allowed.arguments, strict=True):
        values[gap.index - 1] = plain(f, argument)
    return [event_name(f, event), *values]


def may_be_heard(f: Function, hook: str, said: Sequence[str]) -> str:
    """A quick test of whether any ability in force is under an event's hook. `said` is the event's code."""
    own = [
        f"{literal(hook)} in g.face[{said[at]}].own"
        for at in sorted(f.survey.own_gaps.get(hook, ()))
        if said[at] != "0"
    ]
    return f"({' or '.join([f'{literal(hook)} in g.hooks', *own])})"


def forbidden(f: Function, event: Event, said: Sequence[str]) -> str:
    return f"({may_be_heard(f, f'cannot {event.key}', said)} and effects.forbidden(g, {sequence(said)}))"


def pattern_tests(f: Function, pattern: ir.Pattern, event: str) -> list[str]:
    found = []
    for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True):
        value = f"{event}[{gap.index}]"
        if isinstance(filler, ir.Description):
            found += tests(f, filler, value, known=gap.type if gap.index == 2 else None)
        elif isinstance(filler, ir.Place) and filler.whose != "player":
            found.append(f"{value}[0] in {literal([filler.zone.key] if filler.zone else _play_zones(f))}")
            found += [f"{value}[1] in g.table.enemies[{code(f, filler.player)}]"] if filler.player else []
        else:
            found.append(f"{value} {'in' if filler.type.many else '=='} {code(f, filler)}")
            if filler.type.kind == "thing" and not isinstance(filler, ir.Variable):
                found.append(value)
    return found


def times(f: Function, pattern: ir.Pattern, *, attempts: bool = False) -> str:
    past = f.local("past")
    history = f"g.this_turn.get({literal(pattern.event.key)}, ())"
    history += f" + g.this_turn.get({literal(CANCELLED + pattern.event.key)}, ())" * attempts
    fillers = tuple(map(_looking_back, pattern.fillers))
    return (
        f"len([{past} for {past} in {history} if {all_of(pattern_tests(f, replace(pattern, fillers=fillers), past))}])"
    )


def _looking_back(filler: ir.Expr | ir.Description) -> ir.Expr | ir.Description:
    """A past event has a card as it was then: "self" and "another" must know it in a hand, before it was played."""
    if isinstance(filler, ir.Description):
        filters = [
            replace(each, test=ir.Operation(TRUTH, "did not lead to", each.test.operands))
            if each.words == "other" and ir.is_operation(each.test, "!=")
            else each
            for each in filler.filters
        ]
        return replace(filler, filters=tuple(filters))
    if (
        isinstance(filler, ir.Variable)
        and filler.type.kind == "thing"
        and not filler.type.many
        and filler.role != "you"
    ):
        it = ir.Variable(filler.type, "it", "it")
        return ir.Description(it, None, (), (ir.Filter("", ir.Operation(TRUTH, "led to", (it, filler))),))
    return filler


def _matches(f: Function, matches: ir.Matches) -> str:
    described, bare = matches.description, ir.bare(matches.subject)
    subject = code(f, bare)
    if isinstance(bare, ir.Pick) and bare.how == "the" and described.place:
        subject = f"({subject} if {members(f, bare.description)} else 0)"  # a token may be gone
    if described.place:
        subject = f"g.current({subject})"  # where it is now, not where it last was
    # A test of its place fails for nothing, so then too its type need not be asked.
    is_there = described.place or bare in f.present or (isinstance(bare, ir.Variable) and bare.role == "you")
    known = bare.type if is_there else None
    if len(subject) <= _SHORT:
        return f"({all_of(tests(f, described, subject, known=known))})"
    it = f.local("it")
    return f"any([{all_of(tests(f, described, it, known=known))} for {it} in ({subject},)])"


def tests(
    f: Function, described: ir.Description, it: str, *, known: Type | None = None, in_play: bool = False
) -> list[str]:
    """What makes `it` fit. `known` is a type that it surely has; `in_play` stands in for a missing place."""
    where = []
    if described.among:
        where = [f"{it} in {code(f, described.among)}"]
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
    return [f"({' or '.join(either)})"] if len(either) > 1 else either


def _is_any_card(f: Function, kinds: frozenset[str]) -> bool:
    return UNTYPED in kinds and len(kinds | {PLAYER, "card"}) > len(f.survey.game.types)


def _kind_tests(f: Function, kinds: frozenset[str], it: str, known: Type | None) -> list[str]:
    if known and known.names <= kinds:
        return []
    if _is_any_card(f, kinds):
        return [it if PLAYER in kinds else f'g.face[{it}].type != "player" and {it}']
    names = sorted(kinds)
    test = f"g.face[{it}].type " + (f"== {literal(names[0])}" if len(names) == 1 else f"in {literal(names)}")
    gained = [read(f, stat, it) for stat in _gained_types(f, kinds)]
    return [f"({' or '.join([test, *gained])})" if gained else test]


def _gained_types(f: Function, kinds: frozenset[str]) -> list[Property]:
    gainable = [kind.gained for key, kind in f.survey.game.types.items() if key in kinds and kind.gained]
    return [stat for stat in gainable if stat.hook in f.survey.heard]


def _noun_tests(f: Function, described: ir.Description, noun: Noun, it: str) -> list[str]:
    if noun.card_name:
        face = f"g.printed({it})" if f.module.name == "scenarios" else f"g.face[{it}]"  # a scenario sees everything
        return [f"{face}.key == {code(f, noun.card_name)}"]
    if noun.is_opponent and described.you:
        return [f"{it} in g.table.enemies[{plain(f, described.you)}]"]
    definition = noun.definition
    if definition is None:
        return _kind_tests(f, noun.kinds, it, None)
    if isinstance(definition.you, ir.Variable):
        f.names[definition.you] = code(f, described.you) if described.you else "g.active"
    return tests(f, replace(definition, place=None), it)  # its place is only where to look by default


def _play_zones(f: Function) -> list[str]:
    return [zone.key for zone in f.survey.game.zones if zone.in_play]


def _place_tests(f: Function, described: ir.Description, it: str) -> list[str]:
    place, kinds = described.place, described.it.type.names
    if place is not None and not isinstance(place, ir.Place):
        return [f"(g.zone[{it}], g.controller[{it}]) == {code(f, place)}"]
    if kinds <= {PLAYER}:
        return []
    if place and place.whose == "anywhere":
        return [] if PLAYER in kinds else [f"g.zone[{it}]"]
    zones = (
        [place.zone.key] if place and place.zone else _play_zones(f) + ([""] if PLAYER in kinds and not place else [])
    )
    found = [f"g.zone[{it}] " + (f"== {literal(zones[0])}" if len(zones) == 1 else f"in {literal(zones)}")]
    if place and place.player:
        player = code(f, place.player)
        found.append(
            f"g.controller[{it}] " + (f"in g.table.enemies[{player}]" if place.whose == "enemy" else f"== {player}")
        )
    return found


def _side_tests(f: Function, described: ir.Description, it: str) -> list[str]:
    if not described.side or not described.you:
        return []
    you = code(f, described.you)
    whose = f"== {you}" if described.side == "friendly" else f"in {_players(f, described)}"
    return [f"g.controller[{it}] {whose}"]


def _filter_tests(f: Function, described: ir.Description, it: str) -> list[str]:
    f.names[described.it] = it
    if it.isidentifier():
        f.present.add(described.it)
    found = [code(f, each.test) for each in described.filters]
    if described.extreme:
        end, stat = described.extreme
        rival, own = f.local("rival"), code(f, stat)
        rivals = members(f, replace(described, extreme=None))
        numbers = f"[{read(f, stat.property, rival)} for {rival} in {rivals}]"
        found.append(f"{own} == {OPERATORS[end].python.format(numbers)}")
        f.names[described.it] = it
    return found


def _players(f: Function, described: ir.Description) -> str:
    if not described.side or not described.you:
        return "g.table.players"
    you = plain(f, described.you)
    return (
        f"({you},)"
        if described.side == "friendly"
        else f"g.table.{'enemies' if described.side == 'enemy' else 'allies'}[{you}]"
    )


def _cards_in(f: Function, described: ir.Description) -> tuple[str, bool]:
    """Where to look, and whether all that is there is on the right side."""
    place = described.place
    if place is not None and not isinstance(place, ir.Place):
        return f"g.cards_of({code(f, place)}[0], {code(f, place)}[1:])", False
    if place and place.whose == "anywhere":
        return "g.all_cards()", False
    zones = [place.zone.key] if place and place.zone else _play_zones(f)
    if place and place.player:
        player = plain(f, place.player)
        if place.whose == "enemy":
            return f"g.cards_of({literal(zones[0])}, g.table.enemies[{player}])", False
        return f"g.piles[{literal(zones[0])}][{player}]", False
    if len(zones) != 1 or not (described.side or (place and place.zone)):
        return "g.in_play", False
    if described.side == "friendly" and described.you:
        return f"g.piles[{literal(zones[0])}][{plain(f, described.you)}]", True
    return f"g.cards_of({literal(zones[0])}, {_players(f, described)})", True


def search(f: Function, described: ir.Description, it: str) -> tuple[str, list[str]]:
    """A sequence that holds all that fits, and the tests that are still needed."""
    kinds = described.it.type.names
    known: Type | None = None
    if described.among:
        domain, sided, known = code(f, described.among), False, described.among.type
    elif kinds <= {PLAYER}:
        domain, sided, known = _players(f, described), True, described.it.type
    else:
        domain, sided = _cards_in(f, described)
        if domain == "g.in_play" and len(cards := kinds - {PLAYER}) == 1 and not _gained_types(f, cards):
            domain, known = f"g.of_type[{literal(min(cards))}]", described.it.type
        if PLAYER in kinds and not described.place:
            domain = f"{domain} + {_players(f, described)}"
        else:
            kinds -= {PLAYER}
        if _is_any_card(f, kinds):
            known = described.it.type
    if f.is_hot and not described.among:
        f.scanned[it] = described.it.type
    sides = [] if sided else _side_tests(f, described, it)
    return domain, [*_what_tests(f, described, it, known), *sides, *_filter_tests(f, described, it)]


def members(
    f: Function, described: ir.Description, also: str | None = None, it: str | None = None, *, guarded: bool = True
) -> str:
    it = it or f.local("it")
    domain, needed = search(f, described, it)
    needed += [also] if also else []
    found = f"[{it} for {it} in {domain} if {unwrapped(all_of(needed))}]" if needed else domain
    first = precondition(described) if guarded else None
    return f"({found} if {plain(f, first)} else ())" if first else found


def precondition(described: ir.Description) -> ir.Expr | None:
    """A filter that starts with something not about `it` may save the whole search."""
    for each in described.filters:
        first, *others = ir.conjuncts(each.test)
        if others and described.it not in ir.variables_in(first):
            return first
    return None


def first_or_nothing(cards: str) -> str:
    return f"({cards} or (0,))[0]"


def unasked_pick(f: Function, pick: ir.Pick) -> str:
    """The top or bottom cards, or the one card that a scenario names."""
    cards = members(f, pick.description)
    if pick.how == "the":
        return f"only_one(g, {cards}, {literal(pick.description.nouns[0].name)})"
    if not pick.type.many:
        return f"({cards} or (0,))[{-1 if pick.how == 'top' else 0}]"
    return f"{cards}{'[::-1]' if pick.how == 'top' else ''}[: max(0, {plain(f, pick.least)})]"
