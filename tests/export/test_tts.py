"""Card sheets and saved objects, held to Tabletop Simulator's documented format."""

import json
from pathlib import Path

import pytest
from PIL import Image

from export.helpers import MARKUP, export, in_embers, picture, write_markup_set  # noqa: F401 - a fixture

TO_TABLE = ("--to", "tts", "-o", "table")


def piles():
    [saved] = Path("table").glob("[!.]*.json")
    assert Image.open(saved.with_suffix(".png")).size == (256, 256)
    return json.loads(saved.read_bytes())["ObjectStates"]


def test_each_card_is_cut_from_its_own_place_on_a_sheet():
    colors = {f"Card {n}": (n * 7, 255 - n * 7, 40) for n in range(36)}
    cards = "".join(f'token relic "{name}":\n  flavor: "#{bytes(color).hex()}"\n' for name, color in colors.items())
    Path("many.cards").write_text(f'set "Many" for duelborn\n{cards}')
    Path("t.jinja").write_text("#rect(width: 100%, height: 100%, fill: rgb({{ card.flavor[0] }}))")
    export("many.cards", "--template", "t.jinja", *TO_TABLE)
    [deck] = piles()
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert list(deck["CustomDeck"]) == ["1", "2"]
    found = {}
    for number, sheet in deck["CustomDeck"].items():
        image, back = (Image.open(sheet[side].removeprefix("file:///")) for side in ("FaceURL", "BackURL"))
        columns, rows = sheet["NumWidth"], sheet["NumHeight"]
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and max(image.size) <= 4096 and image.mode == back.mode == "RGB"
        width, height = image.width / columns, image.height / rows
        assert width / height == pytest.approx(63 / 88, abs=0.002)
        assert image.crop((image.width - width, image.height - height, *image.size)).tobytes() == back.tobytes()
        for card in (card for card in deck["ContainedObjects"] if card["CardID"] // 100 == int(number)):
            row, column = divmod(card["CardID"] % 100, columns)
            found[card["Nickname"]] = image.getpixel(((column + 0.5) * width, (row + 0.5) * height))
            assert card["CustomDeck"] == {number: sheet}
    assert found == colors


def test_a_deck_is_in_piles_by_where_its_cards_start():
    export("narspel_jacks", "--deck", "The Breakers", "--url", "https://example.org/my", *TO_TABLE)
    found = piles()
    assert [(p["Nickname"], len(p["DeckIDs"])) for p in found] == [("The Breakers", 16), ("The Breakers (play)", 3)]
    assert found[0]["Transform"]["posX"] != found[1]["Transform"]["posX"]
    address = found[0]["CustomDeck"]["1"]["FaceURL"]
    assert Path(address.replace("https://example.org/my/", "table/")).is_file()


def test_a_changed_sheet_has_a_new_name_and_only_the_old_one_goes():
    export("embers", *TO_TABLE)
    assert [pile["Name"] for pile in piles()] == ["DeckCustom", "Card"]
    Path("table/notes.txt").touch()
    before = {path.name for path in Path("table").iterdir()}
    picture("embers/art/ward.png")
    export("embers", *TO_TABLE)
    after = {path.name for path in Path("table").iterdir()}
    assert [name[:8] + name[-3:] for name in (*(before - after), *(after - before))] == ["sheet-1-png", "sheet-1-jpg"]


def test_text_is_no_markup_and_no_path():
    write_markup_set()
    export("embers", *TO_TABLE)
    [card] = piles()
    assert "[b]" not in card["Nickname"] and card["Nickname"].replace("\u200b", "") == MARKUP
    assert Path("table/panic-b-x-b-script-img-src-x-onerror-a-7-7.json").is_file()
