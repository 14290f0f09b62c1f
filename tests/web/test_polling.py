"""What a page's polls get, and how a crowd's polls and writes share the server."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.challenges.friends import make
from tests.classroom.school import WINNING, Teacher
from webapp.classroom import taking_part
from webapp.infra import database
from webapp.web import polling

CAN_WAIT = {"Burrow-Can-Wait": "1"}


def test_only_a_poll_that_can_wait_is_put_off_and_only_behind_quick_polls(app, monkeypatch):
    def held_up(*arguments):
        if threading.current_thread() is not threading.main_thread():
            under_way.wait(30)
            finish.wait(30)
        return seat_status(*arguments)

    def poll(headers):
        return ada.client.get(ada.class_page, headers=headers).status_code

    ada, seat_status = Teacher(app).admit("Ada"), taking_part.seat_status
    under_way, finish = threading.Barrier(polling.POLLS_AT_ONCE + 1), threading.Event()
    monkeypatch.setattr(taking_part, "seat_status", held_up)
    monkeypatch.setattr(polling, "_SLOW_SECONDS", 60)
    with ThreadPoolExecutor() as crowd:
        others = crowd.map(poll, [CAN_WAIT] * polling.POLLS_AT_ONCE)
        under_way.wait(30)
        behind_quick_ones = poll(CAN_WAIT), poll({"If-None-Match": '"old"'})
        with monkeypatch.context() as later:
            later.setattr(polling, "_SLOW_SECONDS", 0)
            behind_slow_ones = poll(CAN_WAIT)
        finish.set()
    assert behind_quick_ones == (204, 200)
    assert {behind_slow_ones, *others, poll(CAN_WAIT)} == {200}


def test_a_script_gets_a_page_without_its_frame(app):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open(lobby=1)
    for path in (teacher.host, teacher.screen, ada.class_page, make(teacher)):
        whole = ada.client.get(path)
        part = ada.client.get(path, headers={"Prefer": "return=minimal"})
        assert part.headers["ETag"] == whole.headers["ETag"]
        assert 'id="live"' in part.text
        assert "<nav" in whole.text
        assert "<nav" not in part.text


@pytest.mark.both_databases
def test_the_dashboard_redraws_the_boards_of_those_who_moved(app, pass_time):
    def pictures():
        return re.findall("<svg viewBox.*?</svg>", teacher.client.get(teacher.host).text)

    teacher = Teacher(app)
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    teacher.open()
    hers, his = ada.begin(), bo.begin()
    start, _ = pictures()
    pass_time(1000)
    ada.play(hers, WINNING[0])
    moved, unmoved = pictures()
    assert moved != unmoved == start
    # Bo's move is the earlier, and must not be missed for that.
    bo.play(his, WINNING[0])
    pass_time(1000)
    ada.move(hers, WINNING[1])
    further, caught_up = pictures()
    assert further != caught_up == moved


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
