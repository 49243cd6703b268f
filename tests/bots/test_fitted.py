"""The default bot, and how its weights are fitted and kept. benchmarks/bot_matches.py measures its strength."""

import shutil
from functools import cache

import pytest
from helpers import ROOT, TESTS
from invariants import load

import cardlang
from benchmarks import bot_matches, shipped_weights
from cardlang import project
from cardlang.bots import make_bot
from cardlang.bots.fitted import FittedBot, PatientBot, Weights
from cardlang.progress import Cancelled, Progress
from cardlang.runtime.for_tools import Position
from cardlang.services import fitting
from cardlang.sim.fitting import store

CLIMB = TESTS / "sim" / "climb"
GOOFSPIEL = ROOT / "cardsets" / "starters" / "goofspiel"
SLIGHT = 0.05
weights_of = cache(cardlang.fit)


class Notes(Progress):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


def was_taught(game):
    fitting.weights_of(str(game), effort=SLIGHT, jobs=1, progress=(told := Notes()))
    return bool(told.notes)


def test_the_shipped_weights_are_for_the_rules_as_they_are():
    stale = [name for name in shipped_weights.games() if not shipped_weights.is_up_to_date(name)]
    assert stale == [], "run benchmarks/shipped_weights.py, with --restamp if games go as they did"


def test_a_copy_of_a_starter_needs_no_fitting(tmp_path):
    shutil.copytree(ROOT / "cardsets" / "starters" / "duel", tmp_path / "mine")
    rules = tmp_path / "mine" / "rules.cards"
    rules.write_text(rules.read_text().replace('"Duel"', '"Mine"') + "\n# A comment\n")
    assert not was_taught(tmp_path / "mine")


def test_weights_are_kept_until_the_rules_change(tmp_path):
    shutil.copytree(CLIMB, tmp_path / "game")
    rules, steps = tmp_path / "game" / "rules.cards", tmp_path / "game" / "steps.cards"
    rules.write_text(rules.read_text().replace("summit: 12", "summit: 9"))
    assert was_taught(rules.parent)
    steps.write_text(steps.read_text().replace("climb 2", "climb 3", 1))
    assert not was_taught(rules.parent)
    rules.write_text(rules.read_text().replace("summit: 9", "summit: 8"))
    assert was_taught(rules.parent)


def test_fitting_gives_the_same_weights_with_any_number_of_workers_and_learns_what_wins():
    alone, shared = (fitting.weights_of(str(CLIMB), effort=0.3, afresh=True, jobs=jobs) for jobs in (1, 2))
    weights = Weights.from_json(alone)
    assert alone == shared and weights.values["height"][0] > 0
    assert "cards in valley, bent" not in weights.values and "cards in valley" in weights.values
    assert weights.rules == store.stamp_of_rules(project.load_game(str(CLIMB), []).program)
    results = bot_matches.match(cardlang.load(CLIMB), None, ["fitted", "random"], range(40), weights=alone)
    assert results["win"] > results["loss"]


def test_fitting_can_be_cancelled():
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        fitting.weights_of(str(CLIMB), effort=SLIGHT, afresh=True, jobs=1, progress=progress)


def test_hidden_cards_never_change_a_choice():
    game, weights, compared = load("nox_prospera").new_game(2), weights_of("nox_prospera"), 0
    while not game.over:
        view = game.view(game.decision.player)
        other = view.sample(seed=compared)
        choice = make_bot("fitted", compared, weights).choose(view)
        assert choice == make_bot("fitted", compared, weights).choose(other.view(view.seat))
        compared += other._state.face != game._state.face
        game.choose(choice)
    assert compared > 10


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (None, "needs the weights of its game"),
        ("[1, 2]", "not the weights"),
        (Weights().to_json().replace('"version": 1', '"version": 2'), "in format 2"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(cardlang.GameError, match=message):
        make_bot("fitted", 1, weights)


def test_an_imagined_game_stops_at_its_horizon_after_a_secret_choice():
    position = Position.of(cardlang.load(GOOFSPIEL).new_game(1).view(0).sample(1))
    position.stop_after(1)
    for _ in range(2):
        position.choose(0)
    assert position.over and position.result(0) is None


def test_sealed_bids_are_better_than_random_ones():
    rules, weights = cardlang.load(GOOFSPIEL), weights_of(str(GOOFSPIEL))
    results = bot_matches.match(rules, None, ["fitted", "random"], range(30), weights=weights)
    assert results["win"] >= 2 * results["loss"]


def turn_of_the_first_lift(bot, folder, rules, entries):
    """A Lift climbs further in a later turn."""
    shutil.copytree(CLIMB, folder)
    (folder / "rules.cards").write_text(rules)
    lift = "".join(f'step "Lift {n}":\n  effect:\n    climb min(turn, 5)\n\n' for n in range(4))
    deck = 'deck "Lifts":\n  1 "Novice"\n' + "".join(f"  {entry}\n" for entry in entries)
    (folder / "lifts.cards").write_text(f'set "Lifts" for climb\nuses "Steps"\n\n{lift}{deck}')
    weights = Weights(values={"height": (0.2, 0, 0)}, habits={"(pass)": -1}, turns=8, pace=2)
    game = cardlang.load(folder).new_game(1, decks=["Lifts", "Lifts"])
    bots = [bot(seat, weights) for seat in range(2)]
    while not any("Lift" in line and ": play" in line for line in game.log):
        played_in, seat = game.turn, game.decision.player
        game.choose(bots[seat].choose(game.view(seat)))
    return played_in


@pytest.mark.parametrize(("bot", "turn"), [(FittedBot, 1), (PatientBot, 4)])
def test_a_new_card_is_kept_while_it_would_do_much_more_later(bot, turn, tmp_path):
    rules, entries = (CLIMB / "rules.cards").read_text(), [f'3 "Lift {n}"' for n in range(4)]
    assert turn_of_the_first_lift(bot, tmp_path / "game", rules, entries) == turn


def test_a_kept_card_is_not_spent_late_in_the_turn_for_want_of_a_chance_as_late(tmp_path):
    """There is one move a turn, by day or by night, and on later days an Ash will have taken it."""
    night = 'phase Night:\n  keep offering play to you, or "sleep":\n    settle\n\ncheck:'
    rules = (CLIMB / "rules.cards").read_text().replace("check:", night, 1).replace("shuffled: yes", "shuffled: no")
    rules = rules.replace("number height: 0", "number height: 0\n  number rested: 0")
    rules = rules.replace("  draw 1 card\n", "  draw 1 card\n  you.rested = 1\n")
    rules = rules.replace("hand}:\n  effect:\n", "hand}:\n  require you.rested > 0\n  effect:\n    you.rested = 0\n")
    assert turn_of_the_first_lift(PatientBot, tmp_path / "game", rules, ['1 "Lift 0"', '11 "Ash"']) == 2
