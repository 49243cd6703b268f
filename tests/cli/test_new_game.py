"""`new --kind`, and choosing what to start."""

import json

import pytest
from helpers import cardlang

import cardlang as api
from cardlang import files
from cardlang.cli import terminal
from cardlang.services import new_game

KINDS = ["crazy_eights", "deckbuilder", "draft", "duel", "elimination", "goofspiel", "hearts", "lanes"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_starters_are_no_shipped_games():
    assert [starter.kind for starter in new_game.starters()] == KINDS
    assert not {"starters", *KINDS} & set(files.shipped_games())


@pytest.mark.parametrize("starter", new_game.starters(), ids=lambda starter: starter.kind)
def test_a_new_game_works_at_once(starter):
    assert cardlang("new", "night market", "--kind", starter.kind).exit_code == 0
    assert json.loads(cardlang("lint", "night market", "--format", "json").stdout) == []
    tested = json.loads(cardlang("test", "night market", "--format", "json").stdout)
    assert tested and all(scenario["passed"] for scenario in tested)
    played = cardlang("play", "night market", "--seed", 1)
    assert played.exit_code == 0 and played.stderr.startswith("Night Market")
    printed = cardlang("export", "night market", "--to", "html", "-o", "cards.html")
    assert printed.exit_code == 0 and "card_style.json" not in printed.stderr
    rules = api.load("night market")
    assert rules.name == "night_market" and len(starter.summary.split()) > 5
    assert starter.seats == " to ".join(map(str, sorted({rules.seats[0], rules.seats[-1]})))


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("duelborn", "my_duelborn"),
        ("Nox Prospera", "my_nox_prospera"),
        ("7 wonders", "my_7_wonders"),
        ("Café «Noir»", "cafe_noir"),
        ("花札", "my_game"),
        ("+++", "my_game"),
        ("for", "my_for"),
        ("prelude", "my_prelude"),
        ("game", "game"),
    ],
)
def test_any_folder_gives_a_name_that_loads(folder, name):
    started = cardlang("new", folder, "--kind", "Goof-spiel")
    assert api.load(f"./{folder}").name == name
    assert ("play ./duelborn" in started.stdout) == (folder == "duelborn")


def test_nothing_is_written_if_one_file_is_in_the_way(tmp_path):
    (tmp_path / "card_style.json").write_text("mine")
    refused = cardlang("new", ".", "--kind", "duel")
    assert refused.exit_code == 2 and "already there" in refused.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("card_style.json", "mine")]
    assert "a folder must go here" in cardlang("new", "card_style.json", "--kind", "duel").stderr


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ([], "2 to 6 players. You hold one guest"),
        (["--kind", "dual"], 'did you mean "duel"'),
        (["--kind", "../duelborn"], "no kind of game"),
        (["--kind", "duel", "--game", "duelborn"], "not both"),
    ],
)
def test_a_call_that_does_not_say_what_to_start(options, advice, tmp_path):
    refused = cardlang("new", "mine", *options)
    assert refused.exit_code == 2 and advice in refused.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("typed", "said"), [("0\nwhat\n7\n", "the game"), ("Crazy Eights\n", "the game"), ("duelborn\n", "the set")]
)
def test_a_person_is_asked(typed, said, monkeypatch):
    monkeypatch.setattr(terminal, "has_a_person", lambda: True)
    asked = cardlang("new", "mine", typed=typed)
    assert "7. hearts" in asked.stdout and f'Started {said} "Mine"' in asked.stdout
