"""Scenarios that must fail do, and those that leave a forced choice out go as those that name it."""

import pytest
from helpers import results

RULES = """game climb "Climb"
zone deck:
  shared, hidden, holds the deck
zone hand:
  private
zone pile:
  shared, public
type Chit:
  field rank: number
type player:
  number passes
  number chosen
  number paid
phase Turn:
  offer play, pass, choose, pay to you, with no pass
move play {size: number from 1 to 2} chits:
  let played = size chits in your hand
  effect:
    move played to the pile
move pass:
  effect:
    you.passes += 1
move choose {chit: chit in your hand}:
  require chit.rank > 1
  effect:
    you.chosen = chit.rank
move pay {amount: number from 1 to 3}:
  effect:
    you.paid = amount
"""
CARDS = """set "S" for climb
chit "Chit {rank}":
  rank: each from 1 to 4
scenario "it":
  your hand: "Chit 1"
  enemy hand: "Chit 2", "Chit 3"
  """


def holds(steps, rules=RULES):
    [result] = results(rules, CARDS + steps.replace("; ", "\n  "))
    return result.passed


@pytest.mark.parametrize("named", ["", 'you choose "Chit 1"; '], ids=["left out", "named"])
@pytest.mark.parametrize(
    ("steps", "is_so"),
    [
        ("opponent plays 2 chits; expect count(each card in the pile) == 3", True),
        ("opponent cannot play 2 chits", False),
        ("you cannot pay 1", True),
        ("opponent cannot pass", False),
    ],
)
def test_a_forced_choice_that_ends_the_turn(named, steps, is_so):
    assert holds(f"you play 1 chit; {named}{steps}") == is_so


@pytest.mark.parametrize("named", ["", 'you choose "Chit 1"; '], ids=["left out", "named"])
def test_end_turn_after_a_forced_choice(named):
    rules = RULES.replace(", with no pass", "")
    assert holds(f"you play 1 chit; {named}end turn; expect you are active", rules)


@pytest.mark.parametrize(
    ("steps", "is_so"),
    [
        ("you pass; expect you.passes == 1", True),
        ("you pay 2; expect you.paid == 2", True),
        ('you pass; opponent chooses "Chit 3"; expect opponent.chosen == 3', True),
        ('you pass; opponent plays 1 chit; opponent chooses "Chit 3"; expect "Chit 3" is in the pile', True),
        ('you cannot choose "Chit 1"', True),
        ('you pass; opponent cannot choose "Chit 3"', False),
        ('you pass; opponent plays 1 chit; opponent cannot choose "Chit 3"', False),
        ('you choose "Chit 1"; expect you.chosen == 0', False),
    ],
)
def test_a_move_may_be_named_like_a_step(steps, is_so):
    assert holds(steps) == is_so


def test_with_no_turns_a_scenario_starts_after_the_deal():
    deal = "round phase Deal:\n  move your hand to the deck\nround phase Play:"
    assert holds('expect "Chit 1" is in your hand', RULES.replace("phase Turn:", deal))
