"""A game's stored rules give what checking them anew gives."""

import pytest
from helpers import TOURS, cardlang, check

from cardlang import files, project
from cardlang.compiler.check.program import add_sets, check_rules
from cardlang.compiler.check.report import Report
from cardlang.files import disk_cache
from cardlang.project import stored_rules
from cardlang.project.parts import Parts

HEADER = 'set "Mine" for duelborn\n'


@pytest.fixture(autouse=True)
def checks(tmp_path, monkeypatch):
    """Starts with nothing stored, and notes each time that a game's rules are checked."""
    made = []
    monkeypatch.setenv("CARDLANG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(stored_rules, "_held", {})
    monkeypatch.setattr(stored_rules, "check_rules", lambda *given: made.append(given) or check_rules(*given))
    return made


def compiled(game):
    checked = project.check_paths([str(TOURS / f"{game}.cards")], with_scenarios=True)
    return list(map(str, checked.diagnostics)), checked.builds[0].output.modules


@pytest.mark.parametrize("game", files.shipped_games())
def test_stored_rules_compile_to_the_same_code(game, checks, monkeypatch):
    first, held = compiled(game), compiled(game)
    stored_rules._held.clear()
    assert compiled(game) == held == first and len(checks) == 1
    monkeypatch.setattr(stored_rules, "_base", lambda game, whole: [file for file in whole if file.kind != "set"])
    assert compiled(game) == first and len(checks) == 2


@pytest.mark.parametrize("game", files.shipped_games())
def test_a_shipped_deck_takes_no_card_that_a_later_set_could_shadow(game):
    prelude, *parts = Parts().of(files.prelude(), *files.shipped_sources(game))
    checked = check_rules([part for part in parts if part.kind != "set"], prelude, Report())
    add_sets(checked, [part for part in parts if part.kind == "set"], Report())
    for card_set, words in checked.sets.values():
        within_reach = {card for layer in words.layers for card in layer.declared.cards}
        assert {card for deck in card_set.decks for card, _, _ in deck.entries} <= within_reach
        assert card_set.scenarios == []


def test_one_check_leaves_nothing_for_the_next(checks):
    grower = 'relic "Idol":\n  cost: 1\n  self is also a creature\n'
    first, second = (check(HEADER + text).builds[0].program.game for text in (grower, ""))
    assert first.types["creature"].gained and not second.types["creature"].gained and len(checks) == 1


def test_changed_rules_are_checked_again(checks):
    for most in (3, 4, 3):
        game = check(f"rules for duelborn\nsetting extra: {most}\n").builds[0].program.game
        assert game.settings[-1].default == most
    assert len(checks) == 2


@pytest.mark.parametrize("damage", ["cut short", "changed", "another installation's", "another entry's"])
def test_an_entry_that_is_not_as_it_was_written_is_passed_over(damage, checks, tmp_path, monkeypatch):
    check(HEADER)
    [path] = (tmp_path / "cache").iterdir()
    data = path.read_bytes()
    if damage == "another installation's":
        monkeypatch.setattr(disk_cache, "_our_code", lambda: b"other")
    elif damage == "another entry's":
        other = disk_cache.Entry("rules", "other")
        other.write(data[32:])
        other.path.replace(path)
    else:
        path.write_bytes(data[:-9] if damage == "cut short" else data.replace(b"Duelborn", b"Dualborn"))
    stored_rules._held.clear()
    assert check(HEADER).builds[0].program.game.title == "Duelborn" and len(checks) == 2


def test_no_cache_writes_nothing(tmp_path):
    assert cardlang("lint", TOURS / "narspel_jacks.cards", "--no-cache").exit_code == 0
    assert not (tmp_path / "cache").exists()
