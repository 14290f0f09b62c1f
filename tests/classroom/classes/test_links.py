import random
import re

import pytest

from tests.classroom.school import LOSING, Teacher
from tests.support.player import Player
from tests.support.sql import count_rows

pytestmark = pytest.mark.both_databases
CLASS_TABLES = ("classes", "hosts", "seats", "rounds", "attempts", "games")


def host_routes(app, key, seat_id):
    values = {"host_key": key, "seat_id": seat_id, "number": 1, "board": 1, "arrival_id": "0"}
    for rule in app.url_map.iter_rules():
        if "host_key" in rule.arguments:
            if choices := re.search(r"any\((\w+).*\):(\w+)>", rule.rule):
                values[choices[2]] = choices[1]
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            yield "POST" if "POST" in rule.methods else "GET", path


def test_nothing_that_a_student_knows_opens_a_host_route(app, teacher, ada):
    teacher.open()
    before = teacher.see()
    for key in (teacher.code, teacher.screen.rpartition("/")[2], ada.seat["seat_code"]):
        routes = list(host_routes(app, key, before["students"][0]["id"]))
        assert len(routes) > 15
        for method, path in [*routes, ("POST", "/print/worksheet"), ("POST", "/print/seats")]:
            fields = {"host": key, "round": 1, "game": "gopher", "roster": "X", "name": "X"}
            assert ada.client.open(path, method=method, data=fields).status_code == 404, path
    assert ada.get(f"{ada.class_page}/host").status_code == 404
    assert teacher.see() == before


def test_odd_fields_are_answered_and_never_crash(app, teacher, ada):
    odd = ("\0", "9" * 40, "-1", "", "\u202e", "é" * 5000, "٣")
    names = (
        "name code seat_code roster round game board layout paint brush resize columns rows "
        "minutes deadline utc_offset retry locked back remembered generate key host seed width "
        "title lesson boards student same opens start to no_deadline week position"
    )
    teacher.do("/assignments", game="gopher")
    teacher.open()
    key, dice = teacher.host.rpartition("/")[2], random.Random(1)
    routes = host_routes(app, key, teacher.student("Ada")["id"])
    paths = [path for method, path in routes if method == "POST"]
    paths = [path for path in paths if not path.endswith(("delete", "links", "remove"))]
    for path in [*paths, "/join", "/classes", "/print/worksheet", f"{ada.class_page}/play"] * 8:
        fields = {name: dice.choice(odd) for name in dice.sample(names.split(), 6)}
        answer = ada.client.post(path, data={"game": "gopher", "host": key} | fields)
        assert answer.status_code < 500
    for path in ("/classes/%00", f"{teacher.host}/rounds/{odd[1]}", f"{teacher.screen}%00"):
        assert ada.get(path).status_code == 404


def test_one_host_cannot_reach_anothers_students(app, teacher, ada):
    other = Teacher(app)
    other.open()
    other.do("/rounds/end")
    other.do("/assignments", game="gopher")
    seat_id = teacher.student("Ada")["id"]
    for method, path in host_routes(app, other.host.rpartition("/")[2], seat_id):
        if seat_id in path:
            assert other.client.open(path, method=method, data={"name": "X"}).status_code == 404


def test_a_student_cannot_reach_anothers_game(teacher, ada, bo):
    teacher.open(hints=1)
    game = f"/games/{ada.begin()['id']}"
    for _ in ("during", "after"):
        assert {bo.get(game + path).status_code for path in ("", "/review")} == {404}
        posts = ("/moves", "/hint", "/odds", "/practice")
        assert {bo.post(game + path, move="2 2").status_code for path in posts} == {404}
        teacher.open()


def test_the_wall_and_students_see_no_secret(teacher, ada, bo):
    teacher.open()
    game = f"/games/{ada.begin(LOSING)['id']}"
    secrets = (teacher.host.rpartition("/")[2], bo.seat["seat_code"])
    for viewer, paths in ((ada, (ada.class_page, game, "/")), (teacher, (teacher.screen, "/"))):
        for path in paths:
            seen = viewer.get(path).text + viewer.client.get(path).text
            assert not any(secret in seen for secret in secrets)
    assert not teacher.visit(teacher.screen).select(".board, .student-card")
    for path in (teacher.host, f"{teacher.host}/students", f"{teacher.host}/nothing"):
        assert teacher.client.get(path).headers.getlist("Referrer-Policy") == ["strict-origin"]


def test_the_host_link_is_remembered_usable_elsewhere_and_replaceable(app, teacher, ada):
    teacher.visit("/classes")
    teacher.follow(f"a[href$='{teacher.code}/host']")
    assert teacher.url.endswith(teacher.host)
    laptop = Player(app)
    laptop.visit(f"{teacher.host}/settings")
    laptop.submit("Remember it here")
    assert laptop.get("/classes").json["classes"][0]["code"] == teacher.code
    fresh = teacher.do("/links")
    assert laptop.get("/classes").json["classes"] == []
    assert {laptop.get(path).status_code for path in (teacher.host, teacher.screen)} == {404}
    assert teacher.get(fresh["host_url"]).json["students"][0]["name"] == "Ada"


def test_a_class_form_sent_twice_makes_one_class(teacher):
    teacher.visit("/classes")
    _, _, fields = teacher.form_of("Create the class", name="8C")
    assert teacher.post("/classes", **fields).json == teacher.post("/classes", **fields).json


def test_join_links_name_the_lan_address_in_place_of_localhost(make_app):
    teacher = Teacher(make_app(lan_url="http://192.168.1.20:8000"))
    assert teacher.made["join_url"] == f"http://192.168.1.20:8000/join?code={teacher.code}"
    assert not teacher.visit(teacher.host).find(id="unreachable")
    alone = Teacher(make_app())
    assert "--lan" in alone.visit(alone.host).find(id="unreachable").text
    shown = str(teacher.visit(teacher.screen))
    assert "192.168.1.20:8000/join" in shown and "localhost" not in shown


def test_deleting_a_class_leaves_none_of_its_data(app, teacher, ada, bo):
    teacher.open()
    ada.begin(LOSING), bo.begin()
    teacher.visit(f"{teacher.host}/settings")
    teacher.submit("Delete the class and all its data")
    assert "were deleted" in teacher.text
    assert [count_rows(app, table) for table in CLASS_TABLES] == [0] * len(CLASS_TABLES)
    assert count_rows(app, "sessions") == 3
