"""A sheet with no game in every format; sizes, backs, symbols and pictures."""

import csv
import json
from pathlib import Path

import pypdf
import pytest
from helpers import ROOT
from PIL import Image

from cardlang.export import markup, pdf, typst_runner
from cardlang.export.style_files import StyleFiles
from cardlang.export.symbols import Symbols
from cardlang.progress import Cancelled, Progress
from cardlang.services import printing
from cardlang.services.export import Request, write_export
from export.helpers import MARKUP, export, in_embers, picture, refused  # noqa: F401 - a fixture

MM = 72 / 25.4
SHEET = """Title,Qty,Kind,Price,Effect,Flavour,Might,Home,Image
Moth,2,Bug,{2}{Fire},"Fly **twice**.
{T}: Rest.",It loves lamps.,-3,Attic,moth.png
Newt,1,Beast,7 shells,,,1/2,Pond,a newt on a log
"""


def write(text=SHEET):
    Path("a.csv").write_text(text, "utf-8")
    picture("img/Moth.PNG", size=(700, 400))


def pages(*options):
    said = export("a.csv", "--to", "pdf", "-o", "a.pdf", *options)
    return pypdf.PdfReader("a.pdf").pages, said


def bare_text(page):
    return "".join(page.extract_text().split()).replace("\u200b", "").casefold()


def faces(text):
    write(text)
    return [one.face for one in printing.cards_at(["a.csv"], printing.Wanted()).run.printings]


def test_every_cell_is_printed_as_often_as_its_row_says():
    write()
    [page], said = pages()
    text = bare_text(page)
    assert [text.count(cell) for cell in ("moth", "flytwice.", ":rest.", "lamps", "might-3", "home:attic")] == [2] * 6
    assert all(cell in text for cell in ("7shells", "1/2", "beast", "anewtonalog")) and page.images
    assert 'quantity = "Qty"' in said and 'row 3: the picture "a newt on a log" is missing' in said


def test_the_other_formats():
    write()
    for to, name in [("json", "a.json"), ("html", "a.html"), ("tts", "t"), ("png", "p"), ("xlsx", "b.xlsx")]:
        assert "Wrote 3 cards" in export("a.csv", "--to", to, "-o", name)
    export("b.xlsx", "--to", "csv", "-o", "b.csv")
    assert list(csv.reader(Path("b.csv").read_text().splitlines(True))) == list(csv.reader(SHEET.splitlines(True)))
    moth = json.loads(Path("a.json").read_bytes())["games"][0]["cards"][0]
    assert (moth["copies"], moth["fields"]["might"], moth["rules_text"][1]) == (2, -3, "{T}: Rest.")
    assert len(json.loads(Path("t/a.json").read_bytes())["ObjectStates"][0]["DeckIDs"]) == 3
    assert "reads this file" in refused(2, "a.csv", "--to", "csv", "-o", "a.csv", "--force")
    write(SHEET.replace("Moth,2", "Moth,1").replace("Pond", "Lake"))
    assert "1 fewer: Moth\nchanged: Newt (home)\nWrote 1 card " in pages("--changed-since", "a.json")[1]
    export("a.csv", "--to", "png", "-o", "p")
    assert sorted(path.name for path in Path("p").glob("*.png")) == ["001-moth.png", "002-newt.png"]


def test_a_sheets_text_stays_text():
    signs = MARKUP.replace("*b*", "2*3*4").replace("{{7*7}}", "{{ card }}").replace('"', "")
    write(f'Name,Type,Text,Notes\n"{signs}","{signs}","{signs}","{signs}"')
    Path("card_style.json").write_text('{"markup": false}')
    assert bare_text(pages()[0][0]).count(signs.replace(" ", "").casefold()) == 4
    export("a.csv", "--to", "html", "-o", "a.html")
    assert "<img src=x" not in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a **b *c* d** ***e*** <I>f</I>", "a |B:b |BI:c|B: d| |BI:e| |I:f"),
        ("2*3*4, */*, a * b * c, 5* or 6*, ___ <x> {no such thing} **", None),
        (r"\*a\* \{1}", "*|a|*| |{|1}"),
        ("{2}{fire/W}, {Hearts}", "P:2|P:f/W|, |P:Hearts"),
    ],
)
def test_markup(text, expected):
    runs = markup.runs_of(text, Symbols(StyleFiles([])))
    marks = [("B" * run.bold + "I" * run.italic + "P" * bool(run.pip), (run.pip or run).text) for run in runs]
    found = "|".join(f"{mark}:{words}" if mark else words for mark, words in marks)
    assert found == expected if expected else found.replace("|", "") == text


def test_own_symbols_scripts_and_the_corner_index():
    picture("Symbols/fire.png")
    one, two = faces("Rank,Suit,Text\nQueen,Hearts,{Fire} שלוף קלף\n10,Cups,Draw {water}")
    assert (one.index.rank, one.index.suit.is_bare, one.footer) == ("Q", True, ["Queen"])
    assert (two.index.rank, two.index.suit.text, two.footer) == ("10", "Cu", ["Cups"])
    assert one.paragraphs[0].is_right_to_left and not two.paragraphs[0].is_right_to_left
    assert one.paragraphs[0].runs[0].pip.picture and two.paragraphs[0].runs[1].pip.shape
    assert pages()[0][0].images


@pytest.mark.parametrize("starter", ["hearts", "goofspiel"])
def test_a_pack_of_playing_cards_has_its_corners(starter):
    run = printing.cards_at([str(ROOT / "cardsets/starters" / starter)], printing.Wanted()).run
    corners = {(one.face.index.rank, one.face.index.suit.text) for one in run.printings}
    assert len(corners) == len(run.printings) and ("K", "Diamonds") in corners


@pytest.mark.parametrize("cell", ["../secret.png", "link.png", "{}/secret.png", "https://example.org/secret.png"])
def test_a_picture_is_read_only_from_beside_the_sheet(cell):
    picture("secret.png")
    Path("embers/link.png").symlink_to(Path("secret.png").resolve())
    Path("embers/a.csv").write_text(f"Name,Image,Back\nA,{cell},{cell}".replace("{}", str(Path.cwd())))
    said = export("embers/a.csv", "--to", "pdf", "-o", "a.pdf")
    assert "is not read" in said or "is not fetched" in said
    assert not any(page.images for page in pypdf.PdfReader("a.pdf").pages)


def placed(page):
    """Each card's middle in millimetres, and the way that its top points."""
    found = []
    for operands, operator in pypdf.generic.ContentStream(page.get_contents(), page.pdf).operations:
        if operator == b"cm":
            a, b, c, d, x, y = map(float, operands)
        elif operator == b"Do":
            half = [float(side) / 2 for side in page["/Resources"]["/XObject"][operands[0]]["/BBox"][2:]]
            found.append(((x + a * half[0] + c * half[1]) / MM, (y + b * half[0] + d * half[1]) / MM, c, d))
    return found


@pytest.mark.parametrize(("flip", "options"), [("long", ()), ("short", ()), ("long", ("--bleed", "3mm"))])
def test_each_back_is_behind_its_face(flip, options):
    write("Name,Qty,Back\nA,1,Day\nB,3,Night")
    (front, back), said = pages("--flip", flip, "--back-shift", "1x2", *options)
    assert bare_text(back) == "daynightnightnight" and f"flip on the {flip} edge" in said
    for (x, y, across, up), behind in zip(placed(front), placed(back), strict=True):
        mirrored = (210 - x, y, -across, up) if flip == "long" else (x, 297 - y, across, -up)
        assert behind == pytest.approx((mirrored[0] + 1, mirrored[1] - 2, *mirrored[2:]), abs=0.01)


@pytest.mark.parametrize(
    ("options", "pixels"),
    [
        ("--shop gamecrafter", (825, 1125)),
        ("--shop gamecrafter --size mini --landscape", (600, 825)),
        ("--shop makeplayingcards", (822, 1122)),
        ("--shop makeplayingcards --size tarot", (897, 1497)),
        ("--size 2x3in --landscape --dpi 100 --bleed 0.25in --backs", (350, 250)),
    ],
)
def test_pictures_for_a_shop(options, pixels):
    write("Name,Color\nA,#ff0000")
    export("a.csv", "--to", "png", "-o", "p", "--look", "bordered", *options.split())
    face, back = Image.open("p/001-a.png"), Image.open("p/back.png")
    assert face.size == back.size == pixels
    assert face.getpixel((0, 0))[1:] == (0, 0) == face.getpixel((pixels[0] - 2, pixels[1] - 2))[1:]


def test_a_page_for_each_card_says_where_to_cut():
    write("Name\nA")
    [page], _ = pages("--paper", "card", "--bleed", "3", "--size", "70x120")
    assert [float(edge) / MM for edge in page.trimbox] == pytest.approx([3, 3, 73, 123], abs=0.01)


def test_a_long_run_is_joined_in_order_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(typst_runner, "CARDS_AT_ONCE", 2)
    monkeypatch.setattr(pdf, "_BATCHES_A_PART", 1)
    write("Name,Qty\n" + "".join(f"N{number}N,4\n" for number in range(5)))
    found, _ = pages()
    assert [[bare_text(page).count(f"n{n}n") for n in range(5)] for page in found] == [
        [4, 4, 1, 0, 0],
        [0, 0, 3, 4, 2],
        [0, 0, 0, 0, 2],
    ]
    assert "nothing new" in export("a.csv", "--to", "pdf", "-o", "b.pdf", "--changed-since", "a.pdf")

    class Stopping(Progress):
        def step(self, done, total):
            self.is_cancelled = done == 2
            super().step(done, total)

    with pytest.raises(Cancelled):
        write_export(Request(["a.csv"], "pdf", Path("b.pdf")), Stopping())
    assert not Path("b.pdf").exists()


def test_one_face_is_drawn_and_low_ink_is_paler():
    write()
    inks = []
    for look in ("classic", "low-ink"):
        cards = printing.cards_at(["a.csv"], printing.Wanted(look=look))
        Path("a.png").write_bytes(printing.draw(cards.run.printings[0], cards.design, "png", dpi=30))
        inks.append(sum(255 - level for level in Image.open("a.png").convert("RGB").tobytes()))
    assert inks[1] < inks[0] / 2
    assert printing.draw(cards.run.printings[0], cards.design, back=True).startswith(b"<svg")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--size pokre", 'did you mean "poker"?'),
        ("--size 2.5x3.5", 'for inches, put "in"'),
        ("--size 250x250", "does not fit on A4"),
        ("--bleed wide", "a length such as 3mm"),
        ("--back nowhere.png", "no such picture"),
        ("--deck A", "a spreadsheet is a deck"),
        ("--dpi 300", "--dpi is for png"),
        ("embers", "by itself"),
    ],
)
def test_a_wrong_call(options, message):
    write()
    assert message in refused(2, "a.csv", *options.split(), "--to", "pdf", "-o", "a.pdf")
