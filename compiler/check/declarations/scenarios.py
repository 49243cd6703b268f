"""Scenarios: a position, some moves, and what must then be so."""

from __future__ import annotations

from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import TABLE

from ... import ir
from ...ir.declarations import Form, Property, Zone
from ...ir.rules import Mode, Setting
from ...ir.scenarios import Placed, Placement, Scenario, Step
from ...ir.types import A_PLAYER, NUMBER, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ...phrases.vocabulary import Vocabulary
from .. import typed
from ..effects import blocks
from ..meanings import meaning
from ..report import Report, alone, body_of, fits, value_of
from ..scope import Scope
from .signatures import shape
from .stages import stage_called

MOST_OF_ONE_CARD = 200


def read_scenario(line: Line, words: Vocabulary, report: Report) -> Scenario:
    name = report.read(line, "declaration")["name"]
    scenario = Scenario(name, line.span, ir.Variable(A_PLAYER, "you", "you"), words.game.modes[0].name)
    with report.catching(scenario.name):
        _ScenarioReader(scenario, words, report).read(body_of(line))
    return scenario


class _ScenarioReader:
    def __init__(self, scenario: Scenario, words: Vocabulary, report: Report) -> None:
        self.scenario = scenario
        self.words = words
        self.report = report
        self.scope = Scope(words, {"you": scenario.you}, in_scenario=True)
        self.said: set[tuple[object, ...]] = set()

    def read(self, lines: tuple[Line, ...]) -> None:
        scenario, failures = self.scenario, self.report.failures
        # The mode says who sits where, so it is read first.
        for line in sorted(lines, key=lambda line: {"mode": 0, "seats": 1}.get(line.first_key, 2) if line.colon else 2):
            with self.report.catching():
                if line.colon and scenario.steps:
                    raise Mistake(
                        "misplaced", "the position is set up before the first step", line.span, "move this line up"
                    )
                if line.colon:
                    self._position(line)
                else:
                    scenario.steps += self._steps(line)
                    alone(line)
        checks = ("expect", "cannot", "cannot choose", "cannot pass")
        if self.report.failures == failures and not any(step.kind in checks for step in scenario.steps):
            self.report.warn("no-expectation", "this scenario expects nothing", scenario.span, 'add an "expect" line')

    def _steps(self, line: Line) -> list[Step]:
        """A game may have a move that is written like "pass", "choose" or "pay with". The line can then mean either."""
        steps: list[Step] = self.report.read(line, "step", self.scope, self.scenario)
        if steps[0].moves and fits(line.head, "built-in step", self.scope, self.scenario):
            others = self.report.read(line, "built-in step", self.scope, self.scenario)
            steps += (replace(step, is_alternative=True) for step in others)
        return steps

    def _once(self, line: Line, *what: object) -> None:
        if what in self.said:
            raise Mistake("duplicate", "this scenario already says this", line.span)
        self.said.add(what)

    def _position(self, line: Line) -> None:
        scenario, scope, read = self.scenario, self.scope, self.report.read
        heading = read(line, "position", scope, scenario)
        kind, seat, what = heading.meaning, heading["seat"], heading["what"] or heading["setting"]
        self._once(line, kind, seat, what)
        if heading["order"] and not isinstance(what, Zone):
            raise Mistake("misplaced", "only a zone has a top and a bottom", heading.span_of("order"))
        if kind == "given":
            scenario.given += blocks.statements(body_of(line), scope, self.report)
        elif isinstance(what, Zone):
            placement = Placement(line.span, 0 if what.is_shared and not what.in_play else seat or 0, what, [])
            for row in body_of(line):
                self.report.read_once(row, "placed cards", scope, scenario, placement, is_list=True)
                alone(row)
            if heading["order"] and (heading["order"] == "top") != (what.seen_by == "nobody"):
                placement.cards.reverse()  # into the order in which such a zone is usually listed
            scenario.placements.append(placement)
        elif isinstance(what, Property):
            total = typed.read(what, ir.Constant(A_PLAYER, seat) if seat else typed.THE_GAME)
            value = read(value_of(line), "amount" if what.type == NUMBER else "stored value", scope, what)
            scenario.given += (ir.Assign(line.span, total, "=", value),)
        elif isinstance(what, Setting):
            scenario.settings[what.name] = read(value_of(line), "value of a setting", scope, what)
        elif kind == "mode":
            scenario.mode = read(value_of(line), "name of a mode", scope)
        elif kind == "seed":
            scenario.seed = read(value_of(line), "number")
        elif kind == "stage":
            scenario.stage = stage_called(read(value_of(line), "name of a stage", scope), self.words.game)
        elif kind == "seats":
            self._seats(value_of(line))
        elif kind == "round" and not self.words.game.round:
            raise Mistake("never-happens", f"{self.words.game.title} has no rounds", line.span)
        elif (number := read(value_of(line), "number")) > 0:
            setattr(scenario, kind, number)
        else:
            raise Mistake("wrong-value", f"{kind}s count from 1", value_of(line).span)

    def _seats(self, value: Line) -> None:
        mode, seats = _mode(self.scope, self.scenario), self.report.read(value, "number")
        if seats not in (counts := mode.seats or [len(mode.teams)]):
            allowed = f"{counts[0]} to {counts[-1]}" if mode.seats else counts[0]
            raise Mistake("wrong-value", f"{mode.name} has {allowed} seats", value.span)
        self.scenario.seats = seats if mode.seats else None


def _mode(scope: Scope, scenario: Scenario) -> Mode:
    return next(mode for mode in scope.words.game.modes if mode.name == scenario.mode)


def _teams(scope: Scope, scenario: Scenario) -> tuple[int, ...]:
    return tuple(range(1, scenario.seats + 1)) if scenario.seats else _mode(scope, scenario).teams


@meaning
def seat_of(node: Node, scope: Scope, scenario: Scenario) -> int:
    (yours, *others), role = _teams(scope, scenario), node.phrase.value
    for seat, team in enumerate(others, start=2):
        if (team == yours) == (role == "teammate"):
            return seat
    raise node.refuse("wrong-value", f"you have no {role} in {scenario.mode}")


@meaning
def numbered_seat(node: Node, scope: Scope, scenario: Scenario) -> int:
    seat, seats = int(node["number"]), len(_teams(scope, scenario))
    if not 1 <= seat <= seats:
        raise node.refuse("wrong-value", f"{scenario.mode} has players 1 to {seats}", "number")
    return seat


@meaning
def nobodys_zone(node: Node, scope: Scope) -> None:
    raise node.refuse("wrong-zone", "say whose zone this is", hint=f'write "your {node["zone"].name}:"')


@meaning
def players_total(node: Node, scope: Scope) -> Property:
    total: Property = node["total"]
    if total.storage not in ("mark", "pool") or not total.holders & A_PLAYER.names:
        raise node.refuse("wrong-type", f"{total.words} is not one of a player's totals")
    return total


@meaning
def tables_own(node: Node, scope: Scope) -> Zone | Property:
    found: Zone | Property = node["it"]
    if found.is_shared if isinstance(found, Zone) else TABLE in found.holders and found.storage in ("mark", "pool"):
        return found
    raise Mismatch


@meaning
def stored_value(node: Node, scope: Scope, stat: Property) -> ir.Expr:
    return typed.read_as(node, "value", stat.type)


@meaning
def placed_cards(node: Node, scope: Scope, scenario: Scenario, placement: Placement) -> None:
    placement.exact |= bool(node.phrase.value or node["is_exact"])
    placement.cards += (one for some in node.each("placed", scope, scenario) for one in some)


@meaning
def placed(node: Node, scope: Scope, scenario: Scenario) -> list[Placed]:
    count = 1 if node["count"] is None else node["count"]
    if count > MOST_OF_ONE_CARD:
        raise node.refuse("too-large", f"a scenario can hold {MOST_OF_ONE_CARD} of a card at most")
    card = node["card"].card if node["card"] else None
    if not (card and count == 1 and (name := node["label"])):
        return [Placed(card, None, node["face_down"])] * int(count)
    scope.names[name.casefold()] = label = ir.Variable(Type("thing", frozenset([card.type.key])), name)
    scenario.labels.append(label)
    return [Placed(card, label, bool(node["face_down"] or node["late"]))]


@meaning
def expect(node: Node, scope: Scope) -> list[Step]:
    return [Step(node.sentence.span, "expect", condition=node["condition"])]


@meaning
def end_turn(node: Node, scope: Scope) -> list[Step]:
    return [Step(node.sentence.span, "end turn")]


@meaning
def zone_without_a_colon(node: Node, scope: Scope) -> None:
    node.read("rest")
    raise node.refuse("missing-colon", "a colon goes after the zone", hint='write, for example: your hand: "Name"')


@meaning
def step_of_a_player(node: Node, scope: Scope, scenario: Scenario) -> list[Step]:
    steps: list[Step] = node.read("deed", scope, node.read("seat", scope, scenario), node["deny"])
    return steps


@meaning
def pass_(node: Node, scope: Scope, seat: int, deny: bool) -> list[Step]:
    return [Step(node.sentence.span, "cannot pass" if deny else "pass", seat)]


def _times(counted: Node) -> int:
    return max(1, min(int(counted["count"] or 1), MOST_OF_ONE_CARD))


@meaning
def pay(node: Node, scope: Scope, seat: int) -> list[Step]:
    paid = [one["what"] for one in node.each("paid") for _ in range(_times(one))]
    cards = tuple(ir.Constant(Type("value"), one) if isinstance(one, str) else one for one in paid)
    return [Step(node.sentence.span, "pay", seat, cards=cards)]


@meaning
def thing_in_a_step(node: Node, scope: Scope) -> ir.Expr:
    return typed.read_as(node, "it", Type("thing"))


@meaning
def answers(node: Node, scope: Scope, seat: int, deny: bool) -> list[Step]:
    step = Step(node.sentence.span, "cannot choose" if deny else "choose", seat)
    given = [one["answer"] for one in node.each("answer") for _ in range(_times(one))]
    return [replace(step, cards=(one,)) if isinstance(one, ir.Expr) else replace(step, answer=one) for one in given]


@meaning
def value_as_an_answer(node: Node, scope: Scope) -> str:
    return str(node["value"].name)


@meaning
def move(node: Node, scope: Scope) -> tuple[Form, list[ir.Expr]]:
    return node.declared[0], node.read("cards", scope, node.declared[0])


@meaning
def make_a_move(node: Node, scope: Scope, seat: int, deny: bool) -> list[Step]:
    """Moves that are written alike, such as playing a unit and playing a spell, are all meant."""
    form, cards = node["move"]
    moves = tuple(one for one in scope.words.game.moves if shape(one.form, loosely=True) == shape(form, loosely=True))
    action = node["action"] if any(one.native for one in moves) else None
    return [Step(node.sentence.span, "cannot" if deny else "move", seat, moves, tuple(cards), action)]
