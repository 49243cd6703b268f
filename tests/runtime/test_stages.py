"""Games in stages, players who are out, and options that name unseen cards."""

import random

import pytest
from helpers import at_the_next_choice, build, check, results
from invariants import play

from cardlang.runtime.knowledge import narration

BASE = """
game g "G"
uses prelude
seats: 2 to 4
zone stock:
  shared, hidden, holds the deck, also called deck
zone hand:
  private
zone column 1, column 2:
  public, a kind of column
zone yard:
  public, in play
type Chit:
  stays in play
  field worth: number
type player:
  number points
move score:
  effect:
    you.points += 1
move quit:
  effect:
    QUIT
move swap {old: card in any column} in {column}:
  require old.zone == column
  effect:
    put old into your hand
move flip {old: face-down card in any column}:
  effect:
    turn old face up
phase Turn:
  offer score, quit, swap, flip to you, with no pass
  settle
"""
CARDS = 'set "S" for g\nchit "C{worth}":\n  worth: each of 0, 2 to 4, 9\ndeck "D":\n  each chit\n'
RESULT = "result:\n  highest you.points\n"
ROUNDS = BASE.replace("QUIT", "you drop out of the round") + RESULT
PHASES = """
round phase Deal:
  each player draws 1 card
round phase Play:
  each player takes a turn
round phase Count:
  you.points += 10 * the round of the stage if stage == Late else 0
"""
EARLY = "stage Early:\n  round phases: Deal, Play\n  until there is no card in the stock\n"
LATE = "stage Late:\n  round phases: Play, Count\n  for 2 rounds\n"
STAGED = ROUNDS + PHASES + EARLY + LATE
SAFE = BASE.replace("QUIT", "you go out as a winner")


def scenario(*lines):
    return CARDS + 'scenario "it":\n  ' + "\n  ".join(lines)


def holds(rules, *lines):
    [result] = results(rules, scenario(*lines))
    assert result.passed, result.message


def test_stages_follow_each_other_and_the_last_ends_the_game():
    game = build(STAGED, CARDS).rules.new_game(1, seats=3)
    play(game, random.Random(1))
    beginnings = [line for line in game.log if line.startswith(("Stage", "Round"))]
    assert beginnings == ["Stage: Early", "Round 1", "Round 2", "Stage: Late", "Round 3", "Round 4"]
    assert sum(game.scores) >= 30


def test_a_scenario_can_start_in_any_stage():
    holds(STAGED, "the stock: nothing", "you score", "expect stage == Early", "opponent scores", "expect stage == Late")
    holds(STAGED, "stage: Late", "round: 2", "you score", "opponent scores", "expect opponent scored 21")


def test_the_rules_can_end_a_stage():
    rules = STAGED.replace("  until there is no card in the stock\n", "")
    rules = rules.replace("you.points += 1\n", "end the stage after this round\n")
    holds(rules, "you score", "expect stage == Early", "opponent scores", "expect stage == Late and round == 2")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Deal, Play", "Play", "no stage has the round phase Deal"),
        ("Deal, Play", "Deal, Plya", 'no round phase "Plya"'),
        ("Deal, Play", "Deal, Turn", "a phase of a turn"),
        ("  round phases: Deal, Play\n", "", "has no round phases"),
        ("  until there is no card in the stock\n", "", "never ends"),
        ("stage Early", "stage Late", "already a stage"),
        (RESULT, "", "nothing says who wins"),
        ("each player draws 1 card", "let n = count(each card in your hand where it.column == 1)", '".zone"'),
    ],
)
def test_a_mistake_is_named(old, new, message):
    [found] = check(STAGED.replace(old, new)).diagnostics
    assert message in f"{found.message} {found.help}"


def test_the_only_enemy_is_still_the_opponent_when_out():
    holds(
        ROUNDS + "round phase Play:\n  take turns until round == 2\n",
        'enemy hand: "C2"',
        'enemy yard: "C3"',
        "you score",
        "opponent quits",
        "expect opponent is out of the round and count(each opponent) == 0",
        "expect count(each card in enemy hand) == 1 and count(each enemy chit) == 1",
    )


@pytest.mark.parametrize("seats", [2, 3])
def test_an_opponent_is_heard_to_drop_out(seats):
    cards = 'chit "Ear":\n  worth: 1\n  when an opponent drops out of the round:\n    you.points += 5\n'
    text = scenario(f"seats: {seats}", 'your yard: "Ear"', "you score", "opponent quits", "expect you.points == 6")
    [result] = results(ROUNDS + "round phase Play:\n  take turns until round == 2\n", f"{text}\n{cards}")
    assert result.passed, result.message


def test_a_failed_expectation_says_who_won():
    [result] = results(SAFE, scenario("you quit", "expect opponent has won and you.points == 0"))
    assert "you expected that your opponent has won; the game was won by Player 1" in result.message


def test_those_who_go_out_share_the_win():
    steps = "seats: 3", "you quit", "player 2 scores", "player 3 quits"
    holds(SAFE, *steps, "expect you have won and player 3 has won and player 2 has lost and player 2 finished 3rd")


def test_a_seat_can_be_worked_out():
    rules = ROUNDS + "round phase Play:\n  take turns, starting with player (remainder(round, seats) + 1), until no\n"
    holds(rules, "seats: 3", "round: 2", "expect player 3 is active and the player in seat 3 is active")


def test_a_family_mixes_values_and_ranges():
    [cards] = build(SAFE, CARDS).program.sets
    assert [card.name for card in cards.declared.cards] == ["C0", "C2", "C3", "C4", "C9"]
    [found] = check(SAFE, CARDS.replace("2 to 4", "2 to 4000000")).diagnostics[:1]
    assert "at most" in found.message


def test_a_move_keeps_its_own_in():
    for card in ('"C2"', '"C2" in your column 1'):
        holds(SAFE, 'your column 1: "C2"', f"you swap {card} in your column 1", 'expect "C2" is in your hand')


def test_an_unseen_card_is_told_by_its_zone_only_where_that_helps():
    lines = 'enemy column 1: "C2" face down, "C3" face down', 'enemy column 2: "C4" face down', "expect yes"
    g = at_the_next_choice(SAFE, scenario(*lines))
    labels = narration.option_labels(g, 1, g.question[2])
    assert [label for label in labels if label.startswith("flip")] == [
        "flip a face-down card in Player 2's column 1 (1)",
        "flip a face-down card in Player 2's column 1 (2)",
        "flip a face-down card in Player 2's column 2",
    ]
    assert all(label.count("column") <= 1 for label in labels)


CLAIMS = SAFE.replace(
    "  settle\n",
    """\
  offer object to each opponent in turn, or "allow it":
    you.points = 0
  else:
    you.points += 10
  settle
move object:
  effect:
    you.points += 3
""",
)


def test_an_offer_goes_round_until_somebody_takes_it():
    start, totals = ("seats: 4", "you score"), "expect you.points == {} and (player 3).points == {}"
    holds(CLAIMS, *start, "player 2 passes", "player 3 objects", totals.format(0, 3), "expect player 2 is active")
    holds(CLAIMS, *start, "player 2 passes", "player 3 passes", "player 4 passes", totals.format(11, 0))
    rules = CLAIMS.replace("in turn,", "in turn, starting with the previous player,")
    holds(rules, *start, "player 4 objects", totals.format(0, 0), "expect player 2 is active")
