"""`tune` keeps a deck as even as it was, when the card that it leant on is mended."""

import json
import shutil
from math import exp
from pathlib import Path

import pytest
from helpers import cardlang

from cardlang.progress import Progress
from cardlang.services.tuning import Question, Tuning
from cardlang.sim.tuning import steps
from cardlang.sim.tuning.knobs import Knob
from cardlang.sim.tuning.steps import Impacts, Member, Response, Step
from cardlang.sim.tuning.trials import Trials

from .running import CLIMB, EAGER, by_name, results, step

STEPS = Path("game/steps.cards")
LUCKY_GUIDE = 'guide "Novice":\n  when your turn begins:\n    let luck = a random number from 1 to 24\n    climb luck\n'
CRAWLS = ["Crawl", "Creep", "Inch"]


@pytest.fixture
def leaning():
    """The decks are about even, and one of them owes that to Leap."""
    shutil.copytree(CLIMB, "game")
    rules = Path("game/rules.cards")
    rules.write_text(rules.read_text().replace("summit: 12", "summit: 80"))
    heights = {"Leap": 30, "Crawl": 5, "Creep": 6, "Inch": 7, "Walk": 10, "Stride": 10}
    cards = "".join(step(name, f"climb {height}") for name, height in heights.items())
    lists = {"Leaning": '  2 "Leap"\n  4 "Crawl"\n  3 "Creep"\n  3 "Inch"\n', "Level": '  6 "Walk"\n  6 "Stride"\n'}
    decks = "".join(f'deck "{name}":\n  1 "Novice"\n{entries}\n' for name, entries in lists.items())
    STEPS.write_text(f'set "Steps" for climb\n\n{LUCKY_GUIDE}\n{cards}{decks}')


def tune(*arguments):
    return cardlang(
        "tune", "game", *arguments, "--pin", "Novice", "--apply", "--budget", 1000, "--player", EAGER, "--jobs", 1
    )


def pinning(names):
    return [word for name in names for word in ("--pin", name)]


def win_rate():
    return by_name(results("--seed", 9, game="game", games=400)["decks"])["Leaning"]["win_rate"]["value"]


def test_the_other_cards_make_up_for_the_one_that_a_deck_leant_on(leaning):
    tuned = json.loads(tune("--card", "Leap", "--format", "json").stdout)
    card, deck = tuned["proposals"]
    assert (card["subject"], deck["kind"], deck["subject"]) == ("Leap", "deck", "Leaning")
    assert deck["before"]["value"] < -0.1 and "keep Leaning even" in card["note"]
    assert win_rate() == pytest.approx(0.5, abs=0.1)
    assert card["new_text"] in STEPS.read_text() and step("Walk", "climb 10") in STEPS.read_text()
    assert by_name(tuned["decks"])["Leaning"]["win_rate"]["value"] == pytest.approx(0.5 + deck["after"]["value"])


def test_a_change_that_would_wreck_a_deck_is_written_only_if_its_card_is_named(leaning):
    text, pins = STEPS.read_text(), pinning([*CRAWLS, "Walk", "Stride", "rules"])
    held_back = tune(*pins)
    assert "but it upsets a deck. --apply skips it" in held_back.stdout and STEPS.read_text() == text
    named = tune("--card", "Leap", *pins)
    assert "take the win rate of Leaning from" in named.stdout and "climb 30" not in STEPS.read_text()


def test_a_change_does_not_hold_until_its_deck_has_been_played(leaning):
    class Impatient(Progress):
        def note(self, message):
            self.is_cancelled = message.startswith("Playing the decks")

    question = Question("game", players=[EAGER], budget=1000)
    [proposal] = Tuning(question, cards=["Leap"], jobs=1).run(Impatient()).proposals
    assert not proposal.holds and "stopped before its deck was checked" in proposal.summary


@pytest.mark.parametrize("named", [[], ["Leap"]])
def test_a_change_whose_decks_cannot_be_played_holds_only_if_its_card_is_named(leaning, monkeypatch, named):
    of_decks = Trials.of_decks
    monkeypatch.setattr(
        Trials, "of_decks", lambda self, texts, *rest: of_decks(self, texts, *rest) if is_as_written(texts) else None
    )
    question, pins = Question("game", players=[EAGER], budget=1000), [*CRAWLS, "Walk", "Stride", "Novice", "rules"]
    [proposal] = Tuning(question, cards=named, pins=pins, jobs=1).run().proposals
    assert proposal.holds == bool(named) and "With the changes, too many games between the decks" in proposal.note


def is_as_written(texts):
    return all(source.text == text for source, text in texts.items())


def member(key, impact, *numbers, **rest):
    values = {Knob(None, line, 0, 1, value, leaning=leaning): value for line, (value, leaning) in enumerate(numbers)}
    return Member(key, values, impact, 2, **rest)


def test_steps_go_to_the_weakest_cards_and_none_to_a_strong_or_a_shared_one():
    weak, fair, strong = member("Dear", -0.09, (6, -1), (1, 1)), member("Fair", 0, (5, 1)), member("Big", 0.3, (3, 1))
    members = [fair, weak, strong, member("Shared", -0.2, (3, 1), in_rivals=2)]
    found = [(one.key, one.value) for one in steps.ladder(Impacts(members, 1), 0.1, is_legal=bool)]
    assert found[:4] == [("Dear", 5), ("Dear", 4), ("Dear", 3), ("Fair", 6)]
    assert {key for key, _ in found} == {
        "Dear",
        "Fair",
    }
    assert [(one.key, one.value) for one in steps.ladder(Impacts(members, -1), 0.1, bool)][:2] == [
        ("Big", 2),
        ("Big", 1),
    ]


def test_a_tuned_card_goes_back_no_further_than_it_came():
    [knob] = member("Pump", 0, (1, -1)).values
    tuned = Member("Pump", {knob: 3}, -0.3, 2, untuned_impact=0.2)
    assert [one.value for one in steps.ladder(Impacts([tuned], 1), 0.1, bool)] == [2, 1]


@pytest.mark.parametrize(("gain", "needed"), [(0.5, 2), (0.2, 5), (0.1, 10)])
def test_as_many_steps_are_taken_as_the_deck_needs(gain, needed):
    ladder = [Step("Card", None, 1, 0.3, 0.3)] * 12
    response = Response(ladder, ["Card"], 1 / (1 + exp(1)), 300, aim=0.5)
    for _ in range(4):
        taken = response.enough_of(ladder)
        response.learn(taken, 1 / (1 + exp(1 - gain * len(taken))), 200)
    assert len(response.enough_of(ladder)) == needed


def test_a_step_that_would_take_the_deck_right_past_even_is_left_out():
    gains = {"A": 0.25, "Huge": 2.5, "B": 0.25}
    ladder = [Step(key, None, 1, 0.3, 0.3) for key in ("A", "Huge", "B", "A", "B", "A")]
    response = Response(ladder, list(gains), 1 / (1 + exp(1)), 300, aim=0.5)
    for _ in range(4):
        taken = response.enough_of(ladder)
        response.learn(taken, 1 / (1 + exp(1 - sum(gains[step.key] for step in taken))), 200)
    assert [step.key for step in response.enough_of(ladder)][:3] == ["A", "B", "A"]
