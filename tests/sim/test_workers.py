"""The results do not depend on who plays the games, or on what happens to them."""

import json
import os
import pickle
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import TESTS, cardlang

from cardlang import GameError
from cardlang.progress import Progress
from cardlang.sim.tally import Totals
from cardlang.sim.workers import cluster
from cardlang.sim.workers.batches import Batches
from cardlang.sim.workers.pools import pool_of
from cardlang.sim.workers.worker import Worker

from .running import CLIMB, EAGER, results, sim, step, study, write_set

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the bots kill their processes with signals")


@pytest.fixture(autouse=True)
def mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIM_TEST_MARK", str(tmp_path / "mark"))
    return tmp_path / "mark"


def but_for_players(found):
    return found | {"players": None}


def test_any_number_of_workers_gives_the_same_results():
    alone = results(game="nox_prospera", games=4, player=None)
    assert alone["players"] == ["fitted", "fitted"] and alone["games"] == 4
    assert results(game="nox_prospera", games=4, player=None, jobs=2) == alone
    assert results("--seed", 2, player="random")["length"] != results(player="random")["length"]


def test_a_killed_worker_loses_no_game(mark):
    ran = sim("--format", "json", player="sim.players:DiesOnce", jobs=2)
    assert mark.exists() and "Lost 1 worker" in ran.stderr
    assert but_for_players(json.loads(ran.stdout)) == but_for_players(results())


def test_a_game_that_kills_every_worker_is_reported():
    made = study(games=9)
    batches, worker = Batches(made.job), Worker(made.job)
    while numbers := batches.take(1):
        batches.lose(numbers) if 4 in numbers else batches.finish(worker.play(numbers))
    found = made.finished(batches.totals()).results
    assert (found.games, found.seats[0].games) == (9, 8)
    assert [(problem.kind, problem.seeds) for problem in found.problems] == [("crashed", [made.job.seed_of(4)])]


def test_workers_that_always_die_end_the_run():
    batches = Batches(study().job)
    with pytest.raises(GameError, match="every worker dies"):
        while numbers := batches.take(1):
            batches.lose(numbers)
    assert batches.workers_lost == 9


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_what_has_finished(jobs):
    command = ["sim", str(CLIMB), "--games", "1000000000", "--jobs", jobs, "--format", "json"]
    ran = subprocess.run(
        [sys.executable, "-m", "cardlang", *command, "--player", "sim.players:Interrupts"],
        env=os.environ | {"PYTHONPATH": str(TESTS)},
        start_new_session=True,  # so that the signal goes to no other process
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it as ignored
        capture_output=True,
        text=True,
    )
    found = json.loads(ran.stdout)
    assert ran.returncode == 130 and "Traceback" not in ran.stderr
    assert 0 < found["games"] == found["seats"][0]["games"] < found["games_asked"]


def test_totals_do_not_grow_with_the_games():
    job = study(decks=["Slow", "Slow"]).job
    worker, totals, sizes = Worker(job), Totals.empty(1), []
    for numbers in (range(100), range(100, 600)):
        totals.add(worker.play(numbers), job.kept)
        sizes.append(len(pickle.dumps(totals)))
    assert sizes[1] < 1.2 * sizes[0]


def test_a_dask_cluster_gives_the_same_results_though_a_worker_dies(mark, monkeypatch):
    from distributed import LocalCluster

    local = LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    )
    with local:
        address = ["--scheduler", local.scheduler_address]
        found = results(*address, player="sim.players:DiesOnce", jobs=None)
        assert mark.exists() and but_for_players(found) == but_for_players(results())
        monkeypatch.setattr(cluster, "engine_fingerprint", lambda: "of another cardlang")
        refused = sim(*address, jobs=None)
    assert refused.exit_code == 2 and "another version of cardlang" in refused.stderr


@pytest.fixture(scope="module")
def small_cluster():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50) as local:
        yield local


def test_a_cluster_tunes_as_one_core_does(small_cluster, tmp_path):
    path = write_set(tmp_path / "s.cards", step("Leap", "climb 12"))
    call = ["tune", CLIMB, path, "--card", "Leap", "--budget", 100, "--player", EAGER, "--format", "json"]
    here, there = (cardlang(*call, *pool) for pool in (["--jobs", 1], ["--scheduler", small_cluster.scheduler_address]))
    assert '"new_text"' in here.stdout and there.stdout == here.stdout


def test_a_cluster_plays_a_bot_as_it_now_is(small_cluster, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    bot = "class Bot:\n    def choose(self, view):\n        from taste import pick\n        return pick(view)\n"
    (tmp_path / "edited.py").write_text(bot)
    (tmp_path / "taste.py").write_text("def pick(view): return 0")
    options = {"player": "edited:Bot", "jobs": None, "games": 6}
    address = ["--scheduler", small_cluster.scheduler_address]
    first = results(*address, **options)
    assert but_for_players(first) == but_for_players(results(games=6))
    (tmp_path / "taste.py").write_text("def pick(view): return len(view.decision.options) - 1")
    assert results(*address, **options)["cards"] != first["cards"]
    (tmp_path / "edited.py").write_text(bot.replace("pick(view)", "1 / 0"))
    assert results(*address, **options, status=2)["problems"][0]["message"].startswith("edited.py:4: ")


def test_a_bot_that_stalls_on_a_cluster(small_cluster):
    options = ["--scheduler", small_cluster.scheduler_address, "--bot-seconds", 1]
    found = results(*options, player="sim.players:Spins", jobs=None, status=2)
    assert "no answer" in found["problems"][0]["message"] and found["games"] < found["games_asked"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("cluster._play = lambda another, signature: 0", "does all of it have this cardlang? TypeError"),
        ("del cluster.engine_fingerprint, cluster._play", "lacks this cardlang"),
    ],
)
def test_a_worker_whose_cardlang_cannot_even_be_asked(small_cluster, change, said):
    with small_cluster.get_client() as client:
        client.run(exec, f"from cardlang.sim.workers import cluster; {change}")
        refused = sim("--scheduler", small_cluster.scheduler_address, jobs=None)
        client.run(exec, "import importlib; from cardlang.sim.workers import cluster; importlib.reload(cluster)")
    assert refused.exit_code == 2 and said in refused.stderr


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        ran = sim("--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}", jobs=None)
    assert ran.exit_code == 2 and "no Dask scheduler answers" in ran.stderr


@pytest.mark.parametrize("address", ["bad://x", "tcp://127.0.0.1:port"])
def test_a_malformed_address(address):
    ran = sim("--scheduler", address, jobs=None)
    assert ran.exit_code == 2 and address in ran.stderr


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = sim("--scheduler", "inproc://none", jobs=None)
    assert ran.exit_code == 2 and 'pip install ".[cluster]"' in ran.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_run_in_another_thread_tells_its_progress_and_can_be_cancelled(jobs, monkeypatch, capsys):
    monkeypatch.setattr(signal, "signal", lambda *_: pytest.fail("it set a signal handler"))
    told = []

    class Impatient(Progress):
        def step(self, done, total):
            told.append(done)
            self.is_cancelled = len(told) > 3

    with ThreadPoolExecutor() as thread, pool_of(jobs) as pool:
        ran = thread.submit(study(games=10**9).run, pool, Impatient()).result()
    assert ran.was_cancelled and 0 < told[1] < told[-1] == ran.results.games < ran.results.games_asked
    assert capsys.readouterr() == ("", "")
