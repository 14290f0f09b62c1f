"""A term from end to end: the school's workbook goes in, and a file for Canvas comes out."""

from io import BytesIO

from tests.classroom import pupils
from tests.classroom.assignments.set_work import assign, in_days
from tests.classroom.pupils import Clicker, HintFollower, Quitter, Reasoner
from tests.classroom.school import Student
from tests.classroom.seats.test_roster_files import workbook
from tests.classroom.test_exports import read_as_canvas, table
from tests.support import learning
from webapp.games import marks
from webapp.infra import clock

SHEET = [
    ["Hillside School, class 7B"],
    [],
    ["Student ID", "Last Name", "First Name", "Email"],
    [4105, "Zapata", "José", "jose@school.example"],
    ["00412", "Moss", "Ida", "ida@school.example"],
    [4102, "Lee", "Sam", "sam1@school.example"],
    [4103.0, "Lee", "Sam", "sam2@school.example"],
    [4101, "O’Neil", "Zoë", None],
    [4104, "Abad", "Uma", "uma@school.example"],
]


def test_a_workbook_becomes_a_canvas_file_that_puts_the_class_in_order(
    app, teacher, monkeypatch, pass_time
):
    pupils.seed_the_site(monkeypatch, 1)
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 60)
    # From the ablest. The two Sam Lees differ only in their ids, and 4104 never comes.
    by_ability = {
        "4103": Reasoner(),
        "00412": Quitter(boards=2),
        "4101": HintFollower(),
        "4105": Quitter(boards=1),
        "4102": Clicker(),
    }

    teacher.visit(f"{teacher.host}/students")
    teacher.submit("Preview the names", roster=(BytesIO(workbook(SHEET)), "7B.xlsx"))
    seated = teacher.submit("Add the seats", sort_by="list")
    assert seated.select_one(".notice.good a")["href"].endswith(teacher.host)
    assign(teacher, title="Boards", wins=3, boards=5, hints=1, deadline=in_days(1))
    assign(teacher, title="Later", lesson=learning.FIRST, deadline=in_days(9))
    codes = {one["school_id"]: one["seat_code"] for one in teacher.see("/students")["students"]}
    for school_id, pupil in by_ability.items():
        pupil.do(Student(app, teacher.code, seat_code=codes[school_id]))
    pass_time(2 * clock.DAY)
    teacher.visit(f"{teacher.host}/export")
    _, action, fields = teacher.form_of("Download")
    file = teacher.client.post(action, data=fields, follow_redirects=True).data

    assert [row[:2] for row in table(file)[2:]] == [
        ["José Zapata", "4105"],
        ["Ida Moss", "00412"],
        ["Sam Lee", "4102"],
        ["Sam Lee", "4103"],
        ["Zoë O’Neil", "4101"],
        ["Uma Abad", "4104"],
    ]
    points, grades = read_as_canvas(file, {int(one): one for one in codes})
    assert points == {"1. Boards": "100", "2. Later": "100"}
    in_order = [grades[one]["1. Boards"] for one in (*by_ability, "4104")]
    assert in_order == ["100", "67", "50", "33", "0", "0"]
    assert {one["2. Later"] for one in grades.values()} == {""}
