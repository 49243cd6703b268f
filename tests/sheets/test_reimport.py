"""An import over a card file keeps whatever the sheet does not hold."""

import csv
import shutil
from pathlib import Path

import pytest
from helpers import TOURS, cardlang
from hypothesis import given
from hypothesis import strategies as st

from cardlang import files
from sheets.helpers import TINY, as_csv

SET = """\
# Drawn by Ann.
cardlang 1
set "Reef" for tiny  # second draft

# Only for crabs.
keyword Huge:
  self has +9 size

# --- Critters ---

# The first card.
critter "Crab":  # heading
  size: 2
  # Was 3.
  cost: 1  # cheap
  Huge  # too good?

scenario "Crab is huge":
  # In the pool.
  your pool: "Crab" as crab
  expect crab.size == 11

wave "Swell":
\tcost: 2

\teffect: gain 1 pearls

critter "Shrimp": cost: 0

deck "Tide":
  2 "Crab"

# To do: eels.
"""
CARDS = Path("reef.cards")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CARDS.write_text(SET, "utf-8")


def exported(*paths):
    assert cardlang("export", *paths or (TINY, CARDS), "--to", "csv", "-o", "reef.csv").exit_code == 0
    with Path("reef.csv").open(encoding="utf-8", newline="") as stream:
        return {row["name"]: row for row in csv.DictReader(stream)}


def again(rows=None, *options, without=(), status=0, game=TINY, output=CARDS):
    if rows:
        headers = [header for header in next(iter(rows.values())) if header not in without]
        table = [headers, *([row.get(header, "") for header in headers] for row in rows.values())]
        Path("reef.csv").write_bytes(as_csv(*table).encode())
    result = cardlang("import", "reef.csv", "--game", game, "-o", output, "--force", *options)
    assert result.exit_code == status, result.stderr
    return result.stderr


def text():
    return CARDS.read_text("utf-8")


def copies():
    return [path.read_text("utf-8") for path in sorted(Path().glob("*.bak"))]


@pytest.mark.parametrize("without", [(), ("definitions", "notes", "set"), ("abilities", "text", "size")])
def test_a_sheet_with_no_edit_changes_no_byte(without):
    CARDS.write_bytes(windows := SET.replace("\n", "\r\n").encode())
    said = again(exported(), without=without)
    assert (CARDS.read_bytes(), copies()) == (windows, [])
    assert "1 scenario" in said


@pytest.mark.parametrize("game", files.shipped_games())
def test_the_tours_come_back_whole(game):
    shutil.copy(TOURS / f"{game}.cards", CARDS)
    before = text()
    exported(CARDS)
    again(game=game)
    assert (text(), copies()) == (before, [])


@pytest.mark.parametrize("without", [(), ("definitions", "notes", "set"), ("abilities", "text")])
def test_an_edited_card_keeps_its_comments_and_neighbours(without):
    rows = exported()
    rows["Crab"]["cost"] = 5
    for _ in range(2):
        again(rows, without=without)
        old, new = "  size: 2\n  # Was 3.\n  cost: 1  # cheap\n", "  # Was 3.\n  cost: 5  # cheap\n  size: 2\n"
        assert text().replace("---\n#", "---\n\n#") == SET.replace(old, new)
    assert copies() == []


def test_the_sheet_decides_which_cards_there_are():
    rows = exported()
    del rows["Shrimp"]
    rows["Eel"] = {"name": "Eel", "type": "Critter", "cost": 3}
    said = again(rows)
    assert text() == SET.replace('critter "Shrimp": cost: 0', 'critter "Eel":\n  cost: 3')
    assert 'no longer has critter "Shrimp"' in said and "reef.cards.bak" in said
    assert copies() == [SET]


def test_a_deleted_row_does_not_take_the_definitions_with_it():
    rows = exported()
    del rows["Crab"]
    said = again(rows, status=1)
    assert all(kept in text() for kept in ("keyword Huge", 'deck "Tide"', "--- Critters", 'scenario "Crab is huge"'))
    assert "in what was kept" in said and "FIXME" not in text()


def test_edited_definitions_and_notes_replace_the_old():
    rows = exported()
    for column, old, new in (("definitions", "+9", "+8"), ("notes", "The first card.", "The best card.")):
        rows["Crab"][column] = rows["Crab"][column].replace(old, new)
    again(rows, without=["text"])
    assert "+9" not in text() and "first card" not in text()
    assert (text().count("+8"), text().count("best card"), text().count("Only for crabs")) == (1, 1, 1)


def test_an_ability_that_is_gone_is_in_the_copy():
    rows = exported()
    rows["Crab"]["abilities"] = ""
    assert 'some lines of critter "Crab"' in again(rows)
    assert "\n  Huge" not in text() and "# too good?" in text() and copies() == [SET]


def test_what_an_import_wrote_is_not_taken_for_the_designers():
    CARDS.unlink()
    for cost, artist, status in (("#REF!", "Ann", 1), (2, "Bo", 0)):
        sheet = f"name,type,cost,Artist\nCrab,critter,{cost},{artist}\nTotal,,{status},\n"
        Path("reef.csv").write_text(sheet)
        again(status=status)
    assert text() == 'set "Reef" for tiny\n\n# Artist: Bo\ncritter "Crab":\n  cost: 2\n\n# Total | 0\n'
    assert copies() == []


def test_a_set_in_several_files_gets_nothing_twice():
    first, second = SET.split('critter "Shrimp"')
    CARDS.write_text(first.rstrip() + "\n", "utf-8")
    Path("more.cards").write_text(f'set "Reef" for tiny\n\ncritter "Shrimp"{second}', "utf-8")
    exported(TINY, ".")
    assert "more.cards already declares" in again()
    assert text() == first.rstrip() + "\n"


def test_cards_that_share_a_name():
    twins = "".join(f'\n# {n}\ncritter "Crab":\n  cost: 1\n  nickname: "{n}"\n' for n in ("Red", "Blue"))
    CARDS.write_text(f'set "Reef" for tiny\n{twins}', "utf-8")
    Path("reef.csv").write_text("name,type,cost,nickname\nCrab,critter,2,Blue\nCrab,critter,1,Red\n")
    again()
    assert '# Blue\ncritter "Crab":\n  cost: 2\n  nickname: "Blue"\n\n# Red\n' in text()


@pytest.mark.parametrize("old", [b"mine", b"\xff\x00\x01", b'set "Other" for duelborn\n'])
def test_a_file_that_is_not_this_set_is_copied(old):
    exported()
    CARDS.write_bytes(old)
    Path("reef.cards.bak").write_text("an older copy")
    again()
    assert (Path("reef.cards-2.bak").read_bytes(), Path("reef.cards.bak").read_text()) == (old, "an older copy")


def test_inputs_rules_and_read_only_files_are_refused():
    exported()
    game = shutil.copytree(TINY, Path("game"))
    Path("game/w.cards").write_text('set "Words" for tiny\n\nkeyword Small:\n  self has -1 size\n')
    before = {path: path.read_bytes() for path in (CARDS, *game.iterdir())}
    assert "reads this file" in again(None, "--with", CARDS, status=2)
    assert "reads this file" in again(game=game, output="game/w.cards", status=2)
    assert "a game's rules" in again(output="game/rules.cards", status=2)
    CARDS.chmod(0o444)
    assert "read-only" in again(status=2)
    assert before == {path: path.read_bytes() for path in before}


@given(st.data())
def test_no_line_of_a_damaged_file_is_lost(data):
    lines = SET.splitlines()
    for _ in range(3):
        at = data.draw(st.integers(3, len(lines) - 1))
        start = data.draw(st.sampled_from(["", "   ", "@ ", '"', "x: ", "{ ", "# ", ": "]))
        lines[at] = start + lines[at][data.draw(st.integers(0, 4)) :]
    for path in Path().glob("*.bak"):
        path.unlink()
    CARDS.write_text("\n".join(lines), "utf-8")
    Path("reef.csv").write_text("name,type,rarity\nCrab,critter,Rare\nSwell,wave,\nShrimp,critter,Rare\n")
    assert cardlang("import", "reef.csv", "--game", TINY, "-o", CARDS, "--force").exit_code in (0, 1)
    everywhere = "".join([text(), *copies()])
    assert [word for line in lines for word in line.split() if word not in everywhere] == []


def test_a_keyword_that_the_sheet_puts_back_as_it_was_is_copied_first():
    rows = exported()
    CARDS.write_text(edited := SET.replace("+9 size", "+8 size"), "utf-8")
    again(rows)
    assert copies() == [edited]
