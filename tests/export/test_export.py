"""`export`: which cards it takes, its JSON, its options, and the files that it leaves alone."""

import csv
import json
import os
import sys
from pathlib import Path

import jsonschema
import openpyxl
import pytest
from helpers import TOURS, build

import cardlang.export
from cardlang.export import output_files, tokens
from export.helpers import EMBERS, export, in_embers, picture, refused  # noqa: F401 - a fixture


def exported(*arguments):
    export(*arguments, "--to", "json", "-o", "out.json")
    return json.loads(Path("out.json").read_bytes())


def cards(*arguments):
    return {card["name"]: card for game in exported(*arguments)["games"] for card in game["cards"]}


def copies(*arguments):
    return {name: card["copies"] for name, card in cards(*arguments).items()}


def test_json_of_several_games_fits_its_schema():
    export("--to", "schema", "-o", "schema.json")
    validator = jsonschema.Draft202012Validator(json.loads(Path("schema.json").read_bytes()))
    validator.check_schema(validator.schema)
    whole = exported(TOURS)
    assert [game["name"] for game in whole["games"]] == ["duelborn", "narspel_jacks", "nox_prospera"]
    validator.validate(whole)
    assert not validator.is_valid(whole | {"version": 2})
    whole["games"][0]["cards"][0]["fields"]["cost"] = {"total": 1}
    assert not validator.is_valid(whole)


def test_json_holds_the_card():
    found = cards("embers")
    assert list(found) == ["Ember Drake", "Ward", "Émigré's Spark", "Cinder"]
    assert found["Ember Drake"] | {"fingerprint": ""} == {
        "name": "Ember Drake",
        "set": "Embers",
        "type": "Creature",
        "token": False,
        "copies": 1,
        "fields": {
            "cost": {"text": "2 + Fire", "total": 3, "symbols": [["Fire"]], "x": 0},
            "element": ["Fire"],
            "tribe": ["Dragon"],
            "rarity": "Rare",
            "flavor": "It sleeps in ashes.",
            "ap": 3,
            "db": 2,
        },
        "rules_text": [
            "Aerial (Only a creature with Aerial can block this.)",
            "When this Creature dies, create a Cinder token.",
        ],
        "art": None,
        "art_fingerprint": None,
        "fingerprint": "",
    }
    assert found["Ward"]["fields"]["bearer"] == "a Creature you control"


def test_a_deck_has_its_copies_and_the_tokens_of_its_cards_keywords_and_rules():
    whole = cards("duelborn", "--deck", "the wreckers")
    assert sum(card["copies"] for card in whole.values() if not card["token"]) == 60
    made = {name: card["copies"] for name, card in whole.items() if card["token"]}
    assert made == {"Flotsam": 3, "Gull": 3, "Trinket": 3}


def test_a_token_that_only_scenarios_need_is_in_no_deck():
    assert "Stand-in" not in copies("narspel_jacks", "--deck", "The Breakers")


def test_what_is_made_through_verbs_counters_and_other_tokens():
    program = build("""
        set "S" for duelborn
        counter "egg":
          when self dies:
            create 1 "Chick"
        verb brood:
          put 1 "egg" counter on each friendly creature
        token creature "Chick":
          when self dies:
            create 1 "Chick"
            create 1 "Omelette" in your hand
        token creature "Unused"
        relic "Omelette":
          cost: 1
        cantrip "Nest":
          cost: 1
          effect:
            brood
        """).program
    assert [card.name for card in tokens.made_by(program.sets[-1].declared.cards[-1:])] == ["Chick", "Omelette"]


def test_lists_add_up_need_not_be_legal_and_can_count_tokens():
    Path("a.txt").write_text("2 Ember Drake\nWard x1\n1 ember drake")
    Path("b.txt").write_text("1 Ember Drake\n5 Cinder")
    expected = {"Ember Drake": 4, "Ward": 1, "Cinder": 8, "Trinket": 6}
    assert copies("embers", "--deck", "a.txt", "--deck", "b.txt") == expected
    assert "warning: a.txt:1: not legal" in export("embers", "--deck", "a.txt", "--to", "json", "-o", "out.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [("2 Ember Drak", "a.txt:1:3"), ("99999 Ward", "500"), ("", "not legal"), ("0 Ward", "a.txt:1")],
)
def test_a_wrong_list(text, message):
    Path("a.txt").write_text(text)
    assert message in refused(1, "embers", "--deck", "a.txt", "--to", "json", "-o", "out")


def test_sheets():
    export("embers", "--to", "csv", "-o", "out.csv")
    export("embers", "--to", "xlsx", "-o", "out.xlsx")
    names = ["Ember Drake", "Cinder", "Ward", "Émigré's Spark"]
    assert [row["name"] for row in csv.DictReader(Path("out.csv").read_text("utf-8").splitlines(True))] == names
    assert [row[0] for row in openpyxl.load_workbook("out.xlsx").worksheets[0].values][1:] == names


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("embers --to json --paper a4", "--paper is for pdf, not for json"),
        ("embers --to html --changed-since a.pdf", "--changed-since is for pdf"),
        ("embers --to csv --deck a", "--deck is for"),
        ("embers --to json --template a", "--template is for"),
        ("embers --to tts --url example.org", "--url is the web address"),
        ("embers --to schema", "takes no PATH"),
        ("--to pdf", "say which cards"),
        ("embers a.txt --to pdf", "put --deck before it"),
        ("embers --to json --deck Wreckers", 'did you mean "The Wreckers"?'),
        ("embers --to json --art nowhere", "nowhere: this folder of art cannot be read"),
        ("embers narspel_jacks --to csv", "several games"),
    ],
)
def test_a_wrong_call(arguments, message):
    assert message in refused(2, *arguments.split(), "-o", "out")


@pytest.mark.parametrize(
    ("to", "name", "advice"),
    [
        ("html", "wrong.pdf", "name it wrong.html, or use --to pdf"),
        ("csv", "wrong.XLSX", "name it wrong.csv, or use --to xlsx"),
        ("xlsx", "wrong.xls", "name it wrong.xlsx"),
        ("tts", "table.json", "name it table, or use --to json"),
    ],
)
def test_the_ending_of_another_format_is_refused(to, name, advice):
    assert refused(2, "embers", "--to", to, "-o", name, "--force").endswith(f"; {advice}\n")


@pytest.mark.parametrize(("name", "is_doubted"), [("out", True), ("out.v2", True), ("out.HTM", False)])
def test_a_name_with_no_ending_is_written_with_advice(name, is_doubted):
    assert (f"name it {name}.html" in export("embers", "--to", "html", "-o", name)) == is_doubted
    assert Path(name).is_file()


def test_cards_with_mistakes_or_no_cards():
    Path("embers/cards.cards").write_text(EMBERS.replace("Aerial", "Aerail"), "utf-8")
    assert "Aerail" in refused(1, "embers", "--to", "json", "-o", "out")
    Path("embers/cards.cards").write_text('set "Embers" for duelborn')
    assert "no cards here" in refused(2, "embers", "--to", "json", "-o", "out")


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    for name in ("fonts", "pictures", "typst_job", "typst_runner", "pdf", "png", "tts"):
        monkeypatch.delitem(sys.modules, f"cardlang.export.{name}", raising=False)
        monkeypatch.delattr(cardlang.export, name, raising=False)
    for to in ("pdf", "png", "tts"):
        assert 'pip install ".[print]"' in refused(2, "embers", "--to", to, "-o", "out")
    assert "Wrote 4 cards" in export("embers", "--to", "html", "-o", "out")


def test_art_is_found_by_name_and_the_rest_is_reported():
    for name in ("ember-drake.PNG", "more/émigrés spark.webp", "more/Ember Drake.jpg", "Wrad.png", "Tide Fount.png"):
        picture(f"embers/art/{name}")
    for name in ("Ward.psd", ".DS_Store", "Thumbs.db"):
        Path("embers/art", name).touch()
    art = {name: card["art"] for name, card in cards("embers").items() if card["art"]}
    assert art == {"Ember Drake": "ember-drake.PNG", "Émigré's Spark": "émigrés spark.webp"}
    assert export("embers", "--to", "json", "-o", "out.json").splitlines()[:-1] == [
        "warning: embers/art/Ward.psd: this is not used, as art is a PNG, JPEG or WebP file",
        'warning: embers/art/Wrad.png: this art matches no card; did you mean "Ward"?',
        'warning: embers/art/more/Ember Drake.jpg: this art is not used, as "Ember Drake" has '
        "embers/art/ember-drake.PNG",
    ]


def test_art_for_cards_that_share_a_name():
    rulers = "".join(f'token character "Ada":\n  nickname: "the {word}"\n' for word in ("Red", "Blue"))
    Path("ada.cards").write_text(f'set "A" for nox_prospera\n{rulers}')
    picture("pictures/Ada.png")
    picture("pictures/ada_the_blue.png")
    assert [card["art"] for card in cards("ada.cards", "--art", "pictures").values()] == [None, "ada_the_blue.png"]
    said = export("ada.cards", "--art", "pictures", "--to", "json", "-o", "out.json")
    assert 'could be for "Ada, the Red" or "Ada, the Blue"' in said


@pytest.mark.parametrize(
    ("link", "target"), [("art/Ward.png", "other/Ward.png"), ("art", "other"), ("card_style.json", "other/Ward.png")]
)
def test_a_link_out_of_the_folder_is_refused(link, target):
    picture("other/Ward.png")
    Path("embers", link).parent.mkdir(exist_ok=True)
    Path("embers", link).symlink_to(Path(target).resolve())
    assert f"embers/{link}: this leads outside" in refused(2, "embers", "--to", "html", "-o", "out")


SCHEMA, TEMPLATE = ("--to", "schema", "-o", "out"), ("--to", "template", "-o", "out")


def test_only_its_own_files_are_replaced():
    out = Path("out")
    out.write_text("mine")
    assert "no record of writing" in refused(2, *SCHEMA)
    export(*SCHEMA, "--force")
    export(*TEMPLATE)
    assert "card.title" in out.read_text("utf-8")
    out.chmod(0o444)
    assert "read-only" in refused(2, *SCHEMA)
    out.chmod(0o644)
    out.write_text("my changes")
    assert "edited after" in refused(2, *TEMPLATE)
    Path(output_files.LEDGER).write_text("[]")
    assert "cannot be read" in refused(2, *SCHEMA)


@pytest.mark.parametrize("out", ["embers", "link", "embers/cards.cards", "notes/x", "notes/x/y", "x" * 300, "."])
def test_places_that_are_refused_even_by_force(out):
    Path("notes").write_text("mine")
    Path("link").symlink_to("notes")
    assert refused(2, "--to", "schema", "-o", out, "--force").startswith("error: ")


def test_a_full_disk_leaves_the_earlier_export(monkeypatch):
    export(*SCHEMA)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "out: this cannot be written: No space left" in refused(2, *TEMPLATE)
