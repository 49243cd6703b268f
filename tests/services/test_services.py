"""The services, called as a front end with no terminal would call them."""

import pytest
from helpers import TESTS, TOURS

from cardlang.progress import Cancelled, Progress
from cardlang.services.export import Request, write_export
from cardlang.services.matches import Match
from cardlang.services.packages import compile_package
from cardlang.services.scenarios import run_scenarios
from cardlang.services.simulation import Question, Simulation

TOUR = [str(TOURS / "narspel_jacks.cards")]


class Listener(Progress):
    """Cancels once it has heard so many steps."""

    def __init__(self, patience=None):
        self.patience, self.steps, self.notes = patience, [], []

    def step(self, done, total):
        self.steps.append((done, total))
        if len(self.steps) == self.patience:
            self.cancel()
        super().step(done, total)

    def note(self, message):
        self.notes.append(message)


@pytest.fixture(autouse=True)
def nothing_is_printed(capfd):
    yield
    assert capfd.readouterr() == ("", "")


def test_scenarios_are_counted_as_they_run():
    outcome = run_scenarios(TOUR, heard := Listener())
    assert outcome.results and not outcome.failed and heard.steps[-1] == (len(outcome.results),) * 2


@pytest.mark.parametrize(
    "write",
    [
        lambda path, progress: write_export(Request(TOUR, "json", path / "cards.json"), progress),
        lambda path, progress: compile_package(TOUR, path, progress),
    ],
)
def test_work_that_is_cancelled_at_its_last_step_writes_nothing(write, tmp_path):
    write(tmp_path / "whole", heard := Listener())
    with pytest.raises(Cancelled):
        write(tmp_path / "cancelled", Listener(len(heard.steps)))
    assert [path.name for path in tmp_path.iterdir()] == ["whole"]


def test_a_match_asks_its_person_and_takes_a_choice_back():
    match = Match("narspel_jacks", players=["human", "random"], seed=1)
    assert match.play_bots() == 0 and not match.undo()
    before = match.game.save()
    match.choose(0)
    assert match.game.save() != before and match.undo() and match.game.save() == before


def test_a_cancelled_match_can_go_on():
    match, whole = Match("narspel_jacks", seed=1), Match("narspel_jacks", seed=1)
    with pytest.raises(Cancelled):
        match.play_bots(Listener(3))
    assert not match.game.over and match.play_bots() is whole.play_bots() is None
    assert match.game.log == whole.game.log


def test_a_cancelled_simulation_has_the_games_so_far(tmp_path):
    question = Question(str(TESTS / "sim" / "climb"), (), (), None, {}, (), False, ["random"], 1, 100_000, 0, 1, 0)
    ran = Simulation(question, record=tmp_path, jobs=1).run(heard := Listener(2))
    assert ran.was_cancelled and 0 < ran.results.games < 100_000 and heard.notes[0].startswith("Playing 100000 games")
