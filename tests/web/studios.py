"""A real studio in a process of its own, and what a designer does in its page."""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


class Running:
    def __init__(self, folder, *options):
        command = [sys.executable, "-m", "cardlang", "studio", str(folder), "--no-browser", *options]
        self.folder = folder
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        said = self.process.stdout.readline()
        assert said, self.process.stderr.read()
        self.link = re.search(r"http://\S+", said)[0]
        self.port = self.link.split(":")[2].partition("/")[0]

    def ask(self, link, given=None, **headers):
        """The status and the text. Whatever host the link names, the request goes to this studio."""
        with closing(http.client.HTTPConnection("127.0.0.1", int(self.port))) as connection:
            body = None if given is None else json.dumps(given)
            connection.request("GET" if body is None else "POST", re.sub("^http://[^/]+", "", link), body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()

    def call(self, call, /, **given):
        status, text = self.ask(f"{self.link}api/{call}", given)
        assert status == 200, text
        return json.loads(text)["result"]

    def text_of(self, name):
        return (self.folder / name).read_text("utf-8")

    def kill(self):
        self.process.kill()
        return self.process.communicate()[1]


@contextmanager
def running(folder, *options):
    studio = Running(folder, *(options if "--port" in options else ("--port", "0", *options)))
    try:
        yield studio
    finally:
        said = studio.kill() if studio.process.poll() is None else ""
    assert "Traceback" not in said, said


def until(is_so):
    end = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < end
        time.sleep(0.05)


def go_to(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).locator("visible=true").first.click()


def make_a_choice(page):
    """Clicks a card that is lit, or else the first option. False once the game is over."""
    asking = page.locator(".asking")
    expect(asking.locator(".options").or_(asking.get_by_text(re.compile(r" wins?\.")))).to_be_visible()
    if not asking.locator(".options").count():
        return False
    version = asking.get_attribute("data-version")
    lit = page.locator(".card.offered > button:first-child")
    (lit if lit.count() else asking.locator(".options button")).first.click()
    if page.locator(".picked").count():
        asking.locator(".options button").first.click()
    expect(page.locator(f'.asking[data-version="{version}"]')).to_have_count(0)
    return True
