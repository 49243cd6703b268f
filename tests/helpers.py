"""Builds games from text, and runs the command line in this process."""

from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from cardlang import project
from cardlang.cli import main
from cardlang.dsl.source import Source
from cardlang.runtime.kernel.decisions import MOVE
from cardlang.scenarios import runner
from cardlang.scenarios.steps import Player

TESTS = Path(__file__).parent
ROOT = TESTS.parent
TOURS = TESTS / "tours"
PLAIN_CHARACTER = "cost: 1\n  skill: Arcane\n  tag: Mystic Arts\n  atk: 1\n  hth: 3"


def check(*texts, with_scenarios=True):
    sources = [Source(f"file{at}.cards", f"file{at}.cards", dedent(text)) for at, text in enumerate(texts)]
    return project.check_sources(sources, with_scenarios=with_scenarios)


def build(*texts):
    return check(*texts).sound().builds[0]


def results(*texts):
    return list(runner.run_all(build(*texts)))


def cardlang(*arguments, typed=None):
    """A command's result. Any exception but an exit is let through, as it would be a traceback."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], input=typed, catch_exceptions=False)


def at_the_next_choice(*texts):
    """The state after a file's one scenario, once players have passed until the stack is empty or something asks."""
    made = build(*texts)
    [scenario] = made.program.sets[-1].scenarios
    player = Player(made, scenario)
    player.play()
    while player.stage._g.stack and player.stage._g.question[0] == MOVE:
        player.go_on(player.stage)
    return player.stage._g
