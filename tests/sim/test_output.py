"""What sim prints and writes, and what it refuses."""

import json
from pathlib import Path

import pytest
from helpers import cardlang

from cardlang.bots import stalemate
from cardlang.cli import sim_summary
from cardlang.runtime import for_compiler
from cardlang.sim.report import page as html
from cardlang.sim.report import wording
from cardlang.sim.results import Estimate
from cardlang.sim.tally import Totals

from . import players
from .running import CLIMB, by_name, results, sim, step, study, write_set

MARKUP = "[red]<img src=x onerror=alert(1)>"
LOOP = 'guide "Echo":\n  when you climb:\n    climb 0\n'


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_summary_and_the_json_agree():
    path = write_set(Path("s.cards"), step(MARKUP, "climb 12"))
    found, shown = results(path, games=200), sim(path, games=200).stdout
    card = found["cards"][0]
    assert (found["format"], found["version"], card["name"], card["flag"]) == ("cardlang sim", 1, MARKUP, "strong")
    [row] = [line for line in shown.splitlines() if line.startswith(MARKUP)]
    assert f"{card['impact'] * 100:+.0f} (" in row and "too strong" in row and "\x1b" not in shown
    assert sorted(Path().iterdir()) == [path, Path("sim-games")]
    finding = found["findings"][0]
    assert finding["text"].startswith(f"{MARKUP} is too strong. Drawing it") and f"1. {MARKUP} is too strong" in shown
    assert MARKUP in cardlang("replay", finding["game"]["record"]).stdout
    slow = by_name(found["decks"])["Slow"]
    assert slow["win_rate"]["high"] < 0.4 and slow["flag"] is None  # it is only a yardstick here


def test_a_run_with_no_finished_game_can_be_shown(capsys):
    made = study(compare=[str(CLIMB)])
    found = made.finished(Totals.empty(2), ending="cancelled").results
    sim_summary.Summary(found, []).print()
    assert "stopped after 0 of 100 games" in capsys.readouterr().out
    assert "could be measured" in html.render(found, [])


def test_what_a_bot_prints_is_not_in_the_results():
    assert results(games=2, player="sim.players:Chatty")["games"] == 2


def test_the_first_loop_is_told_of_once_while_the_games_go_on(monkeypatch):
    monkeypatch.setattr("cardlang.runtime.kernel.driver.STEP_BUDGET", 200)
    assert sim(write_set(Path("s.cards"), LOOP), games=50).stderr.count("Echo sets off a loop") == 1
    assert "loop" not in sim(games=50).stderr


def test_looping_games_are_saved_and_replace_nothing(monkeypatch):
    monkeypatch.setattr("cardlang.runtime.kernel.driver.STEP_BUDGET", 200)
    path = write_set(Path("s.cards"), LOOP)
    [problem] = results(path, "--keep", 2, games=8)["problems"]
    assert (problem["kind"], problem["games"], len(problem["records"])) == ("looped", 4, 2)
    record = Path(problem["records"][0])
    assert "would not stop: Echo" in problem["message"] in cardlang("replay", record).stdout
    record.write_text("mine")
    [again] = results(path, "--keep", 2, games=8)["problems"]
    assert record.read_text() == "mine" and again["records"][1] == problem["records"][1]
    assert len(list(record.parent.iterdir())) == 3


def test_bots_that_never_finish_are_stopped(monkeypatch):
    monkeypatch.setattr(stalemate, "MOST_DECISIONS", 3)
    found = results(games=2)
    assert found["drawn_games"]["value"] == 1 and "made 3 decisions" in found["problems"][0]["message"]


@pytest.mark.parametrize("player", ["sim.players:Eager", "greedy"])
def test_a_failed_game_is_saved_and_fails_again_when_replayed(player, monkeypatch):
    monkeypatch.setattr(for_compiler, "show", lambda *_: 1 // 0)
    path = write_set(Path("s.cards"), step("Curse", "look at top card in your deck"))
    found = results(path, "--record", "kept/here", games=12, player=player, status=1)
    assert 0 < found["seats"][0]["games"] == 12 - sum(problem["games"] for problem in found["problems"]) < 12
    problem = found["problems"][0]
    assert problem["kind"] == "failed" and problem["message"].startswith("s.cards:5: Curse failed")
    replayed = cardlang("replay", problem["records"][0])
    assert replayed.exit_code == 1 and problem["message"] in replayed.stderr and "Curse" in replayed.stdout


def test_a_bot_that_breaks_the_rules_is_blamed():
    [problem] = results("--keep", 0, games=9, player="sim.players:Wild", status=2)["problems"]
    assert (problem["kind"], problem["games"], problem["records"]) == ("bot", 9, [])
    assert "is not one of the options" in problem["message"]


@pytest.mark.parametrize(("bot", "lines_down"), [(players.Wild, 0), (players.Clumsy, 1)])
def test_a_failing_bot_is_shown_its_own_line(bot, lines_down):
    shown = sim(games=1, player=f"sim.players:{bot.__name__}").stdout
    assert f"players.py:{bot.choose.__code__.co_firstlineno + lines_down}: the bot of" in shown
    assert "replay" not in shown


def test_a_count_may_have_commas():
    assert results(games="0,002")["games"] == 2


def test_zero_has_no_sign():
    change = Estimate(value=0.001, low=-0.004, high=0.1)
    assert (wording.points(change), wording.turns(change, "+.1f")) == ("0 (0 to +10)", "0.0 (0.0 to +0.1)")


def test_ctrl_c_before_the_games(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("cardlang.project.load_game", interrupt)
    assert sim().exit_code == 130


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--mode", "rase"], 'did you mean "race"'),
        (["--deck", "Slo"], 'did you mean "Slow"'),
        (["--setting", "summit"], "NAME=VALUE"),
        (["--player", "human"], "only bots"),
        (["--player", "clever"], 'no player "clever"'),
        (["--player", "gredy"], 'did you mean "greedy"'),
        (["--player", "bots:"], "there are: fitted, random, greedy, search, module:Class"),
        (["--keep", "1,5"], "write a whole number that is 0 or more"),
        (["--report", "page.pdf"], "name it page.html"),
        (["--player", "random", "--player", "random"], "2 seats, but 3 players"),
        (["--margin", "nan"], "--margin is a number of points"),
        (["--round-robin"], "there are none"),
        (["--scheduler", "inproc://none"], "give --jobs or --scheduler"),
        (["--compare", "nowhere"], "no such file"),
        (["--compare", "duelborn"], "several games"),
        (["--report", "nowhere/page.html"], "no such folder"),
        (["--report", "mine.html"], "will not be replaced"),
        (["--record", "mine.html"], "in a folder"),
    ],
)
def test_a_bad_call_is_refused_before_any_game(arguments, message):
    Path("mine.html").write_text("mine")
    ran = sim(*arguments)
    assert ran.exit_code == 2 and message in ran.stderr and "Playing" not in ran.stderr
    assert Path("mine.html").read_text() == "mine"


def test_the_report_in_a_browser(page):
    old = write_set(Path("old.cards"), step(MARKUP, "climb 1"))
    path = write_set(Path("s.cards"), step(MARKUP, "climb 12"))
    sim("--report", "page.html", games=1)
    found = json.loads(sim(path, "--compare", old, "--report", "page.html", "--format", "json", games=300).stdout)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(Path("page.html").resolve().as_uri())
    assert len(fetched) == 1 and page.locator("img").count() == 0

    def names():
        return page.locator("#cards tbody tr:visible th span").all_text_contents()

    assert names() == [card["name"] for card in found["cards"]] and names()[0] == MARKUP
    assert "too strong" in page.locator("#cards tbody tr").first.inner_text()
    impacts = {card["name"]: card["impact"] for card in found["cards"]}
    measured = sorted(impact for impact in impacts.values() if impact is not None)
    for expected in (measured[::-1], measured):
        page.click("#cards button:text-is('Impact')")
        assert [impacts[name] for name in names()] == [*expected, None, None]
    page.fill("#search", "guide")
    page.click("#cards button:text-is('Card')")
    assert names() == ["Novice", "Sherpa"]
    page.fill("#search", "")
    page.check("#only-given")
    assert names() == [MARKUP]

    chart, dot = (page.locator(f"#decks tbody {part}").first.bounding_box() for part in ("svg", "circle"))
    drawn_at = (dot["x"] + dot["width"] / 2 - chart["x"]) / chart["width"]
    assert drawn_at == pytest.approx(found["decks"][0]["win_rate"]["value"], abs=0.01)
    bars = page.locator("#lengths div").evaluate_all("bars => bars.map(bar => bar.title)")
    assert sum(int(title.split()[-2]) for title in bars) == 300
    assert "went up" in page.inner_text("#changed-rates")


def test_the_report_is_written_though_the_summary_is_cut_off(monkeypatch):
    def closed(_):
        raise BrokenPipeError(32, "Broken pipe")

    monkeypatch.setattr(sim_summary.Summary, "print", closed)
    assert sim("--report", "r.html", games=2).exit_code == 1
    assert html.SIGNATURE in Path("r.html").read_text("utf-8")
