"""PDF sheets, reprints and templates."""

import json
import re
from pathlib import Path

import pypdf
import pytest
from helpers import ROOT, TOURS

from export.helpers import MARKUP, export, in_embers, picture, refused, write_markup_set  # noqa: F401 - a fixture

MM = 72 / 25.4
TO_PDF = ("embers", "--to", "pdf", "-o", "out.pdf")


def text_of(path="out.pdf"):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(path).pages).split())


def edit(old, new):
    path = Path("embers/cards.cards")
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def cut_marks(page):
    """Where the straight lines of 5 mm stand, across and up the page."""
    across, up, start = set(), set(), []

    def visit(operator, operands, matrix, _):
        if operator in (b"m", b"l"):
            point = [(float(operands[axis]) * matrix[axis * 3] + matrix[4 + axis]) / MM for axis in (0, 1)]
            moved = [round(abs(a - b), 2) for a, b in zip(point, start or point, strict=True)]
            if operator == b"l" and sorted(moved) == [0, 5]:
                (across if moved[0] == 0 else up).add(round(point[moved.index(0)], 1))
            start[:] = point

    page.extract_text(visitor_operand_before=visit)
    return sorted(across), sorted(up)


@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 210, 297), ("Letter", 215.9, 279.4)])
def test_a_deck_on_paper(paper, width, height):
    Path("a.txt").write_text("4 Ember Drake")
    Path("plain.jinja").write_text("{{ card.name }}")
    said = export(*TO_PDF, "--deck", "a.txt", "--paper", paper, "--template", "plain.jinja")
    assert "Wrote 10 cards on 2 pages" in said
    reader = pypdf.PdfReader("out.pdf")
    first, _ = reader.pages
    assert [first.mediabox.width / MM, first.mediabox.height / MM] == pytest.approx([width, height], abs=0.05)
    across, up = cut_marks(first)
    assert across == pytest.approx([width / 2 + 63 * n for n in (-1.5, -0.5, 0.5, 1.5)], abs=0.1)
    assert up == pytest.approx([height / 2 + 88 * n for n in (-1.5, -0.5, 0.5, 1.5)], abs=0.1)
    assert [text_of().count(name) for name in ("Ember Drake", "Cinder", "Trinket")] == [4, 3, 3]
    assert reader.viewer_preferences["/PrintScaling"] == "/None"


def test_a_face_shows_the_card_and_its_art_in_the_same_bytes_each_time():
    picture("embers/art/ward.png")
    export(*TO_PDF)
    expected = (
        "Ember Drake 2 F Creature — Fire · Dragon Aerial (Only a creature with Aerial can block this.) When this "
        "Creature dies, create a Cinder token. It sleeps in ashes. AP 3 DB 2 Rare Embers"
    )
    assert expected.replace(" ", "") in text_of().replace(" ", "").replace("\u200b", "")
    [art] = pypdf.PdfReader("out.pdf").pages[0].images
    assert art.image.getpixel((5, 5)) == pytest.approx((0, 255, 0), abs=3)
    export("embers", "--to", "pdf", "-o", "again.pdf")
    assert Path("again.pdf").read_bytes() == Path("out.pdf").read_bytes()


def test_the_tours_print_together_with_no_warning():
    assert re.fullmatch(r"Wrote \d+ cards on \d pages to out.pdf\n", export(TOURS, "--to", "pdf", "-o", "out.pdf"))


def test_text_stays_text():
    write_markup_set()
    export(*TO_PDF)
    assert text_of().replace(" ", "").count(MARKUP.replace(" ", "")) == 3


def test_long_text_shrinks_or_is_reported_and_so_are_missing_letters():
    cards = {"Fits": 130, "Small": 420, "Cut": 1500}
    text = "".join(f'token relic "{name}":\n  flavor: "{"word " * count}end{name}"\n' for name, count in cards.items())

    Path("embers/cards.cards").write_text(f'set "S" for duelborn\n{text}token relic "Жук Ω \u0378"', "utf-8")
    warnings = [line for line in export(*TO_PDF).splitlines() if line.startswith("warning: embers/cards.cards:")]
    assert len(warnings) == 3
    assert re.search(r':4, in "Small": its text fits only at [345]', warnings[0])
    assert ':6, in "Cut": its text does not fit' in warnings[1]
    assert "no font on this computer has \u0378 (U+0378), so" in warnings[2]
    assert "endFits" in text_of() and "endSmall" in text_of()


def test_only_what_changed():
    export("embers", "--to", "json", "-o", "first.json")
    edit("ap: 3", "ap: 4")
    edit('aura "Ward"', '# A comment changes nothing.\naura "Shield"')
    said = export(*TO_PDF, "--changed-since", "first.json")
    assert said == "changed: Ember Drake (ap)\nnew: Shield\ngone: Ward\nWrote 2 cards on 1 page to out.pdf\n"
    assert "Ember Drake" in text_of() and "Spark" not in text_of()
    before = Path("out.pdf").read_bytes()
    assert "nothing new" in export(*TO_PDF, "--changed-since", "out.pdf", "--force")
    assert Path("out.pdf").read_bytes() == before
    picture("embers/art/cinder.png", size=(700, 400))
    said = export(*TO_PDF, "--changed-since", "out.pdf", "--force")
    assert said.startswith("changed: Cinder (art added)\nWrote 1 card ")


def test_a_reprint_replaces_neither_its_start_nor_a_whole_print():
    export(*TO_PDF)
    export("embers", "--to", "json", "-o", "first.json")
    edit("ap: 3", "ap: 4")
    assert "--changed-since reads this file" in refused(2, *TO_PDF, "--changed-since", "embers/../out.pdf")
    assert "this holds all its cards" in refused(2, *TO_PDF, "--changed-since", "first.json")
    assert "Wrote 1 card " in export(*TO_PDF, "--changed-since", "first.json", "--force")
    edit("+1 ap", "+2 ap")
    assert "Wrote 2 cards" in export(*TO_PDF, "--changed-since", "first.json")


def test_an_export_does_not_replace_its_template():
    export("--to", "template", "-o", "face")
    assert "command reads this file" in refused(2, "embers", "--to", "pdf", "--template", "face", "-o", "face")


def test_a_reprint_says_what_changed():
    picture("pictures/ward.png")
    picture("pictures/ember drake.png")
    export("embers", "--art", "pictures", "--to", "json", "-o", "first.json")
    said = export(*TO_PDF, "--changed-since", "first.json")
    assert "changed: Ward (art removed)\n" in said and said.count("name that with --art") == 1
    picture("pictures/ward.png", "#ff0000")
    edit("+1 ap", "+2 ap")
    edit("  rarity: Rare\n  ap: 3", "  ap: 4")
    said = export(*TO_PDF, "--art", "pictures", "--changed-since", "first.json")
    assert said.startswith("changed: Ember Drake (ap, rarity)\nchanged: Ward (rules text, art)\n")
    assert "--art" not in said


@pytest.mark.parametrize("to", ["pdf", "html"])
def test_art_that_would_blur_is_reported(to):
    picture("embers/art/ward.png", size=(40, 23))
    picture("embers/art/cinder.png", size=(350, 200))
    assert export("embers", "--to", to, "-o", f"out.{to}").splitlines()[:-1] == [
        "warning: embers/art/ward.png: this art is only 40 x 23 pixels, and will look blurred; 700 x 400 is sharp"
    ]


def test_changes_to_a_deck():
    Path("a.txt").write_text("2 Ember Drake\n3 Ward")
    export("embers", "--deck", "a.txt", "--to", "json", "-o", "deck.json")
    export("embers", "--to", "json", "-o", "set.json")
    Path("a.txt").write_text("4 Ember Drake\n2 Ward")
    said = export(*TO_PDF, "--deck", "a.txt", "--changed-since", "deck.json")
    assert "2 more: Ember Drake\n1 fewer: Ward\nWrote 2 cards" in said
    edit("+1 ap", "+2 ap")
    said = export(*TO_PDF, "--deck", "a.txt", "--changed-since", "set.json")
    assert "changed: Ward (rules text)\nnew: Trinket\nWrote 5 cards" in said


def test_what_is_no_earlier_export():
    export("embers", "--to", "json", "-o", "first.json")
    good = json.loads(Path("first.json").read_bytes())
    blank = pypdf.PdfWriter()
    blank.add_blank_page(10, 10)
    blank.write("blank.pdf")
    for data, message in [
        (Path("blank.pdf").read_bytes(), "not a PDF or JSON"),
        (b"%PDF-1.7 cut", "not a PDF or JSON"),
        (b"\xff\x00[", "not a PDF or JSON"),
        (b"[]", "not a PDF or JSON"),
        (good | {"version": 2}, "reads version 1"),
        (good | {"games": [{}]}, "damaged at games.0.name"),
        (good | {"games": [{"name": "pond", "title": "Pond", "cards": []}]}, "another game: Pond"),
    ]:
        Path("earlier").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        assert message in refused(2, *TO_PDF, "--changed-since", "earlier")


def test_the_manuals_template_takes_text_as_data():
    [template] = re.findall(r"```jinja\n(.*?)```", (ROOT / "docs/reference/export.md").read_text("utf-8"), re.DOTALL)
    Path("t.jinja").write_text(template)
    export(*TO_PDF, "--template", "t.jinja")
    assert "Aerial (Only a creature" in text_of()
    write_markup_set()
    export(*TO_PDF, "--template", "t.jinja")
    assert MARKUP.replace(" ", "") in text_of().replace(" ", "")


def test_a_template_can_use_a_picture_beside_it():
    picture("design/frame.png")
    Path("design/t.jinja").write_text('#image({{ picture("frame.png") }}) #set text(font: "Nope")\n{{ card.type }}')
    said = export(*TO_PDF, "--template", "design/t.jinja")
    assert said.count("warning: design/t.jinja:1: unknown font family: nope") == 1
    assert pypdf.PdfReader("out.pdf").pages[0].images[0].image.size == (70, 40)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ card.nmae }}", '"Ember Drake": there is no "nmae" here; did you mean "name"?'),
        ("{{ card.fields.ap }}", '"Ward": there is no "ap" here'),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ 9 ** (9 ** 9) }}", "range"),
        ("{{ card.__class__ }}", "unsafe"),
        ('{% include "x" %}', "one file"),
        ("{% macro m() %}{% endmacro %}", "#let"),
        ("#bogus", "unknown variable: bogus"),
        ("#fit(size: 1em)[a]", "in points"),
        ('#read("../embers/cards.cards")', "no file but a picture"),
        ('#import "@local/x:0.1.0"', "would fetch packages"),
        ('#inc{# #}lude "@local/x:0.1.0"', "would fetch packages"),
        ('#eval("1")', "found none"),
        ('$std.eval("1")$', "none has no method"),
    ],
)
def test_a_broken_template_is_reported_at_its_line(line, message):
    Path("t.jinja").write_text(
        f"{{# two\nlines #}}\n{{% for n in range(5) %}}\n{{{{ n }}}}\n{{% endfor %}}\n{line}\nend"
    )
    said = refused(2, *TO_PDF, "--template", "t.jinja")
    assert re.match(r"error: t\.jinja:6\b", said) and message in said


def test_a_template_reaches_no_picture_outside_its_folder():
    picture("secret.png")
    Path("embers/t.jinja").write_text('{{ picture("../secret.png") }}')
    assert "leads outside" in refused(2, *TO_PDF, "--template", "embers/t.jinja")


@pytest.mark.parametrize(
    ("loop", "limit", "said"),
    [
        (
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
            "SECONDS_A_CARD",
            "1 second",
        ),
        ("#for a in range(99999) { for b in range(99999) {} }", "SECONDS_A_CARD", "1 second"),
        ("{{ card.name * 500000000 }}", "MEGABYTES", "MB of memory"),
        ('#let s = "x"; #for a in range(32) { s += s }', "MEGABYTES", "MB of memory"),
    ],
)
def test_a_template_that_takes_too_much_is_refused_at_its_card(loop, limit, said, monkeypatch):
    monkeypatch.setattr(f"cardlang.export.typst_runner.{limit}", 200 if limit == "MEGABYTES" else 1)
    Path("t.jinja").write_text(f'{{% if card.name == "Ward" %}}{loop}{{% endif %}}')
    message = refused(2, *TO_PDF, "--template", "t.jinja")
    assert message.startswith('error: t.jinja, drawing "Ward": this template takes more than') and said in message
