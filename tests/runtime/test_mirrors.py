"""Neither who has which seat nor the order within a simultaneous choice changes a game."""

import random
from functools import cache

import pytest
from generated import trials
from generated.cards import batch
from generated.vocabulary import words_of
from helpers import build
from hypothesis import assume, given
from hypothesis import strategies as st

from cardlang import load, project
from cardlang.dsl.source import Source
from cardlang.files import shipped_games, shipped_sources
from cardlang.runtime.kernel.decisions import MOVE
from cardlang.runtime.model import policies
from cardlang.runtime.saves import records
from cardlang.scenarios.steps import Player

seeds = st.integers(0, 2**32)
TOSSES = {
    "duelborn": ("let starter = a random player", "let starter = a random player where it.seat == {}"),
    "nox_prospera": ("a random player goes first", "a random player where it.seat == {} goes first"),
    "narspel_jacks": ("setup:\n  for each", "setup:\n  a random player where it.seat == {} goes first\n  for each"),
}


@cache
def started_by(game, seat, more=""):
    """The game, with the toss won by one seat, and with generated cards, which speak of every kind of group."""
    toss, fixed = TOSSES[game]
    words = words_of(game)
    cards = trials.check(words, batch(random.Random(1), words, 16)).accepted
    texts = [source.text.replace(toss, fixed.format(seat), 1) for source in shipped_sources(game)]
    texts += ["\n".join([trials.preamble(words), *(card.source for card in cards)]), f"rules for {game}\n{more}"]
    texts = [text.replace("deck rules:\n", "deck rules:\n  stop\n") for text in texts]
    sources = [Source(f"{at}.cards", f"{at}.cards", text) for at, text in enumerate(texts)]
    rules = project.check_sources(sources, add_shipped=False, with_warnings=False).sound().builds[0].rules
    return rules, [card.name for card in cards]


def mirror_faults(game, seed, more=""):
    """The first decision at which two games with the seats swapped differ."""
    (one, names), (other, _) = started_by(game, 1, more), started_by(game, 2, more)
    rng = random.Random(seed)
    decks = [dict(one.catalog.decks_by_name[name.casefold()].cards) for name in one.decks[:2]]
    for deck in decks:
        deck |= dict.fromkeys(rng.sample(names, 4), 2)
    games = one.new_game(seed, decks=decks), other.new_game(seed, decks=decks[::-1])
    for decision in range(120):
        left, right = (records.position_of(played._state) for played in games)
        options = [[option.move for option in played.decision.options] if played.decision else [] for played in games]
        if left != right[::-1] or options[0] != options[1]:
            return decision, games[0].log[-5:], games[1].log[-5:]
        if games[0].over:
            return None if [1 - seat for seat in games[0].winners] == games[1].winners else "winners"
        choice = rng.randrange(len(options[0]))
        for played in games:
            played.choose(choice)
    return None


@pytest.mark.parametrize("game", shipped_games())
@given(seed=seeds)
def test_swapping_the_seats_mirrors_the_game(game, seed):
    assert mirror_faults(game, seed) is None


def test_it_does_not_where_players_are_counted_from_the_first_seat():
    assert mirror_faults("duelborn", 1, f"policies:\n  {policies.SEAT_ORDER}\n")


@pytest.mark.parametrize("seed", range(6))
def test_the_opponent_in_the_setup_is_the_player_who_goes_second(seed):
    rules = """game toss "Toss"
        zone deck:
          hidden, holds the deck
        type Chip
        type player:
          number coins
        setup:
          a random player goes first
          opponent.coins = 1
        phase Wait:
          let anyone = a player
          anyone.coins += 0
        """.replace("\n        ", "\n")
    view = build(rules, 'set "S" for toss\nchip "Red"\ndeck "D":\n  1 "Red"\n').rules.new_game(seed).view(0)
    assert [player.stats.get("coins", 0) for player in view.players] == [view.active, 1 - view.active]


FIGHTERS = {
    "Plain": "",
    "Loner": "when self attacks, if count(attacking creatures) == 1: gain 1 nexus",
    "Leader": "when self attacks, if count(attacking creatures) >= 3: gain 2 nexus",
    "First": "when a creature attacks, 1st time each turn: that creature gets +4 ap",
    "Counter": "when self attacks, if times(a creature attacks this turn) == 2: gain 8 nexus",
    "Watcher": "when another creature is tapped, if self is untapped: gain 16 nexus",
    "Once": "when another creature attacks, once per turn: that creature gets +1 db",
}


@cache
def fighters(names):
    cards = "".join(f'creature "{name}":\n  cost: 1\n  ap: 1\n  db: 1\n  {FIGHTERS[name]}\n' for name in names)
    placed = ", ".join(f'"{name}"' for name in names)
    made = build(f'set "Fighters" for duelborn\n{cards}scenario "ready":\n  your field: {placed}\n  you pass\n')
    return made, made.program.sets[-1].scenarios[0]


def after_attacking_with(order):
    made, scenario = fighters(tuple(FIGHTERS))
    player = Player(made, scenario)
    stage, left = player.stage, list(order)
    player.scene.lay_out(stage)
    turn = stage.turn
    while stage.turn == turn:
        kind, _, options, _, _ = stage.question
        attacks = [
            o for o in options if kind == MOVE and o.key == "attack with" and [stage.name(o.cards[0])] == left[:1]
        ]
        left = left[len(attacks) :]
        stage.answer(attacks[0] if attacks else options[-1] if kind == MOVE else options[0])
    assert not left
    return records.position_of(stage._g)


@given(st.lists(st.sampled_from(list(FIGHTERS)), min_size=2, unique=True), st.randoms(use_true_random=False))
def test_the_order_of_a_declaration_does_not_matter(attackers, rng):
    reordered = rng.sample(attackers, len(attackers))
    assume(reordered != attackers)
    assert after_attacking_with(attackers) == after_attacking_with(reordered)


def test_in_teams_each_player_is_counted_from_the_active_one():
    g = load("nox_prospera").new_game(1, mode="2v2")._state
    g.set_active(3)
    assert (g.seating.players, g.seating.allies[1], g.seating.enemies[2]) == ((3, 4, 1, 2), (3, 1), (3, 1))
