"""Builds the game in runtime/own_game/, with more rules and cards."""

from textwrap import dedent

from helpers import TESTS, build

from cardlang.scenarios import runner

RULES = (TESTS / "runtime" / "own_game" / "rules.cards").read_text("utf-8")
CARDS = """set "Scouts" for lanes
scout "Ant":
  power: 1
scout "Bear":
  power: 5
scout "Cat":
  power: 3
deck "Scouts":
  2 "Ant"
  2 "Bear"
  2 "Cat"
"""


def lanes(rules="", cards=""):
    return build(RULES + dedent(rules), CARDS + dedent(cards))


def failures(rules="", cards=""):
    results = list(runner.run_all(lanes(rules, cards)))
    assert results
    return [result.message for result in results if not result.passed]


def choose(game, label):
    game.choose([option.label for option in game.decision.options].index(label))
