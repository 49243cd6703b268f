"""`new --from`: a project from a sheet, and again after the sheet or the project has changed."""

import json
from pathlib import Path

import pytest
from helpers import cardlang
from PIL import Image

from cardlang import project

SHEET = """Name,Type,Qty,Cost,Might,Text,Image
Owl,Bird,3,1,2,when self enters: draw 1 card,owl.png
Bard,Person - Singer,2,2,1,"Sing **loudly**.
Then bow.",
Rock,Thing,1,0,,,
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (700, 400)).save("owl.png")


def new(sheet=None, *options):
    if sheet:
        Path("a.csv").write_text(sheet, "utf-8")
    result = cardlang("new", "pond", "--from", "a.csv", *options)
    assert result.exit_code == 0, result.output
    return result.output


def cards():
    [build] = project.check_paths(["pond"]).sound().builds
    return {card.name: card for card in build.given_cards if card.span.source.name == "sheet.cards"}


def edit(old, new, name="pond/sheet.cards"):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def everything():
    return {path: path.read_bytes() for path in Path("pond").rglob("*") if path.is_file()}


def test_a_project_with_no_rules_lints_plays_and_prints():
    said = new(SHEET)
    assert "with 3 cards. 1 of them can be printed" in said and 'in "Bard"' in said
    owl, bard, rock = cards().values()
    assert (owl.type.name, owl.fields["might"], len(owl.bundle.abilities), owl.not_yet) == ("Bird", 2, 1, None)
    assert (bard.not_yet.lines, bard.fields["subtype"]) == (("Sing **loudly**.", "Then bow."), "Singer")
    assert rock.fields == {"cost": 0}
    assert 'played yet: "Bard"' in cardlang("play", "pond", "--seed", "1").stderr
    assert cardlang("fmt", "pond", "--check").exit_code == 0
    cardlang("export", "pond", "--deck", "Pond", "--to", "json", "-o", "out.json")
    [game] = json.loads(Path("out.json").read_bytes())["games"]
    assert [(card["copies"], card["art"]) for card in game["cards"]] == [(3, "owl.png"), (2, None), (1, None)]
    before = everything()
    new()
    assert everything() == before


def test_the_sheets_changes_and_the_designers_are_both_kept():
    new(SHEET)
    edit('  not yet:\n    "Sing **loudly**."\n    "Then bow."', "  when self enters: gain 2 points  # mine")
    edit("might: 2", "might: 9")
    edit('thing "Rock":', '# A favourite.\nthing "Rock":')
    edit('deck "Pond"', 'bird "Mine":\n  cost: 5\n\ndeck "Pond"')
    edit("type Thing:", "type Thing:\n  status wet", "pond/sheet_types.cards")
    changed = SHEET.replace("3,1,2,", "4,7,3,").replace("Singer,2,2", "Singer,2,6").replace("Rock,Thing", "Log,Thing")
    said = new(changed)
    found = cards()
    assert (found["Owl"].fields["cost"], found["Owl"].fields["might"]) == (7, 9) and "now gives might: 3" in said
    assert (found["Bard"].fields["cost"], found["Bard"].not_yet) == (6, None)
    assert {"Log", "Mine", "Rock"} <= found.keys() and '"Rock" is no longer in the sheet, and is kept' in said
    assert (
        "status wet" in Path("pond/sheet_types.cards").read_text() and '4 "Owl"' in Path("pond/sheet.cards").read_text()
    )

    said = new(changed.replace("Then bow.", "Then run.").replace("Log,Thing", "Elk,Thing"))
    bard = cards()["Bard"]
    assert len(bard.bundle.abilities) == 1 and bard.not_yet.lines[-1] == "Then run."
    assert "Log" not in cards() and '"Log" is no longer in the sheet, and is removed' in said


def test_no_cell_becomes_anything_but_text():
    rows = ["A,Deck,draw 1 card # or two,x", "A,Action,Hand: 3,y", '"B"": {c}",Player,"x\nscenario ""s"":",z']
    said = new("\n".join(["Name,Type,Text,Hand", *rows, "C,Set,not yet,w"]))
    assert {name: card.not_yet.lines for name, card in cards().items()} == {
        "A": ("draw 1 card # or two",),
        "A (2)": ("Hand: 3",),
        'B": {c}': ("x", 'scenario "s":'),
        "C": ("not yet",),
    }
    assert 'so this one is "A (2)"' in said


def test_on_a_starters_rules():
    sheet = "Name,Type,Mana,Power/Life,Text,Drawback\nCub,Creature,1,1/2,Guard,\nZap,Trap,1,,,\nOx,Unit,99,4/4,,\n"
    said = new(
        sheet + "Imp,Unit,1,3/3,,You must hop on one leg.", "--kind", "duel", "--column", "Power/Life=attack/health"
    )
    cub, zap, ox, imp = cards().values()
    assert (cub.type.parent.name, cub.fields, cub.not_yet) == ("Unit", {"cost": 1, "attack": 1, "health": 2}, None)
    assert "--type 'Trap=TYPE'" in zap.not_yet.reason and ox.not_yet.lines == ("Mana: 99",)
    assert imp.not_yet.lines == ("Drawback: You must hop on one leg.",)
    assert "no legal deck" in said and cardlang("test", "pond").exit_code == 0
    new(None, "--type", "trap=spell")
    assert cards()["Zap"].not_yet is None and cards()["Cub"].fields["attack"] == 1
    assert "already has its rules" in cardlang("new", "pond", "--from", "a.csv", "--kind", "draft").stderr


def test_a_sheet_that_is_a_whole_game_takes_the_starters_place():
    new("Name,Qty,Rank\nAnn,8,1\nBo,8,2", "--kind", "elimination")
    assert not Path("pond/cards.cards").exists() and cardlang("play", "pond", "--seed", "1").exit_code == 0


def test_on_a_shipped_game():
    new(
        "Name,Cost,Type Line,Text,AP/DB,Rarity,Artist\nHound,{2}{Fire},Creature - Moth,Aerial,3/2,C,Kim",
        "--game",
        "duelborn",
    )
    fields = cards()["Hound"].fields
    assert (fields["cost"].words, fields["db"], fields["rarity"], fields["artist"]) == ("2 + Fire", 2, "Common", "Kim")
    assert cards()["Hound"].not_yet is None


def test_files_that_it_did_not_write_are_left():
    Path("pond").mkdir()
    Path("pond/sheet.cards").write_text("mine")
    Path("a.csv").write_text(SHEET)
    assert "already there" in cardlang("new", "pond", "--from", "a.csv").stderr
    assert everything() == {Path("pond/sheet.cards"): b"mine"}
