"""Scenarios: a position, some moves, and what must then be so."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line

from .. import ir
from ..ir.declarations import Card, Move, Placed, Placement, Property, Scenario, Setting, Step, Zone
from ..ir.types import A_PLAYER, NUMBER, Type
from . import cards, conditions, expressions, phrases, schema, statements, typed
from .cursor import Cursor, Mismatch
from .report import Report, alone, body_of, value_of
from .typed import expect
from .vocabulary import Scope, Vocabulary

MOST_OF_ONE_CARD = 200
_ANSWERS: dict[str, str] = {
    "no more": "done",
    "nothing": "done",
    "none": "done",
    "yes": "yes",
    "no": "no",
    **{f"{the}{way}": way for way in ("usual cost", "alternative cost") for the in ("", "the ")},
}


def read_scenario(line: Line, words: Vocabulary, report: Report) -> Scenario:
    c = report.cursor(line)
    c.at = 1
    scenario = Scenario(
        c.whole(cards.quoted_name, "scenario"), line.span, ir.Variable(A_PLAYER, "you", "you"), words.game.modes[0].name
    )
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
        for line in sorted(lines, key=lambda line: line.first_key != "mode"):
            with self.report.catching():
                if line.colon and scenario.steps:
                    raise Mistake(
                        "misplaced", "the position is set up before the first step", line.span, "move this line up"
                    )
                if line.colon:
                    self._position(line)
                else:
                    scenario.steps += self.report.read(line, self._step)
                    alone(line)
        checks = ("expect", "cannot", "cannot choose", "cannot pass")
        if self.report.failures == failures and not any(step.kind in checks for step in scenario.steps):
            self.report.warn("no-expectation", "this scenario expects nothing", scenario.span, 'add an "expect" line')

    def _once(self, line: Line, *what: object) -> None:
        if what in self.said:
            raise Mistake("duplicate", "this scenario already says this", line.span)
        self.said.add(what)

    def _position(self, line: Line) -> None:
        scenario, words = self.scenario, self.words
        subject, what = self.report.cursor(line).whole(self._position_heading)
        self._once(line, subject, what)
        if subject == "given":
            inside = self.scope.inner(in_rules=False, may_choose=False)
            scenario.given += statements.block(body_of(line), inside, self.report)
        elif isinstance(what, Zone):
            placement = Placement(line.span, int(subject), what, [])
            for row in body_of(line):
                self.report.cursor(row, is_list=True).whole(self._cards, placement)
                alone(row)
            scenario.placements.append(placement)
        else:
            c = self.report.cursor(value_of(line))
            if isinstance(what, Property):
                total = typed.read(what, ir.Constant(A_PLAYER, subject))
                scenario.given += (ir.Assign(line.span, total, "=", c.whole(expressions.amount, self.scope)),)
            elif isinstance(what, Setting):
                scenario.settings[what.name] = c.whole(schema.setting_value, what)
            elif subject == "mode":
                scenario.mode = c.whole(cards.mode_name, words)
            elif subject == "seed":
                scenario.seed = c.whole(Cursor.number)
            elif (turn := c.whole(Cursor.number)) > 0:
                scenario.turn = turn
            else:
                raise Mistake("wrong-value", "turns count from 1", c.sentence.span)

    def _position_heading(self, c: Cursor) -> tuple[str | int, object]:
        if word := c.one_of("mode", "seed", "turn", "given"):
            return word, None
        if c.take("setting"):
            return "setting", c.need_from(self.words.settings)
        if whose := c.one_of("your", "enemy"):
            player = 1 if whose == "your" else self._seat(c, "opponent")
        elif zone := self.words.zones.get(" ".join(c.keys)):
            c.at = len(c.keys)
            raise c.complain("wrong-zone", "say whose zone this is", 0, f'write "your {zone.name}:"')
        else:
            player = self._player(c)
            c.need("'s")
        if zone := c.lookup(self.words.zones):
            return player, zone
        start, total = c.at, c.need_from(self.words.properties)
        if total.type != NUMBER or total.storage not in ("mark", "pool") or not total.holders & A_PLAYER.names:
            raise c.complain("wrong-type", f"{total.words} is not one of a player's totals", start)
        return player, total

    def _seat(self, c: Cursor, role: str) -> int:
        teams = next(mode.teams for mode in self.words.game.modes if mode.name == self.scenario.mode)
        for seat, team in enumerate(teams[1:], start=2):
            if (team == teams[0]) == (role == "teammate"):
                return seat
        raise c.complain("wrong-value", f"you have no {role} in {self.scenario.mode}", c.at - 1)

    def _player(self, c: Cursor) -> int:
        word = c.need_one_of("you", "opponent", "teammate", "player")
        if word != "player":
            return 1 if word == "you" else self._seat(c, word)
        seats = next(len(mode.teams) for mode in self.words.game.modes if mode.name == self.scenario.mode)
        number = c.number()
        if not 1 <= number <= seats:
            raise c.complain("wrong-value", f"{self.scenario.mode} has players 1 to {seats}", c.at - 1)
        return number

    def _cards(self, c: Cursor, placement: Placement) -> None:
        if c.take("nothing"):
            placement.exact = True
            return
        placement.exact |= c.take("only")
        first = c.at
        while c.at == first or (c.take(",") and not c.done):
            start = c.at
            count = c.number() if c.sees("number") else 1
            if count > MOST_OF_ONE_CARD:
                raise c.complain("too-large", f"a scenario can hold {MOST_OF_ONE_CARD} of a card at most", start)
            card: Card | None = None
            if not c.take("filler"):
                name = c.token("text", "a card's name in quotes")
                card = c.named(self.words.card(name.value, name.span))
            label, face_down = None, c.take("face down")
            if card and count == 1 and c.take("as"):
                label = ir.Variable(Type("thing", frozenset([card.type.key])), statements.new_name(c, self.scope))
                self.scope.names[label.name.casefold()] = label
                self.scenario.labels.append(label)
                face_down = face_down or c.take("face down")
            placement.cards += [Placed(card, label, face_down)] * count

    def _step(self, c: Cursor) -> list[Step]:
        span = c.sentence.span
        if c.take("expect"):
            return [Step(span, "expect", condition=conditions.condition(c, self.scope))]
        if c.one_of("end turn", "end the turn"):
            return [Step(span, "end turn")]
        if c.peek() in ("your", "enemy"):
            c.at = len(c.keys)
            raise c.complain("missing-colon", "a colon goes after the zone", 0, 'write, for example: your hand: "Name"')
        player = self._player(c)
        denied = c.take("cannot")
        if c.take("pass"):
            return [Step(span, "cannot pass" if denied else "pass", player)]
        if not denied and c.take("pay with"):
            return [Step(span, "pay", player, cards=() if c.take("nothing") else self._several(c))]
        if c.take("choose"):
            steps: list[Step] = []
            while not steps or c.take(","):
                count = c.number() if c.sees("number") and c.sees("text", 1) else 1
                step = self._answer(c, Step(span, "cannot choose" if denied else "choose", player))
                steps += [step] * max(1, min(count, MOST_OF_ONE_CARD))
            return steps
        return [self._move(c, Step(span, "cannot" if denied else "move", player))]

    def _several(self, c: Cursor) -> tuple[ir.Expr, ...]:
        found: list[ir.Expr] = []
        while not found or c.take(","):
            count = min(c.number(), MOST_OF_ONE_CARD) if c.sees("number") else 1
            kind = c.lookup(self.words.resource_kinds)
            found += [ir.Constant(Type("value"), kind) if kind else self._thing(c)] * max(count, 1)
        return tuple(found)

    def _thing(self, c: Cursor) -> ir.Expr:
        start = c.at
        found = expressions.member(c, self.scope, "a card's name in quotes, or a player")
        return expect(c, found, Type("thing"), start)

    def _answer(self, c: Cursor, step: Step) -> Step:
        if word := c.one_of(*_ANSWERS):
            step.answer = _ANSWERS[word]
        elif c.take("mode") or c.sees("number"):
            step.answer = c.number()
        elif c.peek() not in self.scope.names and (value := c.lookup(self.words.values)):
            step.answer = value.name
        elif c.take("the name"):
            step.cards = (expressions.card_name(c, self.scope),)
        else:
            step.cards = (self._thing(c),)
        return step

    def _move(self, c: Cursor, step: Step) -> Step:
        """Moves that are written alike, such as playing a unit and playing a spell, are all meant."""
        start = c.at
        readings: list[tuple[int, Move, list[ir.Expr]]] = []
        for move in self.words.game.moves:
            c.at = start
            things = c.attempt(phrases.fill, move.form, lambda gap, whose: self._thing(c))
            if things is not None:
                readings.append((c.at, move, things))
        if not readings:
            raise Mismatch
        end, _, longest = max(readings, key=lambda reading: reading[0])
        c.at = start
        c.resume(longest, end)
        readings = [reading for reading in readings if reading[0] == c.at]
        step.moves, step.cards = tuple(move for _, move, _ in readings), tuple(longest)
        if any(move.native for move in step.moves) and c.take(", action"):
            step.answer = c.text() if c.sees("text") else c.number()
        return step
