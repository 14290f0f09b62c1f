import itertools

import pytest

from tests.classroom.school import Teacher
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp.classroom.seats import service as seat_service
from webapp.infra import clock
from webapp.players import limits

pytestmark = pytest.mark.both_databases
WRONG = "000000"


def flood(app, path, **fields):
    """Wrong guesses from one address, each with no cookie."""
    return [Player(app).post(path, **fields).status_code for _ in range(110)]


def test_a_guessing_browser_waits_and_learns_nothing_meanwhile(teacher, player, pass_time):
    answers = [player.post("/join", code=WRONG, name="X").status_code for _ in range(11)]
    assert answers == [404] * 10 + [429]
    refused = player.post("/join", code=teacher.code, name="X")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    teacher.admit("Ada")
    pass_time(clock.MINUTE)
    assert player.post("/join", code=teacher.code, name="X").status_code == 201


def test_the_more_an_address_guesses_the_fewer_classes_it_reaches(app, pass_time, monkeypatch):
    def from_school(**fields):
        visitor = Player(app)
        visitor.client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
        return visitor.post("/join", name=next(names), **fields)

    def reaches(*teachers):
        return [from_school(code=teacher.code).status_code for teacher in teachers]

    for module in (limits, seat_service):
        monkeypatch.setattr(module, "WRONG_IN_A_SEARCH", 120)
    names = map(str, itertools.count())
    ours, with_work, dormant = Teacher(app), [Teacher(app), Teacher(app)], Teacher(app)
    seat_code = dormant.admit("Ada").seat["seat_code"]
    assert reaches(ours) == [201]
    for teacher in with_work:
        teacher.open()
    pass_time(2 * clock.DAY)
    today = Teacher(app)

    assert [from_school(code=WRONG).status_code for _ in range(110)] == [404] * 100 + [429] * 10
    assert reaches(ours, today, with_work[0], dormant) == [201, 201, 201, 429]
    sessions = count_rows(app, "sessions")
    wrong = [from_school(code=WRONG).json for _ in range(10)]
    assert count_rows(app, "sessions") == sessions
    assert reaches(ours, today, with_work[1], dormant) == [201, 201, 429, 429]
    assert from_school(code=with_work[1].code).json == wrong[-1]
    with_work[1].admit("Elsewhere")
    assert from_school(seat_code=seat_code).status_code == 201
    assert reaches(dormant) == [201]


def test_no_search_shuts_out_a_class_at_its_teachers_address(app, monkeypatch):
    for module in (limits, seat_service):
        monkeypatch.setattr(module, "WRONG_IN_A_SEARCH", 105)
    assert flood(app, "/join", code=WRONG, name="X")[-1] == 429
    Teacher(app).admit("Ada")


def test_no_other_route_tells_whether_a_code_is_right(app, teacher, player):
    def answers(code):
        paths = ("", "/round", "/host")
        found = [player.get(f"/classes/{code}{path}") for path in paths]
        found += [player.client.get(f"/classes/{code}"), player.client.get(f"/join?code={code}")]
        found += [Player(app).post(f"/classes/{code}/{verb}") for verb in ("play", "leave")]
        return [(one.status_code, len(one.text)) for one in found]

    before = count_rows(app, "counters")
    assert answers(teacher.code) == answers("CCCCCC")
    assert count_rows(app, "counters") == before


def test_a_password_guards_new_classes(make_app, pass_time):
    app = make_app(host_password="sésame")
    host = Player(app)
    assert host.post("/classes", name="7B").status_code == 403
    host.visit("/classes")
    assert (
        host.submit("Create the class", name="7B", password="no").find(id="name")["value"] == "7B"
    )
    host.submit("Create the class", password="se\u0301same")
    assert "/host/" in host.url
    assert flood(app, "/classes", name="X", password="no")[-1] == 429
    assert Player(app).post("/classes", name="X", password="sésame").status_code == 429
    assert host.post("/classes", name="8C", password="sésame").status_code == 201
