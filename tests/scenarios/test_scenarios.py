"""Every scenario in the repository passes, in files that lint clean, and between them they cover what we ship."""

import re
from functools import cache

import pytest
from helpers import ROOT, TESTS, TOURS
from invariants import STARTERS

from cardlang import files, project
from cardlang.scenarios import runner

FOLDERS = [TOURS, *(TESTS / name for name in ("language", "wishes", "blocks", "table", "classics"))]
FOLDERS += [ROOT / "cardsets" / game for game in files.shipped_games()]
FOLDERS += STARTERS.values()
NUMBERED = {"N": 81, "NR": 48, "D": 58, "DR": 42, "J": 34, "JR": 28}


@cache
def checked(folder):
    return project.check_paths([str(folder)], with_scenarios=True)


def scenarios_in(folder):
    sets = [(build, card_set) for build in checked(folder).builds for card_set in build.program.sets]
    return [(build, s) for build, card_set in sets for s in card_set.scenarios if s.span.source in build.given]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_lints_clean(folder):
    assert [str(diagnostic) for diagnostic in checked(folder).diagnostics] == []
    assert scenarios_in(folder)


@pytest.mark.parametrize(
    ("build", "scenario"), [pytest.param(*pair, id=pair[1].name) for folder in FOLDERS for pair in scenarios_in(folder)]
)
def test_scenario(build, scenario):
    result = runner.run(build, scenario)
    assert result.passed, f"{result.file}: {result.message}"


def test_every_numbered_rule_is_shown_and_documented():
    names = [scenario.name.partition(":")[0] for folder in FOLDERS for _, scenario in scenarios_in(folder)]
    docstrings = [
        line
        for path in TESTS.glob("cardsets/test_*.py")
        for line in re.findall(r'"""([A-Z0-9 ]+):', path.read_text("utf-8"))
    ]
    pages = " ".join(page.read_text("utf-8") for page in (ROOT / "docs/reference/games").glob("*.md"))
    wanted = {f"{prefix}{number}" for prefix, last in NUMBERED.items() for number in range(1, last + 1)}
    assert wanted - set(" ".join(names + docstrings).split()) == set()
    assert wanted - set(re.findall(r"\w+", pages)) == set()


@pytest.mark.parametrize(("game", "least"), [("nox_prospera", 50), ("duelborn", 60), ("narspel_jacks", 30)])
def test_every_starter_card_with_an_ability_has_a_scenario(game, least):
    cards = [card for card_set in project.load_game(game, []).program.sets for card in card_set.declared.cards]
    scenarios = [scenario for _, scenario in scenarios_in(ROOT / "cardsets" / game)]
    placed = {card.name for s in scenarios for placement in s.placements for card, *_ in placement.cards if card}
    assert len([card for card in cards if not card.is_token]) >= least
    assert [
        card.name for card in cards if card.bundle.abilities and not card.is_token and card.name not in placed
    ] == []


def test_first_watch_uses_every_skill_tag_rarity_and_type():
    [first_watch] = [s for s in project.load_game("nox_prospera", []).program.sets if s.name == "First Watch"]
    cards = first_watch.declared.cards
    used = {field: {card.fields.get(field) for card in cards} - {None} for field in ("skill", "tag", "rarity", "cost")}
    assert {field: len(values) for field, values in used.items()} == {"skill": 5, "tag": 7, "rarity": 4, "cost": 5}
    assert {card.type.key for card in cards} == {"character", "spell", "equip"}
    assert all(sum(mode in deck.modes for deck in first_watch.decks) >= 2 for mode in ("classic", "sprint"))


def test_a_type_that_can_be_attacked_is_added_to_the_duel_starter():
    found = project.check_paths([str(STARTERS["duel"]), str(TESTS / "additions")], with_scenarios=True)
    results = [result for build in found.sound().builds for result in runner.run_all(build)]
    assert [result.message for result in results if not result.passed] == [] and not found.diagnostics
    assert sum("champions" in result.file for result in results) == 2
