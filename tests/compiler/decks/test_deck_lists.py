"""Deck lists as deck builders write them. What is not in the deck is kept apart, and reported."""

import json
from functools import cache
from pathlib import Path

import pytest
from helpers import build, cardlang

import cardlang as api
from cardlang.compiler.decks import validation
from cardlang.dsl.encoding import decode

MAIN = "56 Tide Fount\n4 Fireship\n"
SIDE = "2 Font Eel\n1 Weather Witch\n"
DECK = {"Tide Fount": 56, "Fireship": 4}
REPORT = "(3 cards) is not played: 2 Font Eel, 1 Weather Witch"
DEK = """<?xml version="1.0" encoding="utf-8"?>
<Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <NetDeckID>0</NetDeckID>
  <Cards CatID="1" Quantity="50" Sideboard="false" Name="Tide Fount" Annotation="0" />
  <Cards CatID="3" Quantity="2" Sideboard="true" Name="Font Eel" />
  <Cards CatID="2" Quantity="6" Sideboard="false" Name="Tide&#32;Fount" />
  <Cards CatID="4" Quantity="4" Sideboard="false" Name="Fireship" />
  <Cards CatID="5" Quantity="1" Sideboard="True" Name="Weather Witch" />
</Deck>
"""
COD = """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_deck version="1"><deckname>A &amp; B</deckname><bannerCard providerId="">Fireship</bannerCard>
<zone name="side"><card number="2" name="Font Eel"/><card number="1" name="Weather Witch"/></zone>
<zone name="main"><card number="56" name="Tide Fount" setShortName="SUN" collectorNumber="1"/>
<zone name="Burn"><card name='Fireship' number='4'/></zone></zone></cockatrice_deck>"""
WRITTEN = {
    "arena.txt": "About\nName Tides\n\nDeck\n56 Tide Fount (SUN) 1\n4 Fireship (Y22) 18\n\n"
    "Sideboard\n2 Font Eel (SUN) 41\n1 Weather Witch (SUN) 42\n",
    "moxfield.txt": "56 Tide Fount (SUN) 1★ *F*\n4 Fireship (PLST) SUN-18 *E* #Burn #!Mine\n\nSIDEBOARD:\n" + SIDE,
    "archidekt.txt": "2x Font Eel (sun) 41 [Sideboard]\n56x Tide Fount (sun) [Land,Tokens] ^Have,#37d67a^\n"
    "4x Fireship (sun) 18a *F* [Burn]\n1x Weather Witch [Sideboard]",
    "mtgo.txt": f"{MAIN}\n{SIDE}\n\n".replace("\n", "\r\n"),
    "mtgo.dek": DEK,
    "forge.dck": "[metadata]\nName=3 Tides\nDeck Type=constructed\n[Avatar]\n\n[Main]\n56 Tide Fount+|SUN|[12]\n"
    "4 Fireship|SUN\n[Sideboard]\n2 Font Eel|SUN|1\n1 Weather Witch+\n[Planes]\n",
    "xmage.dck": "NAME:Tides\n56 [SUN:1] Tide Fount\n4 [SUN:18] Fireship\nSB: 2 [SUN:41] Font Eel\n"
    "SB: 1 [SUN:4s] Weather Witch\nLAYOUT MAIN:(1,1)(NONE,false,50)|([SUN:1])",
    "cockatrice.cod": COD,
    "cockatrice.txt": "// Tides\n\n// 60 Maindeck\n// 56 Fount\n56 Tide Fount\n\n// 4 Cantrip\n4 Fireship\n\n\n"
    "// 3 Sideboard\n// 2 Creature\nSB: 2 Font Eel (SUN) 41\n\n// 1 Other\nSB: 1 Weather Witch\n",
    "mixed.txt": "SB: 2 Font Eel\n56 Tide Fount\nsb:Weather Witch\n4 Fireship",
    "grouped.txt": f"{MAIN}\nSideboard\n\nCreatures (2)\n2 Font Eel\n\n// against aggro\n1 Weather Witch",
    "first.txt": f"Sideboard\n{SIDE}\n{MAIN}",
    "inline.txt": f"{MAIN}Sideboard: {SIDE}",
}


@cache
def rules_with(*names):
    return build('set "S" for duelborn\n' + "".join(f'relic "{name}":\n  cost: 1\n' for name in names)).rules


def read(text, name="a.txt", rules=None):
    deck, found = validation.read_list(decode(text.encode(), name, name), rules or rules_with(), None)
    return {face.name: count for face, count in deck}, [f"{d.severity}[{d.code}] {d.message}" for d in found]


@pytest.mark.parametrize("name", WRITTEN)
def test_what_deck_builders_write(name):
    deck, [said] = read(WRITTEN[name], name)
    assert deck == DECK and said.startswith("warning[not-played] the sideboard") and said.endswith(REPORT)


@pytest.mark.parametrize(
    "heading",
    [
        *("Sideboard", "Sideboard:", "SIDEBOARD (3)", "Sideboard: 3 cards", "Sideboard: (3)", "[Sideboard]", "Side"),
        *("// Sideboard", "//sideboard:", "## Side board", "// 3 Sideboard", "3 Sideboard", "== Side deck ==", "SB:"),
        *("**Sideboard**", "[b]Sideboard[/b]", "Sideboard against aggro:", "Sideboard: against aggro", "# side"),
        *("// Sideboard (against aggro)", "Maybeboard", "// Maybeboard", "Considering:", "# maybe", "Sideboard,,"),
    ],
)
def test_headings_of_what_is_not_played(heading):
    deck, [said] = read(f"{MAIN}{heading}\n{SIDE}")
    assert deck == DECK and said.endswith(REPORT)


def test_a_sideboard_does_not_fill_a_short_deck():
    assert "at least 60 cards, not 57" in read(f"57 Tide Fount\n// Sideboard\n{SIDE}")[1][0]


def test_each_section_is_reported():
    text = "Commander\n1 Weather Witch\n\nCompanion\n1 Font Eel\n\n"
    text += f"Deck\n{MAIN}\nSideboard\n1 Font Eel\nMaybeboard\n1 Gale Font"
    assert read(text) == (
        DECK,
        [
            "warning[not-played] the commander (1 card) is not played: 1 Weather Witch",
            "warning[not-played] the companion (1 card) is not played: 1 Font Eel",
            "warning[not-played] the sideboard (1 card) is not played: 1 Font Eel",
            "warning[not-played] the maybeboard (1 card) is not played: 1 Gale Font",
            'warning[not-played] in the maybeboard, there is no card "Gale Font"',
        ],
    )


@pytest.mark.parametrize(
    "text",
    [
        f"57 Tide Fount\n\n{SIDE}",
        f"{SIDE}\n60 Tide Fount",
        f"60 Tide Fount\n\n// Creatures\n{SIDE}",
        f"60 Tide Fount\n\nCreatures\n{SIDE}",
        f"60 Tide Fount\n\nDeck\n{SIDE}",
        "60 Tide Fount\n\n16 Gale Fount",
        "Commander:\n1 Weather Witch\n\n59 Tide Fount",
        f"60 Tide Fount\nCompanions:\n{SIDE}",
        f"57 Tide Fount\n# maybe\n{SIDE}",
        f"60 Tide Fount\nTokens:\n{SIDE}",
        f"{SIDE}# Sideboard\n# 2 Fireship\n\n57 Tide Fount",
        f"60 Tide Fount\n# sideboard to come\n{SIDE}",
        "[General]\n30 Tide Fount\n[Shop]\n15 Tide Fount\n[Planes]\n15 Gale Fount",
        "60 Tide Fount\n// Sideboard\n",
    ],
)
def test_a_decks_own_groups_are_played(text):
    deck, said = read(text)
    assert (sum(deck.values()), said) == (sum(int(x.split()[0]) for x in text.split("\n") if x[:1].isdigit()), [])


@pytest.mark.parametrize("main", ["56 Tide Fount\n\n4 Fireship\n", "62 Tide Fount\n"])
def test_a_last_group_that_could_be_either_is_played_and_the_doubt_is_named(main):
    deck, [said] = read(f"{main}\n{SIDE}")
    assert deck["Font Eel"] == 2 and "maybe-sideboard" in said and "3 cards is played" in said


OWN_GAME = """game own "Own"
zone deck:
  hidden, holds the deck
type card:
  field cost: number
type Unit:
  has an effect
type Commander:
  has an effect
deck rules:
  require count(each card in your deck) {}, else "wrong size"
phase Only:
  end the game in a draw
"""
OWN_SET = 'set "S" for own\nunit "Ant":\n  cost: 1\nunit "Bee":\n  cost: 1\ncommander "Queen":\n  cost: 1\n'


def test_a_game_with_commanders_plays_them():
    rules = build(OWN_GAME.format(">= 1"), OWN_SET).rules
    assert read("Commander\n1 Queen\n\n5 Ant\n\n2 Bee", rules=rules) == ({"Queen": 1, "Ant": 5, "Bee": 2}, [])


def test_where_a_deck_has_one_size_the_rest_is_its_sideboard():
    deck, [said] = read("20 Ant\n\n10 Ant\n\n20 Bee", rules=build(OWN_GAME.format("== 30"), OWN_SET).rules)
    assert deck == {"Ant": 30} and said.endswith("is not played: 20 Bee")


def test_a_deck_is_not_cut_down_to_that_of_a_smaller_mode():
    sizes = "setting size: 30, from 1 to 99\nmode long:\n  seats: 2\nmode short:\n  seats: 2\n  size: 20\n"
    rules = build(OWN_GAME.format("== size") + sizes, OWN_SET).rules
    assert read("20 Ant\n\n10 Bee", rules=rules) == ({"Ant": 20, "Bee": 10}, [])


def test_names_that_look_like_marks_or_headings():
    rules = rules_with("Ash", "Ash (II)", "Mace+", "Unit", "Unit #9", "Companion", "Fire // Ice", "Commanders")
    text = (
        "1 Ash (II)\n2 Ash (II) (SUN) 3\n1 Ash (SUN)\n1 Mace+|SUN\n2 Unit #9 (SUN) 1\nCompanion\n1 Fire // Ice (SUN) 2"
    )
    named = {"Ash (II)": 3, "Ash": 1, "Mace+": 1, "Unit #9": 2, "Companion": 1, "Fire // Ice": 1}
    assert read(MAIN + text, rules=rules) == (DECK | named, [])
    for slip in ("Commander", "1 Ash (Red)", "2 Ash (3)", "2 Ash [x3]", "1 Companions"):
        assert read(MAIN + slip, rules=rules)[1][0].startswith("error[unknown-card]")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("Deck\n4 Fireshp (SUN) 18 *F*", 2, 'no card "Fireshp" (did you mean "Fireship"?)'),
        ("[metadata]\nName=A\n[Main]\n4 Fireshp|SUN|1", 4, 'no card "Fireshp"'),
        (DEK.replace("Fireship", "Fireshp"), 7, 'no card "Fireshp"'),
        (DEK.replace("Fireship", "Sideboard"), 7, 'no card "Sideboard"'),
        (DEK.replace('Quantity="4"', 'Quantity="four"'), 7, "needs a count"),
        (DEK.replace('"True"', '"maybe"'), 8, '"true" or "false"'),
        ("\n" + DEK[:-8], 10, "damaged"),
        ("<?xml version='1.0'?>\n<html/>", 2, "not a deck list"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><Deck/>', 1, "entities"),
    ],
    ids=range(9),
)
def test_a_mistake_has_its_line(text, line, said):
    found = validation.read_list(decode(text.encode(), "a", "a"), rules_with(), None)[1][0]
    assert (found.severity, found.line) == ("error", line) and said in str(found)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.cards").write_text('set "S" for duelborn\ntoken creature "Imp":\n  ap: 1\n  db: 1\n  # lint: ignore unused')
    Path("a.cod").write_text(COD)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    "command",
    [
        "lint duelborn a.cod",
        "play duelborn --seed 1 --deck a.cod --deck a.cod",
        "sim duelborn --games 2 --jobs 1 --player random --deck a.cod",
        "export duelborn --to json -o out.json --deck a.cod",
    ],
)
def test_each_command_reports_the_sideboard_once(command):
    result = cardlang(*command.split())
    assert (result.exit_code, result.output.count(REPORT)) == (0, 1)


@pytest.mark.usefixtures("folder")
def test_a_program_is_warned_and_plays_the_deck_alone():
    with pytest.warns(api.DeckWarning, match="a.cod:3:.* 2 Font Eel"):
        game = rules_with().new_game(1, decks=["a.cod"])
    assert json.loads(game.save())["decks"][0] == DECK


@pytest.mark.usefixtures("folder")
def test_listed_tokens_are_printed_and_a_sideboard_is_not():
    Path("a.cod").write_text(COD.replace("</cock", '<zone name="tokens"><card number="5" name="Imp"/></zone></cock'))
    assert cardlang("export", "a.cards", "--to", "json", "-o", "out.json", "--deck", "a.cod").exit_code == 0
    cards = json.loads(Path("out.json").read_text())["games"][0]["cards"]
    assert {card["name"]: card["copies"] for card in cards} == DECK | {"Imp": 5, "Trinket": 3}


@pytest.mark.usefixtures("folder")
def test_lint_finds_the_lists_in_a_folder_and_leaves_other_text_alone(tmp_path_factory):
    Path("slip.txt").write_text(WRITTEN["arena.txt"].replace("Fireship", "Fireshp").partition("Sideboard")[0])
    Path("short.dck").write_text("[Main]\n4 Fireship|SUN")
    Path("quiet.txt").write_text(f"{MAIN}Sideboard\n2 Font Eel  # lint: ignore not-played")
    others = ["", "2 eggs\n1 loaf\n4 Fireship", "Fireship\nFont Eel", "To do:\nbuy sleeves", "\0\1", "<?xml", "x" * 999]
    for at, text in enumerate(others):
        Path(f"notes{at}.txt").write_text(text)
    outside = tmp_path_factory.mktemp("outside") / "secret.txt"
    outside.write_text("4 Fireship")
    Path("link.txt").symlink_to(outside)

    def found(*paths):
        said = json.loads(cardlang("lint", *paths, "--format", "json").stdout)
        return {(one["file"], one["code"]) for one in said if one["file"] != "a.cards"}

    expected = {("a.cod", "not-played"), ("short.dck", "illegal-deck"), ("slip.txt", "unknown-card")}
    assert found(".") == expected
    assert found(".", "notes1.txt") == expected | {("notes1.txt", "unknown-card")}


@pytest.mark.usefixtures("folder")
def test_a_slip_is_reported_in_each_list_that_has_it():
    for name in ("one.txt", "two.txt"):
        Path(name).write_text('56 Tide Fount\n4 "Fireshp"\n')
    said = json.loads(cardlang("lint", "duelborn", "one.txt", "two.txt", "--format", "json").stdout)
    assert [one["file"] for one in said if one["code"] == "unknown-card"] == ["one.txt", "two.txt"]
