"""Games with more than two sides, and with a deck for the table."""

import shutil
from collections import Counter

import pytest
from helpers import ROOT

from cardlang.services import new_game
from cardlang.sim.workers.processes import play_here
from sim.running import HERE, by_name, results, sim, study, write_set

STARTERS = ROOT / "cardsets" / "starters"
LOTTERY = HERE / "lottery"


def found(*arguments, game=LOTTERY, **options):
    return results(*arguments, game=game, player="random", **options)


@pytest.mark.parametrize("starter", new_game.starters(), ids=lambda starter: starter.kind)
def test_each_starter_in_each_format(starter, tmp_path):
    seats, game = starter.seats.split()[-1], STARTERS / starter.kind
    data = found("--seats", seats, "--report", tmp_path / "report.html", game=game, games=3)
    assert (
        data["problems"] == []
        and data["untested"] == []
        and [seat["games"] for seat in data["seats"]] == [3] * int(seats)
    )
    assert f"Seat {seats}" in (tmp_path / "report.html").read_text("utf-8")
    assert f"Seat {seats}" in sim("--seats", seats, game=game, player="random", games=2).stdout


def test_a_shared_cards_impact_is_that_of_the_player_who_is_dealt_it():
    data = found(games=1500)
    cards = by_name(data["cards"])
    # It always wins, where any other draw wins a little under a quarter of the time.
    assert (
        cards["Jackpot"]["flag"] == "strong"
        and cards["Jackpot"]["impact_interval"][0] < 0.8 < cards["Jackpot"]["impact_interval"][1]
    )
    assert cards["Jackpot"]["win_rate_when_drawn"]["value"] == 1
    assert cards["Jackpot"]["drawn"]["value"] == pytest.approx(2 / 31, abs=0.01)
    assert cards["Ticket 1"]["impact"] < 0 and cards["Ticket 17"]["flag"] is None
    assert data["decks"] == [] and data["shared_deck"]["name"] == "Drum"


def test_a_seats_advantage_among_twelve():
    data = found("--seats", 12, "--setting", "head_start=1000", games=20)
    first, *others = data["seats"]
    assert (first["win_rate"]["value"], first["mean_place"]["value"]) == (1, 1) and first["mean_score"]["low"] > 1000
    assert {seat["wins"] for seat in others} == {0} and data["even_share"] == pytest.approx(1 / 12, abs=1e-4)


def test_a_draw_among_many_is_no_half_win(tmp_path):
    (tmp_path / "same.txt").write_text("8 Jackpot\n")
    for option in ("--deck", "--shared-deck"):
        data = found(option, tmp_path / "same.txt", games=5)
        assert {(seat["draws"], seat["win_rate"]["value"]) for seat in data["seats"]} == {(5, 0)}
        assert data["drawn_games"]["value"] == 1 and data["shared_deck"] == {"name": "same", "cards": {"Jackpot": 8}}


def test_a_card_is_measured_by_how_it_reaches_a_player():
    cards = by_name(found(game=STARTERS / "deckbuilder", games=6)["cards"])
    assert (cards["Purse"]["reaches"], cards["Penny"]["reaches"]) == ("bought", "in a deck")
    assert cards["Purse"]["verdict"] == "not enough games" and cards["Purse"]["played"]["value"] > 0
    drafted = found(game=STARTERS / "draft", games=10)
    assert {card["reaches"] for card in drafted["cards"]} == {"drafted"} and drafted["first_turn"]["games"] == 0
    assert {card["reaches"] for card in found(game=STARTERS / "hearts", games=2)["cards"]} == {"dealt"}


def test_a_drafted_card_that_wins_is_flagged(tmp_path):
    path = write_set(tmp_path / "s.cards", 'dish "Feast":\n  taste: 30\n', "draft")
    first = found(path, "--seats", 2, "--setting", "last_round=1", game=STARTERS / "draft", games=300)["cards"][0]
    assert (first["name"], first["verdict"], first["impact_from"]) == ("Feast", "too strong", "choices")


def test_decks_are_built_only_around_the_players_cards(tmp_path):
    cards = 'unit "Mole":\n  cost: 1\n  power: 3\n\nsite "Bog"\n'
    data = found(write_set(tmp_path / "more.cards", cards, "lanes"), game=STARTERS / "lanes", games=8)
    assert "Mole" in by_name(data["cards"]) and not any("Open Field" in deck["cards"] for deck in data["decks"])
    assert "Bog" in data["shared_deck"]["cards"] and data["untested"] == []


@pytest.mark.parametrize("count", [2, 4, 7])
def test_each_deck_has_each_of_four_seats_equally_often(count, tmp_path):
    lists = [tmp_path / f"{pennies}.txt" for pennies in range(1, count + 1)]
    for path in lists:
        path.write_text(f"{path.stem} Penny\n5 Rumour\n")
    asked = study(
        STARTERS / "deckbuilder", decks=list(map(str, lists)), round_robin=True, seats=4, players=["random"], games=4
    )
    seated = Counter(pair for lineup in asked.plan.schedule for pair in enumerate(lineup))
    assert len(seated) == 4 * count and len(set(seated.values())) == 1
    assert sum(deck.games for deck in asked.run(play_here).results.decks) == 16


def test_comparing_the_tables_deck(tmp_path):
    shutil.copytree(LOTTERY, tmp_path / "old")
    tickets = tmp_path / "old" / "tickets.cards"
    tickets.write_text(tickets.read_text().replace("luck: 100", "luck: 0"))
    changed = found("--compare", tmp_path / "old", games=100)["comparison"]
    assert changed["edited"] == ["Jackpot"] and changed["decks"] == [] and changed["other_result"]["value"] > 0.1
    (tmp_path / "same.txt").write_text("8 Jackpot\n")
    changed = found("--shared-deck", "Drum", "--compare", tmp_path / "same.txt", games=10)["comparison"]
    assert list(changed["earlier_lists"]) == ["Drum"] and changed["other_result"]["value"] == 1


def test_players_with_no_rivals_who_do_not_win_have_lost(tmp_path):
    rules = ['game doom "Doom"', "uses prelude", "mode together:", "  teams: 1, 1", "zone deck:"]
    rules += ["  shared, hidden, holds the deck", "zone hand:", "  private", "type Omen:", "  field size: number"]
    rules += ["phase Turn:", "  offer wait, fall to you, with no pass", "  settle"]
    rules += ["move wait:", "  effect:", "    do nothing", "move fall:", "  effect:", "    lose the game"]
    (tmp_path / "rules.cards").write_text("\n".join(rules))
    write_set(tmp_path / "cards.cards", 'deck "D":\n  5 "A"\nomen "A":\n  size: 1\n', "doom")
    outcome = found(game=tmp_path, games=6)
    assert outcome["seats"][0]["losses"] == outcome["first_turn"]["losses"] == 6
    assert outcome["drawn_games"]["value"] == 0
