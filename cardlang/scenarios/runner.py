"""Runs scenarios, and says of each whether it holds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..compiler.ir.scenarios import Scenario
from ..project import Build
from ..runtime.errors import HandlerError, Runaway
from ..runtime.for_tools import Failure
from .steps import Player

_LAST_OF_THE_LOG = 40


@dataclass(frozen=True)
class Result:
    scenario: str
    file: str
    line: int
    passed: bool
    message: str


def run_all(build: Build) -> Iterator[Result]:
    for card_set in build.program.sets:
        for scenario in card_set.scenarios:
            if scenario.span.source in build.given:
                yield run(build, scenario)


def run(build: Build, scenario: Scenario) -> Result:
    player = Player(build, scenario)
    try:
        player.play()
    except (Failure, HandlerError, Runaway) as failure:
        span = player.step.span if player.step else scenario.span
        lines = [f"line {span.line}: {span.text}", *(str(failure) or "this would never end").split("\n")]
        log = player.stage.log()[-_LAST_OF_THE_LOG:]
        if player.stage.is_endless:
            lines[1:1] = [line for line in log if "would not stop" in line][-1:]
        offered = list(player.offered) or player.stage.labels()
        for heading, entries in (("on offer:", offered), ("log (you are Player 1):", log)):
            lines += [heading, *(f"  {entry}" for entry in entries)] if entries else []
        return Result(scenario.name, span.source.path, span.line, False, "\n".join(lines))
    return Result(scenario.name, scenario.span.source.path, scenario.span.line, True, "")
