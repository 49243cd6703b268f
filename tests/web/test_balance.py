"""Measuring and tuning a game from the studio."""

import shutil

from playwright.sync_api import expect
from sim.running import CLIMB, step, write_set

from .studios import press


def test_a_strong_card_is_found_watched_and_mended(studio, page):
    shutil.copytree(CLIMB, studio.folder, dirs_exist_ok=True)
    path = write_set(studio.folder / "leap.cards", step("Leap", "climb 9"))
    page.goto(f"{studio.link}#balance")
    page.get_by_label("Play", exact=True).select_option("8000")
    press(page, "Run the bots")
    press(page, "Stop")
    expect(page.get_by_role("button", name="Run the bots")).to_be_enabled()

    page.get_by_label("Play", exact=True).select_option("300")
    press(page, "Run the bots")
    finding = page.locator(".findings li", has_text="Leap is too strong")
    expect(finding).to_be_visible(timeout=120_000)
    assert "Leap" in studio.ask(f"{studio.link}report")[1]
    finding.get_by_role("button", name="Propose a change").click()
    page.get_by_role("button", name="Accept").click(timeout=120_000)
    expect(page.get_by_text("The files have changed since these games.")).to_be_visible()
    assert "climb 9" not in path.read_text() and "climb " in path.read_text()

    finding.get_by_role("button", name="Watch a game that shows it").click()
    page.get_by_label("Replay").press("End")
    expect(page.get_by_role("log")).to_contain_text("Leap")
