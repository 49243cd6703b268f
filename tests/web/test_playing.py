"""The table, in the studio and behind a seat's link."""

import re

from playwright.sync_api import expect

from .studios import go_to, make_a_choice, press, running


def test_a_card_is_tried_on_a_target_taken_back_and_kept_as_a_scenario(duel, page):
    path = duel.folder / "cards.cards"
    path.write_text(path.read_text() + '\nspell "Zap":\n  cost: 0\n  Deal 7 damage to target Unit or hero.\n')
    go_to(page, "Cards")
    expect(page.get_by_role("img", name="Zap")).to_be_attached()
    go_to(page, "Play")
    press(page, "Deal")
    page.get_by_role("button", name="End the turn").wait_for()
    press(page, "Try a card")
    press(page, "Take Zap")
    page.locator(".card.offered").get_by_role("button", name="Zap", exact=True).click()
    page.locator("button.offered", has_text="Player 2").click()
    log = page.get_by_role("log")
    expect(log).to_contain_text("Player 2 takes 7 damage")
    press(page, "Undo")
    expect(log).not_to_contain_text("takes 7")

    press(page, "Save as a scenario")
    page.get_by_label("Name").fill("From the table")
    press(page, "Save")
    expect(page.locator(".cm-content:visible")).to_contain_text('scenario "From the table"')
    assert [one["passed"] for one in duel.call("run_scenarios", name="From the table")] == [True]


def test_people_at_one_screen_pass_it_and_a_game_is_stepped_through(studio, page):
    studio.call("begin", kind="goofspiel")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{studio.link}#play")
    page.get_by_label("Player 2", exact=True).select_option("person")
    press(page, "Deal")
    make_a_choice(page)
    expect(page.get_by_role("heading", name="Pass the screen to Player 2")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    press(page, "I am Player 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press(page, "Step back")
    expect(page.get_by_role("button", name="Back to the game")).to_be_visible()


def test_people_with_links_play_each_other_and_come_back(tmp_path, page):
    with running(tmp_path, "--share") as studio:
        studio.call("begin", kind="goofspiel")
        page.goto(f"{studio.link}#share")
        press(page, "Deal, and make a link for each person")
        links = page.locator("a[href*=seat]")
        expect(links).to_have_count(2)
        first, second = (re.sub("//[^:]+", "//127.0.0.1", link) for link in links.all_inner_texts())
        page.goto(first)
        make_a_choice(page)
        page.context.set_offline(True)
        assert studio.ask(f"{second}api/table", {"call": "choose", "index": 3, "version": 1})[0] == 200
        page.context.set_offline(False)
        expect(page.locator(".asking")).to_have_attribute("data-version", "2")
        page.reload()
        expect(page.locator(".asking .options")).to_be_visible()
