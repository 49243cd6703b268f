"""Follows statements through the game's verbs, to find what they may change and which events they may cause."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from ... import ir
from ...ir.declarations import Card, Event, Keyword, Native, Verb
from ...ir.types import NUMBER, PLAYER, UNTYPED
from ..types_and_zones import NOWHERE, PLAY, Kinds, is_plain, zone_key, zone_of
from .dependencies import may_end_a_chain, watched

T = TypeVar("T")
RESOURCES, FACE, ABILITIES = "resources", "face", "abilities"
MASK = "mask"  # the card that a face-down one in play counts as
_DEEPEST = 120  # blocks inside blocks, through all the verbs that call each other
ADVANCE = "advance"
_MOVES = ("move", "move_to_bottom", "move_face_down", ADVANCE)
_MAKES = ("create", "create_in_place_of", "duplicate")
_REMOVE = "remove"
_DESTINATIONS = {_REMOVE: NOWHERE, "create_in_place_of": PLAY}  # of the moves that name no zone
_CHANGES_NOTHING = ("show", "shuffle")


class Thing(NamedTuple):
    """What is known of a card or player. None is unknown."""

    kinds: frozenset[str]
    zone: str | None = None
    side: str | None = None
    who: str | int | None = None  # "self", "you", "all" of its kinds, or inside a verb the index of its gap
    card: Card | None = None
    is_token: bool | None = None
    is_filtered: bool = False


Value = Thing | int | str | Keyword | None  # a str is a zone
Names = dict[ir.Variable, Value]


class Change(NamedTuple):
    """`what` is a stat, or a zone that the thing goes into (+1) or out of (-1). A direction of 0 is unknown."""

    what: object
    direction: int
    thing: Thing
    amount: int | None = None
    is_move: bool = False
    is_sure: bool = True


class Happening(NamedTuple):
    """An event, with its values as they were before it. It is sure if no condition that can change stands before it."""

    event: Event
    values: tuple[Value, ...]
    changes: tuple[Change, ...] = ()
    is_sure: bool = True


Outcome = Change | Happening


class Tracer:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.gave_up = False
        self._native = {event.key: event for event in kinds.game.declared.events if event.native}
        self._verbs: dict[tuple[Verb, tuple[Value, ...]], list[Outcome]] = {}
        self._shared: dict[Any, Any] = {}
        self._running: set[Verb] = set()
        self._depth = 0

    def of_ability(self, body: ir.Block, bundle: ir.Bundle, heading: ir.Pattern | None = None) -> list[Outcome]:
        names: Names = {
            bundle.self: Thing(bundle.self.type.names, side="friendly", who="self"),
            bundle.you: Thing(bundle.you.type.names, side="friendly", who="you"),
        }
        if heading and (zone := self._zone_entered(heading)):  # to put that card there again does nothing
            entered = bundle.self if bundle.self in heading.fillers else heading.variable
            names[entered] = self._thing(entered, names)._replace(zone=zone)
        return self.block(body, names)

    def _zone_entered(self, heading: ir.Pattern) -> str | None:
        if heading.event is self._native["arrives"] and isinstance(place := heading.fillers[-1], ir.Place):
            return zone_key(place.zone)
        return PLAY if heading.event is self._native["enters"] else None

    def block(self, body: Iterable[ir.Statement], names: Names) -> list[Outcome]:
        if self._depth > _DEEPEST:
            self.gave_up = True
            return []
        self._depth += 1
        found: dict[Outcome, None] = {}
        is_sure = True
        for statement in body:
            outcomes = self._statement(statement, names)
            found.update(dict.fromkeys(outcomes if is_sure else _unsure(outcomes)))
            is_sure = is_sure and not _may_stop(statement)
            if any(isinstance(outcome, Change) and outcome.is_move for outcome in outcomes):
                names.update({n: v._replace(zone=None) for n, v in names.items() if isinstance(v, Thing) and v.zone})
        self._depth -= 1
        return list(found)

    def operands(self, do: ir.Do, names: Names) -> list[Value]:
        return [self.value(operand, names) for operand in (do.source, do.actor, *do.arguments)]

    def changes_by(self, do: ir.Do) -> list[Change]:
        """What one line may change, knowing nothing of the lines around it."""
        return [outcome for outcome in self.call(do.verb, self.operands(do, {})) if isinstance(outcome, Change)]

    def value(self, expr: ir.Expr, names: Names) -> Value:
        match expr := ir.bare(expr):
            case ir.Variable() if expr in names:
                return names[expr]
            case ir.EventValue() if expr.gap.index > 2 and isinstance(known := names.get(expr.event), Thing):
                return Thing(expr.type.names, known.zone)
            case ir.Constant() if expr.type.kind == "number":
                return int(expr.value)
            case ir.Place():
                return zone_key(expr.zone)
            case ir.CounterName():
                return expr.counter
            case ir.CardName():
                return Thing(frozenset([expr.card.type.key]), card=expr.card, is_token=expr.card.is_token)
            case ir.Each() | ir.Pick():
                return self.described(expr.description, is_all=isinstance(expr, ir.Each))
            case ir.ValuePick(description=ir.Description() as described):
                return Thing(described.it.type.names, is_filtered=True)
            case ir.Operation(operator="as group" | "name" | "except"):
                return self.value(expr.operands[0], names)
            case ir.Operation(operator="opponent"):
                of = self.value(expr.operands[0], names)
                return Thing(expr.type.names, side="enemy" if isinstance(of, Thing) and of.side == "friendly" else None)
        if expr.type.kind == "card name":
            return Thing(self.kinds.cards, is_filtered=True)
        return Thing(expr.type.names) if expr.type.kind == "thing" else None

    def described(self, described: ir.Description, *, is_all: bool = False) -> Thing:
        zone, kinds = zone_of(described), self.kinds.widened(described.it.type.names)
        if zone == PLAY:
            kinds &= self.kinds.staying
        names = [noun.card_name.card for noun in described.nouns if isinstance(noun.card_name, ir.CardName)]
        is_filtered = any(each.words != "other" for each in described.filters) or bool(described.definitions)
        return Thing(
            kinds,
            zone,
            described.side if described.side != "allied" else None,
            "all" if is_all and not (described.filters or described.definitions or names) else None,
            names[0] if len(names) == len(described.nouns) == 1 else None,
            is_filtered=is_filtered,
        )

    def _statement(self, statement: ir.Statement, names: Names) -> list[Outcome]:
        match statement:
            case ir.Let():
                names[statement.variable] = self.value(statement.value, names) if _is_a_thing(statement.value) else None
            case ir.Do():
                found = self.call(statement.verb, self.operands(statement, names))
                return _unsure(found) if any(map(_may_run_dry, statement.arguments)) else found
            case ir.Assign(target=ir.Read() as target):
                return self._assignment(statement, target, names)
            case ir.Announce() if not statement.is_own:
                return [Happening(statement.event, tuple(self.value(value, names) for value in statement.values))]
            case ir.If():
                branches = ((statement.then, True), (statement.otherwise, False))
                known = [(body, self._given(statement.condition, holds, names)) for body, holds in branches]
                found = [one for body, inside in known if inside is not None for one in self.block(body, dict(inside))]
                return _unsure(found) if may_end_a_chain(statement.condition) else found
            case ir.ForEach() | ir.Split() | ir.Secretly():
                member = statement.member if isinstance(statement, ir.Split) else statement.variable
                found = self.block(statement.body, {**names, member: self.value(statement.group, names)})
                return _unsure(found) if _may_run_dry(statement.group) else found
            case ir.Gets():
                subject = self._thing(statement.subject, names)
                changed = [a.property for use in statement.uses for a in use.bundle.abilities if type(a) is ir.Modifier]
                return [Change(stat, 0, subject) for stat in changed] or [Change(ABILITIES, 0, subject)]
            case ir.Establish() | ir.Copy():
                return [Change(ABILITIES, 0, Thing(self.kinds.cards))]
            case ir.Stacked():
                bundle = statement.use.bundle
                inside = {**names, bundle.self: self._thing(statement.card, names)._replace(zone=None)}
                return self.block([s for a in bundle.abilities if isinstance(a, ir.Effect) for s in a.body], inside)
            case ir.Modes():
                return [one for branch in statement.branches for one in self.block(branch, dict(names))]
            case _:
                return self.block([part for part in ir.children(statement) if isinstance(part, ir.Statement)], names)
        return []

    def _thing(self, expr: ir.Expr, names: Names) -> Thing:
        value = self.value(expr, names)
        return value if isinstance(value, Thing) else Thing(expr.type.names)

    def _assignment(self, change: ir.Assign, target: ir.Read, names: Names) -> list[Outcome]:
        direction, by = {"+=": 1, "-=": -1, "=": 0}[change.operator], change.value
        if target.type.kind == "thing":
            return []
        if not direction and isinstance(by, ir.Constant) and target.type.kind == "truth":
            return [Change(target.property, 1 if by.value else -1, self._thing(target.subject, names), 1)]
        for node in ir.walk(by) if not direction else ():
            if ir.is_operation(node, "+", "-") and getattr(node.operands[0], "property", None) is target.property:
                direction, by = 1 if node.operator == "+" else -1, node.operands[1]
        amount = _number(self.value(by, names)) if direction else None
        return [Change(target.property, direction, self._thing(target.subject, names), amount)]

    def _given(self, test: ir.Expr, holds: bool, names: Names) -> Names | None:
        """What is known once a condition has come out this way, or None if it cannot."""
        match test:
            case ir.Operation(operator="not"):
                return self._given(test.operands[0], not holds, names)
            case ir.Operation(operator="and" | "or") if (test.operator == "and") == holds:
                first = self._given(test.operands[0], holds, names)
                return None if first is None else self._given(test.operands[1], holds, first)
            case ir.Operation(operator="and" | "or"):
                one, other = (self._given(operand, holds, names) for operand in test.operands)
                if one is None or other is None:
                    return other if one is None else one
                return {name: _either(one[name], other[name]) for name in names}
            case ir.Operation(operator="==") if holds and test.operands[0].type.kind == "place":
                zones = {self.value(operand, names) for operand in test.operands}
                return names if None in zones or len(zones) == 1 else None
            case ir.Operation(operator="zone is in play") if zone := self.value(test.operands[0], names):
                return names if (zone == PLAY) == holds else None
            case ir.Matches(subject=ir.Variable() as name) if isinstance(thing := names.get(name), Thing):
                described, kinds = test.description, thing.kinds
                if holds and any(ir.is_operation(each.test, "face-down") for each in described.filters):
                    kinds = frozenset([UNTYPED])
                elif holds:
                    kinds &= self.kinds.widened(described.it.type.names)
                elif is_plain(described):
                    kinds -= described.it.type.names
                return {**names, name: thing._replace(kinds=kinds)} if kinds else None
        return names

    def call(self, verb: Verb, values: list[Value]) -> list[Outcome]:
        """`values` are the source, the player, and those of the gaps. A verb is traced once for all like values."""
        for gap in verb.gaps:
            thing = values[gap.index - 1]
            if isinstance(thing, Thing) and gap.description and gap.type.kind == "thing":
                kinds = self.kinds.widened(thing.kinds) & self.kinds.widened(gap.type.names)
                if not kinds:
                    return []
                values[gap.index - 1] = thing._replace(kinds=kinds, zone=zone_of(gap.description) or thing.zone)
        if verb.native:
            return self._built_in(verb.native, values)
        if verb in self._running:
            return []
        general = tuple(Thing(v.kinds, v.zone, who=at) if isinstance(v, Thing) else v for at, v in enumerate(values))
        if (verb, general) not in self._verbs:
            self._running.add(verb)
            self._verbs[verb, general] = self._inside(verb, general)
            self._running.remove(verb)
        return _for_caller(self._verbs[verb, general], values, self._shared)

    def _inside(self, verb: Verb, values: tuple[Value, ...]) -> list[Outcome]:
        gaps = (verb.source, verb.you, *verb.gaps)
        found = self.block(verb.body, {gap.variable: value for gap, value in zip(gaps, values, strict=True)})
        changes = tuple(one for one in found if isinstance(one, Change))
        found += [Happening(verb.event, values, changes)] if verb.event else []
        if all(PLAYER in change.thing.kinds for change in changes) and watched(*_tests_of(verb)):
            return [one._replace(is_sure=False) if isinstance(one, Happening) else one for one in found]
        return found

    def _move(self, function: str, values: list[Value], card: Thing) -> list[Outcome]:
        to = _DESTINATIONS.get(function) or (values[3] if isinstance(values[3], str) else None)
        if function in _MAKES:
            card = card._replace(zone=NOWHERE, is_token=to == PLAY or card.is_token, side=None)
        if function == "move_face_down" and to == PLAY:
            card = card._replace(kinds=frozenset([UNTYPED]))
        if to and to == card.zone:
            return [Change(function, 0, card)]
        moves = Change(card.zone, -1, card, is_move=True), Change(to, 1, card, is_move=True)
        heard = {
            "enters": to == PLAY,
            "leaves": card.zone == PLAY and function in _MOVES,
            "arrives": function in _MOVES,
        }
        events = (self._native[key] for key, is_heard in heard.items() if is_heard)
        return [*moves, *(Happening(event, (*values[:2], card, to)[: len(event.gaps)], moves) for event in events)]

    def _built_in(self, native: Native, values: list[Value]) -> list[Outcome]:
        function, (_, you, *rest) = native.function, values
        first = rest[0] if rest else None
        if function in (*_MOVES, *_MAKES, _REMOVE) and isinstance(first, Thing):
            return self._move(function, values, first) if first.kinds else []
        if function == "remake" and isinstance(first, Thing):
            made = rest[1] if isinstance(rest[1], Thing) else Thing(self.kinds.cards)
            return [*self._move(_REMOVE, values, first), *self._move("create", [*values[:3], first.zone], made)]
        if function == "cede" and isinstance(first, Thing):
            return [Change(function, 0, first)]
        if function in ("add_counters", "take_counters") and isinstance(rest[2], Thing):
            counted = rest[1].property if isinstance(rest[1], Keyword) else None
            return [Change(counted, 1 if function == "add_counters" else -1, rest[2], _number(first))]
        if function in ("turn_face_down", "turn_face_up") and isinstance(first, Thing):
            masks = [Change(MASK, 0, mask) for mask in rest[1:] if isinstance(mask, Thing) and first.zone == PLAY]
            return [Change(FACE, 1 if function.endswith("up") else -1, first, 1), *masks]
        player = you if isinstance(you, Thing) else Thing(frozenset([PLAYER]))
        if function in ("spend", "spend_on", "supply"):
            return [Change(RESOURCES, 1 if function == "supply" else -1, player, _number(first))]
        return [] if function in _CHANGES_NOTHING else [Change(function, 0, player)]


def _tests_of(verb: Verb) -> list[ir.Expr]:
    """What a verb requires, but for its amounts being above 0."""
    tests = [require.condition for require in verb.requires]
    return [test for test in tests if not (ir.is_operation(test, ">") and isinstance(test.operands[0], ir.Variable))]


def _is_a_thing(expr: ir.Expr) -> bool:
    return expr.type.kind in ("thing", "card name", "place")


def _number(value: Value) -> int | None:
    return value if isinstance(value, int) else None


def _either(one: Value, other: Value) -> Value:
    return one._replace(kinds=one.kinds | other.kinds) if isinstance(one, Thing) and isinstance(other, Thing) else one


def _unsure(outcomes: Iterable[Outcome]) -> list[Outcome]:
    return [outcome._replace(is_sure=False) if outcome.is_sure else outcome for outcome in outcomes]


def _may_stop(statement: ir.Statement) -> bool:
    if isinstance(statement, ir.If) and may_end_a_chain(statement.condition):
        return any(isinstance(node, ir.Stop) for node in ir.walk(statement, into_bundles=False))
    return isinstance(statement, ir.Stop)


def _may_run_dry(argument: ir.Expr) -> bool:
    """An amount that may shrink to nothing, cards that may stop fitting, or a name that is picked anew each time."""
    if isinstance(argument, ir.Variable) and argument.type.kind == "card name":
        return argument.role == "named"
    if isinstance(argument, ir.Each | ir.Pick):
        described = argument.description
        return bool(described.among or watched(*described.filters, *described.definitions))
    if argument.type.kind != "number" or isinstance(argument, ir.Constant):
        return isinstance(argument, ir.Constant) and argument.type.kind == "number" and argument.value <= 0
    return any(
        (_is_arithmetic(node) and not ir.is_operation(node, "+", "*", "max", "half_up", "for each", "generic"))
        or (isinstance(node, ir.Variable) and node.role == "named" and node.type.kind == "number")
        for node in ir.walk(argument)
    )


def _is_arithmetic(node: ir.Node) -> bool:
    operands = node.operands if isinstance(node, ir.Operation) and node.type == NUMBER else ()
    return bool(operands) and all(one.type == NUMBER for one in operands)


def _for_caller(outcomes: list[Outcome], values: list[Value], shared: dict[Any, Any]) -> list[Outcome]:
    """Puts what the caller knows of its cards in place of the verb's gaps. Equal parts are kept once, in `shared`."""

    def once(part: T) -> T:
        kept: T = shared.setdefault(part, part)
        return kept

    def known(thing: Thing) -> Thing:
        kinds, zone, side, who, card, is_token, is_filtered = thing
        given = values[who] if isinstance(who, int) else None
        if not isinstance(given, Thing):
            return thing if side is None else once(Thing(kinds, zone, None, who, card, is_token, is_filtered))
        if zone == NOWHERE:  # it is made here, and only looks like the caller's
            return thing._replace(who="copy" if given.who in ("self", "copy") else given.who, card=given.card)
        return once(Thing(kinds, zone, *given[2:]))

    def changed(change: Change) -> Change:
        what, direction, thing, amount, is_move, is_sure = change
        return once(Change(what, direction, known(thing), amount, is_move, is_sure))

    def happened(happening: Happening) -> Happening:
        parts = [known(value) if isinstance(value, Thing) else value for value in happening.values]
        changes = tuple(map(changed, happening.changes))
        return once(Happening(happening.event, tuple(parts), changes, happening.is_sure))

    return [changed(outcome) if isinstance(outcome, Change) else happened(outcome) for outcome in outcomes]
