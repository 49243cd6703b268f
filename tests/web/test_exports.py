"""Printing from the studio, and the site that a playtester is sent."""

import zipfile

from playwright.sync_api import expect
from pypdf import PdfReader

from .studios import go_to, make_a_choice, press


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    return download.value


def test_every_export_has_a_preview(duel, page):
    go_to(page, "Print")
    shown = page.get_by_role("main", name="Print")
    for to, preview in (("csv", "pre"), ("json", "pre"), ("xlsx", "pre"), ("html", "iframe"), ("pdf", ".pages img")):
        page.get_by_label("Make").select_option(to)
        press(page, "Preview")
        link = shown.get_by_role("link", name=f"Download game.{to}")
        expect(link).to_be_visible()
        expect(shown.locator(preview).first).to_be_visible()
    assert "Cinder Pup" in PdfReader(downloaded(page, link.click).path()).pages[0].extract_text()


def test_a_playtester_plays_with_no_server_and_sends_back_notes(studio, page, tmp_path):
    studio.call("begin", kind="goofspiel")
    page.goto(f"{studio.link}#share")
    press(page, "Make the site")
    site = downloaded(page, page.get_by_role("link", name="Download").click)
    zipfile.ZipFile(site.path()).extractall(tmp_path / "sent")

    page.goto((tmp_path / "sent/game/index.html").as_uri())
    page.get_by_role("button", name="Deal").click(timeout=120_000)
    press(page, "of Diamonds", exact=False)
    prize = page.get_by_role("dialog").get_attribute("aria-label")
    page.get_by_label(f"Your note on {prize}").fill("<b>Too</b> rich")
    press(page, "Close")
    assert not all(make_a_choice(page) for _ in range(14))
    press(page, "Send notes")
    page.get_by_label("Your name").fill("A tester")
    notes = downloaded(page, lambda: press(page, "Save the notes and this game as a file"))

    page.goto(f"{studio.link}#share")
    page.locator("input[type=file]").set_input_files(notes.path())
    expect(page.locator(".playtest")).to_contain_text(f"{prize}: <b>Too</b> rich")
    press(page, "Watch their game")
    page.get_by_label("Replay").press("End")
    expect(page.locator(".asking")).to_contain_text("win")
