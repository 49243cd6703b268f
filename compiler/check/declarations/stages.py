"""The stages of a game: which round phases are its rounds, and for how long."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line

from ... import ir
from ...analysis.reach import reached
from ...ir.declarations import Game, Verb
from ...ir.rules import Routine, Stage
from ...ir.types import NUMBER, TRUTH
from ...phrases.nodes import Node
from ..report import alone, body_of, value_of
from ..scope import of_a_player
from ..typed import NO_SOURCE, operation
from . import schema
from .reader import Reader

_HOW_IT_ENDS = 'add a line such as "until there is no card in any hand", or "for 3 rounds"'


class Stages(Reader):
    """A stage's end is one more stretch of its round, so that all that reads routines finds it."""

    def declare(self, line: Line) -> None:
        name = self.heading(line)["name"]
        if any(stage.name.casefold() == name.casefold() for stage in self.game.stages):
            raise Mistake("duplicate", f'there is already a stage "{name}"', line.span)
        schema.add_value(self.words, name, "stage")
        known = self.words.values.get(name)  # a phase or a list may have spelt it first
        self.game.stages.append(stage := Stage(known.name if known else name, line.span))
        self._defer(lambda: self._read(stage, line))

    def fill(self) -> None:
        """Once the phases are read."""
        failures = self.report.failures
        for read in self.later:
            read()
        used = {part for stage in self.game.stages for part in stage.round}
        unused = {part.name: part.span for part in self.game.round if part not in used}
        for name, span in unused.items() if used and self.report.failures == failures else ():
            hint = 'name it in a stage, after "round phases:"'
            self.report.error("never-happens", f"no stage has the round phase {name}", span, hint)

    def _read(self, stage: Stage, line: Line) -> None:
        game, scope = self.game, of_a_player(self.words).inner(in_rules=True)
        ends: list[ir.Expr] = []
        for row in body_of(line):
            said = self.report.read(row, "line of a stage", scope)
            if said.meaning != "phases":
                alone(row)
                so_far = operation(NUMBER, "round of the stage")
                ends.append(said["condition"] or operation(TRUTH, ">=", so_far, said["amount"]))
            elif stage.round:
                raise Mistake("duplicate", "this stage already has its round phases", row.span)
            else:
                stage.round = self._phases(value_of(row))
        if not stage.round:
            raise Mistake("incomplete", "this stage has no round phases", line.span, "write: round phases: NAME, NAME")
        if len({part for part in stage.round if part.starts_scenarios}) > 1:
            raise Mistake("duplicate", "scenarios start in two places of this stage", line.span)
        is_last, ending = stage is game.stages[-1], self._ending()
        if not ends and not is_last and ending not in reached(part.body for part in game.all_routines):
            raise Mistake("never-happens", "this stage never ends, so the next never begins", line.span, _HOW_IT_ENDS)
        if ends and is_last and not game.ranking:
            hint = 'add a "result:", or let this stage go on until somebody wins'
            raise Mistake("incomplete", "the game ends with this stage, but nothing says who wins", line.span, hint)
        if ends and ending is None:
            message = 'a game with stages cannot have its own "end the stage after this round"'
            raise Mistake("duplicate", message, line.span)
        if ends and ending:
            assert isinstance(you := scope.doer, ir.Variable)
            end = ir.Do(line.span, ending, ending.forms[0], NO_SOURCE, you, ())
            last = Routine(stage.round[-1].name, line.span, you, tuple(ir.If(line.span, one, (end,)) for one in ends))
            stage.round.append(last)
            game.round.append(last)

    def _ending(self) -> Verb | None:
        return next((v for v in self.game.declared.verbs if v.native and v.native.function == "end_stage"), None)

    def _phases(self, value: Line) -> list[Routine]:
        ends = [stage.span for stage in self.game.stages]
        parts = [part for part in self.game.round if part.span not in ends]
        found: list[Routine] = []
        for name, span in self.read(value, "names of phases")["name"]:
            if not (named := [part for part in parts if part.name.casefold() == name.casefold()]):
                hint = did_you_mean(name, [part.name for part in parts]) or f'declare it as "round phase {name}:"'
                if any(part.name.casefold() == name.casefold() for part in self.game.turn):
                    hint = (
                        'that is a phase of a turn; to run its lines in one stage, put them under "if stage == NAME:"'
                    )
                raise Mistake("unknown-word", f'{self.game.title} has no round phase "{name}"', span, hint)
            found += named
        return found


def stage_called(node: Node, game: Game) -> int:
    names = [stage.name for stage in game.stages]
    for at, name in enumerate(names):
        if name.casefold() == node["name"].casefold():
            return at
    hint = did_you_mean(node["name"], names) or f"there are: {', '.join(names)}"
    raise Mistake("unknown-word", f'{game.title} has no stage "{node["name"]}"', node.span_of("name"), hint)
