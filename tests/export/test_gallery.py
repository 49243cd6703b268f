"""The gallery, in a real browser."""

from pathlib import Path

from export.helpers import MARKUP, export, in_embers, picture, write_markup_set  # noqa: F401 - a fixture


def show(page, *arguments):
    export("embers", *arguments, "--to", "html", "-o", "out.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(Path("out.html").resolve().as_uri())
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


def names(page):
    return [card.get_attribute("aria-label") for card in page.locator("article:visible").all()]


def curve(page):
    return [column.get_attribute("aria-label") for column in page.locator("#curve button").all()]


def test_searching_filtering_and_the_curve(page):
    picture("embers/art/ward.png")
    show(page)
    assert names(page) == ["Ember Drake", "Ward", "Émigré's Spark", "Cinder"]
    assert page.get_by_label("Ward").locator("img").evaluate("image => image.naturalWidth") == 70
    assert curve(page) == ["Cost 1: 2", "Cost 2: 0", "Cost 3: 1"]
    heights = [bar.bounding_box()["height"] for bar in page.locator(".bar").all()]
    assert [round(height / heights[0], 2) for height in heights] == [1, 0, 0.5]
    for typed, found in [
        ("EMIGRE’S", ["Émigré's Spark"]),
        ("cinder", ["Ember Drake", "Cinder"]),
        ("ashes dragon", ["Ember Drake"]),
        ('"ap 1"', ["Cinder"]),
        ("(.*", []),
    ]:
        page.get_by_label("Search").fill(typed)
        assert names(page) == found
    assert page.get_by_text("No card matches").is_visible()
    page.get_by_text("Clear").click()
    page.get_by_label("Element").select_option("Fire")
    assert (names(page), curve(page)[0]) == (["Ember Drake", "Émigré's Spark"], "Cost 1: 1")
    page.get_by_label("Cost 3").click()
    assert (names(page), page.get_by_role("status").inner_text()) == (["Ember Drake"], "1 of 4 cards")
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_a_deck_a_template_and_text_that_looks_like_markup(page):
    Path("a.txt").write_text("4 Ember Drake\n2 Ward")
    Path("t.jinja").write_text("{{ card.name }}")
    show(page, "--deck", "a.txt", "--template", "t.jinja")
    assert curve(page) == ["Cost 1: 2", "Cost 2: 0", "Cost 3: 4"]
    assert page.get_by_label("Ward").locator("img").evaluate("image => image.naturalWidth") == 560
    write_markup_set()
    show(page)
    assert [page.title(), *(page.locator(part).inner_text() for part in ("h1", "h2", ".flavor"))] == [MARKUP] * 4
    assert (names(page), page.locator("img").count()) == ([MARKUP], 1)
