"""School ids, the order of names, and a class list that is imported again."""

from random import Random

import pytest

from tests.classroom.school import WINNING, Student, Teacher
from tests.classroom.seats.test_cards import card_of
from tests.support.player import Player
from tests.support.released import load_site
from tests.support.sql import run_sql

LIST = "Name,ID/Ida Moss,00412/Tom Li,00413/Uma Roy,00414"
TWINS = "Name,ID/Sam Lee,1/Sam Lee,2"


def send(teacher, text, **fields):
    return teacher.do("/students", roster=text.replace("/", "\n"), **fields)


def preview(teacher, text):
    teacher.visit(f"{teacher.host}/students")
    return teacher.submit("Preview the names", roster=text.replace("/", "\n"))


def students(teacher):
    return teacher.see("/students")["students"]


def listed(teacher):
    return [(student["name"], student["school_id"]) for student in students(teacher)]


def names(teacher):
    return [name for name, _ in listed(teacher)]


@pytest.mark.both_databases
def test_a_bare_post_adds_and_only_offers_the_rest(teacher):
    ida, tom, uma = send(teacher, LIST)["students"]
    answer = send(teacher, "Name,ID/Ida Berg,00412/Tom Li,413/Bo Kim,00415")
    assert answer["added"] == 1
    assert answer["renames"] == [{"id": ida["id"], "name": "Ida Moss", "new_name": "Ida Berg"}]
    assert answer["leavers"] == [{"id": uma["id"], "name": "Uma Roy"}]
    assert answer["students"][1:] == [ida, tom, uma]


def test_ids_go_to_the_seats_of_those_who_joined_by_name(teacher):
    teacher.admit("ida moss"), teacher.admit("Tom Li")
    assert send(teacher, 'Student,ID/Ida Moss,7/"Li, Tom",8')["added"] == 0
    assert listed(teacher) == [("ida moss", "7"), ("Tom Li", "8")]
    send(teacher, "Ida Moss/Tom Li")
    assert listed(teacher) == [("ida moss", "7"), ("Tom Li", "8")]


def test_a_bot_may_choose_the_ids_column_or_none(teacher):
    table = "Name,ID,Locker,Email/Ida,7,12,ida@school.example"
    for column, wanted in (("", "7"), (0, None), (3, "12"), (4, None)):
        assert send(teacher, table, preview=1, id_column=column)["school_ids"] == [wanted]
    for column in (5, -1, "x"):
        answer = teacher.post(f"{teacher.host}/students", roster="Ida", id_column=column)
        assert answer.status_code == 422


def test_the_page_renames_and_removes_only_what_is_confirmed(app, teacher):
    ida, tom, uma = send(teacher, LIST)["students"]
    teacher.open()
    Student(app, teacher.code, seat_code=uma["seat_code"]).begin("2 2")
    newer = "Name,ID/Ida Berg,00412/Tommy Li,00413"
    preview(teacher, newer), teacher.submit("Update the class")
    assert names(teacher) == ["Ida Moss", "Tom Li", "Uma Roy"]
    preview(teacher, newer)
    asked = teacher.submit("Update the class", **{"rename-1": ida["id"], "student": uma["id"]})
    assert "1 of them has work, which will be deleted" in asked.text
    assert names(teacher) == ["Ida Berg", "Tom Li", "Uma Roy"]
    teacher.submit("Remove, with all their results")
    assert students(teacher) == [ida | {"name": "Ida Berg"}, tom]


def test_the_teacher_says_whether_a_lookalike_is_the_same_student(teacher):
    teacher.admit("jose garcia"), send(teacher, "Name,ID/Sam Lee,1")
    page = preview(teacher, "Name,ID/José García,7/Sam Lee,2")
    assert [name.text for name in page.select("#leavers bdi")] == ["Sam Lee"]
    teacher.submit("Add the seats")
    assert listed(teacher) == [("José García", "7"), ("Sam Lee", "1"), ("Sam Lee", "2")]


def test_names_that_swap_places_stay_with_their_ids(teacher):
    ida, tom, uma = send(teacher, LIST)["students"]
    swapped = "Name,ID/Tom Li,00412/Ida Moss,00413/Uma Roy,00414"
    assert send(teacher, swapped)["students"] == [ida, tom, uma]
    preview(teacher, swapped)
    teacher.submit("Update the class", **{"rename-1": ida["id"], "rename-2": tom["id"]})
    assert students(teacher) == [tom | {"name": "Ida Moss"}, ida | {"name": "Tom Li"}, uma]


def test_a_changed_id_keeps_its_seat_if_the_teacher_says_so(teacher):
    ida, *others = send(teacher, LIST)["students"]
    preview(teacher, LIST.replace("00412", "00999"))
    teacher.submit("Update the class", **{"same-1": ida["id"]})
    assert students(teacher) == [ida | {"school_id": "00999"}, *others]


def test_a_seat_from_the_last_release_gains_its_id(make_app, tmp_path):
    load_site("0023", tmp_path / "data")
    app = make_app()
    [(host_key, seat_id)] = run_sql(
        app,
        "SELECT host_key, seats.id FROM classes JOIN seats ON class_id = classes.id"
        " WHERE seats.name = 'Íñigo'",
    )
    for added in (1, 0):
        roster = "Nombre;ID\nÍÑIGO;0071\nAna;0072"
        answer = Player(app).post(f"/host/{host_key}/students", roster=roster).json
        ids = {one["id"]: one["school_id"] for one in answer["students"]}
        assert (answer["added"], len(ids), ids[seat_id]) == (added, 2, "0071")


def test_the_same_class_under_other_ids_is_not_seated_twice(teacher):
    send(teacher, LIST)
    other = LIST.replace("004", "9") + "/Zoe Kim,915"
    assert [send(teacher, other)["added"] for _ in range(2)] == [1, 0]
    assert [school_id for _, school_id in listed(teacher)] == ["00412", "00413", "00414", "915"]
    preview(teacher, other), teacher.submit("Update the class", **{"same-2": None})
    assert [school_id for _, school_id in listed(teacher)] == ["912", "00413", "914", "915"]


def test_the_previews_suggestions_are_seated_and_known_again(teacher):
    text = "JosÃ© PeÃ±a/María del Carmen Fernández Rodríguez"
    [doubt] = send(teacher, text, preview=1)["doubts"]
    assert (doubt["line"], doubt["suggestion"]) == (1, "José Peña")
    assert "looks garbled" in preview(teacher, text).text
    teacher.submit("Add the seats")
    again = send(teacher, text)
    assert (again["added"], again["renames"], again["leavers"]) == (0, [], [])
    assert names(teacher) == ["José Peña", "María del Carmen Fernández R."]


def test_any_list_changes_nothing_the_second_time_and_never_takes_anything_away(app):
    dice, people = Random(4), ["Sam Lee", "sam lee", '"Lee, Sam"', "Ida Moss", "Tom Li", "Uma Roy"]
    for _ in range(8):
        teacher, kept = Teacher(app), []
        for _ in range(5):
            rows = (f"{dice.choice(people)},{dice.choice(['', *'12345'])}" for _ in range(4))
            text = "/".join(["Name,ID", *rows])
            once = send(teacher, text, sort_by="list")["students"]
            assert send(teacher, text)["students"] == once, text
            ids = [one["school_id"] for one in once if one["school_id"]]
            assert len({*ids}) == len(ids)
            now = {one["id"]: one for one in once}
            for old in kept:
                assert now[old["id"]]["name"] == old["name"]
                assert old["school_id"] in (None, now[old["id"]]["school_id"])
            kept = once


@pytest.mark.parametrize(
    "text",
    [
        "Zoe Abad/Lee, Ann/Al Moss, Jr.",
        "First name,Last name/Al,Moss/Zoe,Abad/Ann,Lee",
        "Apellidos;Nombre/Moss Baker;Al/Abad Zurita;Zoe/Lee Cruz;Ann",
        "Nombre;Primer apellido;Segundo apellido/Al;Lee;Ruiz/Zoe;Lee;Abad/Ann;Lee;Ávila",
        "Apellidos y nombre/Moss Baker Al/Abad Zurita Zoe/Lee Cruz Ann",
    ],
)
def test_the_order_by_surname(teacher, text):
    send(teacher, text, sort_by="surname")
    words = [name.replace(",", "").split() for name in names(teacher)]
    assert [given for name in words for given in name if given in ("Al", "Ann", "Zoe")] == [
        "Zoe",
        "Ann",
        "Al",
    ]


@pytest.mark.both_databases
def test_every_list_follows_the_order_and_latecomers_go_last(teacher, ada):
    send(teacher, "Uma Roy/Tom Li/Ida Moss"), send(teacher, "Bo Kim")
    teacher.open(), teacher.do("/rounds/end")
    orders = {"name": "ABITU", "list": "UTIBA", "surname": "ABTIU"}
    for sort_by, initials in orders.items():
        teacher.do("/students/order", sort_by=sort_by)
        for path in ("", "/students", "/markbook", "/rounds/1"):
            assert "".join(one["name"][0] for one in teacher.see(path)["students"]) == initials
        for path in ("/markbook.csv", "/results.csv"):
            lines = teacher.client.get(teacher.host + path).text.splitlines()[1:]
            assert "".join(next(filter(str.isupper, line)) for line in lines) == initials
    assert teacher.post(f"{teacher.host}/students/order", sort_by="age").status_code == 422


@pytest.mark.both_databases
def test_two_students_with_one_name_are_kept_apart(app, teacher):
    assert "has this name too" in preview(teacher, TWINS).text
    first, second = send(teacher, TWINS)["students"]
    assert (
        Player(app).post("/join", code=teacher.code, name="sam lee").json["code"] == "name_in_use"
    )
    teacher.open()
    Student(app, teacher.code, seat_code=second["seat_code"]).begin(*WINNING)
    assert [one["status"] == "won" for one in teacher.see()["students"]] == [False, True]

    late = Player(app)
    late.post("/join", code=teacher.code, name="Sam Lee", wait=1, had_seat=1)
    [claim] = teacher.see("/waiting")["waiting"]
    assert (claim["student"], claim["doubtful"]) == (None, True)
    admit = f"{teacher.host}/waiting/{claim['id']}/admit"
    assert teacher.post(admit).json["code"] == "name_in_use"
    teacher.do(f"/students/{second['id']}/rename", name="SAM LEE")
    teacher.do(f"/students/{second['id']}/remove")
    teacher.post(admit, student=first["id"])
    assert late.get("/join").json["seats"][0]["seat_code"] == first["seat_code"]


def test_only_the_teacher_sees_an_id(app, teacher):
    [seat] = send(teacher, "Name,ID/Ida Moss,QX-00412")["students"]
    ida = Student(app, teacher.code, seat_code=seat["seat_code"])
    teacher.open(), ida.begin(*WINNING), teacher.do("/rounds/end")
    assert "QX-00412" in teacher.visit(f"{teacher.host}/students").text
    seen = [teacher.submit("Print the seat codes").decode()]
    for path in (
        ida.class_page,
        "/join",
        "/me/export",
        teacher.screen,
        card_of(teacher, "Ida Moss"),
    ):
        answers = ida.get(path), ida.client.get(path, follow_redirects=True)
        assert [answer.status_code for answer in answers] == [200, 200], path
        seen += [answer.text for answer in answers]
    assert [text for text in seen if "QX-00412" in text] == []


def test_a_nickname_leaves_no_surname_behind(app, teacher):
    [seat] = send(teacher, "First name,Last name/Ida,Moss")["students"]
    teacher.do(f"/students/{seat['id']}/rename", name="Ida B. Moss")
    assert "'Moss'" in repr(run_sql(app, "SELECT surname FROM seats"))
    teacher.do(f"/students/{seat['id']}/rename", generate=1)
    assert "Moss" not in repr(run_sql(app, "SELECT * FROM seats"))
