import pytest

from tests.classes.school import Student, Teacher
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp import clock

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


def test_a_flooded_address_reaches_only_classes_in_use_and_seats(app, player, pass_time):
    dormant, homework = Teacher(app), Teacher(app)
    seat_code = dormant.admit("Ada").seat["seat_code"]
    homework.open(lobby=1)
    pass_time(2 * clock.DAY)
    today = Teacher(app)
    assert flood(app, "/join", code=WRONG, name="X") == [404] * 100 + [429] * 10
    today.admit("Bo")
    homework.admit("Bo")
    right, wrong = (player.post("/join", code=code, name="X") for code in (dormant.code, WRONG))
    assert (right.status_code, right.json) == (429, wrong.json)
    Student(app, dormant.code, seat_code=seat_code)
    dormant.admit("Bo")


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
