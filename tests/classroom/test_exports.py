"""Export: what each file holds, and what Canvas and Moodle make of it."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.assignments.set_work import assign, in_days, lose, master, next_game, seat_id
from tests.classroom.school import LESSON, LOSING, WINNING, Teacher
from tests.support import learning
from tests.support.player import Player
from tests.support.sql import run_sql
from webapp.classroom.assignments.markbook import Markbook, StudentRow, grade
from webapp.classroom.assignments.models import Assignment, Work
from webapp.classroom.exports import canvas_csv
from webapp.classroom.seats.models import Seat
from webapp.classroom.spreadsheets import as_id
from webapp.infra import clock

DRAWN = {"game": "gopher", "layout": LESSON}
CANVAS_TOTALS = [
    *(f"{when} {what}" for when in ("Current", "Final") for what in ("Score", "Points", "Grade")),
    *(f"Override {what}" for what in ("Score", "Grade", "Status")),
]


def download(teacher, query):
    answer = teacher.client.get(f"{teacher.host}/markbook.csv?{query}")
    assert (answer.status_code, answer.mimetype) == (200, "text/csv")
    return answer.data


def table(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))


def scores(teacher):
    return {row[0]: row[2:] for row in table(download(teacher, "format=scores"))[1:]}


def give_ids(teacher, **ids):
    for name, id in ids.items():
        run_sql(teacher.app, "UPDATE seats SET school_id = :id WHERE name = :n", id=id, n=name)


def read_as_canvas(data, users, own_assignments=()):
    """What its lib/gradebook_importer.rb makes of a file: points by title, and marks by user.

    `users` are the course's names by Canvas's id, and `own_assignments` the ids of its work.
    """
    # It leaves the byte-order mark in the first heading, where a quote after it is an error.
    text = data.decode()
    assert not text.startswith('\ufeff"')

    def width(separator):
        try:
            first_lines = csv.reader(text.splitlines()[:3], delimiter=separator, strict=True)
            widths = set(map(len, first_lines))
        except csv.Error:
            return 0
        return widths.pop() if len(widths) == 1 else 0

    headings, *rows = csv.reader(io.StringIO(text), delimiter=max(",;", key=width))
    assert len(headings) > 3
    assert all(map(str.__contains__, headings, ("Student", "ID", "Section")))
    columns = {}
    for title in headings[3:]:
        if not any(total in title for total in CANVAS_TOTALS):
            id = re.fullmatch(r".*\s\((\d+)\)", title)
            theirs = id and int(id[1]) in own_assignments
            columns[int(id[1]) if theirs else title] = headings.index(title)
    points, marks = {}, {}
    for row in rows:
        cells = {title: row[index] for title, index in columns.items()}
        if "Points Possible" in row[0]:
            points = cells
        else:
            marks[users.get(int(re.match(r"\d*", row[1])[0] or 0), row[0])] = cells
    return points, marks


def read_as_moodle(data, separator, id_numbers):
    """What its grade/import/csv makes of a file, with `school_id` mapped to the ID number."""
    headings, *rows = table(data, separator)
    marks = {}
    for row in rows:
        assert len(row) == len(headings)
        cells = dict(zip(headings, map(str.strip, row), strict=True))
        user = id_numbers[cells.pop("school_id")]
        del cells["name"]
        marks[user] = {title: float(cell) if cell else None for title, cell in cells.items()}
    return marks


@pytest.fixture
def marked(teacher, ada, bo):
    """Ada won a board that has closed, and Bo never came. A second is not due yet."""
    assign(teacher, **DRAWN, title="Mon; “Tue”, Wed")
    assign(teacher, **DRAWN, title="Mon; “Tue”, Wed", deadline=in_days(2))
    ada.play(next_game(ada), *WINNING)
    teacher.do("/assignments/1/close")
    return "1. Mon; “Tue”, Wed", "2. Mon; “Tue”, Wed"


@pytest.mark.both_databases
@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_canvas_finds_each_student_by_id_or_else_by_name(teacher, marked, separator):
    give_ids(teacher, Ada="4102")
    data = download(teacher, f"format=canvas&separator={separator}")
    points, marks = read_as_canvas(data, {4102: "Ada Lovelace", 7: "Bo"})
    first, second = marked
    assert points == {first: "100", second: "100"}
    assert marks == {"Ada Lovelace": {first: "100", second: ""}, "Bo": {first: "0", second: ""}}
    assert table(data, ",;"[separator == "semicolon"])[:3] == [
        ["Student", "ID", "Section", first, second],
        ["Points Possible", "", "", "100", "100"],
        ["Ada", "4102", "", "100", ""],
    ]


@pytest.mark.parametrize("separator", ",;")
def test_moodle_finds_each_student_by_the_id_as_it_was_given(teacher, marked, separator):
    give_ids(teacher, Ada="00412", Bo="1E5")
    data = download(teacher, f"format=scores&separator={separator}")
    first, second = marked
    assert table(data, separator)[0] == ["name", "school_id", first, second]
    assert read_as_moodle(data, separator, {"00412": "ada", "1E5": "bo"}) == {
        "ada": {first: 100, second: None},
        "bo": {first: 0, second: None},
    }


_TRAPS = [*CANVAS_TOTALS, "Points Possible", "(12)", "Quiz", " ", " ", ";", ",", '"', "=1", "é"]
_TEXTS = st.lists(st.sampled_from(_TRAPS), min_size=1, max_size=4).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(_TEXTS, min_size=1, max_size=3), _TEXTS, st.sampled_from(",;"))
def test_no_title_or_name_misleads_canvas(titles, name, separator):
    every = [Assignment(str(n), number=n, title=one) for n, one in enumerate(titles * 2, 1)]
    work = {
        one.id: Work(one.id, "s", "done", 1, 1, 0, 0, True, "set", None, score=one.number)
        for one in every
    }
    seat = Seat("s", "c", name, name, "", 0, school_id="7")
    data = canvas_csv(Markbook(every, [StudentRow(seat, work, {}, {}, False)]), separator)
    points, marks = read_as_canvas(data, {7: "them"}, own_assignments=[12])
    assert 12 not in points and list(points.values()) == ["100"] * len(every)
    assert list(marks["them"].values()) == [one.id for one in every]


@pytest.mark.parametrize("format", ["canvas", "scores", "detail"])
def test_no_cell_is_a_formula(teacher, format):
    teacher.admit("=1+1"), teacher.admit("Ada")
    give_ids(teacher, Ada="=2+2")
    assign(teacher, title="=3+3"), assign(teacher, title="Mai")
    cells = [cell for row in table(download(teacher, f"format={format}")) for cell in row]
    assert {"'=1+1", "'=2+2"} <= set(cells) and "2. Mai" not in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_only_an_id_that_would_run_is_guarded():
    kept, guarded = ["00412", "1/2", "1e5", "A-17", "TRUE"], ["=1", "+A1", "-1+2", "@x", "＝1"]
    assert list(map(as_id, [*kept, None])) == [*kept, ""]
    assert list(map(as_id, guarded)) == [f"'{one}" for one in guarded]


@pytest.mark.both_databases
def test_unfinished_work_is_blank_until_that_students_deadline(teacher, ada, bo, pass_time):
    cy, _ = teacher.admit("Cy"), teacher.admit("Di")
    assign(teacher, lesson=learning.FIRST, deadline=in_days(1))
    assign(teacher, **DRAWN, deadline=in_days(1), student=[seat_id(teacher, "Ada")])
    assign(teacher, opens=in_days(9))
    master(ada), learning.work(bo, "1"), learning.work(cy, "1")
    lose(ada, next_game(ada, 2))
    teacher.do(f"/assignments/1/students/{seat_id(teacher, 'Cy')}/extend", deadline=in_days(3))
    blank, zero = ["", "", ""], ["0", "", ""]
    assert scores(teacher) == {"Ada": ["100", "0", ""], "Bo": blank, "Cy": blank, "Di": blank}
    pass_time(2 * clock.DAY)
    assert scores(teacher) == {"Ada": ["100", "0", ""], "Bo": zero, "Cy": blank, "Di": zero}
    pass_time(2 * clock.DAY)
    assert scores(teacher)["Cy"] == zero


@pytest.mark.parametrize(
    ("deadline", "changes", "expected"),
    [
        (1, {"state": "started", "score": 33}, None),
        (None, {"state": "started", "score": 33}, 33),
        (None, {"state": "started", "score": 0}, None),
        (None, {"state": "started", "score": 33, "extended_to": 1}, None),
        (1, {"state": "missed", "score": 33}, 33),
        (1, {"state": "done", "score": 67, "being_marked": True}, None),
    ],
)
def test_a_running_score_is_a_grade_only_with_nothing_to_wait_for(deadline, changes, expected):
    work = Work("a", "s", "todo", 1, 1, 0, 0, True, "set", None)._replace(**changes)
    assert grade(Assignment(deadline=deadline), work) == expected


def test_the_opening_check_is_no_column_of_a_gradebook():
    checks = [Assignment(number=1, title="A", check="before"), Assignment(number=2, title="B")]
    assert table(canvas_csv(Markbook(checks, []), ","))[0][3:] == ["2. B"]


def test_the_detail_holds_both_other_files_and_the_scores(teacher, ada, bo, marked):
    give_ids(teacher, Ada="00412")
    for player, moves in ((ada, WINNING), (bo, [LOSING])):
        teacher.open(), player.begin(*moves), teacher.do("/rounds/end")
    detail, plain = table(download(teacher, "format=detail")), table(download(teacher, ""))
    assert [row[: len(plain[0])] for row in detail] == plain
    by_name = {row[0]: dict(zip(detail[0], row, strict=True)) for row in detail[1:]}
    assert [by_name["Ada"][one] for one in ("school_id", f"{marked[0]}: score")] == ["00412", "100"]
    (_, _, *parts), *results = table(teacher.client.get(f"{teacher.host}/results.csv").data)
    assert len(results) == 4
    for name, number, *cells in results:
        assert [by_name[name][f"Round {number}: {part}"] for part in parts] == cells


def test_a_gradebooks_titles_are_in_the_classs_language_whoever_exports(teacher):
    assign(teacher, lesson=learning.FIRST)
    path = f"{teacher.host}/markbook.csv?format=canvas"
    assert "1. A full number" in teacher.client.get(path, headers={"Accept-Language": "es"}).text
    teacher.do("/settings", language="es")
    assert table(teacher.client.get(path).data)[0] == [
        *("Student", "ID", "Section", "1. Un número lleno")
    ]


def test_the_page_remembers_a_choice_for_this_browser_alone(app, teacher, marked):
    def chosen(player):
        page = player.visit(f"{teacher.host}/export")
        return [one["value"] for one in page.select("form.export [checked]")]

    before = download(teacher, "")
    download(teacher, "format=scores&separator=semicolon")
    assert chosen(teacher) == ["canvas", "comma"]
    for _ in range(2):
        _, action, fields = teacher.form_of("Download", format="scores", separator="semicolon")
        answer = teacher.client.post(action, data=fields, follow_redirects=True)
        assert answer.data.startswith(b"\xef\xbb\xbfname;school_id;")
        assert f"scores-{teacher.code}.csv" in answer.headers["Content-Disposition"]
        assert chosen(teacher) == ["scores", "semicolon"]
    assert teacher.see("/export") == {"format": "scores", "separator": "semicolon"}
    assert chosen(Player(app)) == ["canvas", "comma"]
    assert download(teacher, "") == before


@pytest.mark.parametrize(("field", "value"), [("format", "moodle"), ("separator", "tab")])
def test_an_unknown_choice_is_refused_and_not_remembered(teacher, field, value):
    for answer in (
        teacher.get(f"{teacher.host}/markbook.csv?{field}={value}"),
        teacher.post(f"{teacher.host}/export", **{field: value}),
    ):
        assert (answer.status_code, answer.json["code"]) == (422, "bad_field")
        assert field in answer.text and value in answer.text
    assert teacher.see("/export") == {"format": "canvas", "separator": "comma"}


def test_the_page_says_what_would_go_wrong_in_an_import(app):
    teacher = Teacher(app)
    teacher.admit("Ada"), teacher.admit("Bo")
    assert "nothing to import" in teacher.visit(f"{teacher.host}/export").text
    assign(teacher)
    assert "no school ids" in teacher.visit(teacher.url).select_one("#without-id").text
    give_ids(teacher, Ada="1")
    notice = teacher.visit(teacher.url).select_one("#without-id").text
    assert "1 student has no school id" in notice and "Bo" in notice and "Ada" not in notice
    give_ids(teacher, Bo="2")
    assert not teacher.visit(teacher.url).select("main .notice")
