"""The public API: its errors, saved games, and what players know."""

import ast
import json
import pickle
import random

import pytest
from helpers import PLAIN_CHARACTER, TESTS, TOURS, build
from invariants import load, play

import cardlang
from cardlang import files, project
from cardlang.compiler.python.expressions import quoted
from cardlang.runtime import rng


@pytest.fixture
def rules():
    return load("nox_prospera")


@pytest.mark.parametrize("index", [-1, 99, 1.0, "0", None, True])
def test_an_illegal_choice_changes_nothing(rules, index):
    game = rules.new_game(1)
    before = game.save(), game.decision
    with pytest.raises(cardlang.GameError, match="choose a whole number from 0 to"):
        game.choose(index)
    assert (game.save(), game.decision) == before


def test_a_finished_game_has_no_decision(rules):
    game = rules.new_game(1)
    play(game, random.Random(1))
    assert game.decision is None and game.winners in ([0], [1])
    with pytest.raises(cardlang.GameError, match="the game is over"):
        game.choose(0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"mode": "sprnt"}, 'did you mean "sprint"'),
        ({"settings": {"opening_hnd": 3}}, 'did you mean "opening_hand"'),
        ({"settings": {"opening_hand": "many"}}, "takes a whole number from 0 to 100"),
        ({"settings": {"deck_out": 3}}, "takes empty_deck or failed_draw"),
        ({"settings": {"deck_size": 41}}, "no declared deck is legal"),
        ({"decks": ["The Wal"]}, 'did you mean "The Wall"'),
        ({"decks": ["The Rooftops"]}, "which is for the mode sprint"),
        ({"decks": "The Wall"}, "one deck for each seat"),
        ({"decks": [None] * 3}, "has 2 seats"),
        ({"decks": [{"Moat Hond": 3}]}, 'did you mean "Moat Hound"'),
        ({"decks": [{"Moat Hound": -1}]}, "must be a whole number"),
        ({"decks": [{"Moat Hound": 10**9}]}, "more than 500 cards"),
        ({"decks": [{"Moat Hound": 40}]}, "at most 3 copies"),
        ({"seed": "1"}, "a seed is a whole number"),
    ],
)
def test_a_bad_request_says_what_is_wrong(rules, arguments, message):
    with pytest.raises(cardlang.GameError, match=message):
        rules.new_game(**arguments)


def test_load_raises_diagnostics_with_their_place(tmp_path):
    path = tmp_path / "bad.cards"
    path.write_text('set "S" for nox_prospera\nspell "A":\n  cost: 9\n')
    with pytest.raises(cardlang.CardError) as raised:
        cardlang.load("nox_prospera", path)
    [found] = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (found.file, found.line, found.column, found.code) == (str(path), 3, 9, "wrong-value")


def test_a_deck_is_a_name_a_path_or_a_mapping(rules, tmp_path):
    counts = json.loads(rules.new_game(1, decks=["The Wall"]).save())["decks"][0]
    path = tmp_path / "wall.txt"
    path.write_text("".join(f"{count} {name}\n" for name, count in reversed(counts.items())))
    assert len({rules.new_game(1, decks=[deck]).save() for deck in ("the wall", path, str(path), counts)}) == 1


def test_the_generator_is_splitmix64():
    """The first outputs of the published algorithm for the seed 1234567."""
    state, outputs = 1234567, []
    for _ in range(3):
        state, number = rng.draw(state)
        outputs.append(number)
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_every_order_of_a_shuffle_is_about_as_likely():
    orders = [tuple(rng.shuffled(seed, "abcd")[1]) for seed in range(12_000)]
    assert all(400 < orders.count(order) < 600 for order in set(orders)) and len(set(orders)) == 24


def test_restore_refuses_other_rules(rules):
    saved = cardlang.load("nox_prospera", TOURS / "nox_prospera.cards").new_game(1).save()
    with pytest.raises(cardlang.GameError, match="saved with other rules"):
        rules.restore(saved)


@pytest.mark.parametrize(
    "change",
    [{"version": 3}, {"format": "x"}, {"seed": "1"}, {"mode": "x"}, {"decks": [1]}, {"decks": [{"x": []}]}]
    + [{"choices": ["x"]}, {"choices": [0]}, {"settings": {"x": 1}}, {"sources": [{}]}, {"settings": None}],
    ids=str,
)
def test_restore_refuses_a_damaged_save(rules, change):
    with pytest.raises(cardlang.GameError):
        rules.restore(json.dumps(json.loads(rules.new_game(1).save()) | change))


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000, None], ids=lambda text: repr(text)[:8])
def test_restore_refuses_what_is_no_save(rules, text):
    with pytest.raises(cardlang.GameError, match="not a saved game"):
        rules.restore(text)


def test_a_failing_handler_is_reported_at_its_card(monkeypatch):
    cards = "".join(
        f'character "C{n}":\n  {PLAIN_CHARACTER}\n  when self enters:\n    gain 1 life\n' for n in range(14)
    )
    made = build(f'set "S" for nox_prospera\n{cards}')
    monkeypatch.setattr(made.modules["s"], "do_gain_life", lambda *_: 1 // 0)
    game = made.rules.new_game(1, decks=[{f"C{n}": 3 if n else 1 for n in range(14)}] * 2)
    number = int(str(game.decision.options[0]).removeprefix("play C"))
    with pytest.raises(cardlang.HandlerError, match=f"file0.cards:{9 + 8 * number}: C{number} failed"):
        game.choose(0)


def test_a_sets_names_shadow_the_games():
    made = build(f'set "S" for nox_prospera\nkeyword Ninja\ncharacter "Moat Hound":\n  {PLAIN_CHARACTER}\n  Ninja')
    assert made.rules.catalog.card("Moat Hound").text == ("Ninja",)
    hounds = [
        face for face, _ in made.rules.new_game(1, decks=["The Wall"])._start.decks[0] if face.name == "Moat Hound"
    ]
    assert [face.fields["atk"] for face in hounds] == [2]


@pytest.fixture(scope="module")
def secrets():
    """Starts the scenario of this name in secrets.cards, runs it, and gives both players' views."""
    from cardlang.runtime.games.game import View
    from cardlang.scenarios.steps import Player

    made = project.check_paths([str(TESTS / "language" / "secrets.cards")], with_scenarios=True).sound().builds[0]

    def views(name):
        [scenario] = [s for card_set in made.program.sets for s in card_set.scenarios if s.name == name]
        player = Player(made, scenario)
        player.play()
        return View(player.stage._g, 0), View(player.stage._g, 1)

    return views


def known(view, seat, zone):
    return [card.name for card in view.players[seat].zones[zone] if card.name]


def test_only_the_player_who_looks_learns(secrets):
    yours, theirs = secrets("look")
    assert (known(yours, 0, "deck"), known(theirs, 0, "deck")) == (["Jewel"], [])
    assert "Player 1 looks at Jewel" in yours.log and "Jewel" not in repr(theirs) + repr(theirs.log)


def test_a_shuffle_hides_a_card_again_and_the_log_remembers_it(secrets):
    yours, _ = secrets("look and shuffle")
    assert known(yours, 0, "deck") == [] and "Player 1 looks at Jewel" in yours.log


def test_a_revealed_card_is_followed_into_the_hand(secrets):
    _, theirs = secrets("reveal and draw")
    assert known(theirs, 0, "hand") == ["Jewel"]


@pytest.mark.parametrize("scenario", ["hide the revealed card", "hide the other card"])
def test_nobody_learns_which_card_left_a_hand_unseen(secrets, scenario):
    _, theirs = secrets(scenario)
    assert known(theirs, 0, "hand") == known(theirs, 0, "deck") == []
    assert {"Jewel", "Filler"} <= {known(theirs.sample(seed).view(0), 0, "hand")[0] for seed in range(150)}


def test_an_edited_copy_of_a_shipped_set_takes_its_place(tmp_path):
    for name in ("salvage_run.cards", "salvage_run_decks.cards"):
        text = (files.SHIPPED / "narspel_jacks" / name).read_text("utf-8")
        (tmp_path / name).write_text(text.replace("Riveter Juno", "Riveter June"), "utf-8")
    decks = json.loads(cardlang.load("narspel_jacks", tmp_path).new_game(1).save())["decks"]
    assert "Riveter June" in decks[0]


def test_restore_refuses_a_save_whose_source_was_changed(rules):
    with pytest.raises(cardlang.GameError, match="its source has been changed"):
        rules.restore(rules.new_game(1).save().replace("room for 3", "room for 4"))


def test_a_sample_taken_while_another_player_settles_a_move_goes_on():
    cards = 'spell "Two Ways":\n  cost: 1\n  alternative cost: nothing\n  effect: gain 1 life'
    rules = build(
        f'set "S" for nox_prospera\n{cards}\nequip "Idle":\n  cost: 1\n  target: Arcane\n  bearer has +1 atk'
    ).rules
    game = rules.new_game(1, settings={"deck_size": 6, "opening_hand": 4}, decks=[{"Two Ways": 3, "Idle": 3}] * 2)
    game.choose(0)
    assert "usual cost" in str(game.decision)
    for seed in range(8):
        sample = game.view(1 - game.decision.player).sample(seed)
        sample.choose(0)
        assert any("gains 1 Life" in line for line in sample.log)


def test_a_card_hears_the_game_begin_from_a_deck():
    card = 'spell "Omen":\n  cost: 1\n  effect: draw 1 card\n'
    card += "  while self is in your deck:\n    when the game begins: gain 1 life"
    rules = build(f'set "S" for nox_prospera\n{card}').rules
    game = rules.new_game(1, settings={"deck_size": 3, "opening_hand": 0}, decks=[{"Omen": 3}] * 2)
    assert [player.stats["life"] for player in game.view(0).players] == [23, 23]


def test_a_view_leaves_out_what_an_unseen_card_does_to_stats():
    card = f'character "Lurker":\n  {PLAIN_CHARACTER}\n  while self is in your hand:\n    you have +5 gems'
    rules = build(f'set "S" for nox_prospera\n{card}').rules
    game = rules.new_game(1, settings={"deck_size": 3, "opening_hand": 1}, decks=[{"Lurker": 3}] * 2)
    waiting = 1 - game.decision.player
    assert [game.view(seat).players[waiting].stats["max_gems"] for seat in (waiting, 1 - waiting)] == [7, 2]


def test_cards_in_play_stay_known_when_a_face_down_one_leaves_unseen():
    cards = 'set "S" for narspel_jacks\nplan "Recall":\n  effect: return a friendly face-down card to your hand'
    rules = build(f'{cards}\ncharacter "Hand":\n  points: 5').rules
    game = rules.new_game(1, decks=[{"Recall": 16, "Hand": 6}] * 2)
    while not any("goes to Player" in line for line in game.log):
        game.choose(0)
    for seat in (0, 1):
        in_play = [card for player in game.view(seat).players for card in player.zones["play"]]
        assert all(card.name for card in in_play if "face-down" not in card.statuses)


def test_a_handler_error_can_leave_a_worker_process():
    error = cardlang.HandlerError("Imp", "imps.cards", 7, ZeroDivisionError())
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), twin.file, twin.line) == (type(error), str(error), "imps.cards", 7)


@pytest.mark.parametrize(("text", "python"), [("é", '"é"'), ("\U0001f600", '"\\U0001f600"')])
def test_compiled_text_does_not_depend_on_which_characters_python_knows(text, python):
    assert quoted(text) == python and ast.literal_eval(python) == text
