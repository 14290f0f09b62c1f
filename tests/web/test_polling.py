"""What a page's polls get, and how a crowd's polls and writes share the server."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from cachetools import TTLCache

from tests.challenges.friends import make
from tests.classroom.school import WINNING, Teacher
from webapp.classroom.live_pages import service as live_pages
from webapp.games import solving
from webapp.infra import database, turns
from webapp.web import guards, polling


@pytest.fixture
def hold_up(monkeypatch):
    """Starts a request, and keeps it inside one function until the test is over."""
    inside, finish = threading.Event(), threading.Event()

    def start(module, name, request):
        def held_up(*arguments):
            monkeypatch.setattr(module, name, real)
            inside.set()
            finish.wait(30)
            return real(*arguments)

        real = getattr(module, name)
        monkeypatch.setattr(module, name, held_up)
        answer = others.submit(request)
        assert inside.wait(30)
        return answer

    with ThreadPoolExecutor() as others:
        yield start
        finish.set()


@pytest.fixture
def has_to_wait(monkeypatch):
    """Whether a request finds its crowd's turn taken. It does not wait for it."""

    def look(name):
        crowd = turns._crowds.get(name)
        taken.append(bool(crowd and not crowd.turn_ended.is_set()))

    def ask(student, path):
        taken.clear()
        with monkeypatch.context() as looking:
            looking.setattr(polling, "wait_for_turn", look)
            assert student.client.get(path).status_code == 200
        return any(taken)

    taken = []
    return ask


def test_a_request_that_is_stuck_loses_its_turn(app, hold_up):
    teacher = Teacher(app)
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    stuck = hold_up(live_pages, "seat_status", lambda: ada.client.get(ada.class_page))
    assert bo.client.get(bo.class_page).status_code == 200
    assert not stuck.done()


def test_only_the_students_of_one_class_take_turns(app, hold_up, has_to_wait):
    teacher, other = Teacher(app), Teacher(app)
    ada, bo, cy = teacher.admit("Ada"), teacher.admit("Bo"), other.admit("Cy")
    assert not has_to_wait(bo, bo.class_page)
    hold_up(live_pages, "seat_status", lambda: ada.client.get(ada.class_page))
    assert has_to_wait(bo, bo.class_page)
    assert not has_to_wait(cy, cy.class_page)
    assert not has_to_wait(teacher, teacher.host)


def test_a_crowds_polls_hold_up_none_of_its_pages(app, hold_up, has_to_wait):
    teacher, seen = Teacher(app), {"If-None-Match": '"old"'}
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    hold_up(live_pages, "seat_status", lambda: ada.client.get(ada.class_page, headers=seen))
    assert not has_to_wait(bo, bo.class_page)


def test_a_request_that_waits_for_a_solver_holds_no_turn(app, hold_up, has_to_wait):
    teacher = Teacher(app)
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    teacher.client.post(f"{teacher.host}/assignments", data={"game": "gopher", "deal": "hard"})
    hold_up(solving, "layout_of", lambda: ada.client.post(f"{ada.class_page}/assignments/1/next"))
    assert not has_to_wait(bo, bo.class_page)


def test_a_request_that_waits_for_its_body_holds_no_turn(app, hold_up, has_to_wait):
    teacher = Teacher(app)
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    hold_up(guards, "_read_body", lambda: ada.client.post(f"{ada.class_page}/play"))
    assert not has_to_wait(bo, bo.class_page)


def test_only_a_busy_site_skips_a_poll_and_only_one_that_it_has_just_answered(app, monkeypatch):
    def poll(etag):
        return teacher.client.get(teacher.host, headers={"If-None-Match": etag}).status_code

    teacher, now = Teacher(app), [0]
    monkeypatch.setattr(polling, "_confirmed", TTLCache(10, polling.STALE_SECONDS, lambda: now[0]))
    etag = teacher.client.get(teacher.host).headers["ETag"]
    teacher.admit("Ada")
    monkeypatch.setattr(database.Database, "has_queue", False)
    assert poll(etag) == 200
    monkeypatch.setattr(database.Database, "has_queue", True)
    assert (poll(etag), poll('"made up"')) == (304, 200)
    as_json = {"If-None-Match": etag, "Accept": "application/json"}
    assert teacher.client.get(teacher.host, headers=as_json).status_code == 200
    now[0] += polling.STALE_SECONDS
    assert poll(etag) == 200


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
