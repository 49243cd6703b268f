"""What the bots make of small games in which the right move is known."""

import re

import pytest
from helpers import ROOT, build, check

from benchmarks import bot_matches
from cardlang.bots import lookahead, make_bot, planner

both_bots = pytest.mark.parametrize("bot", ["greedy", "search"])

RULES = """
game trial "Trial"

zone deck:
  hidden, holds the deck

type player:
  number coins
  number keys
  number acts, until end of turn

type Pebble:
  field size: number, optional

phase Main:
  keep offering act to you, or "end the turn":
    run checks
  run checks

check:
  if turn > 6:
    each player where it.coins > it.opponent.coins wins the game
    each player where it.coins == it.opponent.coins loses the game
"""
CARDS = 'set "Pebbles" for trial\npebble "Grey":\n  size: 1\ndeck "Grey":\n  5 "Grey"\n'
COINS = "score: you.coins\n"


def move(name, *effects, needs="you.acts == 0"):
    lines = "".join(f"    {effect}\n" for effect in ("you.acts += 1", *effects))
    return f"move act {name}:\n  require {needs}\n  effect:\n{lines}"


def new_game(*declarations):
    return build("\n".join([RULES, *declarations]), CARDS).rules.new_game(1)


def first_turn(bot, *declarations):
    game, player, taken = new_game(*declarations), make_bot(bot, 1), []
    while (view := game.view(0)).decision and view.turn == 1:
        index = player.choose(view)
        taken.append(str(view.decision.options[index]).removeprefix("act "))
        game.choose(index)
    return taken


@both_bots
@pytest.mark.parametrize(
    ("score", "wanted"),
    [
        (COINS, "rich"),
        ("score: you.keys", "keen"),
        ("score:\n  3 * you.keys\n  you.coins", "keen"),
        ("score: 3 * you.keys\nscore: you.coins", "keen"),
        ("score: you.keys\nscore: you.coins", "rich"),
    ],
)
def test_the_score_decides(bot, score, wanted):
    assert first_turn(bot, score, move("rich", "you.coins += 2"), move("keen", "you.keys += 1")) == [wanted]


@both_bots
def test_a_win_is_better_than_any_score(bot):
    assert first_turn(bot, COINS, move("rich", "you.coins += 999999"), move("now", "win the game")) == ["now"]


@both_bots
def test_an_enemys_loss_is_a_gain(bot):
    assert first_turn(bot, COINS, move("rich", "you.coins += 1"), move("mean", "opponent.coins -= 2")) == ["mean"]


@both_bots
def test_a_teammates_gain_is_a_gain(bot):
    teams = "mode pairs:\n  teams: 1, 2, 1, 2"
    kind = move("kind", "for each allied player where it.seat != you.seat:", "  it.coins += 2")
    assert first_turn(bot, COINS, teams, move("rich", "you.coins += 1"), kind) == ["kind"]


@both_bots
@pytest.mark.parametrize(("prize", "wanted"), [(5, ["buy", "climb", "open"]), (1, ["end the turn"])])
def test_a_loss_is_taken_only_if_it_leads_to_more(bot, prize, wanted):
    buy, climb = move("buy", "you.coins -= 1"), move("climb", "you.coins -= 1", needs="you.acts == 1")
    assert first_turn(bot, COINS, buy, climb, move("open", f"you.coins += {prize}", needs="you.acts == 2")) == wanted


@pytest.mark.parametrize(("bot", "wanted"), [("greedy", "rash"), ("search", "safe")])
def test_only_search_sees_the_reply(bot, wanted):
    rash, safe = move("rash", "you.coins += 3", "opponent.keys = 1"), move("safe", "you.coins += 1")
    assert first_turn(
        bot, COINS, rash, safe, move("rob", "you.coins += 20", needs="you.acts == 0 and you.keys > 0")
    ) == [wanted]


@both_bots
def test_a_move_that_does_nothing_is_soon_given_up(bot):
    taken = first_turn(bot, COINS, move("idly", needs="you.acts >= 0"))
    assert taken[-1] == "end the turn" and len(taken) <= planner.MOST_IDLE_REPEATS + 1


@both_bots
def test_a_loop_that_pays_for_ever_is_left(bot, monkeypatch):
    monkeypatch.setattr(planner, "MOST_DECISIONS", 5)
    assert first_turn(bot, COINS, move("rich", "you.coins += 1", needs="you.acts >= 0")) == [
        *["rich"] * 5,
        "end the turn",
    ]


@both_bots
def test_a_move_that_never_ends_counts_as_a_draw(bot):
    endless = move("endlessly", "repeat:", "  you.keys += 1", "  stop if you.keys < 0")
    assert first_turn(bot, COINS, endless, move("rich", "you.coins += 1")) == ["rich"]


def test_the_steps_do_not_grow_with_the_options(monkeypatch):
    steps, step = [], lookahead.Lookahead.step
    monkeypatch.setattr(lookahead.Lookahead, "step", lambda *arguments: steps.append(step(*arguments)))
    moves = [move(f"in way{number}", f"you.coins += {number}") for number in range(2 * lookahead.MOST_OPTIONS)]
    [taken] = first_turn("greedy", COINS, *moves)
    assert len(steps) == lookahead.MOST_OPTIONS and int(taken.removeprefix("in way")) > 1.9 * lookahead.MOST_OPTIONS


def test_with_no_score_a_number_that_counts_only_at_the_end_is_found():
    moves = move("keen", "you.keys += 9"), move("rich", "you.coins += 1"), move("poor", "you.coins -= 5")
    assert first_turn("greedy", *moves) == ["rich"]


def test_with_no_score_a_number_that_loses_the_game_is_found():
    rule = "check:\n  each player where it.keys >= 50 loses the game"
    assert first_turn("greedy", rule, move("keen", "you.keys += 1"), move("mean", "opponent.keys += 1")) == ["mean"]


def test_greedy_beats_random_in_the_manuals_game_which_has_no_score():
    page = (ROOT / "docs/guide/own_game.md").read_text("utf-8")
    files = ["".join(re.findall(rf"=tidepool/{name}.cards\n(.*?)```", page, re.S)) for name in ("rules", "shallows")]
    rules = build(*files).rules
    assert rules.catalog.book.score is None
    assert bot_matches.match(rules, None, ["greedy", "random"], range(20))["win"] >= 16


def test_more_rules_add_to_a_shipped_games_score():
    def score(*texts):
        g = build(*texts).rules.new_game(1)._state
        return g.book.score(g, 1)

    assert score("rules for duelborn\nscore: 100 * you.nexus") == score("rules for duelborn") + 2100


def test_a_set_cannot_declare_a_score():
    [found] = check('set "S" for duelborn\nscore: 3').diagnostics
    assert (found.code, found.line) == ("rules-only", 2)


def test_score_is_still_free_as_a_games_own_word():
    rules = RULES.replace("Pebble", "Score").replace("number keys", "number score") + move("rich", "you.score += 1")
    cards = CARDS.replace('pebble "', 'score "')
    g = build(rules + "score: you.score + 7", cards).rules.new_game(1)._state
    assert g.book.score(g, 1) == 7


def game_with_a_move_that_needs_a_hidden_card():
    rules = """
move act boldly:
  require you.acts == 0
  let prey = a card among (top card in opponent.deck) where it.size == 2
  effect:
    you.acts += 1
    you.coins += prey.size

setup:
  for each player as dealt:
    mix dealt.deck
"""
    cards = CARDS.replace("deck", 'pebble "Gold":\n  size: 2\ndeck') + '  1 "Gold"\n'
    new = build(RULES + COINS + rules, cards).rules.new_game
    return next(game for game in map(new, range(100)) if game.decision)


def test_in_a_sample_a_move_that_the_hidden_cards_no_longer_allow_does_nothing():
    game, coins = game_with_a_move_that_needs_a_hidden_card(), set()
    seat = game.decision.player
    for seed in range(30):
        sample = game.view(seat).sample(seed)
        sample.choose(0)
        coins.add(sample.view(seat).players[seat].stats.get("coins", 0))
    assert 0 in coins and len(coins) > 1


@both_bots
def test_a_move_that_is_legal_only_with_the_real_hidden_cards(bot):
    game = game_with_a_move_that_needs_a_hidden_card()
    assert {make_bot(bot, seed).choose(game.view(game.decision.player)) for seed in range(10)} == {0}
