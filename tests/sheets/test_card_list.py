"""A sheet with no game: which rows are cards, how many, and what each column holds."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from cardlang import CardError, GameError
from cardlang.progress import Progress
from cardlang.sheets.card_list import Reading, read_sheet


class Heard(Progress):
    def __init__(self):
        self.said = ""

    def note(self, message):
        self.said += message + "\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(content, name="a.csv", **reading):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    heard = Heard()
    return read_sheet(Path(name), Reading(**reading), heard), heard.said


def copies(sheet):
    return [(next(iter(card.cells.values())), card.copies) for card in sheet.cards]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("CARD NAME,qty.,Mana Cost,Rules Text,Image File\nA,1,2,Go.,a.png", "name quantity cost text picture"),
        ("Nom;Coût;Effet;Quantité;Dos\nA;2;Va.;1;B", "name cost text quantity back"),
        ("名前,コスト,効果\n竜,2,引く。", "name cost text"),
        ("Hero,Might,Trick,Look\nAnn,3,Steal a card from a rival.,ann.jpg", "name stat text picture"),
        ("Name,Ability 1,Ability 2,Description\nA,Go.,Stop.,An old one.", "name text text detail"),
        ("Name,Wood Cost,Stone Cost,Artist Name\nA,1,2,Kim", "name stat stat detail"),
        ("Value,Suit\n2,Hearts\nKing,Clubs", "index index"),
        ("Name,Rank,Amount,Number\nA,Captain,500,1\nB,Major,100,2", "name detail stat stat"),
        ("Name,Faction,Rarity,ID\nA,Red,Rare,X1", "name color rarity footer"),
    ],
)
def test_what_each_column_holds(text, roles):
    sheet, said = read(text)
    assert " ".join(column.role for column in sheet.columns) == roles
    assert all(f'"{column.header}"' in said for column in sheet.columns)


def test_a_correction_takes_the_role_from_the_column_that_had_it():
    sheet, _ = read("Name,Alias,Count\nA,B,7", columns=[("alias", "Name"), ("C", "stat")])
    assert [column.role for column in sheet.columns] == ["detail", "name", "stat"] and sheet.copies == 1
    for pair, message in [(("Alais", "name"), 'did you mean "Alias"'), (("Alias", "nmae"), 'did you mean "name"')]:
        with pytest.raises(GameError, match=message):
            read("Name,Alias\nA,B", columns=[pair])


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("headers", ["Name,Qty,Text", "Beast,Qty,Trick"])
def test_titles_gaps_totals_and_repeated_headers_are_no_cards(headers, separator):
    text = f"My game\n\n{headers}\nOwl,2x,Hoot.\n,,\n{headers}\nOwl,1.0,Hoot.\nBat,,Flap.\nOld,0,Gone.\nTotal,4,"
    sheet, said = read(text.replace(",", separator).replace("My game", "My game, 2nd try"))
    assert copies(sheet) == [("Owl", 3), ("Bat", 1), ("Old", 0)]
    assert all(f"row {row}:" in said for row in (1, 8, 9, 10))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Who are you, really?\nWhy?\nWhere to?", 3),
        ("Question\nWho are you, really?\nWhy?\nWhere to?", 3),
        ("Owl,1,Hoot.\nBat,2,Flap.", 2),
        ("Word,Taboo\nSun,Hot\nSea,Wet", 2),
        ("Name,Cost,Text\nOwl\nBat\nElk", 3),
    ],
)
def test_with_or_without_headers(text, cards):
    sheet, _ = read(text)
    assert sheet.copies == cards
    assert all(cell in text for card in sheet.cards for cell in card.cells.values())
    assert read(text, header_row=0)[0].copies == text.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Qty\nA,two", r'row 2, column B \(Qty\): "two" is not a number of copies'),
        ("Name,Qty\nA,-1", "not a number of copies"),
        ("Name,Qty\nA,1.000", "not a number of copies"),
        ("Name,Qty\nA,999999999", "more than 20,000 cards"),
        ("Name,Text\nA," + "x" * 20_001, "20,000 letters"),
        ("Name,Text", "no cards"),
        ("", "no cards"),
    ],
    ids=range(7),
)
def test_what_is_refused(text, message):
    with pytest.raises(CardError, match=message):
        read(text)


def test_a_cell_past_the_headers_is_kept_and_reported():
    sheet, said = read("Name,Text\nOwl,Hoot, then fly.\nBat,Flap.")
    assert list(sheet.cards[0].cells.values()) == ["Owl", "Hoot", "then fly."]
    assert "warning: a.csv: row 2, column C: this has no header" in said


def test_tabs_and_fonts_of_a_workbook():
    book = openpyxl.Workbook()
    book.active.title = "Birds"
    book.active.append(["Name", "Text"])
    book.active.append(["Owl", CellRichText("Hoot ", TextBlock(InlineFont(b=True), "twice"))])
    book.create_sheet("Notes").append(["Buy sleeves"])
    book.save(stream := io.BytesIO())
    sheet, said = read(stream.getvalue(), "a.xlsx")
    assert [(card.tab, card.text("text")) for card in sheet.cards] == [("Birds", "Hoot <b>twice</b>")]
    assert 'the tab "Notes" does not look like cards' in said
    assert copies(read(stream.getvalue(), "a.xlsx", tabs=["notes"])[0]) == [("Buy sleeves", 1)]


def ods(rows):
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("table", "text", "style"))
    rows = rows.replace("<r", "<table:table-row").replace("</r>", "</table:table-row>")
    rows = rows.replace("<c>", "<table:table-cell><text:p>").replace("</c>", "</text:p></table:table-cell>")
    struck = '<style:style style:name="S"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f'<a {names}>{struck}<table:table table:name="T">{rows}</table:table></a>')
    return stream.getvalue()


def test_ods():
    text = '<c>Hoot<text:s text:c="2"/>on<text:span text:style-name="S">ce</text:span></text:p><text:p>Fly.</c>'
    empty = '<r table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></r>'
    rows = f'<r><c>Name</c><c>Text</c></r><r table:number-rows-repeated="3"><c>Owl</c>{text}</r>{empty}'
    sheet, said = read(ods(rows), "a.ods")
    assert copies(sheet) == [("Owl", 3)] and sheet.cards[0].text("text") == "Hoot  on\nFly."
    assert "struck through" in said
    for data, message in [(ods("<r>"), "damaged"), (ods(rows.replace('"3"', '"900000"')), "cells")]:
        with pytest.raises(CardError, match=message):
            read(data, "a.ods")
