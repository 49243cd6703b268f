"""How soon the studio shows a keystroke on a card's face, and a move on the table, in a set of 300 cards.

    pip install ".[test]"
    python benchmarks/studio.py

It needs Chromium. Times are by the page's clock, from the key or the click to the frame that shows its result. The
yardstick is a request that does nothing, timed in the same way.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from editing import big_set
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from web.studios import press, running  # noqa: E402

CARDS, TRIES = 300, 15
# The large set replaces a shipped one. Nox Prospera's others name its cards, so it would be checked whole each time.
GAMES = ("duelborn", "narspel_jacks")
TIMER = """([event, selector, attribute]) => {
  const shown = () => document.querySelector(selector);
  const before = shown().getAttribute(attribute);
  window.taken = new Promise((resolve) => addEventListener(event, ({ timeStamp }) => {
    const look = () => shown()?.getAttribute(attribute) !== before && shown()?.complete !== false
      ? resolve(performance.now() - timeStamp) : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true }));
}"""
NOTHING = """async () => {
  const start = performance.now();
  await (await fetch("api/job", { method: "POST", body: '{"kind": "sim"}' })).json();
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def keystrokes(page):
    """Into the name of the card at which the editor opens."""
    page.locator(".beside img.face").wait_for()
    page.locator(".cm-focused").wait_for()
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    for _ in range(TRIES):
        page.wait_for_timeout(150)
        page.evaluate(TIMER, ["keydown", ".beside img.face", "src"])
        page.keyboard.press("o")
        yield page.evaluate("window.taken")


def moves(page):
    for _ in range(TRIES):
        page.locator(".options button").first.wait_for()
        page.evaluate(TIMER, ["click", ".asking", "data-version"])
        page.locator(".options button").first.click()
        yield page.evaluate("window.taken")


def measure(game, page):
    blocks, _, deck = big_set(game, CARDS)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "big.cards").write_text("\n\n".join(blocks), "utf-8")
        Path(folder, "deck.cards").write_text(deck, "utf-8")
        with running(Path(folder)) as studio:
            page.goto(f"{studio.link}#play")
            page.get_by_label("Player 2", exact=True).select_option("random")
            press(page, "Deal")
            taken = {"a move": list(moves(page))}
            page.goto(studio.link)
            taken["a keystroke"] = list(keystrokes(page))
            yardstick = statistics.median(page.evaluate(NOTHING) for _ in range(TRIES))
    for what, times in taken.items():
        median = statistics.median(times)
        print(
            f"{game}, {what}: {median:.0f} ms, {median / yardstick:.1f} requests, at most {max(times):.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in GAMES:
            measure(name, browser.new_page())
