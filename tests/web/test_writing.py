"""Starting a game in the studio, and changing its cards."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from .studios import go_to, press, running, until

MARKUP = "<img src=x onerror=alert(1)>"


def type_after(page, line, text):
    page.locator(".cm-line", has_text=line).first.click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def test_an_empty_folder_becomes_a_game_whose_face_follows_the_typing(studio, page):
    page.goto(studio.link)
    page.get_by_role("button", name=re.compile("^Duel ")).click()
    type_after(page, "Haste", "")
    face = page.get_by_role("img", name="Cinder Pup")
    before = face.get_attribute("src")
    page.keyboard.type("\nWhen this dies, draw a card.")
    expect(page.locator(".understood")).to_contain_text("When this Unit dies, draw a card.")
    assert face.get_attribute("src") != before
    until(lambda: "  Haste\n  When this dies, draw a card.\n" in studio.text_of("cards.cards"))


def test_a_dropped_sheet_is_shown_and_its_text_stays_text(studio, page):
    page.on("dialog", lambda dialog: pytest.fail(dialog.message))
    page.goto(studio.link)
    sheet = f"Name,Type,Cost,Text\nOtter,Animal,2,{MARKUP}\n{MARKUP}!,Animal,1,Swims.\n"
    page.locator("input[type=file]").set_input_files({"name": "zoo.csv", "mimeType": "", "buffer": sheet.encode()})
    go_to(page, "Cards")
    expect(page.locator(".gallery img")).to_have_count(2)
    press(page, "Table")
    expect(page.get_by_role("button", name=f"{MARKUP}!")).to_be_visible()
    expect(page.get_by_role("cell", name=MARKUP, exact=True)).to_be_visible()


def test_the_editor_suggests_explains_and_mends(duel, page):
    type_after(page, "health: 2", "\nGua")
    page.get_by_role("option", name="Guardkeyword").click()

    def explains_haste():
        page.mouse.move(0, 0)
        page.locator(".cm-line", has_text="Haste").first.hover(position={"x": 45, "y": 10})
        page.wait_for_timeout(1500)
        return page.locator(".cm-tooltip", has_text="attack").count()

    until(explains_haste)
    type_after(page, "  Haste", "e")
    page.locator(".problems .fix").click()
    expect(page.locator(".bar .state")).to_have_text("Saved")
    assert "Hastee" not in duel.text_of("cards.cards") and "health: 2\n  Guard\n" in duel.text_of("cards.cards")


def test_cards_and_decks_are_changed_by_clicking(duel, page):
    press(page, "New card")
    page.get_by_label("Name").fill("Otter")
    press(page, "Add it")
    expect(page.get_by_role("img", name="Otter")).to_be_visible()
    Image.new("RGB", (60, 40), "teal").save(picture := io.BytesIO(), "png")
    page.locator("input[type=file]").set_input_files({"name": "a.png", "mimeType": "", "buffer": picture.getvalue()})
    until(lambda: list(duel.folder.rglob("*.png")))

    go_to(page, "Cards")
    press(page, "Table")
    cost = page.get_by_label("cost of Otter")
    cost.fill("many")
    cost.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Otter is left as it was")
    cost.fill("7")
    cost.press("Enter")
    until(lambda: re.search(r'unit "Otter":\n(  .*\n)*  cost: 7\n', duel.text_of("cards.cards")))

    go_to(page, "Decks")
    legality = page.get_by_role("main", name="Decks").locator(".beside").get_by_role("status")
    expect(legality).to_contain_text("· legal")
    press(page, "Add Otter")
    expect(legality).to_contain_text("not legal")
    press(page, "One fewer Cinder Pup")
    expect(legality).to_contain_text("· legal")

    go_to(page, "Tests")
    press(page, "Run all", exact=False)
    expect(page.get_by_text(re.compile(r"\d+ passed, 0 failed"))).to_be_visible()


def test_two_edits_never_overwrite_each_other(duel, page):
    path = duel.folder / "cards.cards"
    path.write_text(path.read_text().replace("  Haste\n", "  Haste  # a\n", 1))
    expect(page.locator(".cm-content")).to_contain_text("Haste  # a")

    held = []
    page.route("**/api/save", lambda route: held.append(route), times=1)
    type_after(page, "Haste", "b")
    path.write_text(path.read_text().replace("# a", "# ac"))
    until(lambda: page.wait_for_timeout(10) or held)
    held[0].continue_()
    press(page, "Keep mine")
    until(lambda: "# ab\n" in path.read_text())
    assert ["# ac\n" in other.read_text() for other in duel.folder.glob("cards*") if other != path] == [True]


def test_what_is_typed_while_the_server_is_down_is_not_lost(duel, page):
    assert "Traceback" not in duel.kill()
    type_after(page, "Haste", "  # kept")
    expect(page.get_by_role("alert")).to_contain_text("The studio has stopped")
    page.on("dialog", lambda dialog: dialog.accept())
    with running(duel.folder, "--port", duel.port) as again:
        page.goto(again.link)
        until(lambda: page.wait_for_timeout(1) or "Haste  # kept" in again.text_of("cards.cards"))
