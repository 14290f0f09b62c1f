"""The pool of solver processes."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.boards import CORNER
from tests.support.player import Player
from webapp.engine import links
from webapp.engine.errors import BadLink
from webapp.web import solvers


def test_work_runs_in_another_process_and_refusals_come_back():
    with closing(solvers.Solvers(1)) as pool:
        assert pool.run(os.getpid) != os.getpid()
        with pytest.raises(BadLink):
            pool.run(links.decode, "damaged")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_with_the_queue_full_heavy_work_is_refused_and_moves_go_on(make_app, monkeypatch, tmp_path):
    monkeypatch.setattr(solvers, "MAX_WAITING", 1)
    app, pipe = make_app(solvers=1), tmp_path / "pipe"
    player, pool = Player(app), app.extensions["burrow"].solvers
    os.mkfifo(pipe)
    dense = {"game": "gopher", "width": 9, "height": 9, "gophers": 30, "seed": "busy"}
    with ThreadPoolExecutor(1) as thread:
        thread.submit(pool.run, Path.read_text, pipe)
        # Opening returns once the solver is reading, and it reads until the pipe is closed.
        with pipe.open("w"):
            response = player.post("/games", **dense)
            assert (response.status_code, "busy" in response.json["error"]) == (503, True)
            assert player.play(player.start(layout=CORNER), "0 0")["status"] == "won"
    assert player.post("/games", **dense).status_code == 201
