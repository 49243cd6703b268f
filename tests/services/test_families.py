"""Families of cards, and decks that list each card of a type, in the tools that read card files."""

import json
from pathlib import Path

import pytest
from helpers import ROOT, cardlang

from cardlang.services.language import completion, hover, navigation, rename, symbols
from cardlang.services.workspace import deck_lists, excerpts
from cardlang.services.workspace.documents import Document
from cardlang.services.workspace.snapshots import Snapshot

FILES = {
    "rules.cards": (ROOT / "cardsets/starters/duel/rules.cards")
    .read_text("utf-8")
    .replace("deck_size: 20", "deck_size: 5"),
    "units.cards": """set "Units" for duel

# Big and small
unit "Wolf {attack}":
  cost: 1
  attack: each from 1 to 3
  health: 2

unit "Ox":
  cost: 9
  attack: 1
  health: 9

power "Howl":
  cost: 0
  action pay 2 energy, once per turn:
    create 1 "Wolf 2"

deck "All":
  each unit
  "Howl", "Ox"

deck "Pack":
  "Wolf {attack}"  # all three
  "Howl", 2 "Ox"
""",
    "piles.cards": 'set "Piles" for duel\n\ndeck "Few":\n  "Howl", 2 "Wolf 1", 2 "Wolf 2", "Wolf 3"\n',
    "other.cards": 'set "Other" for duel\n\nunit "Elk":\n  cost: 4\n  attack: 4\n  health: 4\n',
    "mine.deck": "1 Howl\n2 Wolf 1\n2 Wolf 3\n1 Wolf 2\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLANG_CACHE", str(tmp_path / ".cache"))
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def edit(name, old, new):
    assert old in Path(name).read_text()
    Path(name).write_text(Path(name).read_text().replace(old, new, 1))


def lint(*options):
    return json.loads(cardlang("lint", ".", "--format", "json", *options).stdout)


@pytest.mark.parametrize(
    ("name", "old", "new", "codes"),
    [
        ("units.cards", "1 to 3", "1 to 2", {"unknown-card"}),
        ("units.cards", "1 to 3", "1 to 4", {"illegal-deck"}),
        ("units.cards", "  health: 2\n", '  health: 2\n  when self enters: create 1 "Wolf 1"\n', {"trigger-loop"}),
        ("piles.cards", '"Wolf 3"', '"Wolf 2"', {"illegal-deck"}),
        ("piles.cards", '"Wolf 3"', '"Elk"', set()),
        ("mine.deck", "1 Wolf 2", "1 Wolf 1", {"illegal-deck"}),
        ("other.cards", 'unit "Elk"', 'power "Wolf 3":\n  cost: 0\n\nunit "Elk"', None),
    ],
)
def test_linting_again_agrees_with_a_full_run(name, old, new, codes):
    assert lint() == []
    edit(name, old, new)
    found = lint()
    assert found == lint("--no-cache") and found == lint()
    assert codes is None or {one["code"] for one in found} == codes
    edit(name, new, old)
    assert lint() == []


def test_a_warning_is_given_once():
    edit("units.cards", "  health: 2\n", '  health: 2\n  Guard\n  Guard\n  when self enters: create 1 "Wolf 1"\n')
    assert sorted(one["code"] for one in lint()) == ["keyword-twice", "trigger-loop"]
    assert cardlang("lint", ".").stdout.count('in "Wolf {attack}"') == 2


def test_a_warning_about_some_of_a_family_names_the_first():
    family = 'unit "Elk {attack}":\n  cost: 4\n  attack: each from 3 to 6\n  health: 4\n\n'
    edit("other.cards", 'unit "Elk"', family + 'unit "Elk"')
    assert [one["message"] for one in lint() if one["line"] == 3] == []
    edit("other.cards", "attack: 4\n  health: 4", "attack: 1\n  health: 1")
    assert len([one for one in lint() if one["code"] == "strictly-better"]) == 1


@pytest.fixture
def project():
    documents = [Document.of_text(f"/{name}", name, text) for name, text in FILES.items()]
    return Snapshot(tuple(documents[:-1]), (documents[-1],))


def place(project, name, words):
    document = next(one for one in (*project.documents, *project.lists) if one.source.name == name)
    line = next(number for number, text in enumerate(document.source.lines, start=1) if words in text)
    return project, document, line, document.source.lines[line - 1].index(words) + 2


def test_no_excerpt_has_an_error(project):
    for document in project.documents[1:]:
        for block in document.blocks:
            assert excerpts.check_excerpt(project, "duel", document, [block]) == []


def test_an_excerpt_finds_a_card_that_a_family_makes_too(project):
    document = Document.of_text(
        "/units.cards", "units.cards", FILES["units.cards"].replace('unit "Ox"', 'unit "Wolf 3"')
    )
    found = excerpts.check_excerpt(project, "duel", document, [document.block_at(9)])
    assert [one.code for one in found] == ["duplicate"]


def test_hover_and_definition(project):
    assert deck_lists.game_of(project, project.lists[0]) == "duel"
    for name, words in (("piles.cards", '"Wolf 3"'), ("mine.deck", "Wolf 3")):
        assert hover.hover_at(*place(project, name, words))[0].startswith("**Wolf 3**")
        assert navigation.definition_at(*place(project, name, words))[1].text == '"Wolf {attack}"'
    for words in ('"Wolf {attack}":', '"Wolf {attack}"  #'):
        assert hover.hover_at(*place(project, "units.cards", words))[0].startswith("A family of 3 cards")
    assert "Wolf {attack}" in [entry.name for entry in symbols.outline(project.documents[1])]


def test_references_are_to_one_card_or_to_all(project):
    def found(name, words):
        return {
            span.text.strip('"') for _, span in navigation.references_at(*place(project, name, words), with_own=False)
        }

    assert found("piles.cards", '"Wolf 3"') == {"Wolf 3", "Wolf {attack}"}
    assert found("units.cards", '"Wolf {attack}":') == {"Wolf 1", "Wolf 2", "Wolf 3", "Wolf {attack}"}


def test_completion_offers_the_cards_and_not_the_pattern(project):
    offered = {one.text for one in completion.suggestions(*place(project, "piles.cards", '"Howl"')[:3], 4)}
    assert {"Wolf 1", "Wolf 2", "Wolf 3", "Ox"} == {
        text.strip('"') for text in offered if "Wolf" in text or "Ox" in text
    }


def test_renaming(project):
    with pytest.raises(rename.Refusal, match="from their fields"):
        rename.rename(*place(project, "piles.cards", '"Wolf 3"'), "Cub")
    with pytest.raises(rename.Refusal, match='already a card "Wolf 2"'):
        rename.rename(*place(project, "units.cards", '"Ox"'), "Wolf 2")
    assert sum(map(len, rename.rename(*place(project, "units.cards", '"Ox"'), "Yak").values())) == 3


def test_show_takes_a_familys_name():
    assert cardlang("show", ".", "--card", "wolf {attack}").stdout.count("— Unit") == 3


def test_a_round_trip_through_a_sheet():
    before = cardlang("show", "rules.cards", "units.cards").stdout
    assert (
        "has its own row" in cardlang("export", "rules.cards", "units.cards", "--to", "csv", "-o", "units.csv").stderr
    )
    assert cardlang("import", "units.csv", "--game", "rules.cards", "-o", "units.cards", "--force").exit_code == 0
    assert cardlang("show", "rules.cards", "units.cards").stdout == before
    assert [one for one in lint() if one["severity"] == "error"] == []
    assert [Path("units.cards").read_text().count(comment) for comment in ("Big and small", "all three")] == [1, 1]


def test_an_import_does_not_repeat_a_family_in_the_sets_other_file():
    Path("more.csv").write_text("name,type,cost,attack,health,set\nWolf 2,Unit,1,2,2,Units\nHare,Unit,2,1,5,Units\n")
    Path("more.cards").write_text('set "Units" for duel\n')
    refused = cardlang("import", "more.csv", "--game", "rules.cards", "-o", "more.cards", "--force")
    assert refused.exit_code == 2 and '"Wolf {attack}"' in refused.stderr
    assert Path("more.cards").read_text() == 'set "Units" for duel\n'
