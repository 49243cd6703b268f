"""A card with text that cannot be played: it prints, is listed, and is in no game."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, cardlang, check

import cardlang as api


def diagnostics_of(*lines):
    card = "".join(f"  {line}\n" for line in lines)
    return [(d.code, d.line, d.message) for d in check(f'set "S" for duelborn\ncreature "Bard":\n{card}').diagnostics]


def test_each_line_is_listed_with_what_stands_in_its_way():
    found = diagnostics_of("not yet:", '  "Aerial"', '  "Aerail"', '  "Aerial # only by day"', '  "a \\"quote"')
    assert [(code, line) for code, line, _ in found] == [("not-yet", 5), ("not-yet", 6), ("not-yet", 7)]
    assert "Aerail" in found[0][2] and "comment" in found[1][2]
    assert "now compiles" in diagnostics_of('not yet: "when self dies: create 1 \\"Bard\\""')[0][2]
    assert diagnostics_of('not yet "too strong"') == [("not-yet", 3, "this card is left out of play: too strong")]


@pytest.mark.parametrize("lines", [["not yet"], ["not yet: Aerial"], ['not yet: "a"', 'not yet: "b"']])
def test_a_wrong_one_is_an_error(lines):
    assert {code for code, _, _ in diagnostics_of(*lines)} - {"not-yet"}


def test_no_other_card_may_bring_it_into_a_game():
    text = 'set "S" for duelborn\ncantrip "Call":\n  cost: 1\n  effect: create 1 "Imp"\n'
    found = check(text + 'token creature "Imp":\n  not yet: "Giggle."').diagnostics
    assert [d.message for d in found if d.severity == "error"] == ['"Imp" is in no game, as some of it is "not yet"']


def test_it_prints_and_is_left_out_of_play_and_sim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "cardsets/starters/duel", "duel", ignore=shutil.ignore_patterns("scenarios.cards"))
    cards = Path("duel/cards.cards")
    cards.write_text(cards.read_text().replace('unit "Gate Warden":\n', 'unit "Gate Warden":\n  not yet: "Hum."\n'))
    assert "Hum." in cardlang("show", "duel", "--card", "Gate Warden").stdout
    game = api.load("duel").new_game(seed=1)
    assert sum(map(len, game.view(0).players[0].zones.values())) == 21 - 2
    assert 'played yet: "Gate Warden"' in cardlang("play", "duel", "--seed", "1").stderr
    result = cardlang("sim", "duel", "--games", "8", "--jobs", "1", "--format", "json")
    assert 'played yet: "Gate Warden"' in result.stderr
    names = [card["name"] for card in json.loads(result.stdout)["cards"]]
    assert "Old Oak" in names and "Gate Warden" not in names
