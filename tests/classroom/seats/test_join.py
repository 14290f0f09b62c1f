import pytest

from tests.classroom.school import Student, Teacher
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def test_a_code_works_as_people_type_it(teacher):
    assert len(teacher.code) == 6
    assert not set(teacher.code) & set("0O1IL")
    wide = "".join(chr(ord(c) + 0xFEE0) for c in teacher.code)
    forms = (f" {teacher.code.lower()} ", f"{teacher.code[:3]} {teacher.code[3:]}", wide)
    for name, code in zip(("Zoë", "李雷", "علي"), forms, strict=True):
        assert Student(teacher.app, code, name=name).seat["name"] == name
    assert {one["status"] for one in teacher.see()["students"]} == {"waiting"}


def test_a_pasted_join_link_serves_as_its_code(teacher, player):
    assert player.post("/join", code=teacher.made["join_url"], name="Ada").status_code == 201


def test_refused_joins_name_the_cause_and_keep_the_form(teacher, ada, player):
    for fields, status, cause in (
        ({"code": teacher.code, "name": " a D a "}, 422, "in use"),
        ({"code": teacher.code, "name": "x" * 31}, 422, "at most 30"),
        ({"code": teacher.code, "name": "\0 \u200b"}, 422, "Type a nickname"),
        ({"code": "", "name": "Bo"}, 422, "Type the class code"),
        ({"code": "\0" * 6, "name": "Bo"}, 404, "No class"),
        ({"seat_code": "22222-22222"}, 404, "No seat"),
    ):
        answer = player.post("/join", **fields)
        assert (answer.status_code, cause in answer.json["error"]) == (status, True), answer.text
    player.visit(teacher.made["join_url"])
    page = player.submit("Join", name="ADA")
    assert [page.find(id=name)["value"] for name in ("code", "name")] == [teacher.code, "ADA"]


def test_a_join_sent_twice_without_a_cookie_gives_one_seat(teacher, player, friend, pass_time):
    player.visit(teacher.made["join_url"])
    _, _, fields = player.form_of("Join", name="Ada")
    first, second = player.post("/join", **fields), friend.post("/join", **fields)
    assert first.json == second.json
    assert friend.get(f"/classes/{teacher.code}").status_code == 200
    pass_time(clock.MINUTE)
    assert Player(teacher.app).post("/join", **fields).status_code == 422


def test_one_browser_has_one_seat_in_a_class(teacher, ada):
    assert ada.post("/join", code=teacher.code, name="ada").json == ada.seat
    assert ada.post("/join", code=teacher.code, name="Bo").status_code == 409
    assert len(teacher.see()["students"]) == 1


def test_a_seat_code_moves_the_seat_and_the_board(teacher, ada):
    teacher.open()
    view = ada.begin("2 2")
    teacher.do("/settings", locked=1)
    code = teacher.see("/students")["students"][0]["seat_code"]
    phone = Student(teacher.app, teacher.code, seat_code=code.lower().replace("-", " "))
    assert phone.begin()["rows"] == view["rows"]
    assert ada.move(view, "2 1").status_code == 404
    assert ada.post("/join", code=code).json["name"] == "Ada"
    assert ada.move(view, "2 1").status_code == 200


def test_a_restart_keeps_the_seat_and_the_board(teacher, ada, make_app):
    teacher.open()
    view = ada.begin("2 2")
    ada.client.application = make_app()
    assert ada.begin()["id"] == view["id"]


def test_leaving_clears_the_computer_and_keeps_the_results(teacher, ada):
    teacher.open()
    view = ada.begin("2 2")
    ada.visit(ada.class_page)
    ada.submit("Leave")
    for path in ("/", "/join", "/history", ada.class_page):
        assert "Ada" not in str(ada.visit(path)) and view["id"] not in str(ada.page)
    assert ada.get(f"/games/{view['id']}").status_code == 404
    ada.submit("Join", name="Bo")
    assert ada.begin()["turn"] == 0
    assert (teacher.student("Ada")["turn"], teacher.student("Ada")["joined"]) == (1, False)


def test_a_locked_or_full_class_takes_nobody_new(make_app):
    teacher = Teacher(make_app(max_seats=1))
    late = Player(teacher.app)
    teacher.do("/settings", locked=1)
    assert "locked" in late.post("/join", code=teacher.code, name="Bo").json["error"]
    teacher.do("/settings", locked=0)
    teacher.admit("Ada")
    assert late.post("/join", code=teacher.code, name="Bo").status_code == 409


def test_generated_nicknames_replace_typed_ones(teacher):
    teacher.do("/settings", generated_names=1)
    names = {teacher.admit(typed).seat["name"] for typed in ("Rude", "Rude", "")}
    assert len(names) == 3 and "Rude" not in names


def test_the_host_renames_and_removes(app, teacher, ada, bo):
    teacher.open()
    view = ada.begin()
    seat = f"/students/{teacher.student('Ada')['id']}"
    assert teacher.post(f"{teacher.host}{seat}/rename", name="BO").status_code == 422
    teacher.do(f"{seat}/rename", name="Ada L")
    assert ada.get(ada.class_page).json["name"] == "Ada L"
    teacher.do(f"{seat}/remove")
    assert ada.move(view, "2 2").status_code == ada.get(ada.class_page).status_code == 404
    assert ada.post("/join", seat_code=ada.seat["seat_code"]).status_code == 404
    assert count_rows(app, "games") == 0
    assert "your teacher has removed it" in ada.visit(ada.class_page).main.text


def test_a_roster_hands_out_seat_codes_and_stops_second_seats(teacher, ada, player):
    teacher.visit(f"{teacher.host}/students")
    teacher.submit("Preview the names", roster="Name\r\nZoë\r\nADA\r\n\r\n李雷\r\n")
    teacher.submit("Update the class")
    slips = teacher.submit("Print the seat codes").select(".slips li")
    codes = {slip.bdi.text: slip.select_one(".code").text for slip in slips}
    assert codes.keys() == {"Ada", "Zoë", "李雷"}
    assert player.post("/join", code=teacher.code, name="Spare").status_code == 409
    assert player.post("/join", seat_code=codes["李雷"]).json["name"] == "李雷"


def test_any_dash_or_space_may_part_a_code(teacher, ada):
    for (
        mark
    ) in "\u2010\u2011\u2012\u2015\u2212\u30fc\uff70\uff0d\u3161\u00ad\u00a0\u202f\u3000\u200d":
        seat_code = ada.seat["seat_code"].replace("-", mark)
        assert ada.post("/join", seat_code=seat_code).json == ada.seat, ascii(mark)
        code = teacher.code[:3] + mark + teacher.code[3:]
        assert ada.post("/join", code=code, name="Ada").json == ada.seat, ascii(mark)
    in_a_message = "My code is " + ada.seat["seat_code"].replace("-", "\u2011")
    assert ada.post("/join", seat_code=in_a_message).json == ada.seat
