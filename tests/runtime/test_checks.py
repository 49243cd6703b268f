"""A check is skipped only while nothing that it depends on has changed."""

import random
from dataclasses import replace
from textwrap import dedent

import pytest
from lanes import choose, failures, lanes

from cardlang.runtime.model.rulebook import ANY_CHANGE

# Without it, a game whose cards have run out passes empty turns for its whole budget of steps.
LAST_TURN = "phase Dusk:\n  if turn == 40:\n    end the game in a draw\n"
CHECKS = {
    "you": "check:\n  if you.gold >= 1:\n    win the game\nphase Tax:\n  opponent.gold += 1\n  settle",
    "your zone": "check:\n  if count(each card in your hand) < 2:\n    lose the game",
    "friendly": "check:\n  if there is a friendly scout:\n    destroy each enemy scout",
    "opponent": "check:\n  for each opponent where it.points == 0:\n    it.points = turn",
    "the doer": "check:\n  if there is a scout:\n    mill 6 cards",
    "a procedure in a loop": """
        check:
          for each player:
            judge it
        procedure judge {judged: player}:
          if count(each card in judged.hand) < 2:
            judged loses the game
        """,
    "a verb that could do nothing": """
        check:
          for each player where count(each card in it.hand) < 3:
            it restocks
        procedure restock:
          logged as nothing
          if there is a card in your camp:
            put top card of your camp into your hand
        phase Rest:
          mill 1 card
        """,
    "room in its owner's zone": """
        check:
          for each scout in any camp:
            if count(each card in it.owner.south) < 2:
              move it to its owner's south
        phase Rest:
          mill 1 card
          destroy a random scout in your south
        """,
    "what is so from the start": "check:\n  for each player where it.gold == 0:\n    it loses the game",
    "nothing that changes": "check:\n  if mode == duel:\n    end the game in a draw",
}


def log_of(rules, seed):
    game, rng = rules.new_game(seed), random.Random(seed)
    for _ in range(40):
        if not game.over:
            game.choose(rng.randrange(len(game.decision.options)))
    return game.log


@pytest.mark.parametrize("name", CHECKS)
def test_a_game_goes_as_if_every_check_ran_after_every_change(name):
    rules, eager = (lanes(LAST_TURN + dedent(CHECKS[name])).rules for _ in range(2))
    checks = [replace(check, reads=frozenset([ANY_CHANGE])) for check in eager.catalog.book.checks]
    eager.catalog.book = replace(eager.catalog.book, checks=checks, checks_due={})
    for seed in range(20):
        assert log_of(rules, seed) == log_of(eager, seed)


def test_you_in_a_check_is_the_player_whose_turn_it_is():
    game = lanes(CHECKS["you"]).rules.new_game(1)
    choose(game, "end the turn")
    assert game.winners == [1]


def test_a_scenario_starts_with_every_check_due():
    rules = "check:\n  if turn > 6:\n    end the game in a draw"
    assert failures(rules, 'scenario "s":\n  your hand: "Ant"\n  you send "Ant"\n  expect the game is a draw') == []
