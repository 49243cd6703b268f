"""`tune`: which numbers it may change, how it searches, and what it writes."""

import json
import random
import shutil
from math import log
from pathlib import Path

import pytest
from helpers import cardlang

from cardlang import project
from cardlang.errors import PathError
from cardlang.progress import Progress
from cardlang.services import tuning
from cardlang.services.tuning import Question, Tuning
from cardlang.sim.analysis.statistics import Effect
from cardlang.sim.tuning import knobs
from cardlang.sim.tuning.knobs import Knob
from cardlang.sim.tuning.search import Search
from cardlang.sim.tuning.trials import Reading, unless_belied

from .running import CLIMB, EAGER, by_name, results, step, write_set


def tune(*arguments, game=CLIMB):
    return cardlang("tune", game, *arguments, "--player", EAGER, "--jobs", 1)


def rewritten(game, card, *values):
    """The values of the card's numbers, and its text with these in their place."""
    build = project.load_game(game, [str(write_set(Path("s.cards"), card, game))])
    found = knobs.of_card(build.given_cards[0])
    source = found[0].source
    texts = knobs.turned({source: source.text}, dict(zip(found, values, strict=True)), knobs.plurals_in(build.program))
    return [knob.value for knob in found], texts[source].partition("\n\n")[2]


def test_costs_stats_and_numbers_in_abilities_are_found_and_rewritten():
    card = (
        'creature "No. 9":\n  cost: {}Fire\n  flavor: "It has 7 lives."\n  ap: {}  # once 4\n  db: 2  # tune: pinned\n'
        "  When this enters, draw {}, then deal {} damage to target creature.\n"
    )
    before, after = card.format("1 + ", 3, "two cards", 1), card.format("", 12, "one card", 2)
    assert rewritten("duelborn", before, 0, 12, 1, 2) == ([1, 3, 2, 1], after)


def test_a_cost_of_symbols_alone_can_rise():
    card = 'hardware "Pump":\n  number: 900\n  cost: {}Body\n'
    assert rewritten("narspel_jacks", card.format(""), 0, 3) == ([0, 1], card.format("3 "))


@pytest.mark.parametrize(
    ("cost", "count", "lower"), [("3 Body", 2, "2 Body"), ("Body + Soul", 0, "Soul"), ("2 Body+Soul", 1, "Body+Soul")]
)
def test_a_cost_of_symbols_alone_can_fall(cost, count, lower):
    card = 'hardware "Pump":\n  number: 900\n  cost: {}\n'
    assert rewritten("narspel_jacks", card.format(cost), 0, count)[1] == card.format(lower)


def test_a_weak_card_gets_a_lower_count_in_its_cost():
    path = write_set(Path("s.cards"), 'plan "Dear":\n  cost: 9 Mind\n  damage: 3  # tune: pinned\n', "narspel_jacks")
    tuned = Tuning(Question("narspel_jacks", [str(path)], players=["random"], budget=300), cards=["Dear"], jobs=1).run()
    [[edit]] = (proposal.edits for proposal in tuned.proposals)
    assert edit.new in [f"  cost: {count} Mind" for count in range(2, 6)]


@pytest.mark.parametrize("sign", [1, -1], ids=["as guessed", "against the guess"])
def test_the_search_finds_the_one_number_that_matters(sign):
    def truth(values):
        return 0.25 + sign * 0.2 * log((values[1] + 1) / 10)

    free, hits = [Knob(None, 1, 0, 1, value, leaning=0.6) for value in (3, 9)], 0
    for seed in range(10):
        search, noise = Search(free, 0.25, 0.03, 0.05), random.Random(seed)
        for hope in (0.8, 0.6, 0.4, 0.2, *[None] * 10):
            values = search.to_try(hope) if hope else search.best()
            search.learn(values, truth(values) + noise.gauss(0, 0.03), 0.03)
        hits += abs(truth(search.best())) < 0.07
    assert hits >= 8


def test_a_strong_card_is_brought_into_range_and_written_only_on_request():
    path = write_set(Path("s.cards"), step("Leap", "climb 12"))
    path.write_bytes(before := path.read_bytes().replace(b"\n", b"\r\n"))
    shown = tune(path, "--card", "leap", "--budget", 100)
    assert shown.exit_code == 0 and "-    climb 12\n+    climb " in shown.stdout and path.read_bytes() == before
    [proposal] = json.loads(tune(path, "--card", "Leap", "--apply", "--format", "json").stdout)["proposals"]
    assert proposal["before"]["low"] > 0.1 > proposal["after"]["high"] and proposal["holds"]
    assert proposal["new_text"] == step("Leap", "climb 2")[:-1] and path.read_bytes() == before.replace(b"12", b"2")
    assert by_name(results(path, "--seed", 5, games=None)["cards"])["Leap"]["verdict"] == "fine"


def test_proposals_apply_in_any_order_but_not_to_a_file_that_was_edited():
    path = write_set(Path("s.cards"), step("Leap", "climb 12") + step("Vault", "climb 11"))
    question, text = Question(str(CLIMB), [str(path)], players=[EAGER], budget=600), path.read_text()
    first, second = Tuning(question, cards=["Leap", "Vault"], jobs=1).run().proposals
    path.write_text(text + "# mine\n")
    with pytest.raises(PathError, match="has changed since it was tuned"):
        tuning.apply(first)
    path.write_text(text)
    tuning.apply(second)
    tuning.apply(tuning.Proposal.model_validate_json(first.model_dump_json()))
    assert first.new_text in path.read_text() and second.new_text in path.read_text() and path.read_text() != text


def test_a_check_that_passes_by_luck_does_not_outweigh_the_runs_before_it():
    lucky = Reading(Effect(-0.02, 0.04), 150, is_in_range=True)
    together = unless_belied([Reading(Effect(-0.12, 0.02), 600, is_in_range=False), lucky], margin=0.05)
    assert (together.effect.value, together.games, together.is_in_range) == (pytest.approx(-0.1), 750, False)
    assert unless_belied([Reading(Effect(-0.12, 0.07), 48, is_in_range=False), lucky], margin=0.05) == lucky


def test_a_card_is_tuned_again_if_a_later_change_puts_it_out():
    """Beside a Leap that is not yet mended, Crawl has to climb far to be worth drawing."""
    path = write_set(Path("s.cards"), step("Crawl", "climb 1") + step("Leap", "climb 16"))
    ran = tune(path, "--setting", "summit=24", "--card", "Crawl", "--card", "Leap", "--budget", 1000, "--apply")
    assert ran.stderr.count("Tuning Crawl") == 2
    assert step("Crawl", "climb 2") + step("Leap", "climb 2") in path.read_text()  # as every other step does


def test_the_rules_are_tuned_where_a_seat_has_the_advantage():
    shutil.copytree(CLIMB, "game")
    rules, steps = Path("game/rules.cards"), Path("game/steps.cards")
    rules.write_text(rules.read_text().replace("goes first\n", "goes first\n  opponent climbs 7\n"))
    for name, height in (("Ash", 1), ("Birch", 3)):
        steps.write_text(steps.read_text().replace(step(name, "climb 2"), step(name, f"climb {height}")))
    ran = tune("--deck", "Slow", "--deck", "Slow", "--pin", "summit", "--pin", "Ash", "--pin", "Birch", "--budget", 800,
               "--apply", game="game")  # fmt: skip
    assert "First turn: its lead over an even share goes from -" in ran.stdout, ran.output
    assert "opponent climbs 1\n" in rules.read_text() and "summit: 12" in rules.read_text()


def test_what_is_pinned_or_in_range_is_left_alone():
    path = write_set(Path("s.cards"), step("Leap", "climb 12  # tune: pinned"))
    assert "Leap is left alone: it has no number that is free" in tune(path, "--card", "Leap").stdout
    write_set(path, step("Rope", "climb 2"))
    assert "Rope is left alone: it is in range as it is" in tune(path, "--card", "Rope").stdout


def test_tuning_can_be_cancelled():
    class Impatient(Progress):
        def note(self, message):
            self.is_cancelled = message.startswith("Tuning")

    question = Question(str(CLIMB), [str(write_set(Path("s.cards"), step("Leap", "climb 12")))], players=[EAGER])
    tuned = Tuning(question, cards=["Leap"], jobs=1).run(Impatient())
    assert tuned.was_cancelled and tuned.games > 0 and tuned.proposals == []


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("duelborn", [], "tune changes only your own files"),
        (CLIMB, ["--card", "Brich"], 'did you mean "Birch"'),
        (CLIMB, ["--pin", "sumit"], 'did you mean "summit"'),
        (CLIMB, ["--pin", "Ash:weight"], 'there is no field "weight"'),
        (CLIMB, ["--pin", "Ash:summit"], 'there is no field "summit"'),
    ],
)
def test_a_bad_call_is_refused(game, arguments, message):
    ran = tune(*arguments, game=game)
    assert ran.exit_code == 2 and message in ran.stderr
