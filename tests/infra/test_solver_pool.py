"""The pool of solver processes."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic_ns, sleep

import pytest

from tests.support.boards import CORNER
from tests.support.player import Player
from tests.support.server import ROOT, wait_until
from webapp.cli.waitress_server import THREADS
from webapp.engine import links
from webapp.engine.errors import BadLink
from webapp.engine.fields import read_board
from webapp.infra import solver_pool
from webapp.players.player import session_id

DENSE = {"game": "gopher", "width": 9, "height": 9, "gophers": 30, "seed": "busy"}
needs_a_pipe = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")


def test_work_runs_in_another_process_and_refusals_come_back():
    with closing(solver_pool.SolverPool(1)) as pool:
        assert pool.run("a player", os.getpid) != os.getpid()
        with pytest.raises(BadLink):
            pool.run("a player", links.decode, "damaged")


@needs_a_pipe
def test_work_goes_to_a_new_solver_when_its_own_dies(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with closing(solver_pool.SolverPool(1)) as pool, ThreadPoolExecutor(1) as thread:
        first = pool.run("a player", os.getpid)
        answer = thread.submit(pool.run, "a player", Path.read_text, pipe)
        with pipe.open("w"):
            pipe.unlink()
            pipe.write_text("done")
            os.kill(first, signal.SIGKILL)
            assert answer.result() == "done"


def test_work_that_kills_every_solver_is_refused_and_the_pool_goes_on():
    with closing(solver_pool.SolverPool(1)) as pool:
        for _ in range(2):
            with pytest.raises(solver_pool.SolversBusy):
                pool.run("a player", os._exit, 1)
            assert pool.run("a player", abs, -3) == 3


def test_a_solver_ends_in_the_middle_of_its_work_when_the_server_has_gone():
    solver = [sys.executable, "-m", "webapp.infra.solver_process"]
    long_work = pickle.dumps((sleep, (60,)))
    assert subprocess.run(solver, input=long_work, cwd=ROOT, timeout=20).returncode == 0


@contextmanager
def kept_busy(pool, asker, folder):
    pipe = folder / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(pool.run, asker, Path.read_text, pipe)
        # Opening returns once the solver is reading, and it reads until the pipe is closed.
        with pipe.open("w"):
            yield


@needs_a_pipe
def test_with_the_queue_full_of_deals_moves_and_hints_go_on(make_app, monkeypatch, tmp_path):
    monkeypatch.setattr(solver_pool, "OWN_PLACES", 1)
    monkeypatch.setattr(solver_pool, "SPARE_PLACES", 0)
    app = make_app(solvers=1)
    player = Player(app)
    view = player.start(seed="beside the deals")
    with kept_busy(app.extensions["burrow"].dealers, "a player", tmp_path):
        response = player.post("/games", **DENSE)
        assert (response.status_code, "busy" in response.json["error"]) == (503, True)
        assert player.post(f"/games/{view['id']}/hint").status_code == 200
        assert player.play(player.start(layout=CORNER), "0 0")["status"] == "won"
    assert player.post("/games", **DENSE).status_code == 201


def test_full_queues_leave_threads_for_moves_and_places_for_each_other(monkeypatch):
    waiting, release = [], threading.Event()

    def ask(pool, _request):
        waiting.append(pool)
        return True, release.wait()

    def fill(pool):
        """How many more requests it takes."""
        for taken in range(THREADS):
            before = len(waiting)
            answer = threads.submit(pool.run, f"player {taken}", abs, 0)
            while len(waiting) == before and not answer.done():
                sleep(0)
            if answer.done():
                assert isinstance(answer.exception(), solver_pool.SolversBusy)
                return taken
        return THREADS

    monkeypatch.setattr(solver_pool.SolverPool, "_ask", ask)
    with ThreadPoolExecutor(3 * THREADS) as threads:
        try:
            taken = [fill(pool) for pool in solver_pool.site_pools(1)]
        finally:
            release.set()
    assert taken == [250, 100, 100]
    assert sum(taken) <= THREADS - 50


@needs_a_pipe
@pytest.mark.parametrize(("limit", "value"), [("MAX_WAITING_EACH", 1), ("WAIT_SECONDS", 0)])
def test_one_player_cannot_take_every_solver(make_app, monkeypatch, tmp_path, limit, value):
    monkeypatch.setattr(solver_pool, limit, value)
    app = make_app(solvers=2)
    greedy, other = Player(app), Player(app)
    for player in (greedy, other):
        player.start(layout=CORNER)
    asker = session_id(greedy.client.get_cookie("burrow").value)
    with kept_busy(app.extensions["burrow"].dealers, asker, tmp_path):
        assert greedy.post("/games", **DENSE | {"seed": limit}).status_code == 503
        assert other.post("/games", **DENSE | {"seed": limit}).status_code == 201
    assert greedy.post("/games", **DENSE | {"seed": f"after {limit}"}).status_code == 201


@needs_a_pipe
def test_cookieless_requests_wait_apart_and_a_refusal_gives_a_cookie(
    make_app, monkeypatch, tmp_path
):
    monkeypatch.setattr(solver_pool, "OWN_PLACES", 1)
    monkeypatch.setattr(solver_pool, "SPARE_PLACES", 0)
    app = make_app(solvers=1)
    link = "/b/" + links.encode(
        read_board({"game": "gopher", "deal": "hard"}, b"newcomer", fixed=True)
    )
    newcomer = Player(app)
    with kept_busy(app.extensions["burrow"].newcomers_solver, "a flood", tmp_path):
        assert [newcomer.get(link).status_code for _ in range(2)] == [503, 200]


@needs_a_pipe
def test_an_askers_newest_request_goes_first(tmp_path):
    with closing(solver_pool.SolverPool(1)) as pool, ThreadPoolExecutor() as threads:
        with kept_busy(pool, "an address", tmp_path):
            served_at = []
            for _ in range(3):
                served_at.append(threads.submit(pool.run, "an address", monotonic_ns))
                wait_until(lambda: len(pool._shares["an address"]._waiting) == len(served_at))
        first, second, third = (one.result() for one in served_at)
    assert third < second < first
