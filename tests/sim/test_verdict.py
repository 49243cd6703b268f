"""The designer's own cards lead, and a card that cannot be judged is not called fine."""

import re
from collections import Counter

import pytest
from helpers import ROOT

from cardlang.sim.analysis import verdicts
from cardlang.sim.analysis.impact import Measure
from cardlang.sim.analysis.statistics import Effect
from cardlang.sim.analysis.verdicts import Standard

from .running import CLIMB, by_name, results, sim, step, write_set

RESULT = "\nresult:\n  highest you.height\n"
UNJUDGED = "Of your 1 card in these games, 1 cannot be measured."


def test_every_own_card_is_listed_and_no_unflagged_other(tmp_path):
    path = write_set(tmp_path / "s.cards", "".join(step(f"Rope {n}", "climb 2") for n in range(30)))
    shown = sim(path, games=64).stdout
    table = shown[shown.index("Your card") : shown.index("Impact is")]
    assert len(re.findall(r"^Rope \d+ ", table, re.MULTILINE)) == 30 and "Birch" not in table
    assert "Of your 30 cards in these games, 30 need more games." in shown


def test_a_flagged_card_that_is_not_the_designers_is_kept_apart(tmp_path):
    game = tmp_path / "game"
    game.mkdir()
    (game / "rules.cards").write_text((CLIMB / "rules.cards").read_text())
    deck = 'guide "G"\n\ndeck "D":\n  1 "G"\n  3 "Leap"\n  9 "Nap"\n'
    write_set(game / "base.cards", step("Leap", "climb 12") + step("Nap", "climb 1") + deck, name="Base")
    path = write_set(tmp_path / "s.cards", step("Rope", "climb 2"))
    first, *others = results(path, game=game, games=100)["cards"]
    assert (first["name"], first["flag"], first["own"]) == ("Leap", "strong", False) and by_name(others)["Rope"]["own"]
    shown = sim(path, game=game, games=100).stdout
    assert shown.index("Your card") < shown.index("\nRope") < shown.index("Other card") < shown.index("\nLeap")
    assert re.search(r"^Of your 1 card .* Of the other cards in these decks, 1 is too strong \(Leap\)", shown, re.M)


def test_with_no_count_it_plays_until_the_card_is_settled(tmp_path):
    path = write_set(tmp_path / "s.cards", step("Rope", "climb 2"))
    assert "Leave out --games to play until they are settled" in sim(path, games=40).stdout
    found = results(path, games=None)
    rope = by_name(found["cards"])["Rope"]
    assert (found["ended_by"], rope["verdict"]) == ("settled", "fine") and found["games"] < 2000
    assert max(map(abs, rope["impact_interval"])) <= found["fine_within"]
    short = results(path, "--budget", 30, games=None)
    assert (short["ended_by"], short["games"]) == ("budget", 30)


def test_a_card_that_the_bots_decline_is_tried_before_it_is_judged(tmp_path):
    path = write_set(tmp_path / "s.cards", step("Slip", "opponent climbs 6"))
    slip = by_name(results(path, games=None, player="greedy")["cards"])["Slip"]
    assert (slip["verdict"], slip["was_tried"]) == ("too weak", True) and slip["played_when_able"]["value"] < 0.25


@pytest.mark.parametrize(
    ("chose", "tried", "verdict", "is_settled"),
    [
        (90, None, "suspect", False),
        (90, Effect(-0.25, 0.04), "too weak", True),
        (90, Effect(-0.06, 0.015), "suspect", True),
        (270, None, "suspect", True),
    ],
)
def test_a_suspect_that_is_mostly_left_in_the_hand_is_judged_by_playing_it(chose, tried, verdict, is_settled):
    use = verdicts.use_of(Counter(chose=chose, offered=300, drawn=320), can_be_played=True)
    measure, standard = Measure("draws", Effect(-0.07, 0.017), tried), Standard(0.05, looks_again=True, steers=True)
    found = verdicts.judge({"Dud": measure}, {"Dud": use}, standard, own=["Dud"])["Dud"]
    assert (found.verdict, found.is_settled, found.was_tried) == (verdict, is_settled, verdict == "too weak")


def test_a_first_turn_that_wins_most_games_is_a_finding():
    [finding] = results("--deck", "Slow", "--deck", "Slow", games=60)["findings"]
    assert finding["kind"] == "seat" and finding["text"].startswith("Going first is an advantage")


def test_a_card_that_swamps_games_is_named_and_does_not_cost_the_run(tmp_path):
    cards = 'guide "Rabbit":\n  when your turn begins:\n    create 2 "Rabbit"\n'
    found = results(write_set(tmp_path / "s.cards", cards), "--setting", "summit=40", games=8)
    assert found["findings"][0]["text"].startswith("Rabbit swamps games") and found["games"] == 8
    assert by_name(found["cards"])["Rabbit"]["trouble"] == "swamps"


def test_a_deck_that_always_wins_leaves_nothing_to_measure(tmp_path):
    path = write_set(tmp_path / "s.cards", step("Leap", "climb 12"))
    shown = sim(path, "--mode", "alone", games=60).stdout
    assert UNJUDGED in shown and "Too one-sided to judge Leap" in shown and "none is clearly" not in shown


def test_a_card_that_is_never_drawn_by_chance_is_not_called_fine(tmp_path):
    path = write_set(tmp_path / "s.cards", step("Leap", "climb 12"))
    shown = sim(path, "--setting", "shuffled=no", games=4).stdout
    assert UNJUDGED in shown and "No impact for Leap: never drawn by chance" in shown


def test_only_own_cards_are_listed_as_idle(tmp_path):
    cards = 'spell "Never":\n  cost: 1\n  effect: destroy target character where it.atk > 99\n'
    path, page = write_set(tmp_path / "s.cards", cards, "nox_prospera"), tmp_path / "page.html"
    shown = sim(path, "--report", page, game="nox_prospera", games=4, player="random").stdout
    assert "drawn but never played\n  Never\n" in shown and "<li>Never</li>" in page.read_text()
    assert re.findall(r"\((\w+\.cards):", shown) == ["s.cards"]
    assert results(game="nox_prospera", games=2, player="random")["never_fired"]


def test_where_games_draw_most_of_the_deck_a_card_is_set_against_a_twin_without_it(tmp_path):
    """Every game is decided by the last of the twelve steps, so when Leap comes makes no difference."""
    game = tmp_path / "game"
    game.mkdir()
    rules = (CLIMB / "rules.cards").read_text().replace("turn > 30", "turn > 24").replace("summit: 12", "summit: 99")
    (game / "rules.cards").write_text(rules.replace("end the game in a draw", "end the game") + RESULT)
    write_set(
        game / "base.cards", step("Nap", "climb 2") + 'guide "G"\n\ndeck "D":\n  1 "G"\n  12 "Nap"\n', name="Base"
    )
    for name, height, verdict in [("Leap", 9, "too strong"), ("Rope", 2, "fine")]:
        path = write_set(tmp_path / "s.cards", step(name, f"climb {height}"))
        found = results(path, game=game, games=None, player="greedy")
        card = by_name(found["cards"])[name]
        assert (card["verdict"], card["impact_from"]) == (verdict, "inclusion")
        assert [deck["name"] for deck in found["decks"] if "without" in deck["name"]] == []
    assert results(path, game=game, games=None, player="greedy", jobs=2) == found


def test_a_card_that_only_lies_on_the_table_has_no_rate_of_being_drawn():
    cards = by_name(results(game=ROOT / "cardsets" / "starters" / "lanes", games=4, player="random")["cards"])
    assert cards["Open Field"]["drawn"] is None and cards["Oak Giant"]["drawn"]["value"] > 0
