"""`import`, on workbooks."""

import datetime
import io
import random
import re
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from cardlang.errors import CardError
from cardlang.sheets.formats import xlsx_reader
from cardlang.sheets.tables import Notes
from sheets.helpers import HEADER, imported

SHEET = "xl/worksheets/sheet1.xml"
CRAB = HEADER + 'critter "Crab":\n  cost: 3\n'


def workbook(*rows):
    book = Workbook()
    for row in rows or (["name", "type", "cost"], ["Crab", "Critter", 3]):
        book.active.append(row)
    return book


def saved(book, old="", new="", part=SHEET):
    """With a change to its XML, for what openpyxl cannot write. With no `new`, the part is left out."""
    plain, changed = io.BytesIO(), io.BytesIO()
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        assert old.encode() in source.read(part)
        for name in source.namelist():
            if name != part or new is not None:
                data = source.read(name)
                target.writestr(name, data.replace(old.encode(), new.encode(), 1) if name == part else data)
    return changed.getvalue()


def test_worksheets_give_their_types_and_are_named_in_messages(tmp_path):
    book = workbook(["Name", "Cost"], ["Crab", 0.1 * 30])
    book.active.title = "Critters"
    book.create_sheet("Ideas").append(["More crabs?"])
    waves = book.create_sheet("Waves")
    for row in (["cost", "name", "abilities"], ["free", "Swell", "effect: gain 1 pearl"]):
        waves.append(row)
    result = imported(tmp_path, saved(book))
    assert result.text.startswith(CRAB + '\nwave "Swell":\n  cost: free  # FIXME worksheet')
    assert 'worksheet "Waves", row 2, column A (cost): cost must be' in result.said
    assert 'note: worksheet "Ideas": no row is a header, so this worksheet is not imported' in result.said


def test_merged_cells(tmp_path):
    book = workbook(
        ["Tides"],
        ["name", "type", "Numbers", None, "abilities"],
        [None, None, "cost", "size"],
        ["Crab", "Critter", 1, 2, "Big"],
        [None, None, None, None, "when self enters: gain 1 pearl"],
        ["Eel", None, 3],
    )
    for cells in ("A1:E1", "A2:A3", "B2:B3", "C2:D2", "E2:E3", "A4:A5", "B4:B6", "C6:D6"):
        book.active.merge_cells(cells)
    result = imported(tmp_path, saved(book))
    crab = 'critter "Crab":\n  cost: 1\n  size: 2\n  Big\n  when self enters: gain 1 pearl\n'
    assert result.text == f'{HEADER}# Tides\n\n{crab}\ncritter "Eel":\n  cost: 3\n'
    assert "row 6, column C (cost): this is merged across columns" in result.said


def test_a_formula_is_read_as_its_result(tmp_path):
    result = imported(tmp_path, saved(workbook(), "<v>3</v>", "<f>1+2</f><v>3</v>"))
    assert (result.status, result.text) == (0, CRAB)
    assert "row 2, column C (cost): a formula is read as its result" in result.said


def test_a_formula_whose_result_is_empty(tmp_path):
    book = workbook(["name", "type", "cost", "size"], ["Crab", "Critter", 3, 7])
    result = imported(tmp_path, saved(book, 't="n"><v>7</v>', 't="str"><f>""</f><v></v>'))
    assert (result.status, result.text) == (0, CRAB)


@pytest.mark.parametrize(
    ("value", "said", "kept"),
    [
        ("=1+2", "this formula was saved without its result", "# cost: =1+2"),
        ("#DIV/0!", "the spreadsheet shows #DIV/0! here", "# cost: #DIV/0!"),
        (datetime.datetime(2024, 1, 2), "this is a date or a time", "cost: 2024"),
        (2.5, "cost must be a whole number", "cost: 2.5"),
    ],
)
def test_a_cell_with_no_usable_value(tmp_path, value, said, kept):
    result = imported(tmp_path, saved(workbook(["name", "type", "cost"], ["Crab", "Critter", value])))
    assert result.status == 1
    assert f"row 2, column C (cost): {said}" in result.said
    assert kept in result.text


def test_cells_are_read_as_they_are_shown(tmp_path):
    rows = [[7, "Critter", 1000, True, datetime.date(2024, 3, 1), "Big_x000D_\nwhen self enters: gain 1 pearl"]]
    book = workbook(["name", "type", "cost", "shiny", "flavor", "abilities"], *rows)
    book.active["A2"].number_format = "000"
    lines = 'cost: 1000\n  shiny: yes\n  flavor: "2024-03-01"\n  Big\n  when self enters: gain 1 pearl\n'
    assert imported(tmp_path, saved(book)).text == f'{HEADER}critter "007":\n  {lines}'


def test_comments_links_and_hidden_rows_are_not_lost(tmp_path):
    book = workbook()
    book.active["C2"].comment = Comment("too dear?", "Ann")
    book.active["A2"].hyperlink = "art/crab.png"
    book.active.row_dimensions[2].hidden = True
    result = imported(tmp_path, saved(book))
    assert '# on name: art/crab.png\n# on cost: too dear?\ncritter "Crab"' in result.text
    assert "row 2: this is hidden in the spreadsheet" in result.said


def test_a_stray_cell_far_away(tmp_path):
    book = workbook()
    book.active["XFD1048576"] = "oops"
    assert imported(tmp_path, saved(book)).text == CRAB + "\n# oops\n"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A5:XFD1048576"/></mergeCells>'), "cells at most"),
        (("</sheetData>", "</sheetData>" + " " * 2**26), "larger than 64 MB"),
        (("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "damaged"),
        (("</sheetData>", ""), "damaged"),
        (("<v>3</v>", "<v>three</v>"), "damaged"),
        (("", None), 'the worksheet "Sheet" is missing'),
        (("", None, "xl/workbook.xml"), "not an xlsx workbook"),
    ],
    ids=range(7),
)
def test_a_damaged_or_huge_workbook(tmp_path, change, said):
    result = imported(tmp_path, saved(workbook(), *change))
    assert (result.status, result.text) == (1, None)
    assert said in result.said


def test_a_long_text_that_many_cells_show(tmp_path):
    book = workbook(["name", "flavor"], ["Crab", "x" * 30_000])
    merged = '</sheetData><mergeCells><mergeCell ref="B2:B1200"/></mergeCells>'
    result = imported(tmp_path, saved(book, "</sheetData>", merged))
    assert (result.status, result.text) == (1, None)
    assert "more than 32 MB of text" in result.said


def test_changed_bytes_give_an_error_or_the_same_cells():
    whole, chance, refused = saved(workbook()), random.Random(1), 0
    expected = xlsx_reader.read(whole, "a.xlsx", Notes())
    for _ in range(25):
        data = bytearray(whole)
        data[chance.randrange(len(data))] ^= 0xFF
        try:
            assert xlsx_reader.read(bytes(data), "a.xlsx", Notes()) == expected
        except CardError:
            refused += 1
    assert refused > 10


def formatted(header, value, number_format):
    book = workbook(["name", "type", header, "cost" if header != "cost" else "notes"], ["Crab", "Critter", value, 3])
    book.active["C2"].number_format = number_format
    return saved(book)


NOON = datetime.datetime(2024, 1, 2, 13, 5, 9)
SHOWN = [
    *((7, '"AB"000', "AB007"), (7, r"\A\B\-000", "AB-007"), (5, r"0\%", "5%"), (5, '0"%"', "5%"), (0.05, "0%", "5%")),
    *((7, '000"/120"', "007/120"), (1234, "00-00", "12-34"), (1234.5, "#,##0.00", "1,234.50"), (2.5, "0", "3")),
    *((3, "+0;-0;0", "+3"), (-3, "+0;[Red](0)", "(3)"), (0, '0;-0;"none"', "none"), (-3, '"N"0', "-N3")),
    *((1, '[=1]0" pearl";0" pearls"', "1 pearl"), (2, '[=1]0" pearl";0" pearls"', "2 pearls"), (3, "@", "3")),
    *((3, "[$€-407] 0.0#", "€ 3.0"), (3000, '0,"k"', "3k"), (3, 'General" m"', "3 m"), (3, ";;;", "3")),
    *((1.5, "# ?/?", "1 1/2"), (0.5, "?/8", "4/8"), (12345, "0.0E+00", "1.2E+04"), ("x", '"AB-"@', "AB-x")),
    *((NOON, "m/d", "1/2"), (NOON, "dddd d mmmm yyyy", "Tuesday 2 January 2024"), (NOON, "h:mm AM/PM", "1:05 PM")),
    *((NOON.date(), "mm-dd-yy", "2024-01-02"), (datetime.timedelta(hours=30, minutes=2), "[h]:mm", "30:02")),
]


@pytest.mark.parametrize(("value", "number_format", "shown"), SHOWN)
def test_a_text_is_what_its_format_shows(value, number_format, shown):
    [table] = xlsx_reader.read(formatted("flavor", value, number_format), "a.xlsx", Notes())
    assert table.rows[2][3].text == shown


@pytest.mark.parametrize(
    ("header", "value", "number_format", "line"),
    [
        ("code", 7, '"B"0', 'code: "B7"'),
        ("cost", 5, r"0\%", "cost: 5"),
        ("cost", 5, '0.00" pearls"', "cost: 5"),
        ("cost", 1000, "#,##0", "cost: 1000"),
        ("cost", 0, '0;-0;"-"', "cost: 0"),
        ("cost", -2, "0;(0)", "cost: -2"),
        ("cost", 5, "[DBNum1]0", "cost: 5"),
        ("shiny", 1, '"sure";;"never"', "shiny: yes"),
        ("rarity", 2, '[=1]"Common";"Rare"', "rarity: Rare"),
    ],
)
def test_a_number_is_what_the_cell_holds(tmp_path, header, value, number_format, line):
    result = imported(tmp_path, formatted(header, value, number_format))
    assert result.status == 0 and f"  {line}\n" in result.text


@pytest.mark.parametrize(
    ("header", "value", "number_format", "said"),
    [
        ("cost", 2.5, "0", "this cell shows 3, but holds 2.5"),
        ("cost", 2, r"\-0", "this cell shows -2, but holds 2"),
        ("flavor", 5, "[DBNum1]0", "it is not clear what this cell shows"),
        ("flavor", NOON, "d-mmm", "this is a date, which a spreadsheet makes of 1/2"),
    ],
)
def test_an_unclear_cell_is_named(tmp_path, header, value, number_format, said):
    result = imported(tmp_path, formatted(header, value, number_format))
    assert result.status == 1 and f"row 2, column C ({header}): {said}" in result.said


def struck(text):
    """What stands between tildes is struck through."""
    parts = enumerate(text.split("~"))
    return CellRichText([TextBlock(InlineFont(strike=True), part) if at % 2 else part for at, part in parts if part])


def test_struck_text_is_left_out_and_kept_as_a_comment(tmp_path):
    abilities = struck("~Big~\nwhen self enters:\n~gain 9 pearls~\ngain ~2~ 1 pearl")
    book = workbook(
        ["name", "type", "cost", "size", "flavor", "abilities"],
        [struck("~Old~ Crab"), "Critter", struck("~4~3"), 2, struck("It is ~very~ red ~today~."), abilities],
        ["Eel", "Critter", 1],
        [None, None, None, None, None, "Big"],
    )
    book.active.merge_cells("A3:A4")
    book.active["D2"].font = book.active["A3"].font = Font(strike=True)
    result = imported(tmp_path, saved(book))
    live = re.sub(r"(?m)^#.*\n", "", result.text).strip()
    assert (result.status, live) == (0, CRAB + '  flavor: "It is red."\n  when self enters:\n    gain 1 pearl')
    assert "# struck from size: 2\n" in result.text and "# struck from name: Eel\n" in result.text
    assert "row 2, column D (size): what is struck through here is left out" in result.said
    assert "row 3, column A (name): this name is struck through" in result.said


def test_a_run_with_its_own_font_is_live_in_a_struck_cell(tmp_path):
    book = workbook()
    book.active["C2"] = CellRichText("4", TextBlock(InlineFont(b=True), "3"))
    book.active["C2"].font = Font(strike=True)
    assert imported(tmp_path, saved(book)).text.endswith('# struck from cost: 4\ncritter "Crab":\n  cost: 3\n')


def test_a_rule_that_strikes_cells_is_reported(tmp_path):
    book = workbook()
    book.active.conditional_formatting.add("A2:C9", FormulaRule(["$C2>5"], font=Font(strike=True)))
    assert "conditional formatting strikes through some of A2:C9" in imported(tmp_path, saved(book)).said


def test_strict_open_xml(tmp_path):
    usual, strict = formatted("code", 7, '"B"0'), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(usual)) as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            names = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006"
            part = re.sub(names, rb"purl.oclc.org/ooxml/\1", source.read(name))
            target.writestr(name, part.replace(b"<workbook ", b'<workbook conformance="strict" '))
    assert imported(tmp_path, strict.getvalue()).text == CRAB + '  code: "B7"\n'
