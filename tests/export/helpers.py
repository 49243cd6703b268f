"""What the tests of `export` share."""

from pathlib import Path

import pytest
from helpers import cardlang
from PIL import Image

EMBERS = """set "Embers" for duelborn

creature "Ember Drake":
  cost: 2 + Fire
  tribe: Dragon
  rarity: Rare
  ap: 3
  db: 2
  flavor: "It sleeps in ashes."
  Aerial
  when self dies:
    create 1 "Cinder"

token creature "Cinder":
  ap: 1
  db: 1

aura "Ward":
  cost: Water
  rarity: Common
  bearer: a friendly creature
  bearer has +1 ap

cantrip "Émigré's Spark":
  cost: X + Fire/Air
  effect:
    deal X damage to target creature
"""
# Markup of Typst, HTML, Jinja2 and Tabletop Simulator.
MARKUP = "#panic() *b* $x$ [b]</script><img src=x onerror=a()>{{7*7}} ' \" \\ // --"


@pytest.fixture(autouse=True)
def in_embers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("embers").mkdir()
    Path("embers/cards.cards").write_text(EMBERS, "utf-8")


def write_markup_set():
    quoted = '"' + MARKUP.replace("\\", "\\\\").replace('"', '\\"') + '"'
    text = f"set {quoted} for duelborn\nrelic {quoted}:\n  cost: 1\n  flavor: {quoted}\n"
    Path("embers/cards.cards").write_text(text, "utf-8")


def export(*arguments):
    """What a successful export says."""
    result = cardlang("export", *arguments)
    assert (result.exit_code, result.stdout) == (0, ""), result.output
    return result.stderr


def refused(status, *arguments):
    """What a failed export says. It must leave every file as it was."""
    before = _files()
    result = cardlang("export", *arguments)
    assert (result.exit_code, result.stdout) == (status, ""), result.output
    assert _files() == before
    return result.stderr


def _files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def picture(name, color="#00ff00", size=(70, 40)):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, color).save(name)
