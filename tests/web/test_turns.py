"""On SQLite, a crowd's polls give way to its moves, and its moves wait as long as it takes."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from tests.challenges.friends import make
from tests.classroom.school import Teacher
from webapp.infra import database


def test_a_poll_lets_a_write_go_first_but_not_for_ever(app, monkeypatch):
    def poll(path):
        return ada.client.get(path, headers={"If-None-Match": '"stale"'}).status_code

    teacher = Teacher(app)
    ada, site = teacher.admit("Ada"), app.extensions["burrow"]
    for path in (ada.class_page, teacher.screen, make(teacher)):
        with ThreadPoolExecutor(1) as other:
            monkeypatch.setattr(database, "_GIVE_WAY_SECONDS", 60)
            with site.database.write():
                waiting = other.submit(poll, path)
                assert not wait([waiting], timeout=0.2).done
            assert waiting.result() == 200
            monkeypatch.setattr(database, "_GIVE_WAY_SECONDS", 0.01)
            with site.database.write():
                assert other.submit(poll, path).result() == 200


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
