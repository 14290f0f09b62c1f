"""On SQLite, a crowd's polls give way to its moves, and its moves wait as long as it takes."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from tests.challenges.friends import make
from tests.classroom.school import Teacher
from webapp.infra import database
from webapp.web import turns


def poll(visitor, path):
    return visitor.client.get(path, headers={"If-None-Match": '"stale"'}).status_code


def test_a_poll_lets_a_write_go_first_but_not_for_ever(app, monkeypatch):
    teacher = Teacher(app)
    ada, site = teacher.admit("Ada"), app.extensions["burrow"]
    for path in (ada.class_page, teacher.screen, make(teacher)):
        with ThreadPoolExecutor(1) as other:
            monkeypatch.setattr(database, "_GIVE_WAY_SECONDS", 60)
            with site.database.write():
                waiting = other.submit(poll, ada, path)
                assert not wait([waiting], timeout=0.2).done
            assert waiting.result() == 200
            monkeypatch.setattr(database, "_GIVE_WAY_SECONDS", 0.01)
            with site.database.write():
                assert other.submit(poll, ada, path).result() == 200


def test_teachers_polls_give_way_one_at_a_time_but_not_for_ever(app, monkeypatch):
    def let_writers_go_first():
        giving_way.set()
        queue_empty.wait(30)

    one, other = Teacher(app), Teacher(app)
    giving_way, queue_empty = threading.Event(), threading.Event()
    monkeypatch.setattr(
        app.extensions["burrow"].database, "let_writers_go_first", let_writers_go_first
    )
    monkeypatch.setattr(turns, "TEACHERS_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(2) as polls:
        first = polls.submit(poll, one, one.host)
        assert giving_way.wait(30)
        giving_way.clear()
        second = polls.submit(poll, other, other.screen)
        assert not giving_way.wait(0.2)
        assert other.get(other.host).status_code == 200
        monkeypatch.setattr(turns, "TEACHERS_WAIT_SECONDS", 0.01)
        assert poll(other, other.host) == 200
        assert not first.done()
        queue_empty.set()
        assert first.result() == second.result() == 200


@pytest.mark.parametrize("refused", [False, True])
def test_a_write_outwaits_a_long_queue_that_keeps_moving(app, monkeypatch, refused):
    def write_slowly(_):
        with suppress(KeyError), app.extensions["burrow"].database.write():
            time.sleep(0.05)
            if refused:
                raise KeyError
        return True

    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 1)
    with ThreadPoolExecutor(30) as crowd:
        assert all(crowd.map(write_slowly, range(30)))
