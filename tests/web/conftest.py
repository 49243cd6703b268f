import pytest

from .studios import running


@pytest.fixture
def studio(tmp_path):
    with running(tmp_path / "game") as opened:
        yield opened


@pytest.fixture
def duel(studio, page):
    """A studio with the duel starter, open in the page."""
    studio.call("begin", kind="duel")
    page.goto(studio.link)
    page.locator(".cm-content").wait_for()
    return studio
