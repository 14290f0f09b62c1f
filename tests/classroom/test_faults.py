"""Damaged data harms only itself, and the log of a failure holds no secret."""

import pytest

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.server import Client
from tests.support.sql import run_sql

pytestmark = pytest.mark.both_databases


def test_a_damaged_game_harms_no_page_and_no_other_student(app, teacher, ada, bo):
    teacher.open()
    torn = ada.begin("2 2")
    run_sql(app, "UPDATE games SET saved = :saved", saved=b"torn")
    assert ada.move(torn, "2 1").status_code == 410
    bo.begin(*WINNING[:2], LOSING)
    cards = teacher.visit(teacher.host).select(".student-card")
    assert "Damaged" in cards[0].text and cards[1].svg
    teacher.do("/rounds/end")
    question = f"{teacher.screen}/rounds/1/questions/1"
    for path in (teacher.screen, question, f"{teacher.host}/results"):
        assert teacher.client.get(path).status_code == 200
    assert "Ada" in teacher.visit(f"{teacher.host}/rounds/1").find(id="damaged").text
    assert teacher.see("/rounds/1")["losses"] == [{"x": 2, "y": 0, "students": 1}]
    assert '"Ada",1' in teacher.client.get(f"{teacher.host}/results.csv").text
    assert {ada.client.get(path).status_code for path in (ada.class_page, "/", "/history")} == {200}
    teacher.open()
    assert ada.begin(*WINNING)["status"] == "won"


def test_a_round_with_a_damaged_start_still_has_its_debrief(app, teacher, ada):
    teacher.open()
    ada.begin(LOSING)
    run_sql(app, "UPDATE rounds SET start = :start", start=b"torn")
    teacher.open()
    teacher.do("/rounds/end")
    assert teacher.visit(f"{teacher.host}/rounds/1").select("#heat .hit")
    teacher.visit(f"{teacher.host}/rounds/2")
    assert "no game to review" in teacher.text


def test_the_log_holds_no_host_link_seat_code_or_cookie(app, server):
    teacher, student = Client(server.url), Client(server.url)
    made = teacher.post("/classes", name="7B").json
    host, key = made["host_url"], made["host_url"].rpartition("/")[2]
    seat_code = student.post("/join", code=made["code"], name="Ada").json["seat_code"]
    teacher.post(f"{host}/rounds", game="gopher", layout=LESSON)
    assert teacher.get(f"{host}/nothing").status == 404
    run_sql(app, "UPDATE rounds SET game = 'chess'")
    assert teacher.get(host, {"Accept": "text/html"}).status == 500
    run_sql(app, "ALTER TABLE seats RENAME TO lost")
    assert student.post("/join", seat_code=seat_code).status >= 500
    assert teacher.post("/print/seats", host=key).status >= 500
    server.stop()
    log = server.log.read_text()
    assert "Error in GET dashboard.show" in log and "seats" in log
    cookies = [client.cookie.partition("=")[2] for client in (teacher, student)]
    for secret in (key, seat_code, seat_code.replace("-", ""), *cookies):
        assert secret not in log
