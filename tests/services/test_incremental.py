"""Linting again gives what a full run gives, whatever changed and whatever state the cache is in."""

import pickle
import random
from pathlib import Path

import pytest
from helpers import cardlang

from cardlang import files, project
from cardlang.compiler.python import linking
from cardlang.files import disk_cache
from cardlang.progress import Cancelled, Progress
from cardlang.services.workspace.checker import Checker


def creature(name, *lines):
    return f'creature "{name}":\n  cost: 1\n  ap: 1\n  db: 1\n' + "".join(f"  {line}\n" for line in lines)


def card_set(title, *declarations):
    return f'set "{title}" for duelborn\n' + "".join(declarations)


GAIN, HURT = "when opponent takes damage: gain 1 nexus", "when you gain nexus: deal 1 damage to opponent"
FILES = {
    "core": card_set("Core", "keyword Keen:\n  self has +1 ap\n", 'token creature "Cub":\n  db: 1\n'),
    "east": card_set("East", 'uses "Core"\n', creature("Ash", "Keen"), creature("Birch", GAIN)),
    "east_2": card_set("East", creature("Cedar", "Aerial")),
    "west": card_set("West", creature("Dune"), creature("Elm"), 'scenario "Idle":\n  end turn\n'),
    "north": card_set("North", creature("Fir", 'optional cost "toll": pay 1')),
    "south": card_set("South", 'keyword Tolled:\n  when self enters, if "toll" was paid: draw 1 card\n'),
    "piles": card_set("Piles", 'deck "Trees":\n  57 "Tide Fount"\n  3 "Fir"\n'),
}
# The file, what is replaced in it, by what, and the files that are enough to check. None means all of them.
EDITS = {
    "a number": ("west", "ap: 1", "ap: 2", {"west"}),
    "a duplicate in another file": ("east_2", "Aerial", "Keen", {"core", "east", "east_2"}),
    "a loop across sets": ("west", 'scenario "', creature("Gorse", HURT) + 'scenario "', {"west"}),
    "a slip": ("west", "cost:", "cots:", {"west"}),
    "a comment": ("west", "for duelborn", "for duelborn  # lint: ignore duplicate-card", {"west"}),
    "a keyword that others use": ("core", "Keen", "Sharp", {"core", "east", "east_2"}),
    "the last use of a keyword": ("east", "  Keen\n", "", None),
    "the first use of a token": ("east", GAIN, 'when self dies: create 1 "Cub"', None),
    "a card of another set": ("west", "db: 1\n", 'db: 1\n  when self dies: create 1 "Cub"\n', None),
    "a cost that another set asks about": ("north", '"toll"', '"fee"', None),
    "a card in another set's deck": ("north", "Fir", "Pine", None),
    "another game": ("west", "duelborn", "nox_prospera", None),
    "the header": ("west", 'set "West"', "", None),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLANG_CACHE", str(tmp_path / ".cache"))
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(f"{name}.cards").write_text(text)


@pytest.fixture
def checked(monkeypatch):
    """The files of each check that was made."""
    calls, check = [], project.check_sources

    def noting(sources, **options):
        calls.append({Path(source.path).stem for source in sources})
        return check(sources, **options)

    monkeypatch.setattr(project, "check_sources", noting)
    return calls


def lint(*options):
    result = cardlang("lint", ".", *options)
    return result.exit_code, result.output


def edit(name, old, new):
    path = Path(f"{name}.cards")
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize("change", EDITS)
def test_after_an_edit(change, checked):
    *replacement, enough = EDITS[change]
    before = lint()
    edit(*replacement)
    after, last = lint(), checked[-1]
    assert before[0] == 0 and after == lint("--no-cache") != before
    # A set that supplies a fact about the whole program, as North does its named cost, may come along.
    assert last == set(FILES) if enough is None else enough <= last < set(FILES)


def test_files_come_and_go():
    lint()
    Path("new.cards").write_text(card_set("New", creature("Gorse", HURT)))
    assert "trigger-loop" in lint()[1] and lint() == lint("--no-cache")
    Path("new.cards").unlink()
    assert "trigger-loop" not in lint()[1] and lint() == lint("--no-cache")


def test_nothing_is_checked_if_nothing_changed_but_settings_still_count(checked):
    assert "duplicate-card" in lint()[1] and lint() == lint()
    Path("cardlang.toml").write_text('[lint]\nignore = ["duplicate-card"]')
    assert "duplicate-card" not in lint()[1] and len(checked) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"Dune", b"Done"), bytes])
def test_a_damaged_cache(damage, checked):
    right = lint()
    for path in Path(".cache").iterdir():
        path.write_bytes(damage(path.read_bytes()) if damage is not bytes else b"")
    assert lint() == right and len(checked) == 2


def test_a_cache_from_other_code_is_not_used(checked, monkeypatch):
    lint()
    monkeypatch.setattr(disk_cache, "_our_code", lambda: b"other")
    lint()
    assert len(checked) == 2


@pytest.mark.parametrize("planted", [random.Random, linking.link, disk_cache.Entry])
def test_an_entry_cannot_run_code(planted):
    assert disk_cache.unpacked(pickle.dumps(planted)) is None


def test_a_cache_that_cannot_be_written():
    Path(".cache").write_text("in the way")
    assert lint() == lint("--no-cache")


@pytest.mark.parametrize(("heading", "is_partial"), [("", True), ("Early game:\n", False)])
def test_beside_a_deck_list(heading, is_partial, checked):
    Path("mine.deck").write_text(f"{heading}57 Tide Fount\n3 Dune\n")
    assert lint()[0] == 0
    edit("east_2", "ap: 1", "ap: 2")
    assert lint()[0] == 0 and ("west" not in checked[-1]) == is_partial
    edit("west", "Dune", "Dale")
    assert 'no card "Dune"' in lint()[1] and lint() == lint("--no-cache")
    edit("west", "Dale", "Dune")
    assert lint()[0] == 0
    Path("mine.deck").write_text(f"{heading}5 Tide Fount\n")
    assert "illegal-deck" in lint()[1] and lint() == lint("--no-cache")


def test_an_editor_gets_the_same_without_the_disk(checked):
    def found(checker):
        return list(map(str, checker.diagnostics(files.gather(["."]))))

    checker = Checker()
    before = found(checker)
    edit(*EDITS["a loop across sets"][:3])
    after, last = found(checker), checked[-1]
    assert after == found(Checker()) != before and last < set(FILES)
    assert {path.suffix for path in Path(".cache").glob("*")} <= {".rules"}


def test_a_cancelled_check_leaves_nothing_behind():
    class Impatient(Progress):
        def step(self, done, total):
            super().step(done, total)
            self.cancel()

    checker, sources = Checker(), files.gather(["."])
    with pytest.raises(Cancelled):
        checker.diagnostics(sources, Impatient())
    assert checker.diagnostics(sources) == project.check_sources(sources).diagnostics != []
