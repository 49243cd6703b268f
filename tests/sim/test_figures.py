"""The figures are right where the truth is known."""

from collections import Counter
from dataclasses import replace
from math import comb

import pytest

from cardlang.runtime.for_tools import BlindDraw, observed
from cardlang.sim.analysis import impact, statistics
from cardlang.sim.analysis.statistics import Effect
from cardlang.sim.analysis.verdicts import Standard
from cardlang.sim.tally import UNIT
from cardlang.sim.workers.card_facts import CardFacts
from cardlang.sim.workers.worker import Dealer, Worker

from .running import HERE, by_name, results, step, study, write_set

HASTY = "sim.players:Hasty"


def test_wilsons_interval():
    """Newcombe's worked examples of 1998."""
    for wins, games, low, high in [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]:
        rate = statistics.rate(wins / games, games)
        assert (rate.low, rate.high) == (low, high)
    assert statistics.rate(0, 0) is None


def test_mean_and_median():
    hundred = Counter(range(1, 101))
    assert statistics.mean(hundred).model_dump() == {"value": 50.5, "low": 44.8139, "high": 56.1861}
    median = statistics.quantile(hundred, 0.5)
    assert (median.low, median.value, median.high) == (40, 50, 61)
    assert sum(comb(100, below) for below in range(40, 61)) / 2**100 >= 0.95


def test_flags_allow_for_the_number_of_tests_and_the_margin():
    notable, dull = Effect(0.25, 0.1), Effect(0, 0.1)
    assert statistics.flags({"a": notable}) == {"a": "strong"}
    assert statistics.flags({"a": notable} | dict.fromkeys("bcdefghij", dull)) == {}
    assert statistics.flags({"a": notable}, margin=0.1) == {}
    assert statistics.flags({"a": Effect(0.2, 0.1), "b": Effect(-0.5, 0.1)}) == {"a": "strong", "b": "weak"}


def test_only_one_tail_counts_against_a_wide_margin():
    assert Effect(0.196, 0.1).chance(0) == pytest.approx(0.05, abs=1e-3)
    assert Effect(0.696, 0.1).chance(0.5) == pytest.approx(0.025, abs=1e-3)
    assert statistics.flags({"a": Effect(0.68, 0.1)}, margin=0.5) == {}  # its interval reaches the margin


@pytest.mark.parametrize(("built_around", "luck"), [((), 1 / 2 + 2 / 3), (["Flood"], 1 / 2 + 2 / 3 / 4)])
def test_a_second_copy_counts_for_less_where_the_deck_was_built_around_the_card(built_around, luck):
    facts = CardFacts([{"Flood", "Imp"}], built_around=built_around)
    for floods in (2, 1):
        facts.drew_blind(BlindDraw(0, "Flood", {"Flood": floods, "Imp": 2}, floods + 2, 4, "deck"))
    assert sum(its.luck for one, its in facts.chances().items() if one.card == "Flood") / UNIT == pytest.approx(luck)


def test_a_strong_deck_does_not_make_its_cards_look_strong():
    found = results(games=300, player="random")
    cards, decks = by_name(found["cards"]), by_name(found["decks"])
    assert (decks["Quick"]["flag"], decks["Slow"]["flag"]) == ("strong", "weak")
    assert cards["Elm"]["win_rate_when_drawn"]["low"] > 0.8 > 0.2 > cards["Cedar"]["win_rate_when_drawn"]["high"]
    assert [card["name"] for card in found["cards"] if card["flag"]] == []
    assert cards["Sherpa"]["impact"] is None and cards["Sherpa"]["drawn"]["value"] == 1


def test_a_deck_that_wins_long_games_does_not_make_its_cards_look_strong(tmp_path):
    """Idler wins at its tenth turn, by when it has drawn nearly everything, and loses only when the game is short."""
    cards = 'guide "Idler":\n  when your turn begins, if you.turns == 10:\n    climb 99\n\n'
    cards += step("Leap", "climb 12") + "".join(step(f"Nap {n}", "climb 0") for n in range(12))
    cards += 'deck "Late":\n  1 "Idler"\n' + "".join(f'  1 "Nap {n}"\n' for n in range(12))
    cards += '\ndeck "Lucky":\n  1 "Novice"\n  1 "Leap"\n  11 "Nap 0"\n'
    found = results(
        write_set(tmp_path / "s.cards", cards), "--deck", "Late", "--deck", "Lucky", "--margin", 0, games=400
    )
    nap, late = by_name(found["cards"])["Nap 5"], by_name(found["decks"])["Late"]
    assert nap["win_rate_when_drawn"]["low"] > late["win_rate"]["high"]
    assert nap["impact_interval"][0] < 0 < nap["impact_interval"][1]
    assert {card["name"] for card in found["cards"] if card["flag"] == "strong"} == {"Leap"}


def test_impact_is_the_difference_that_a_draw_makes(tmp_path):
    """With one draw each, a player with a Leap scores 3/4 against an even chance of one, and otherwise 1/4."""
    cards = step("Leap", "climb 5") + step("Nap", "climb 0")
    cards += 'guide "Judge":\n  when your turn begins, if turn == 3:\n'
    cards += "    if you.height == opponent.height:\n      end the game in a draw\n"
    cards += "    else:\n      each player where it.height > 0 wins the game\n\n"
    cards += 'deck "Even":\n  1 "Judge"\n  6 "Leap"\n  6 "Nap"\n'
    rules = (HERE / "climb" / "rules.cards").read_text().replace("begins\n  draw", "begins\n  settle\n  draw")
    (tmp_path / "rules.cards").write_text(rules)
    write_set(tmp_path / "s.cards", cards)
    found = results(game=tmp_path, games=800)
    leap = found["cards"][0]
    assert leap["name"] == "Leap" and leap["impact"] == pytest.approx(0.5, abs=0.05)
    assert leap["impact_interval"][0] < 0.5 < leap["impact_interval"][1]
    assert leap["drawn"] == leap["played"] and leap["drawn"]["low"] < 0.5 < leap["drawn"]["high"]
    assert found["drawn_games"]["low"] < 0.5 < found["drawn_games"]["high"]
    assert found["length"]["games_by_turns"] == {"3": 800}


def test_identical_decks_are_seldom_flagged_and_intervals_cover():
    made = study(decks=["Slow", "Slow"], players=["random"], margin=0, games=60)
    runs = [made.finished(Worker(replace(made.job, seed=seed)).play(range(60))).results for seed in range(12)]
    assert [deck.name for deck in runs[0].matchups] == ["Slow"] and runs[0].matchups[0].against == "Slow (2)"
    assert sum(any(deck.flag for deck in run.decks) for run in runs) <= 2
    assert sum(any(card.flag for card in run.cards) for run in runs) <= 2
    intervals = [card.impact_interval for run in runs for card in run.cards if card.impact_interval]
    assert len(intervals) == 48 and sum(low <= 0 <= high for low, high in intervals) >= 43


def test_only_blind_draws_count(tmp_path):
    assert {card["impact"] for card in results("--setting", "shuffled=no")["cards"]} == {None}
    peeker = 'guide "Peeker":\n  when your turn begins:\n    look at each card in your deck\n\n'
    rules = (HERE / "climb" / "rules.cards").read_text().replace("begins\n  draw", "begins\n  settle\n  draw")
    (tmp_path / "rules.cards").write_text(rules)
    write_set(
        tmp_path / "s.cards",
        peeker + step("A", "climb 1") + step("B", "climb 4") + 'deck "D":\n  1 "Peeker"\n  6 "A"\n  6 "B"\n',
    )
    assert {card["impact"] for card in results(game=tmp_path)["cards"]} == {None}


def test_a_card_that_starts_in_play_is_measured_against_a_deck_without_it(tmp_path):
    guides = 'guide "Eagle":\n  when your turn begins:\n    climb 5\n\nguide "Tourist"\n'
    first, *others = results(write_set(tmp_path / "s.cards", guides), games=160)["cards"]
    assert (first["name"], first["flag"], first["impact_from"]) == ("Eagle", "strong", "inclusion")
    assert by_name(others)["Tourist"]["impact"] < 0


@pytest.mark.parametrize(
    ("game", "games", "player"),
    [("nox_prospera", 72, "greedy"), ("duelborn", 100, HASTY), ("narspel_jacks", 150, HASTY)],
)
def test_a_planted_card_comes_first_and_flagged(game, games, player, tmp_path):
    planted = (HERE / "planted" / f"{game}.cards").read_text().split("\n\n")
    (tmp_path / "s.cards").write_text("\n\n".join(planted[:2]))
    first = results(tmp_path / "s.cards", game=game, games=games, player=player)["cards"][0]
    assert (first["name"], first["flag"]) == ("Overlord", "strong")


@pytest.mark.parametrize("game", ["nox_prospera", "duelborn", "narspel_jacks"])
def test_watching_changes_nothing_and_agrees_with_the_log(game):
    made = study(game)
    job, facts = made.job, CardFacts([made.job.versions[0].decks[deck] for deck in made.job.lineup_of(0)])
    start = Dealer(job, job.versions[0]).start(0, job.lineup_of(0))
    decks = [job.versions[0].decks[deck] for deck in job.lineup_of(0)]
    plain = made.seating.rules.new_game(start.seed, decks=decks)
    with observed(start, facts) as watched:
        for turn in range(60):
            for each in (watched, plain):
                if each.decision:
                    each.choose(-1 % len(each.decision.options) if turn < 2 else 0)
    assert watched.log == plain.log and facts.chances()
    for seat, deck in enumerate(decks):
        piled = {key for key in deck if not starts_elsewhere(start, key)}
        for verb, counted in (("{} draws {}", facts.drawn), ("{}: play {}", facts.played)):
            logged = {key for key in piled if verb.format(f"Player {seat + 1}", key) in plain.log}
            assert logged and logged <= {key for who, key in counted if who == seat}
            assert len(piled & {key for who, key in counted if who == seat} - logged) <= 1


def starts_elsewhere(start, key):
    table = start.layout.table
    return table.homes[table.book.cards[key], False] != table.book.deck_zone


def test_a_face_down_card_is_played_only_once_it_is_turned_up():
    job = study("narspel_jacks").job
    start, before, after = Dealer(job, job.versions[0]).start(0, job.lineup_of(0)), CardFacts(), CardFacts()
    with observed(start, before):
        pass
    assert (0, "Foreman Brakka") in before.drawn and before.played == set()
    with observed(start, after) as game:
        while not any("is revealed" in line for line in game.log):
            game.choose(0)
    [(_, name)] = after.played
    assert f"{name} is revealed" in game.log


def test_abilities_that_never_fired(tmp_path):
    cards = 'guide "Hermit":\n  when your turn begins:\n    climb 1\n'
    cards += "  when your turn begins, if you.height > 99:\n    climb 7\n"
    cards += "  action, once per turn:\n    climb 1\n  action discard 9 cards:\n    climb 8\n"
    idle = results(write_set(tmp_path / "s.cards", cards), games=8)["never_fired"]
    assert [(a["card"], a["file"], a["line"], a["times_played"]) for a in idle] == [("Hermit", "s.cards", 3, 4)] * 2
    assert ["7" in a["ability"] for a in idle] == [True, False] and "8" in idle[1]["ability"]


def test_a_card_that_is_turned_over_before_it_moves_is_drawn_blind(tmp_path):
    rules = (HERE / "climb" / "rules.cards").read_text()
    shown = rules.replace("  draw 1 card", "  show top card in your deck to each player\n  draw 1 card")
    cards = (
        step("Leap", "climb 12") + step("Nap", "climb 1") + 'guide "G"\n\ndeck "D":\n  1 "G"\n  2 "Leap"\n  10 "Nap"\n'
    )
    write_set(tmp_path / "s.cards", cards)
    found = []
    for text in (rules, shown):
        (tmp_path / "rules.cards").write_text(text)
        found.append(results(game=tmp_path, games=100)["cards"])
    assert found[0] == found[1] and (found[1][0]["name"], found[1][0]["flag"]) == ("Leap", "strong")


@pytest.mark.parametrize("taken", ["a leap", "each leap"])
def test_a_search_that_finds_the_top_card_is_no_blind_draw(tmp_path, taken):
    rules = (HERE / "climb" / "rules.cards").read_text()
    search = f"  put {taken} in your deck into your hand"
    (tmp_path / "rules.cards").write_text(rules.replace("  draw 1 card", search) + "\ntype Leap:\n  stays in play\n")
    cards = step("Nap", "climb 1") + 'leap "Leap"\n\nguide "G"\n\n'
    write_set(tmp_path / "s.cards", cards + 'deck "D":\n  1 "G"\n  6 "Leap"\n  6 "Nap"\n')
    found = by_name(results(game=tmp_path, games=10)["cards"])
    assert found["Leap"]["drawn"]["value"] == 1 and found["Leap"]["doubt"] == "never drawn blind"


def test_among_many_cards_it_takes_more_to_be_suspect():
    standard, notable = Standard(0.05), Effect(0.2, 0.09)
    assert [standard.without_a_flag(notable, cards)[0] for cards in (1, 52)] == ["suspect", "not enough games"]


def test_a_suspect_is_played_on_while_a_flag_is_within_reach():
    near, far = Effect(-0.07, 0.017), Effect(-0.09, 0.017)
    assert [Standard(0.05).without_a_flag(one) for one in (near, far)] == [("suspect", True), ("suspect", False)]


def test_a_strong_card_in_the_same_lots_does_not_pass_for_the_worth_of_price():
    """The cheap card that it was most often set against looks very weak, and so, less surely, do all the others."""
    beside_it = [(-1, Effect(-0.4, 0.03)), *((gap, Effect(-0.4, 0.2)) for gap in (-0.5, 0.5, 1, 2))]
    assert impact.worth_of_price(beside_it).value == pytest.approx(0, abs=1e-9)
    by_price = [(gap, Effect(0.04 * gap, 0.01)) for gap in (-2, -1, 0.5, 1, 2) * 4]
    assert impact.worth_of_price(by_price).value == pytest.approx(0.04, abs=0.005)
