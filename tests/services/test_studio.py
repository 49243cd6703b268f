"""What the studio does at the table and beside the editor, with no browser."""

import random

import pytest
from invariants import STARTERS

from cardlang import files
from cardlang.services.studio.studio import Studio


@pytest.mark.parametrize("name", [*STARTERS, *files.shipped_games()])
def test_a_position_of_any_game_is_a_scenario_that_passes(tmp_path, name):
    studio, rng = Studio(tmp_path), random.Random(1)
    studio.begin(**{"kind" if name in STARTERS else "game": name})
    seats = studio.table_choices()["modes"][0]["seats"][0]
    key = studio.start_game({"players": ["person"] * seats, "seed": 2})["key"]
    sitting = studio.tables[key].sitting
    while sitting.version < 45 and (decision := sitting.game.decision):
        sitting.choose(decision.player, rng.randrange(len(decision.options)), sitting.version)
    for step in (sitting.version // 3, sitting.version - 1):
        studio.position_as_scenario(key, sitting.history[step].decision.player, step, f"Step {step}")
        assert [(one["passed"], one["message"]) for one in studio.run_scenarios(f"Step {step}")] == [(True, "")]


def test_a_card_is_tried_in_the_middle_of_a_secret_turn(tmp_path):
    studio = Studio(tmp_path)
    studio.begin(kind="lanes")
    cards = tmp_path / "cards.cards"
    cards.write_text(cards.read_text() + '\nunit "Gnat":\n  cost: 0\n  power: 1\n')
    key = studio.start_game({"players": ["person", "person"], "seed": 2})["key"]
    sitting = studio.tables[key].sitting

    def choose(words):
        decision = sitting.game.decision
        [index, *_] = [at for at, option in enumerate(decision.options) if words in option.label.lower()]
        sitting.choose(decision.player, index, sitting.version)

    first = sitting.asked
    studio.take_card(key, first, "Field Mouse")
    studio.take_card(key, first, "Gnat")
    choose("gnat")
    studio.take_card(key, first, "Oak Giant")
    hand = [card.name for card in sitting.game.view(first).players[first].zones["hand"]]
    assert hand[-1] == "Oak Giant" and "Oak Giant" not in str(sitting.state(1 - first))
    turn = sitting.game.turn
    while sitting.game.turn == turn:
        choose("finish")
    in_play = sitting.game.view(1 - first).players[first].zones["left"]
    assert [card.name for card in in_play] == ["Gnat"]


def test_the_words_are_listed_while_a_card_has_a_mistake(tmp_path):
    studio = Studio(tmp_path)
    studio.begin(kind="duel")
    studio.overview()
    (tmp_path / "more.cards").write_text('unit "Otter":')
    assert studio.overview()["problems"] and "Guard" in studio.words()


def test_a_card_has_its_face_in_a_set_that_replaces_a_shipped_one(tmp_path):
    shipped = (files.SHIPPED / "nox_prospera").glob("*.cards")
    [text] = [text for path in shipped if 'character "Lantern Cadet"' in (text := path.read_text("utf-8"))]
    (tmp_path / "mine.cards").write_text(text, "utf-8")
    line = text.split("\n").index('character "Lantern Cadet":') + 1
    assert Studio(tmp_path).glance("mine.cards", text, line)["card"]["name"] == "Lantern Cadet"
