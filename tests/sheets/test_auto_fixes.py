"""What `import` makes of a sheet that was not written with the language in mind."""

import pytest

from cardlang.dsl.formatter import format_source
from cardlang.files import read
from sheets.helpers import HEADER, TINY, as_csv, checked, exported, imported


def one_card(folder, *options, **cells):
    cells = {"name": "Crab", "type": "Critter", "cost": "1", **cells}
    return imported(folder, as_csv(cells, cells.values()), *options)


@pytest.mark.parametrize(("written", "kept"), [("Criter", "Criter"), ("Token criter", "token criter")])
def test_a_misspelt_type_stays_for_lint_to_mend(tmp_path, written, kept):
    result = one_card(tmp_path, type=written)
    assert result.text.startswith(f'{HEADER}{kept} "Crab":  # FIXME row 2, column B')
    [mistake] = checked(TINY, result.path).diagnostics
    assert mistake.fix.text.casefold() == "critter"


@pytest.mark.parametrize("written", ["Deck", "scenario", "SET", "zone", "card", "Big Critter", "x:", "a#"])
def test_a_type_that_could_be_something_else_does_not_stay(tmp_path, written):
    assert '\nFIXME "Crab":  # FIXME' in one_card(tmp_path, type=written).text


@pytest.mark.parametrize(
    ("cell", "lines"),
    [
        ("let n = 2\ngain n pearls", "effect:\n    let n = 2\n    gain n pearls"),
        ("if you.pearls > 1:\ngain 1 pearl", "effect:\n    if you.pearls > 1:\n      gain 1 pearl"),
    ],
)
def test_a_bare_effect_gets_its_heading(tmp_path, cell, lines):
    result = one_card(tmp_path, type="Wave", abilities=cell)
    assert (result.status, result.text) == (0, f'{HEADER}wave "Crab":\n  cost: 1\n  {lines}\n')
    assert 'row 2, column D (abilities): this stood under no heading, and is now under "effect:"' in result.said


@pytest.mark.parametrize("cell", ["Gain 1 pearl.", "gain 2 pearls"])
def test_a_plain_sentence_needs_no_heading(tmp_path, cell):
    result = one_card(tmp_path, type="Wave", abilities=cell)
    assert (result.status, result.text) == (0, f'{HEADER}wave "Crab":\n  cost: 1\n  {cell}\n')


def test_an_effect_in_several_cells_keeps_its_order_and_its_mistakes(tmp_path):
    result = one_card(tmp_path, type="Wave", **{"ability 1": "Gian 2 pearls.", "ability 2": "Gain 1 pearl."})
    assert "  Gian 2 pearls.  # FIXME row 2, column D" in result.text and 'did you mean "gain"' in result.said
    assert result.text.endswith("\n  Gain 1 pearl.\n")


@pytest.mark.parametrize(
    ("kind", "cell"),
    [("Critter", "gain 1 pearl"), ("Wave", "to be decided")],
)
def test_no_heading_is_added_where_it_is_no_sure_help(tmp_path, kind, cell):
    result = one_card(tmp_path, type=kind, abilities=cell)
    assert result.status == 1
    assert f"\n  {cell.splitlines()[-1]}  # FIXME" in result.text
    assert "is now under" not in result.said


def test_safe_fixes_are_made_and_reported(tmp_path):
    cells = {"abilities": "when self enters::  gain 2 × 3 pearls", "definitions": "keyword Huge\n  self has +9 size"}
    result = one_card(tmp_path, **cells, flavor="2 × 3;")
    assert result.status == 0
    assert "keyword Huge:\n" in result.text
    assert result.text.endswith('  flavor: "2 × 3;"\n  when self enters: gain 2 * 3 pearls\n')
    assert "row 2, column E (definitions): mended: keyword Huge → keyword Huge:" in result.said
    assert format_source(read(result.path))[0] == result.text


def test_a_header_that_holds_a_fields_name(tmp_path):
    result = imported(tmp_path, "name,type,Pearl Cost,Flavour Text\nCrab,critter,1,Hi\n")
    assert result.text == HEADER + 'critter "Crab":\n  cost: 1\n  flavor: "Hi"\n'
    assert 'column C (Pearl Cost): this header is read as "cost"' in result.said


@pytest.mark.parametrize("headers", [["Old Size", "New Size"], ["Size Notes"], ["Size or Tribe"], ["Oversized"]])
def test_an_ambiguous_header_is_not_guessed(tmp_path, headers):
    result = one_card(tmp_path, **dict.fromkeys(headers, "2"))
    assert (result.status, result.text.endswith('critter "Crab":\n  cost: 1\n')) == (0, True)


PRICED = "name,type,Artist,Price,size\nCrab,critter,Ann,1,big\nEel,critter,Bo,2,1\nFry,token critter,,,1\n"


def test_a_missing_column_is_said_once_and_first(tmp_path):
    result = imported(tmp_path, PRICED)
    assert result.said.startswith("error[missing-column]: row 1: there is no column for cost, which cards need\n")
    assert 'it could be "Price"; say which, as in --column "Price=cost"' in result.said
    assert "has no cost" not in result.said + result.text
    assert result.said.endswith("with 2 mistakes marked FIXME.\n")


def test_a_blank_cell_is_still_a_mistake_of_its_card(tmp_path):
    said = imported(tmp_path, "name,type,ap\nImp,creature,\n", game="duelborn").said
    assert "row 1: there is no column for cost or db, which cards need" in said
    assert "row 2, column C (ap): this Creature has no ap\n" in said


def test_columns_can_be_named_in_the_command(tmp_path):
    options = ["--column", "wer=Name", "--column", "size=cost", "--column", "COST = size"]
    result = imported(tmp_path, "Wer;type;Size (cm);cost\nCrab;critter;1;2\n", *options)
    assert (result.status, result.text) == (0, HEADER + 'critter "Crab":\n  cost: 1\n  size: 2\n')


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (["Price"], 'write your header, "="'),
        (["Price=cots"], 'Tiny has no column "cots"; did you mean "cost"?'),
        (["Prise=cost"], 'the sheet has no header "Prise"; did you mean "Price"?'),
        (["Price=cost", "price=size"], "two meanings"),
    ],
)
def test_a_wrong_column_option_writes_nothing(tmp_path, given, said):
    result = imported(tmp_path, PRICED, *(f"--column={one}" for one in given))
    assert (result.status, result.text) == (2, None)
    assert said in result.said


def test_a_row_with_only_a_name_is_named(tmp_path):
    said = imported(tmp_path, "name,type,cost\nCrab,critter,1\nOgre\n").said
    assert 'row 3: "Ogre" has only a name, and is kept as a comment; if it is a card, give it a type' in said


def test_marks_are_not_exported_and_a_designers_comments_are(tmp_path):
    cells = {"type": "Criter", "abilities": "Bgi  # mine", "notes": "FIXME too strong", "flavor": "# FIXME row 2: x"}
    result = one_card(tmp_path, **cells, definitions="keyword Huge:\n  self has +9 szie")
    text = result.text.replace("Criter ", "critter ").replace("Bgi ", "Big ").replace("9 szie", "9 size")
    result.path.write_text(text + "  # FIXME worksheet 'A', row 9: gone\n", "utf-8")
    sheet, said = exported(checked(TINY, result.path).builds[0], "csv")
    assert said == ['Of "Cards", the sheet leaves out 4 FIXME comments from an import.']
    assert imported(tmp_path, sheet).text == (
        f"{HEADER}keyword Huge:\n  self has +9 size\n\n"
        '# FIXME too strong\ncritter "Crab":\n  cost: 1\n  flavor: "# FIXME row 2: x"\n  Big  # mine\n'
    )
