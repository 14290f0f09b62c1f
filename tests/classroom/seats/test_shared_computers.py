"""One computer, one student after another: each one's work stays under their own name."""

import threading

import pytest

from tests.classroom.assignments.set_work import assign
from tests.classroom.school import LOSING, Poller, Teacher
from tests.support import learning
from tests.support.player import Player
from webapp.classroom.seats.service import NEW_SEATS_A_DAY
from webapp.infra import clock
from webapp.infra.database import Transaction

pytestmark = pytest.mark.both_databases


def seated_as(browser):
    return [seat["name"] for seat in browser.get("/join").json["seats"]]


def names(teacher):
    return [one["name"] for one in teacher.see("/students")["students"]]


@pytest.mark.parametrize("by_seat_code", [False, True])
def test_joining_releases_the_last_students_seat(app, teacher, ada, by_seat_code):
    teacher.open()
    game, club = ada.begin("2 2"), Teacher(app, "Club")
    fields = {"code": club.code, "name": "Fay"}
    if by_seat_code:
        fields = {"seat_code": club.admit("Fay").seat["seat_code"]}
    assert ada.post("/join", **fields).status_code == 201
    assert seated_as(ada) == ["Fay"]
    assert ada.get(f"/games/{game['id']}").status_code == 404
    assert (teacher.student("Ada")["turn"], teacher.student("Ada")["joined"]) == (1, False)


def test_a_refused_join_releases_nothing(app, ada):
    assert ada.post("/join", code=Teacher(app).code, name="").status_code == 422
    assert seated_as(ada) == ["Ada"]


@pytest.mark.parametrize(("keep", "held"), [("1", ["Ada", "Fay"]), ("0", ["Fay"])])
def test_the_page_asks_whether_it_is_the_same_student(app, ada, keep, held):
    page = ada.visit(Teacher(app, "Club").made["join_url"])
    assert "Are you also Ada ?" in ada.text and not page.select("[name=keep][checked]")
    assert ada.seat["seat_code"] not in str(page)
    ada.submit("Join", name="Fay", keep=keep)
    assert seated_as(ada) == held


def test_leaving_releases_every_seat(app, ada):
    club = Teacher(app, "Club")
    ada.post("/join", code=club.code, name="Ada", keep=1)
    assert ada.post(f"/classes/{club.code}/leave").json == {"left": True}
    assert seated_as(ada) == []
    ada.post("/join", seat_code=ada.seat["seat_code"])
    assert ada.post("/classes/222222/leave").json == {"left": False}
    assert seated_as(ada) == []


@pytest.mark.parametrize(("generated", "typed"), [(1, ""), (1, "Bo"), (0, ""), (0, " \u200b")])
def test_the_second_child_never_silently_becomes_the_first(teacher, generated, typed):
    teacher.do("/settings", generated_names=generated)
    first = teacher.admit("Ada")
    assert first.post("/join", code=teacher.code, name=typed).json["code"] == "already_seated"
    assert first.post("/join", code=teacher.code, name=typed, keep=1).json == first.seat
    second = first.post("/join", code=teacher.code, name="Bo", keep=0).json
    assert second["name"] != first.seat["name"] and seated_as(first) == [second["name"]]


def test_a_double_click_on_join_gives_one_generated_seat(teacher, player):
    teacher.do("/settings", generated_names=1)
    player.visit(teacher.made["join_url"])
    _, _, fields = player.form_of("Join")
    assert player.post("/join", **fields).json == player.post("/join", **fields).json
    assert len(names(teacher)) == 1


@pytest.mark.parametrize("shape", ["{0}-{1}", "{0} {1}", "Ada {0}\u2011{1}", "{0}{1}"])
def test_a_seat_code_as_a_nickname_seats_its_owner(teacher, ada, player, shape):
    name = shape.format(*ada.seat["seat_code"].split("-")).lower()
    assert player.post("/join", code=teacher.code, name=name).json == ada.seat
    assert names(teacher) == ["Ada"]


def test_a_mistyped_seat_code_never_becomes_a_name(teacher, player):
    for name in (
        "HJK23-MNP45",
        "hjk23-mnp4",
        "HJK23 MNP4O",
        "Ada HJK23 MNP45",
        "HJK23-MNP455",
        "Q89M4-2QV",
    ):
        assert player.post("/join", code=teacher.code, name=name).json["code"] == "no_such_seat"
    for name in (
        "Buggy Bunny",
        "2345678923",
        "Krzysztof",
        "Player 2345",
        "c3f29d47f2",
        "Kathryn Fry",
        "Henry Dyck",
        "Kathryn 7C",
        "Jimmy 2345",
        "Tommy2345",
    ):
        assert teacher.admit(name).seat["name"] == name


def test_a_seat_code_that_runs_into_a_name_seats_its_owner(teacher, ada):
    assert teacher.admit(f"Ada{ada.seat['seat_code']}").seat == ada.seat


def test_a_lesson_counts_for_the_seat_that_its_tab_shows(app, teacher, ada):
    club = Teacher(app)
    ada.visit(f"/learn/{learning.FIRST}")
    method, action, fields = ada.form_of("form[action$=puzzles] button")
    ada.post("/join", code=club.code, name="Addie", keep=1)
    ada.client.open(action, method=method, data=fields)
    for host, state in ((teacher, "started"), (club, "todo")):
        host.do("/assignments", lesson=learning.FIRST)
        assert host.see("/assignments/1")["students"][0]["state"] == state


def test_one_browser_makes_only_so_many_seats_a_day(teacher, player, pass_time):
    def join(name, **more):
        player.post(f"/classes/{teacher.code}/leave")
        return player.post("/join", code=teacher.code, name=name, **more)

    assert {join(f"P{n}").status_code for n in range(NEW_SEATS_A_DAY)} == {201}
    assert (join("Late").json["code"], join("Late", wait=1).status_code) == ("too_fast", 202)
    teacher.admit("Neighbour")
    pass_time(clock.DAY)
    assert join("Late").status_code == 201


def test_the_host_removes_many_after_seeing_who_has_work(app, teacher, ada, bo):
    stranger = Teacher(app)
    stranger.admit("Cy")
    learning.work(ada, "1")
    teacher.do("/students", roster="Junk 1\nJunk 2")
    teacher.visit(f"{teacher.host}/students/remove?tick=unused")
    teacher.submit("Continue")
    assert "Remove 2 students? None of them has any work" in teacher.text
    assert len(names(teacher)) == 4
    teacher.submit("Remove, with all their results")
    assert names(teacher) == ["Ada", "Bo"]
    ids = [teacher.student("Ada")["id"], teacher.student("Bo")["id"], stranger.student("Cy")["id"]]
    teacher.follow("a[href$='/remove']")
    teacher.submit("Continue", student=ids)
    assert "Remove 2 students? 1 of them has work" in teacher.text
    assert teacher.do("/students/remove", student=ids) == {"students": [], "removed": 2}
    assert names(stranger) == ["Cy"]


def test_every_page_names_the_seat_and_calls_it_to_a_round(teacher, ada):
    teacher.open()
    game = f"/games/{ada.begin(LOSING)['id']}"
    teacher.do("/rounds/end")
    puzzle = f"/puzzles/{learning.start(ada)['id']}"
    elsewhere = ["/", "/rules", f"{game}/review", "/learn", puzzle, "/history", "/nowhere"]
    poller = Poller(ada, ada.visit("/rules").select_one("#calls")["data-url"])
    assert poller.etag == ada.page.select_one("#calls")["data-etag"]
    teacher.admit("Bo")
    assert not poller.sees_a_change()
    teacher.open()
    assert poller.sees_a_change()
    for path in (*elsewhere, game, ada.class_page):
        page = ada.visit(path)
        assert page.select_one("#seat-name").text == "Ada Not you?"
        assert bool(page.select("#calls form")) == (path in elsewhere)
    for path in (teacher.host, teacher.screen):
        assert not ada.visit(path).select("#seat-name, #calls")
    ada.visit("/rules")
    assert ada.submit("Play round 2").select("#board")


def test_a_page_names_its_own_seat_and_hears_the_other_class(app, teacher, ada):
    puzzle, club = learning.start(ada), Teacher(app, "Club")
    ada.post("/join", code=club.code, name="Addie", keep=1)
    club.open()
    for path, name in (
        ("/", "Addie"),
        (f"/puzzles/{puzzle['id']}", "Ada"),
        (ada.class_page, "Ada"),
    ):
        page = ada.visit(path)
        assert page.select_one("#seat-name bdi").text == name
        assert club.code in page.select_one("#calls form")["action"]


def test_a_visitors_page_asks_nothing_about_seats(ada, monkeypatch):
    ada.post(f"{ada.class_page}/leave")
    asked, run = [], Transaction.run

    def note(tx, statement, **values):
        if threading.current_thread().name != "worker":
            asked.append(str(statement))
        return run(tx, statement, **values)

    monkeypatch.setattr(Transaction, "run", note)
    assert not ada.visit("/rules").select("#seat-name, #calls")
    assert asked and not any("seats" in statement for statement in asked)


def test_a_tab_left_open_does_nothing_for_the_next_student(teacher, ada):
    assign(teacher)
    ada.visit(ada.class_page)
    forms = [ada.form_of("Continue"), ada.form_of("Leave")]
    teacher.open()
    polls = [ada.visit(ada.class_page).select_one("#live")["data-url"]]
    forms.append(ada.form_of("Play round 1"))
    polls.append(ada.submit("Play round 1").select_one("#round-bar")["data-url"])
    polls.append(ada.visit(f"/learn/{learning.FIRST}").select_one("#calls")["data-url"])
    forms.append(ada.form_of("Try the puzzles"))
    ada.post("/join", code=teacher.code, name="Fay", keep=0)
    for _, action, fields in forms:
        assert ada.post(action, **fields).json["code"] == "not_seated", action
    assert {ada.get(url).status_code for url in polls} == {404}
    assert (seated_as(ada), teacher.student("Fay")["status"]) == (["Fay"], "waiting")


def test_leave_can_be_pressed_twice(ada):
    ada.visit(ada.class_page)
    _, action, fields = ada.form_of("Leave")
    assert [ada.post(action, **fields).json["left"] for _ in range(2)] == [True, False]


def test_names_and_classes_are_in_alphabetical_order(app, teacher):
    wanted = ["Ángel", "bo", "Đức", "Émile", "Eva", "Łucja", "Øyvind", "Pupil 2", "Pupil 10", "Zoe"]
    teacher.do("/students", roster="\n".join(sorted(wanted)))
    assert names(teacher) == [one["name"] for one in teacher.see()["students"]] == wanted
    student, classes = Player(app), ["7B", "10A", "Álgebra", "club", "Zoo"]
    for name in sorted(classes):
        student.post("/join", code=Teacher(app, name).code, name="Ada", keep=1)
    assert [seat["class"] for seat in student.get("/join").json["seats"]] == classes
