import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate, Phase.shrink],  # explaining a failure traces the compiler for many minutes
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as the commands do, since most of the time goes to checking


@pytest.fixture(autouse=True, scope="session")
def cache_apart_from_the_users(tmp_path_factory):
    os.environ["CARDLANG_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def page():
    """A page in a real browser. An error in its scripts fails the test."""
    from playwright.sync_api import sync_playwright

    browser = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not browser:
        (pytest.fail if os.environ.get("CARDLANG_NEEDS_BROWSER") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        opened, errors = playwright.chromium.launch(executable_path=browser).new_page(), []
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert errors == []
