"""A move is offered only if what it is for can happen, with no `require` to say so."""

import pytest
from helpers import check
from lanes import CARDS, RULES, failures

from cardlang.runtime.model import policies

MORE_MOVES = """
phase Dusk:
  keep offering post, pay, hire, rent, buy, bribe, forage, swap, muster, sort, rotate, charge, lurk to you, or "rest":
    settle
move post {scout: scout in your hand}:
  effect:
    you.gold -= 1
    put scout into your south
move hire:
  effect:
    create 1 "Mouse" in your south
verb pay {amount: number} gold:
  heard as {you} pays gold
  you.gold -= amount
move rent {scout: scout in your hand}:
  effect:
    pay 1 gold
    put scout into your north
move buy:
  effect:
    you.gold -= 1
    create 1 "Mouse" in your south
move bribe {scout: enemy scout}:
  effect:
    you.gold -= 1
    gain control of scout
move forage:
  effect:
    you.gold -= 1
    draw 1 card
move swap {scout: scout in your hand} for {card: card in your hand}:
  require scout != card
  effect:
    discard card
    put scout into your south
move muster:
  payment given = a friendly scout
  effect:
    sacrifice given
    you.points += 1
move sort {card: card in your hand}:
  effect:
    if card is a scout:
      move card to your south
    else:
      discard card
move rotate {scout: scout in your hand}:
  effect:
    put the leftmost card in your south into your camp
    put scout into your south
move pay {scout: friendly scout}:
  effect:
    you.gold -= 1
    sacrifice scout
move lurk {card: card in your deck}:
  effect:
    move card to your north
move charge {scout: friendly scout}:
  effect:
    you.gold -= 1
    scout runs
procedure {runner: scout} runs:
  heard as {runner} charges
  you.points += 1
"""
MORE_CARDS = """
ruse "Feint":
  effect:
    draw 1 card
scout "Sloth":
  power: 0
  self cannot charge
  self cannot be sacrificed
scout "Shy":
  power: 0
  self cannot enter
scout "Dam":
  power: 0
  you cannot draw a card
scout "Frost":
  power: 0
  you cannot pay gold
scout "Miser":
  power: 0
  while you.gold <= 0:
    self cannot charge
"""
FULL = 'your south: "Ant", "Bear"'


def scenario(*lines):
    return MORE_CARDS + 'scenario "it":\n' + "".join(f"  {line}\n" for line in lines)


FUTILE = [
    (FULL, 'your hand: "Cat"', 'you cannot post "Cat"'),
    (FULL, "you cannot hire"),
    (FULL, "you cannot buy"),
    ('your north: "Frost"', 'your hand: "Cat"', 'you cannot rent "Cat"'),
    (FULL, 'enemy south: "Cat"', 'you cannot bribe "Cat"'),
    ('your north: "Dam"', 'your deck: only "Cat"', "you cannot forage"),
    (FULL, 'your hand: "Cat", "Feint"', 'you cannot swap "Cat" for "Feint"'),
    ('your north: "Sloth"', "you cannot muster"),
    (FULL, 'your hand: "Cat"', 'you cannot sort "Cat"'),
    ('your hand: "Shy"', 'you cannot send "Shy"'),
    ('your north: "Sloth"', 'you cannot charge "Sloth"'),
    ('your north: "Sloth"', 'you cannot pay "Sloth"'),
    ('your north: "Miser"', "your gold: 1", 'you charge "Miser"', "expect you.points == 1"),
]


@pytest.mark.parametrize("lines", FUTILE, ids=lambda lines: lines[-1])
def test_a_move_that_would_come_to_nothing_is_not_offered(lines):
    assert failures(MORE_MOVES, scenario(*lines)) == []
    assert failures(f"{MORE_MOVES}policies:\n  {policies.FUTILE_MOVES}\n", scenario(*lines))


@pytest.mark.parametrize(
    "lines",
    [
        ('your south: "Ant"', 'your hand: "Cat"', 'you post "Cat"', 'expect "Cat" is in your south'),
        ('your south: "Ant"', 'enemy south: "Cat"', 'you bribe "Cat"', 'expect "Cat" is in your south'),
        ('your deck: only "Cat"', "you forage", 'expect "Cat" is in your hand'),
        ('your north: "Sloth", "Ant"', "you muster", 'expect "Ant" is in your camp'),
        ('your south: "Ant"', "you hire", 'expect "Mouse" is in your south'),
        (FULL, 'your hand: "Feint"', 'you sort "Feint"', 'expect "Feint" is in your camp'),
        (FULL, 'your hand: "Cat"', 'you rotate "Cat"', 'expect "Cat" is in your south and "Ant" is in your camp'),
        ('your north: "Sloth", "Ant"', 'you charge "Ant"', "expect you.points == 1"),
        # To leave it out would tell what the unseen card is.
        ('your deck: only "Shy"', 'you lurk "Shy"', 'expect "Shy" is in your deck'),
    ],
    ids=lambda lines: lines[-2],
)
def test_one_that_can_happen_or_whose_card_is_unseen_is(lines):
    assert failures(MORE_MOVES, scenario(*lines)) == []


@pytest.mark.parametrize(
    ("rules", "ability", "said"),
    [
        ("heard only afterwards", "before self rests:\n    draw 1 card", "is heard only once it has happened"),
        ("heard as {resting} naps", "before self naps:\n    event.resting = self", "is only announced"),
    ],
)
def test_what_comes_before_an_announcement_cannot_change_it(rules, ability, said):
    rules = f"event {{resting: scout}} rests:\n  {rules}\nphase Rest:\n  for each scout:\n    announce it rests\n"
    [found] = check(RULES + rules, f'{CARDS}scout "Owl":\n  power: 2\n  {ability}\n').diagnostics
    assert said in found.message
