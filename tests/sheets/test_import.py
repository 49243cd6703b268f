"""`import`, on CSV and TSV files as people keep them."""

import shutil
import sys

import pytest
from helpers import cardlang
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlang.dsl.formatter import format_source
from cardlang.dsl.parser import parse
from cardlang.files import read
from cardlang.sheets import formats
from cardlang.sheets.formats import csv_reader
from sheets.helpers import HEADER, TINY, as_csv, checked, given_cards, imported

ROWS = [
    ["name", "type", "cost", "size", "flavor", "abilities"],
    ["Crabé", "Critter", "3", "2", 'He said "no"; twice, too', "Big\nwhen self enters: gain 1 pearl"],
    ["Swell", "Wave", "1", "", "", "effect:\n  gain 2 pearls"],
]
CARDS = """critter "Crabé":
  cost: 3
  size: 2
  flavor: "He said \\"no\\"; twice, too"
  Big
  when self enters: gain 1 pearl

wave "Swell":
  cost: 1
  effect:
    gain 2 pearls
"""
CLEAN = as_csv(*ROWS)
SAME_SHEETS = {
    "commas": CLEAN,
    "semicolons": as_csv(*ROWS, separator=";"),
    "tabs": as_csv(*ROWS, separator="\t"),
    "a sep line": "sep=:\r\n" + as_csv(*ROWS, separator=":"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": as_csv(*ROWS, separator="\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\r\n", "\n").replace("\n", "\r"),
    "empty rows": as_csv([], [""] * 6, ROWS[0], [" "], ROWS[1], [], ROWS[2], [""] * 6),
    "empty columns": as_csv(*(["", *row, "", ""] for row in ROWS)),
    "columns in another order": as_csv(*(row[::-1] for row in ROWS)),
    "other headers": as_csv([" Card Name ", "TYPE", "Cost (pearls)", "Size:", "FLAVOR", "Ability"], *ROWS[1:]),
    "3.0": CLEAN.replace(",3,2,", ",3.0,2.00,"),
    "3,0": as_csv(*ROWS, separator=";").replace(";3;2;", ";3,0; 2 ;"),
    "3E+00": CLEAN.replace(",3,2,", ",3.00E+00,2,"),
    "dashes in empty cells": CLEAN.replace("1,,,", "1,–,,"),
    "invisible characters in empty cells": CLEAN.replace("1,,,", "1,\u200b,\ufeff ,"),
    "plural types": CLEAN.replace("Critter", "CRITTERS"),
    "nothing indented": CLEAN.replace("\n  gain", "\ngain"),
    "a tab to indent": CLEAN.replace("\n  gain", "\n\tgain"),
    "loose spacing": CLEAN.replace("enters: gain", "enters :gain"),
}


def one_card(folder, **cells):
    cells = {"name": "Crab", "type": "Critter", "cost": "1", **cells}
    return imported(folder, as_csv(cells, cells.values()))


@pytest.mark.parametrize("how", SAME_SHEETS)
def test_however_a_sheet_is_kept_it_gives_the_same_file(tmp_path, how):
    result = imported(tmp_path, SAME_SHEETS[how])
    assert (result.status, result.text) == (0, HEADER + CARDS)
    said = [line for line in result.said.splitlines() if "is read as Windows-1252" not in line]
    assert said == [f"Imported 2 cards to {result.path}."]


def test_what_is_no_card_or_no_field_is_kept_as_a_comment_and_reported(tmp_path):
    rows = [["Tides, draft 2"], ["name", "type", "cost", "Artist", "", "cost"], ["Cheap ones", "", ""]]
    rows += [["Crab", "Critter", 1, "Ann\nand Bo", "redo", 2], ["Total", "", 1]]
    result = imported(tmp_path, as_csv(*rows, separator=";"))
    comments = "# Artist: Ann\n# and Bo\n# column E: redo\n# cost: 2\n"
    assert (
        result.text
        == f'{HEADER}# Tides, draft 2\n\n# Cheap ones\n\n{comments}critter "Crab":\n  cost: 1\n\n# Total | 1\n'
    )
    assert result.status == 0
    assert result.said.splitlines()[:-1] == [
        "note: column D (Artist): Tiny has no such field, so its cells are kept as comments",
        "note: column E: this column has no header, so its cells are kept as comments",
        'note: column F (cost): another column is "cost", so its cells are kept as comments',
        'note: row 1: "Tides, draft 2" is not a card, and is kept as a comment',
        'note: row 3: "Cheap ones" has only a name, and is kept as a comment; if it is a card, give it a type',
        'note: row 5: "Total" is not a card, and is kept as a comment',
    ]


def test_a_header_is_guessed_only_if_the_slip_is_small(tmp_path):
    result = imported(tmp_path, "nmae,type,costs,Flavour,side\nCrab,critter,1,Hi,2\n")
    assert result.text == HEADER + '# side: 2\ncritter "Crab":\n  cost: 1\n  flavor: "Hi"\n'
    assert 'column A (nmae): this header is read as "name"' in result.said
    assert 'kept as comments; did you mean "size"?' in result.said


@pytest.mark.parametrize(
    ("column", "cell", "lines"),
    [
        ("shiny", "TRUE", "shiny: yes"),
        ("shiny", "x", "shiny: yes"),
        ("shiny", "0.0", "shiny: no"),
        ("tribe", "Crab / Sea Bird", "tribe: Crab, Sea Bird"),
        ("tribe", "Crab\nSea Bird", "tribe: Crab, Sea Bird"),
        ("flavor", "3.0", 'flavor: "3.0"'),
        ("flavor", "-", 'flavor: "-"'),
        ("flavor", "=1+2", 'flavor: "=1+2"'),
        ("flavor", "'=1+2", 'flavor: "=1+2"'),
        ("flavor", "'Tis \\", 'flavor: "\'Tis \\\\"'),
        ("flavor", "one\ntwo", 'flavor: "one two"'),
        ("flavor", "a\x1b[2Jb", 'flavor: "a<U+001B>[2Jb"'),
        ("rules text", "Big", "Big"),
        ("abilities", " # later\n   # or never", "# later\n  # or never"),
        ("abilities", "when self enters:\ngain 1 pearl\nBig", "when self enters:\n    gain 1 pearl\n  Big"),
        (
            "abilities",
            "when self enters:\nchoose one:\n- gain 1 pearl\n- gain 2 pearls",
            "when self enters:\n    choose one:\n      - gain 1 pearl\n      - gain 2 pearls",
        ),
    ],
)
def test_values(tmp_path, column, cell, lines):
    result = one_card(tmp_path, **{column: cell})
    assert (result.status, result.text) == (0, f'{HEADER}critter "Crab":\n  cost: 1\n  {lines}\n')


@pytest.mark.parametrize("cells", [{"type": "Token Critter"}, {"type": "critter (token)"}, {"token": "yes"}])
def test_tokens(tmp_path, cells):
    assert one_card(tmp_path, cost="", **cells).text == HEADER + 'token critter "Crab"\n'


def test_several_columns_of_abilities(tmp_path):
    result = one_card(tmp_path, **{"Keywords": "Big", "Ability 1": "when self enters: gain 1 pearl", "Ability 2": "-"})
    assert result.text.endswith("  cost: 1\n  Big\n  when self enters: gain 1 pearl\n")


@pytest.mark.parametrize(
    ("cells", "place", "kept"),
    [
        ({"abilities": "Big\nwhen self enters: gian 1 pearl"}, "D (abilities)", "  when self enters: gian 1 pearl  #"),
        ({"abilities": 'Big, "x'}, "D (abilities)", '  Big, "x  #'),
        ({"abilities": "#REF!"}, "D (abilities)", "  # abilities: #REF!\n  FIXME  #"),
        ({"abilities": "Big, " * 3000}, "D (abilities)", "  # abilities: Big, Big"),
        ({"text": "Gain a pearl!"}, "D (text)", "  Gain a pearl!  #"),
        ({"cost": "2.5"}, "C (cost)", "  cost: 2.5  #"),
        ({"cost": "1,000"}, "C (cost)", "  # cost: 1,000\n  cost: FIXME  #"),
        ({"cost": "1.200"}, "C (cost)", "1.200 could be 1.2 or 1200"),
        ({"cost": "1\nBig"}, "C (cost)", "  cost: 1 Big  #"),
        ({"cost": "", "size": "1"}, "C (cost)", 'critter "Crab":  #'),
        ({"rarity": "Rar"}, "D (rarity)", "  rarity: Rar  #"),
        ({"flavor": "a" + "\u0301" * 40}, "D (flavor)", "  flavor: FIXME  #"),
        ({"type": "Wave", "size": "2", "abilities": "effect: gain 1 pearl"}, "D (size)", "  size: 2  #"),
        ({"type": "Criter"}, "B (type)", 'Criter "Crab":  #'),
        ({"type": "Big Critter"}, "B (type)", "  # type: Big Critter\n"),
        ({"type": "counter"}, "B (type)", 'FIXME "Crab":  #'),
        ({"type": ""}, "B (type)", 'FIXME "Crab":  #'),
        ({"name": ""}, "A (name)", 'critter "":  #'),
        ({"name": "#NAME?"}, "A (name)", "  # name: #NAME?\n"),
        ({"token": "maybe"}, "D (token)", "  # token: maybe\n"),
        ({"definitions": 'critter "Eel":\n  cost: 1'}, "D (definitions)", '# critter "Eel":\n#   cost: 1\nFIXME  #'),
    ],
)
def test_a_mistake_is_kept_marked_and_reported_with_its_cell(tmp_path, cells, place, kept):
    result = one_card(tmp_path, **cells)
    assert result.status == 1
    assert kept in result.text
    assert f"]: row 2, column {place}: " in result.said
    assert result.said.endswith("with 1 mistake marked FIXME.\n")
    marked = [at for at, line in enumerate(result.text.split("\n"), 1) if f"# FIXME row 2, column {place}: " in line]
    assert f"out.cards:{marked[0]}:" in result.said
    assert marked[0] in [found.line for found in checked(TINY, result.path).diagnostics]


def test_the_rest_of_a_card_of_a_misspelt_type_is_checked_too(tmp_path):
    said = one_card(tmp_path, type="Criter", size="big").said
    assert 'did you mean "Critter"?' in said
    assert "row 2, column D (size): size must be a whole number" in said


def test_rows_are_counted_as_a_spreadsheet_shows_them(tmp_path):
    result = imported(tmp_path, "sep=,\n\n" + CLEAN + "Eel,Critter,many\n")
    assert "row 5, column C (cost)" in result.said


def test_a_row_that_is_longer_than_the_header(tmp_path):
    result = imported(tmp_path, "name,type,cost,flavor\nCrab,Critter,1,Well, well\n")
    assert result.status == 1
    assert "row 2, column E: this row has more cells than the header" in result.said
    assert "# column E: well" in result.text


def test_names_that_come_twice(tmp_path):
    result = imported(tmp_path, "name,type,cost\nCrab,critter,1\nCrab,critter,1\ncrab,critter,2\n")
    assert "note: row 3: this is the same as a row above, and is imported once" in result.said
    assert 'error[duplicate]: row 4, column A (name): there is already a card "crab"' in result.said
    assert (result.text.count("cost: 1"), result.text.count("cost: 2")) == (1, 1)


def test_tables_under_each_other_take_their_type_from_a_heading(tmp_path):
    sheet = "name,cost,size\nCritters\nCrab,1,2\nWaves\ncost,name,effect\n3,Swell,effect: gain 1 pearl\n"
    cards = given_cards(checked(TINY, imported(tmp_path, sheet).path).builds[0])
    assert [(c.name, c.type.name, c.fields) for c in cards] == [
        ("Crab", "Critter", {"cost": 1, "size": 2}),
        ("Swell", "Wave", {"cost": 3}),
    ]


def test_tsv_that_quotes_nothing(tmp_path):
    result = imported(tmp_path, 'name\ttype\tcost\tflavor\nCrab\tcritter\t1\t"Run," she said.\n')
    assert 'flavor: "\\"Run,\\" she said."' in result.text


PIECES = ['"', "\\", "\n", "\r", "\u2028", "\x85", "\f", "\ufeff", "\t", " ", "#", ":", "“", "\x1b", "Big", "1"]
PIECES += ['\nwave "Eel":\n  cost: 1', '\n\ncritter "Eel"', "\nkeyword Eel:", "deck", "\n  when self enters:"]
COLUMNS = ["name", "type", "cost", "tribe", "flavor", "abilities", "notes", "text", "set", "Artist"]


@settings(max_examples=15)
@given(st.dictionaries(st.sampled_from(COLUMNS), st.lists(st.sampled_from(PIECES)).map("".join), min_size=2))
def test_no_cell_starts_a_declaration(tmp_path_factory, cells):
    cells = {"name": "Crab", "type": "Critter", "cost": "1", "ability": "Big", **cells}
    result = imported(tmp_path_factory.mktemp("cells"), as_csv(["x" + cells["name"]], cells, cells.values()))
    declarations = [line for line in result.text.split("\n") if line[:1] not in ("", " ", "#")]
    assert len(declarations) == 2
    assert declarations[1].startswith(("critter ", "FIXME ", "Big"))
    assert "\x1b" not in result.said + result.text
    source = read(result.path)
    assert format_source(source)[0] == result.text
    assert result.status == 1 or len(parse(source)[0].lines) == 2


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("", 'no row is a header with "name" in it'),
        ("Crab,Critter,1\n", "the columns of Tiny are: name, type, cost,"),
        ("name,type\n", "there is no card under the header"),
        ('name,type\nA,wave\n"Crab,critter\nEel,critter\n', "row 3: a quotation mark has no partner"),
        (b"\xd0\xcf\x11\xe0" + bytes(50), "an old Excel file"),
        (b"name,type\n\x00\x01\x02\x00", "binary data"),
    ],
)
def test_a_sheet_that_cannot_be_used_writes_nothing(tmp_path, data, said):
    result = imported(tmp_path, data)
    assert (result.status, result.text) == (1, None)
    assert said in result.said


@pytest.mark.parametrize(("module", "limit"), [(formats, "MOST_ROWS"), (csv_reader, "MOST_CELLS")])
def test_a_sheet_that_is_too_large(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    result = imported(tmp_path, CLEAN)
    assert (result.status, result.text) == (1, None)
    assert "a sheet can have 2 " in result.said


def test_no_file_is_replaced_unasked(tmp_path):
    path = imported(tmp_path, CLEAN).path
    path.write_text("mine")
    call = ["import", tmp_path / "cards.csv", "--game", TINY, "-o", path]
    refused = cardlang(*call)
    assert (refused.exit_code, path.read_text()) == (2, "mine")
    assert "--force replaces it" in refused.stderr
    assert cardlang(*call, "--force").exit_code == 0
    assert path.read_text("utf-8") == HEADER + CARDS


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["none.csv", "--game", TINY, "-o", "a.cards"], "there is no such file"),
        (["cards.csv", "--game", "duelbron", "-o", "a.cards"], 'did you mean "duelborn"?'),
        (["cards.csv", "--game", TINY, "-o", "cards.csv", "--force"], "ends in .cards"),
        (["cards.csv", "--game", TINY, "-o", "cards.csv/a.cards"], "cannot be written"),
        (["cards.csv", "--game", TINY, "-o", "a.cards", "--set", "a\nb"], "one line"),
    ],
)
def test_the_call_is_at_fault(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_bytes(CLEAN.encode())
    result = cardlang("import", *arguments)
    assert result.exit_code == 2
    assert said in result.stderr
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("cards.csv", CLEAN.encode())]


def test_only_xlsx_needs_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "cardlang.sheets.formats.xlsx_reader", raising=False)
    monkeypatch.delattr("cardlang.sheets.formats.xlsx_reader", raising=False)
    assert imported(tmp_path, CLEAN).status == 0
    result = imported(tmp_path, b"PK\x03\x04")
    assert result.status == 2
    assert 'pip install ".[sheets]"' in result.said


def test_importing_again_into_the_games_own_folder(tmp_path):
    game = shutil.copytree(TINY, tmp_path / "game")
    (game / "words.cards").write_text(HEADER + "keyword Huge:\n  self has +9 size\n")
    for cost, status in (("many", 1), ("2", 0)):
        (tmp_path / "cards.csv").write_text(f"name,type,cost,abilities\nCrab,critter,{cost},Huge\n")
        result = cardlang("import", tmp_path / "cards.csv", "--game", game, "-o", game / "a.cards", "--force")
        assert result.exit_code == status
    elsewhere = imported(tmp_path, (tmp_path / "cards.csv").read_bytes(), game=game)
    assert elsewhere.status == 0
    assert "a.cards declares some of the same" in elsewhere.said


def test_a_set_that_the_cards_use(tmp_path):
    (tmp_path / "base.cards").write_text('set "Base" for tiny\nkeyword Huge:\n  self has +9 size\n')
    sheet = as_csv(["name", "type", "cost", "abilities", "definitions"], ["Crab", "critter", 1, "Huge", 'uses "Base"'])
    assert imported(tmp_path, sheet).status == 1
    result = imported(tmp_path, sheet, "--with", tmp_path / "base.cards", "--set", 'My "Own"')
    assert result.status == 0
    assert result.text.startswith('set "My \\"Own\\"" for tiny\n\nuses "Base"\n')


@pytest.mark.parametrize("written", ["1 200", "1\u202f200", "1'200"])
def test_thousands_that_can_be_only_one_number(tmp_path, written):
    assert "  cost: 1200\n" in imported(tmp_path, f"name;type;cost\nCrab;Critter;{written}\n").text
