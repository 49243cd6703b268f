"""Where fields go on a face, with and without hints, and how pictures are read."""

import io
import json
import re
from pathlib import Path

import pytest
from helpers import ROOT
from PIL import Image

from cardlang import GameError, files, project
from cardlang.compiler.text.prose import Prose
from cardlang.export import card_content, faces, pictures, selection
from cardlang.export.printings import Item, Pip
from export.helpers import in_embers, picture, refused  # noqa: F401 - a fixture

OWN_GAME = """game pond "Pond"
mode duel:
  seats: 2
zone deck:
  hidden, holds the deck
list ore: Gold, Granite, Iron
list habitat: Reeds, Mud
resources:
  kinds: ore
type Frog:
  field epithet: text, part of the name
  field toll: cost
  field upkeep: cost
  field leap: number, default 1
  field habitat: habitat
  field fears: habitat
  field royal: yes or no
  field serial: number, unique
  field artist: text
  field flavour: text
phase Main:
  end the game in a draw
token frog "Bo":
  epithet: "the Damp"
  toll: 1 + Gold + Granite/Iron
  upkeep: Iron + Iron + Iron + Iron + Iron
  habitat: Mud
  fears: Reeds
  royal: yes
  serial: 7
  artist: "Kim"
  flavour: "Plop."
"""


def faces_of(*paths):
    warnings = []
    builds = project.check_paths(paths).sound().builds
    run, _ = faces.print_run(builds, selection.of_sets(builds), warnings.append)
    return {each.face.name: each.face for each in run.printings}, warnings


def test_a_game_with_no_hints():
    Path("pond.cards").write_text(OWN_GAME)
    [face] = faces_of("pond.cards")[0].values()
    assert (face.title, face.subtitle, face.type_line, face.kinds) == ("Bo", "the Damp", "Token Royal Frog", ["Mud"])
    assert [(pip.text, len(pip.colors)) for pip in face.cost] == [("1", 0), ("Go", 1), ("Gr/I", 2)]
    assert [(item.label, [pip.text for pip in item.pips] or item.text) for item in face.stats] == [
        ("Upkeep", ["5×I"]),
        ("Leap", "1"),
    ]
    assert face.details == [Item("Fears", "Reeds", []), Item("Artist", "Kim", [])]
    assert (face.flavor, face.footer) == (["Plop."], ["Serial 7"])


@pytest.mark.parametrize("game", files.shipped_games())
def test_a_shipped_face_leaves_nothing_out(game):
    [build] = project.check_paths([game]).builds
    warnings = []
    chosen = selection.of_sets([build])
    run, _ = faces.print_run([build], chosen, warnings.append)
    for entry, printing in zip(chosen.entries, run.printings, strict=True):
        card, face = entry.card, printing.face
        assert [" ".join(filter(None, line)) for line in face.rules] == Prose().card(card)
        places = [face.subtitle, face.type_line, face.rarity, *face.kinds, *face.flavor, *face.footer]
        text = " ".join([*places, *(item.text for item in (*face.stats, *face.details))]).casefold()
        for field in card_content.fields_of(card):
            if field.key == "cost":
                assert sum(int(pip.text) if pip.text.isdigit() else pip.text != "X" for pip in face.cost) == field.value
            else:
                parts = [field.label] if field.value is True else field.words.split(", ")
                assert all(part.casefold() in text for part in parts), (card.name, field.key)
    assert warnings == []


def test_the_manuals_hints_add_to_the_games():
    [hints] = re.findall(r"```json\n(.*?)```", (ROOT / "docs/reference/export.md").read_text("utf-8"), re.DOTALL)
    Path("embers/card_style.json").write_text(hints)
    found, warnings = faces_of("embers")
    drake = found["Ember Drake"]
    assert (drake.kinds, drake.footer, drake.colors, warnings) == (["Fire"], ["Dragon"], ["#8a2f1d"], [])
    assert (drake.stats[0].label, drake.cost[1]) == ("Attack", Pip("Fi", ["#b5402a"]))
    assert drake.rules[0] == ("Aerial", "", "(Only a creature with Aerial can block this.)")
    assert found["Ward"].colors == ["#24679f"]


def test_a_hint_about_nothing_is_reported():
    Path("embers/card_style.json").write_text(json.dumps({"places": {"trib": "hidden"}, "colors": {"Fier": "#000000"}}))
    assert faces_of("embers")[1] == [
        'embers/card_style.json: there is no printed field "trib"; did you mean "tribe"?',
        'embers/card_style.json: there is no type or value "Fier"; did you mean "Fire"?',
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"places" 1}', ":2:10: this cannot be read as JSON"),
        ('{"colors": {"Fire": "red;x"}}', ': colors: Fire: a color looks like "#b5402a"'),
        ('{"colours": {}}', ": colours: there is no such setting"),
        ('{"places": {"ap": "top"}}', ": places: ap: Input should be 'subtitle'"),
        ('{"version": 2}', ": version: "),
        ("[]", ": the settings go in braces"),
    ],
)
def test_broken_hints(text, message):
    Path("embers/card_style.json").write_text(text)
    assert f"embers/card_style.json{message}" in refused(1, "embers", "--to", "html", "-o", "out")


def read_back(image, name, **options):
    image.save(name, **options)
    return Image.open(io.BytesIO(pictures.read(Path(name)).data))


def test_pictures_are_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Somebody"  # turned a quarter, and its author
    photo = read_back(Image.new("CMYK", (2080, 1488)), "a.jpg", exif=exif)
    assert (photo.size, photo.mode, dict(photo.getexif())) == (pictures.WHOLE_CARD, "RGB", {})
    assert read_back(Image.new("RGBA", (4, 4), (1, 2, 3, 0)), "a.png").getpixel((0, 0))[3] == 0
    assert read_back(Image.new("I;16", (4, 4), 128 * 257), "b.png").getpixel((0, 0)) == (128, 128, 128)


def test_pictures_that_cannot_be_used(monkeypatch):
    picture("whole.png")
    for data in (b"", b"<svg/>", Path("whole.png").read_bytes()[:60]):
        Path("a.png").write_bytes(data)
        with pytest.raises(GameError, match=r"a\.png: this is not a whole"):
            pictures.read(Path("a.png"))
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 2000)
    with pytest.raises(GameError, match="too many pixels"):
        pictures.read(Path("whole.png"))
