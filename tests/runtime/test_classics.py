"""Large choices, and what is said when the constructs of classic games are misused."""

import random
from itertools import combinations

import pytest
from helpers import TESTS, at_the_next_choice, build, check, results
from hypothesis import given
from hypothesis import strategies as st
from invariants import check_game

from cardlang.cli import news
from cardlang.runtime.choices import card_sets
from cardlang.runtime.tools.observer import Observer, observed

RULES, CARDS = ((TESTS / "classics" / f"{name}.cards").read_text("utf-8") for name in ("rules", "cards"))
PACK = CARDS.partition("\nscenario")[0]
SEVENTEEN = [f'"{rank} of {suit}"' for rank in (2, 3, 4, 5, 6) for suit in ("Coins", "Cups", "Swords", "Batons")][:17]
HUNT = """
move sweep on:
  let laid = any number of cards in the table
  require longest_run(laid.rank) > 5
  effect:
    move laid to the deck
"""


def scenario(*lines):
    return PACK + '\nscenario "it":\n  ' + "\n  ".join(lines) + "\n"


class Counting:
    sets_tried = steps = 0


@given(
    st.lists(st.integers(-3, 9), max_size=8),
    st.integers(0, 3),
    st.integers(0, 8),
    st.integers(-4, 20),
    st.integers(0, 4),
)
def test_the_search_finds_what_trying_every_set_does(amounts, least, most, low, width):
    weights, high = dict(enumerate(amounts, start=1)), low + width
    every = [
        some for size in range(9) for some in combinations(weights, size) if low <= sum(map(weights.get, some)) <= high
    ]
    wanted = [some for some in every if least <= len(some) <= most]
    sets = card_sets.CardSets(tuple(weights), least, most, weights, low, high)
    assert list(sets.each(Counting())) == wanted
    assert sets.next_cards(Counting()) == sorted({card for some in wanted for card in some})
    assert card_sets.count_totals(Counting(), weights, low, high) == len([some for some in every if some])


@pytest.mark.parametrize("seats", [2, 4])
def test_random_games_keep_the_invariants(seats):
    assert all(check_game(str(TESTS / "classics"), "standard", seed, seats) for seed in range(2))


def test_sets_that_must_each_be_tested_are_no_loop():
    g = at_the_next_choice(RULES + HUNT, scenario(f"the table: {', '.join(SEVENTEEN)}", "expect the game is not over"))
    assert not g.endless


def test_too_many_sets_are_an_error_and_no_draw(monkeypatch):
    monkeypatch.setattr(card_sets, "SETS_TRIED", 5000)
    [result] = results(RULES + HUNT, scenario(f"the table: {', '.join(SEVENTEEN)}", "expect the game is not over"))
    assert 'the move "sweep on" failed' in result.message and "Narrow the choice" in result.message


@pytest.mark.parametrize("lines", ["{let}\n  effect:", "effect:\n    {let}"])
def test_cards_picked_for_a_move_are_played(lines):
    move = (
        "move tax again:\n  "
        + lines.format(let="let laid = 2 cards in your hand")
        + "\n    put laid face down into the table\n"
    )
    rules, played = build(RULES + move, PACK).rules, []

    class Listener(Observer):
        def card_played(self, seat, card):
            played.append(card)

    with observed(rules.new_game(1)._start, Listener()) as game:
        game.choose([option.label for option in game.decision.options].index("tax again"))
        for _ in range(2):
            game.choose(random.Random(1).randrange(len(game.decision.options)))
    assert len(played) == 2


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("move a_b:\n  require you can a_b\n  effect:\n    due = Ace", "depends on itself"),
        ('check:\n  if there is a "7 of Coins" in your hand: due = Ace', "where it.rank == 7 and it.suit == Coins"),
        ("check:\n  if there are cards in the table with total suit 3: due = Ace", "list suit, in order"),
        ("check:\n  if the suit after Cups == Coins: due = Ace", "has no order"),
        ("check:\n  move your hand to the pile of due", "no pile for each rank"),
        ("check:\n  move your hand to the trip of Cups", "say whose"),
        ("check:\n  move each other card in your hand to the deck", "no self here"),
        ("check:\n  if (each card in the table) form a run of suits: due = Ace", "a list that is in order"),
        ("zone row for each colour:\n  public", 'no list "colour"'),
        ("type card:\n  stat odd by suit:\n    Coins, Cups: 1", "no amount for Swords or Batons"),
        ("type card:\n  stat odd by suit:\n    Coins: 1\n    Coins: 2", "already has its amount"),
        ("type card:\n  stat odd by worth:\n    1: 1", "one value of a list"),
    ],
)
def test_mistakes(more, said):
    found = check(f"{RULES}\n{more}\n", PACK).diagnostics
    assert any(said in f"{one.message} {one.help}" for one in found), [str(one) for one in found]


def test_a_failed_expectation_gives_the_part_that_is_false():
    [result] = results(RULES, scenario("due: Ace", "expect due == Ace and you.points == 3"))
    assert result.message.splitlines()[1] == "this is not so: your points is 0"


def test_a_loop_is_reported_before_the_log():
    loop = "move tax again:\n  effect:\n    repeat:\n      you.points += 1\n"
    [result] = results(RULES + loop, scenario("you tax again", "expect you.points == 3"))
    assert "would not stop" in result.message.splitlines()[1]


def test_lines_that_are_run_together_have_a_plural_verb():
    lines = [news._cut(f"{card} goes to the pile", "ABC") for card in "ABC"]
    assert [line.plain for line in news._folded(lines)] == ["A, B, C go to the pile"]
