"""What users stored with the first release still opens, whole. If one of these fails, mend the code and not v1."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest
from helpers import cardlang
from storing import position, unpack

from cardlang import load, project, restore
from cardlang.export import faces, selection
from cardlang.project import saved_games

GAMES = ["duelborn", "narspel_jacks", "nox_prospera"]
EMBERS = ["Ember Drake", "Émigré's Spark", "Tap of Plenty", "Damp Squib", "Cinder"]
each_game = pytest.mark.parametrize("name", GAMES)


@pytest.fixture(autouse=True)
def among_stored_files(tmp_path, monkeypatch):
    unpack(Path(__file__).parent / "v1", tmp_path)
    monkeypatch.chdir(tmp_path)


def read(path):
    return json.loads(Path(path).read_text("utf-8"))


def ran(command):
    result = cardlang(*command.split())
    assert result.exit_code == 0, result.output
    return result


def members(data, path=""):
    """The path of each member of some JSON."""
    if isinstance(data, list):
        return {member for entry in data for member in members(entry, path)}
    if isinstance(data, dict):
        return {member for key, value in data.items() for member in (f"{path}/{key}", *members(value, f"{path}/{key}"))}
    return set()


def cards_in(export):
    """Less the rules text, which may be reworded, and the fingerprint that follows it."""
    [game] = read(export)["games"]
    kept = ("name", "set", "type", "token", "copies", "fields", "art")
    return [{key: card[key] for key in kept} | {"lines": len(card["rules_text"])} for card in game["cards"]]


@each_game
def test_replay_plays_every_choice_to_the_same_position(name, monkeypatch):
    steps, replay = [], saved_games.replay
    monkeypatch.setattr(saved_games, "replay", lambda *given: (steps.append(game) or game for game in replay(*given)))
    output = ran(f"replay games/{name}/unfinished.save").stdout
    assert len(steps) - 1 == len(read(f"games/{name}/unfinished.save")["choices"]) == 40
    assert position(steps[-1]) == read(f"games/{name}/unfinished.position")
    assert steps[-1].log[-1] in output


@each_game
def test_an_unfinished_game_goes_on_and_is_saved_again(name):
    game = restore(Path(f"games/{name}/unfinished.save").read_text("utf-8"))
    assert position(game) == read(f"games/{name}/unfinished.position")
    game.choose(0)
    assert restore(game.save()).log == game.log


@each_game
def test_whole_games_end_as_they_did(name):
    rules = saved_games.build_of(read(f"games/{name}/unfinished.save"), name).rules
    paths = sorted(Path("games", name).glob("*-*.save"))
    assert len(paths) == 10
    for path in paths:
        game = rules.restore(path.read_text("utf-8"))
        assert game.over and position(game) == read(path.with_suffix(".position")), path


@each_game
def test_the_shipped_sets_as_they_were_suit_todays_rules(name):
    """They stand for users' cards, as they use most of a game's words."""
    Path("old").mkdir()
    for source in read(f"games/{name}/unfinished.save")["sources"]:
        if re.search(r"^set ", source["text"], re.MULTILINE):
            Path("old", source["name"]).write_text(source["text"] + "\n# A user's copy.\n", "utf-8")
    old, shipped = load(name, "old"), load(name)
    # Users' sets and deck lists name the shipped cards.
    assert {face.name for face in old.catalog.cards_by_name.values()} <= {
        face.name for face in shipped.catalog.cards_by_name.values()
    }
    assert set(old.decks) <= set(shipped.decks)
    for path in Path("games", name).glob("*.save"):
        saved = read(path)
        game = shipped.new_game(1, mode=saved["mode"], settings=saved["settings"], decks=saved["decks"])
        assert game.seats == len(saved["decks"])


@each_game
def test_a_set_passes_its_scenarios_and_its_deck_plays(name):
    path = f"sets/{name}.cards"
    assert [result["passed"] for result in json.loads(ran(f"test {path} --format json").stdout)] == [True, True]
    listed = re.findall(r'^  (\d+) "(.+)"$', Path(path).read_text("utf-8"), re.MULTILINE)
    game = load(name, path).new_game(1, decks=["New Set"])
    assert json.loads(game.save())["decks"][0] == {card: int(count) for count, card in listed}


def test_a_deck_list_holds_the_same_cards():
    game = load("narspel_jacks").new_game(1, decks=["breakers.txt"])
    assert json.loads(game.save())["decks"][0] == read("games/narspel_jacks/unfinished.save")["decks"][0]


def test_settings_and_comments_silence_the_same_warnings():
    def codes():
        return {found["code"] for found in json.loads(ran("lint embers --format json").stdout)}

    silenced = codes()
    Path("cardlang.toml").unlink()
    cards = Path("embers/cards.cards")
    cards.write_text(re.sub("# lint.*", "", cards.read_text("utf-8")), "utf-8")
    assert codes() - silenced == {"free-action", "no-effect"} and not silenced & {"bad-ignore", "bad-settings"}


def test_every_part_of_a_style_is_used():
    warnings, builds = [], project.check_paths(["embers"]).sound().builds
    drake = faces.print_run(builds, selection.of_sets(builds), warnings.append).run.printings[0].face
    assert warnings == [] and drake.colors == ["#8a2f1d"] and "Dragon" in " ".join(drake.footer)
    assert drake.stats[0].label == "Attack" and drake.cost[-1].text == "Fi"


def test_a_template_draws_every_card():
    ran("export embers --to pdf --template exports/face.typ.jinja -o drawn.pdf")
    text = pypdf.PdfReader("drawn.pdf").pages[0].extract_text().replace("’", "'")
    assert [name for name in EMBERS if name not in text] == []


@pytest.mark.parametrize("earlier", ["exports/embers.json", "exports/embers.pdf"])
def test_an_export_says_what_has_changed_since(earlier):
    cards = Path("embers/cards.cards")
    cards.write_text(cards.read_text("utf-8").replace("ap: 3", "ap: 4"), "utf-8")
    said = ran(f"export embers --to pdf --changed-since {earlier} -o reprint.pdf").output
    changes = re.findall(r"^(?:changed|new|gone): .*", said.replace(", rules text", ""), re.MULTILINE)
    assert [change for change in changes if not change.endswith("(rules text)")] == ["changed: Ember Drake (ap)"]


def test_the_record_of_exports_lets_one_be_replaced():
    ran("export narspel_jacks --to csv -o exports/embers.csv")
    assert "Pry Bar" in Path("exports/embers.csv").read_text("utf-8")


@pytest.mark.parametrize("sheet", ["exports/embers.csv", "exports/embers.xlsx"])
def test_a_sheet_gives_the_same_cards(sheet):
    ran(f"import {sheet} --game duelborn -o imported.cards")
    ran("export imported.cards --to json -o imported.json")
    assert cards_in("imported.json") == cards_in("exports/embers.json")
    assert [card["name"] for card in cards_in("imported.json")] == EMBERS
    assert members(read("exports/embers.json")) <= members(read("imported.json"))


def test_a_report_is_replaced_and_results_keep_their_members():
    def fixed_members(results):  # the others are named after cards, settings and numbers of turns
        return {path for path in members(results) if not re.search("/(decks/cards|settings|games_by_turns)/", path)}

    now = ran("sim duelborn --games 4 --player random --jobs 1 --report report.html --format json").stdout
    assert "Duelborn" in Path("report.html").read_text("utf-8")
    assert fixed_members(read("results.json")) - fixed_members(json.loads(now)) == set()


def test_a_compiled_package_plays_and_its_saves_replay():
    script = """
from package import rules
game = rules.new_game(seed=1, decks=["New Set"])
while not game.over:
    game.choose(0)
print(game.save())
"""
    Path("game.json").write_bytes(subprocess.check_output([sys.executable, "-S", "-c", script]))
    assert len(read("game.json")["choices"]) > 10 and "unfinished" not in ran("replay game.json").output


def test_a_compiled_package_is_replaced():
    assert Path("package/new_set.py").exists()
    ran("compile embers -o package")
    assert Path("package/embers.py").exists() and not Path("package/new_set.py").exists()
