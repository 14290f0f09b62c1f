"""The markbook: its figures, its advice and its file."""

import csv
import io
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.assignments.set_work import (
    assign,
    click_at_random,
    in_days,
    lose,
    master,
    next_game,
    reason_out,
    row_of,
    seat_id,
)
from tests.classroom.school import LESSON, LOSING, WINNING
from tests.sentences.pseudo_locale import pseudo_language
from tests.support import learning
from tests.support.coaching import follow_hints
from webapp.classroom.assignments import growth
from webapp.classroom.assignments.markbook import Markbook
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.exports import markbook_csv
from webapp.classroom.spreadsheets import as_text
from webapp.course.mastery import Progress
from webapp.sentences import speaking

TRICKY = {"game": "gopher", "preset": "small", "deal": "tricky", "seed": "markbook"}


def tries(skill):
    """The safe moves, with any that only many games can tell from luck, and the misses."""
    return skill["made"] + skill["lucky"], skill["missed"]


def from_reviews(student, views, technique):
    """What the games' own reviews add up to."""
    total = Counter()
    for view in views:
        for skill in student.get(f"/games/{view['id']}/review").json["skills"]:
            if skill["technique"] == technique:
                total.update(made=skill["made"] + skill["lucky"], missed=skill["missed"])
    return total["made"], total["missed"]


@pytest.mark.both_databases
def test_growth_sets_the_first_boards_against_the_latest(teacher, ada, bo):
    chance = random.Random(1)
    assign(teacher, **TRICKY, boards=4), assign(teacher, **TRICKY | {"seed": "later"}, boards=4)
    blind = [click_at_random(ada, next_game(ada), chance) for _ in range(4)]
    careful = [reason_out(ada, next_game(ada, 2)) for _ in range(4)]
    others = [reason_out(bo, next_game(bo)) for _ in range(2)]
    teacher.do("/assignments/1/close"), teacher.do("/assignments/2/close")
    for skill in row_of(teacher, "Ada")["skills"]:
        assert tries(skill) == from_reviews(ada, blind + careful, skill["technique"])
    one = row_of(teacher, "Ada")["skills"][0]
    assert one["technique"] == "one number" and one["first"]["enough"]
    came_up = [view for view in blind + careful if any(from_reviews(ada, [view], "one number"))]
    half = len(came_up) // 2
    assert tries(one["first"]) == from_reviews(ada, came_up[:half], "one number")
    assert tries(one["latest"]) == from_reviews(ada, came_up[-half:], "one number")
    assert (one["first"]["accuracy"], one["latest"]["accuracy"]) == (0, 1)
    whole_class = teacher.see("/markbook")["skills"][0]
    bos_first = from_reviews(bo, others[:1], "one number")
    assert tries(whole_class["first"])[0] == tries(one["first"])[0] + bos_first[0]

    teacher.do("/assignments/2/delete")
    assert tries(row_of(teacher, "Ada")["skills"][0]) == from_reviews(ada, blind, "one number")


def test_neither_luck_nor_hints_show_as_mastery(teacher, ada, bo):
    chance = random.Random(2)
    assign(teacher, **TRICKY, boards=60, hints=1)
    for _ in range(60):
        click_at_random(ada, next_game(ada), chance)
    assert follow_hints(bo, next_game(bo))["status"] == "won"
    skills = row_of(teacher, "Ada")["skills"]
    assert sum(one["made"] for one in skills) == 0 < sum(one["missed"] for one in skills)
    assert {tries(one) for one in row_of(teacher, "Bo")["skills"]} == {(0, 0)}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.booleans(), max_size=14))
def test_no_try_is_both_first_and_latest(results):
    progress, record = Progress("any"), growth.Record()
    for right in results:
        progress, record = progress.after(right, 1), record.after(growth.Tries(right, not right))
    size = min(len(results) // 2, 5)
    parts = results, results[:size], results[len(results) - size :]
    expected = tuple(growth.Tries(sum(part), len(part) - sum(part)) for part in parts)
    assert growth.in_lesson(progress) == record.growth == expected


def test_one_click_assigns_the_lesson_to_those_who_lack_it(teacher, ada, bo):
    teacher.admit("Cy")
    assign(teacher, lesson="one-two")
    master(ada, "one-two")
    teacher.visit(f"{teacher.host}/markbook")
    assert "2 students have not mastered “ The 1-2 pattern ”. It is assigned" in teacher.text
    teacher.do("/assignments/1/close")
    teacher.visit(f"{teacher.host}/markbook")
    teacher.submit("Assign this lesson")
    made = teacher.see("/assignments/2")
    assert made["lesson"] == "one-two" and not made["everyone"]
    assert [one["name"] for one in made["students"]] == ["Bo", "Cy"]


def test_a_debrief_ends_with_the_lesson_that_the_class_missed(teacher, ada, bo):
    cy = teacher.admit("Cy")
    teacher.open()
    ada.begin(LOSING), bo.begin(LOSING), cy.begin(*WINNING)
    teacher.do("/rounds/end")
    ada.visit(f"/games/{ada.get(ada.class_page).json['game_id']}")
    lesson = ada.page.select_one("#loss-lesson")["href"].rpartition("/")[2].partition("?")[0]
    master(cy, lesson)
    page = teacher.visit(f"{teacher.host}/rounds/1")
    assert len(page.select("table.ink-board")) == 1
    assert "2 students have not mastered" in page.select_one("#what-next").text
    teacher.submit("Assign this lesson")
    made = teacher.see("/assignments/1")
    assert (made["lesson"], len(made["students"])) == (lesson, 2)


def test_the_grid_says_what_each_figure_is_and_skips_techniques_not_met(teacher, ada, bo):
    assign(teacher, lesson=learning.FIRST), assign(teacher, boards=2)
    learning.work(ada, "01111")
    for _ in range(2):
        lose(ada, next_game(ada, 2))
    page = teacher.visit(f"{teacher.host}/markbook")
    assert [cell.text for cell in page.select("#techniques thead th")] == ["Student", "One number"]
    assert [(cell.text, cell.get("class")) for cell in page.select("#markbook td")] == [
        *(("0 1 of 2 done", None), ("100 1 of 2 done", None)),
        *(("0 Done", ["done", "weak"]), ("100 Done", ["done"])),
        *(("To do", ["todo"]), ("To do", ["todo"])),
    ]
    boards, lesson = (one.text for one in page.select("#key li"))
    assert boards.startswith("2 ") and "wins" in boards
    assert lesson.startswith("1 ") and "puzzles" in lesson


def test_the_class_average_counts_missed_work_and_waits_for_those_with_more_time(teacher, ada, bo):
    teacher.admit("Cy")
    assign(teacher, game="gopher", layout=LESSON)
    ada.play(next_game(ada), *WINNING)
    teacher.do("/assignments/1/close")
    teacher.do(f"/assignments/1/students/{seat_id(teacher, 'Cy')}/extend", deadline=in_days(1))
    cells = teacher.visit(f"{teacher.host}/markbook").select("#markbook td")
    assert [one.text for one in cells] == ["50 1 of 3 done", "100 Done", "0 Missed", "More time"]


def test_a_cell_opens_the_work_and_its_mistakes(teacher, ada):
    assign(teacher, lesson=learning.FIRST), assign(teacher, boards=2)
    learning.work(ada, "101")
    lose(ada, next_game(ada, 2))
    teacher.visit(f"{teacher.host}/markbook")
    boards, lesson = (link["href"] for link in teacher.page.select("#markbook td.started a"))
    assert len(teacher.visit(lesson).select(".mistake")) == 1 and "Puzzle 2" in teacher.text
    (mistake,) = teacher.get(teacher.url).json["mistakes"]
    assert mistake["said"] != mistake["answer"]
    teacher.visit(f"{teacher.host}/{boards}")
    assert "Board 1 Lost" in teacher.text and "1 needless risk" in teacher.text
    assert "Ada" in teacher.follow("#games a").text


@pytest.mark.parametrize(("query", "separator"), [("", ","), ("?separator=semicolon", ";")])
def test_the_file_has_a_row_for_each_student(teacher, ada, query, separator):
    teacher.do("/students", roster="May 2\nTRUE\n=1+1\nZoë; “李”")
    assign(teacher, title="=A; B, C", game="gopher", layout=LESSON)
    assign(teacher, lesson=learning.FIRST, student=[seat_id(teacher, "Ada")])
    ada.play(next_game(ada), *WINNING)
    master(ada)
    data = teacher.client.get(f"{teacher.host}/markbook.csv{query}").data
    assert data.startswith(b"\xef\xbb\xbfname" + separator.encode())
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    by_name = {row["name"]: row for row in rows}
    assert {"Ada", "'May 2", "'TRUE", "'=1+1"} <= by_name.keys()
    assert len(rows) == len(teacher.see("/students")["students"])
    columns = ("done", "lessons_mastered", "1. =A; B, C: won", "1. =A; B, C: place")
    assert [by_name["Ada"][name] for name in columns] == ["2", "1", "1", "1"]
    assert [by_name["'TRUE"][name] for name in columns] == ["0", "0", "0", ""]
    assert by_name["'TRUE"]["2. A full number: state"] == ""


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_the_columns_line_up_when_both_separators_split(teacher, separator):
    teacher.admit("Lee; Ann, Jr")
    assign(teacher), assign(teacher, title='Mon; "Tue"')
    text = teacher.client.get(f"{teacher.host}/markbook.csv?separator={separator}").text
    headings, row = csv.reader(text.replace(";", ",").splitlines())
    assert len(headings) == len(row)
    assert headings[-1] == '2. Mon, "Tue": won'


def test_the_headings_are_the_same_in_every_language():
    markbook = Markbook([Assignment(number=1, lesson="one-two")], [])
    with speaking(pseudo_language()):
        assert b'"1. The 1-2 pattern: state"' in markbook_csv(markbook, ",")


@pytest.mark.parametrize(
    "name",
    [
        *("May 2", "2 May", "SEPT2", "March-1", "Jan 2, 2020", "3 de mayo", "1. Mai", "2 pm"),
        *("TRUE", "false", "Wahr", "#N/A", "€5", "5 €", "007", "1/2", "1e5", "=1+1", "@x", "＝1"),
    ],
)
def test_names_that_a_spreadsheet_would_rewrite_are_guarded(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["May", "April Lee", "Pupil 2", "Truest", "42", "R2-D2", "李 2"])
def test_other_names_are_left_alone(name):
    assert as_text(name) == name
