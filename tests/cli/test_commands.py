"""The command line, as a designer uses it."""

import json
import subprocess
import sys

import pytest
from helpers import PLAIN_CHARACTER, TOURS, cardlang, results
from invariants import every_mode

from cardlang.files import shipped_games

TOUR = TOURS / "nox_prospera.cards"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("game", shipped_games())
def test_a_new_set_lints_tests_and_plays(game):
    assert cardlang("new", "my set", "--game", game).exit_code == 0
    assert cardlang("lint", "my set", "--format", "json").stdout.strip() == "[]"
    assert "2 passed, 0 failed" in cardlang("test", "my set").stdout
    assert cardlang("play", game, "my set", "--deck", "My Set", "--seed", 1).stdout.endswith((" wins\n", " draw\n"))
    again = cardlang("new", "my set", "--game", game)
    assert again.exit_code == 2 and "already there" in again.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lint", "missing.cards"], "no such file"),
        (["lint", "."], "no .cards file"),
        (["play", "duelbron"], 'did you mean "duelborn"'),
        (["play", "duelborn", TOUR], "several games"),
        (["play", "duelborn", "--player", "nobody"], "no player"),
        (["play", "duelborn", "--player", "bots.py:Mine"], "write bots:Mine"),
        (["play", "duelborn", "mine.txt"], "--deck mine.txt"),
        (["play", "nox_prospera", "--setting", "life=3"], "starting_life"),
        (["play", "duelborn", "--player", "no_such_module:Bot"], "cannot be made"),
        (["play", "duelborn", "--setting", "x"], "NAME=VALUE"),
        (["play", "duelborn", "--record", "no/such.json"], "no such folder"),
        (["play", "duelborn", "--record", TOUR], "will not be replaced"),
        (["show", TOUR, "--card", "Ysold"], 'did you mean "Ysolde'),
        (["compile", TOUR, "-o", TOUR], "in the way"),
        (["replay", "missing.json"], "no such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_wrong_call_exits_with_2(arguments, message):
    result = cardlang(*arguments)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_a_compiled_package_is_not_taken_for_cards():
    cardlang("compile", TOUR, "-o", "built")
    result = cardlang("play", "built")
    assert result.exit_code == 2 and "it is a compiled package" in result.stderr


def test_json_formats(tmp_path):
    (tmp_path / "a.cards").write_text(TOUR.read_text().replace("opponent.life == 18", "opponent.life == 17"))
    result = cardlang("test", "a.cards", "--format", "json")
    assert result.exit_code == 1 and [entry["passed"] for entry in json.loads(result.stdout)] == [
        True,
        False,
        True,
        True,
    ]
    (tmp_path / "a.cards").write_text(TOUR.read_text().replace("Ninja, Poison", "Ninja, Poisn"))
    result = cardlang("lint", "a.cards", "--format", "json")
    assert result.exit_code == 1 and json.loads(result.stdout) == [
        {
            "code": "unknown-word",
            "severity": "error",
            "file": "a.cards",
            "line": 27,
            "column": 10,
            "message": 'Nox Prospera has no keyword "Poisn"',
            "help": 'did you mean "Poison"?',
        }
    ]
    assert [entry["passed"] for entry in json.loads(cardlang("test", "a.cards", "--format", "json").stdout)] == [False]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("expect you.life == 3", "your Life is 20"),
        ('you play "Jab"\n  expect you.life == 20', "has a choice to make first"),
        ('you play "Jab"\n  you choose "Jab"\n  expect you.life == 20', "not one of the options"),
        ('you play "Jab"\n  you choose "Twin"\n  expect you.life == 20', "could mean several different cards"),
        ('expect "Twin".hth == 3', "could mean several different cards"),
        ('you play "Twin"\n  expect you.life == 20', "on offer:\n  Player 1: play Jab"),
        ('you cannot play "Jab"', "this move is offered"),
        ('you cannot play "Absent"', "there is no Absent"),
        ('you play "Jab"\n  you pay with "Jab"\n  expect you.life == 20', "Jab cannot pay"),
        ("you choose yes\n  expect you.life == 20", "no such choice came up"),
    ],
)
def test_a_scenario_fails_and_says_why(steps, message):
    cards = 'spell "Jab":\n  cost: 1\n  effect:\n    deal 1 damage to target character\nspell "Absent":\n  cost: 1\n'
    position = 'your hand: "Jab"\n  your field: "Twin"\n  enemy field: "Twin"'
    cards += f'character "Twin":\n  {PLAIN_CHARACTER}\n'
    [result] = results(f'set "S" for nox_prospera\n{cards}scenario "s":\n  {position}\n  {steps}')
    assert not result.passed and message in result.message


def test_an_endless_loop_names_its_cards():
    cards = "".join(
        f'relic "{name}":\n  cost: 0\n  when you {heard} nexus:\n    {done} 1 nexus\n'
        for name, heard, done in [("Ebb", "gain", "lose"), ("Flow", "lose", "gain")]
    )
    scenario = 'scenario "s":\n  your field: "Ebb", "Flow", "Go"\n  you use "Go"\n  expect you have won'
    cards += 'relic "Go":\n  cost: 0\n  action tap self: gain 1 nexus\n'
    [result] = results(f'set "S" for duelborn\n{cards}{scenario}')
    assert result.message.endswith("The game is a draw, because it would not stop: Ebb, Flow")


def test_a_compiled_package_plays_with_only_the_standard_library(tmp_path):
    assert cardlang("compile", TOUR, "-o", "built").exit_code == 0
    script = """
import importlib.util, sys
sys.path.insert(0, ".")
assert importlib.util.find_spec("cardlang") is None and importlib.util.find_spec("lark") is None
from built import rules
game = rules.new_game(seed=3)
while not game.over:
    game.choose(0)
assert rules.restore(game.save()).winners == game.winners
open("game.json", "w").write(game.save())
print("\\n".join(game.log))
"""
    played = subprocess.run([sys.executable, "-S", "-I", "-c", script], capture_output=True, text=True, check=True)
    assert played.stdout.endswith(" wins\n") and played.stdout == cardlang("replay", "game.json").stdout


def test_compiling_gives_the_same_bytes_from_any_folder(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / TOUR.name).write_bytes(TOUR.read_bytes())
    cardlang("compile", TOUR, "-o", "one")
    cardlang("compile", "elsewhere", "-o", "two")
    assert contents(tmp_path / "one") == contents(tmp_path / "two") != {}


def test_compiling_harms_nothing(tmp_path):
    source, out = tmp_path / "set.cards", tmp_path / "out"
    source.write_text(TOUR.read_text())
    cardlang("compile", source, "-o", out)
    (out / "notes.py").write_text("mine")
    before = contents(out)
    source.write_text(TOUR.read_text().replace("draw 1", "drew 1"))
    assert cardlang("compile", source, "-o", out).exit_code == 1 and contents(out) == before

    source.write_text(TOUR.read_text().replace("Ashen Gate", "Notes"))
    assert cardlang("compile", source, "-o", out).exit_code == 2 and contents(out) == before

    source.write_text(TOUR.read_text().replace("Ashen Gate", "Renamed"))
    assert cardlang("compile", source, "-o", out).exit_code == 0
    assert (out / "notes.py").read_text() == "mine" and not (out / "ashen_gate.py").exists()

    (out / "game.py").write_text("# edited")
    assert cardlang("compile", source, "-o", out).exit_code == 2 and (out / "game.py").read_text() == "# edited"


def test_names_stay_text(tmp_path):
    name = r"""[bold]{0} \"'''\"\"\" \\ ); raise SystemExit # 龍"""
    plain = name.replace('\\"', '"').replace("\\\\", "\\")
    names = [name, "def", "the_x", "g", "!!!", "???", *(f"Pawn {n}" for n in range(8))]
    cards = [
        f'character "{n}":\n  {PLAIN_CHARACTER}\n  action "{n}" pay 1:\n    let class = 1\n    you may gain class life'
        for n in names
    ]
    deck = "".join(f'  {1 if n == "g" else 3} "{n}"\n' for n in names)
    (tmp_path / "odd.cards").write_text(
        "\n".join([f'set "../{name}" for nox_prospera', *cards, f'deck "D":\n{deck}']), "utf-8"
    )
    assert plain in cardlang("show", "odd.cards").stdout
    assert (
        f"use {plain}: {plain}"
        in cardlang("play", "nox_prospera", "odd.cards", "--deck", "D", "--deck", "D", "--seed", 2).stdout
    )
    seen = cardlang(
        "play", "nox_prospera", "odd.cards", "--deck", "D", "--player", "human", "--seed", 2, typed="1\n" * 60
    )
    assert "[bold]{0}" in seen.stdout
    assert cardlang("compile", "odd.cards", "-o", "out").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["odd.cards", "out"]


@pytest.mark.parametrize(("game", "mode"), every_mode())
def test_a_person_can_play_a_whole_game(game, mode):
    result = cardlang(
        "play", game, "--mode", mode, "--player", "human", "--seed", 1, typed="z\nl\nb\n?\n0\n" + "2\n1\n1\n" * 300
    )
    assert result.exit_code == 0 and result.stdout.endswith(("You win!\n", "You lose.\n", "is a draw\n"))
    assert "Your hand" in result.stdout and "What happened" in result.stdout and "\x1b" not in result.stdout


def test_undo_takes_back_a_choice(tmp_path):
    def record(typed):
        cardlang("play", "nox_prospera", "--player", "human", "--seed", 1, "--record", "game.json", typed=typed)
        return json.loads((tmp_path / "game.json").read_text())["choices"]

    assert record("u\n1\n2\nu\nu\n2\nq\n") == record("2\nq\n") != record("1\nq\n")


def test_a_record_outlives_its_cards(tmp_path):
    cardlang("new", "mine", "--game", "nox_prospera")
    played = cardlang("play", "nox_prospera", "mine", "--deck", "Mine", "--record", "game.json")
    (tmp_path / "mine" / "cards.cards").unlink()
    assert cardlang("replay", "game.json").stdout == played.stdout != ""
    (tmp_path / "game.json").write_text((tmp_path / "game.json").read_text().replace("play | ", "burn | "))
    result = cardlang("replay", "game.json")
    assert result.exit_code == 1 and "is not on offer" in result.stderr


def test_a_deck_list_is_checked_at_its_lines(tmp_path):
    (tmp_path / "deck.txt").write_text("Main deck:\n3x Moat Hound\n\nLantern Cadet x3\n  2 Postern Gaurd\n")
    for call in (["lint", "nox_prospera", "deck.txt"], ["play", "nox_prospera", "--deck", "deck.txt"]):
        result = cardlang(*call)
        assert result.exit_code == 1 and "deck.txt:5:5" in result.output and 'mean "Postern Guard"' in result.output


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("  ", "\t").rstrip().encode(),
        lambda text: text.replace("  ", "    ").replace("\n", " \n").encode(),
        lambda text: text.replace(' "', " “").replace('"', "”").replace("deal ", "DEAL\xa0").encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    (tmp_path / "saved.cards").write_bytes(save(TOUR.read_text()))
    assert cardlang("show", "saved.cards").stdout == cardlang("show", TOUR).stdout != ""


def test_a_scenario_cannot_overfill_a_zone():
    scenario = 'scenario "s":\n  your field: 4 "Twin"\n  expect you.life == 20'
    [result] = results(f'set "S" for nox_prospera\ncharacter "Twin":\n  {PLAIN_CHARACTER}\n{scenario}')
    assert not result.passed and "there is no room for Twin in your field" in result.message


def test_compiling_again_keeps_the_permissions_of_the_files(tmp_path):
    assert cardlang("compile", "narspel_jacks", "-o", tmp_path / "out").exit_code == 0
    paths = [tmp_path / "out/__init__.py", tmp_path / "out/runtime/kernel/state.py"]
    for path in paths:
        path.chmod(0o640)
    assert cardlang("compile", "narspel_jacks", "-o", tmp_path / "out").exit_code == 0
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o640, 0o640]
