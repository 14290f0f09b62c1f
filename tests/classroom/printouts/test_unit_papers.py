"""The unit's plans and puzzle sheets, read off the page and held against enumerated layouts."""

import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from tests.classroom.school import Teacher
from tests.course.puzzle_facts import Facts
from tests.support.server import Client
from webapp.classroom.unit.weeks import WEEKS
from webapp.course.puzzles import Puzzle

PATHS = ("/print/plan", "/print/puzzles")
each_week = pytest.mark.parametrize("week", WEEKS, ids=lambda week: str(week.number))


def ask_for(teacher, path, week):
    return teacher.post(path, host=teacher.host.rpartition("/")[2], week=week)


def on_paper(teacher, path, week, **more):
    fields = {"host": teacher.host.rpartition("/")[2], "week": week, **more}
    return BeautifulSoup(teacher.client.post(path, data=fields).text, "html.parser")


def facts_in(puzzle):
    return Facts(Puzzle(puzzle["game"], puzzle["question"], puzzle["rows"], puzzle["total"], ()))


def read_board(table):
    """Its cells by letter, and the symbol in each cell."""
    letters, symbols = {}, {}
    for y, row in enumerate(table.tbody("tr")):
        for x, cell in enumerate(row("td")):
            letter = "".join(tag.text for tag in cell.select(".letter"))
            symbols[x, y] = cell.text.strip().removesuffix(letter)
            if letter:
                assert letters.setdefault(letter, (x, y)) == (x, y)
    return letters, symbols


def assert_the_proof_is_on_its_board(part, puzzle):
    facts, (letters, symbols) = facts_in(puzzle), read_board(part.table)
    for cell, symbol in symbols.items():
        if cell not in facts.hidden:
            assert symbol == facts.shown[cell]
        elif symbol.endswith("%"):
            assert abs(float(symbol[:-1]) - 100 * facts.risk(cell)) <= 0.5
        elif symbol:
            assert symbol == {0: "✓", 1: "✗"}.get(facts.risk(cell), "?")
    proof = part.select_one(".proof [aria-hidden]")
    for letter in proof.select(".letter"):
        letter.string = "{} {}".format(*letters[letter.text])
    assert proof.text == puzzle["reason"]


@each_week
@pytest.mark.parametrize("class_name", ["7A", "7B", "7C"])
def test_the_key_is_right_about_the_sheet_as_printed(app, week, class_name):
    teacher = Teacher(app, class_name)
    page = on_paper(teacher, "/print/puzzles", week.number)
    puzzles = ask_for(teacher, "/print/puzzles", week.number).json["puzzles"]
    assert list(dict.fromkeys(puzzle["lesson"] for puzzle in puzzles)) == week.lessons
    answer_key = on_paper(teacher, "/print/puzzles", week.number, answers=1)
    parts = page.select(".puzzles > section"), answer_key.select("#unit-key > section")
    for puzzle, question, key in zip(puzzles, *parts, strict=True):
        facts, (letters, symbols) = facts_in(puzzle), read_board(question.table)
        assert symbols == {c: "" if c in facts.hidden else s for c, s in facts.shown.items()}
        total = re.search(r"(\d+) [a-z ]+ in all", question.text)
        assert (total and int(total[1])) == puzzle["total"]
        assert letters.items() <= read_board(key.table)[0].items()

        risks = {letter: facts.risk(cell) for letter, cell in letters.items()}
        answers = dict(item.text.split(" ", 1) for item in key.select(".answers li"))
        assert answers.keys() == risks.keys()
        if puzzle["question"] == "prove":
            words = {0: "Safe", 1: "Unsafe" if facts.escape else "Gopher"}
            assert answers == {one: words.get(risk, "Can’t tell") for one, risk in risks.items()}
        else:
            for letter, answer in answers.items():
                assert abs(float(answer.partition("%")[0]) - 100 * risks[letter]) <= 0.5
                assert ("safest" in answer) == (risks[letter] == min(risks.values()))
        assert_the_proof_is_on_its_board(key, puzzle)


@each_week
def test_the_answers_in_json_are_right(teacher, week):
    for puzzle in ask_for(teacher, "/print/puzzles", week.number).json["puzzles"]:
        risks = [facts_in(puzzle).risk(tuple(cell)) for cell in puzzle["ask"]]
        safest = min(risks) if puzzle["question"] == "safest" else 0
        by_cell = list(zip(puzzle["ask"], risks, strict=True))
        assert puzzle["safe"] == [cell for cell, risk in by_cell if risk == safest]
        if puzzle["question"] == "prove":
            assert puzzle["hazard"] == [cell for cell, risk in by_cell if risk == 1]
        else:
            assert puzzle["risks"] == pytest.approx(risks)


def test_a_class_keeps_its_sheet_in_another_process_and_with_new_links(teacher, app, server):
    sheet = ask_for(teacher, "/print/puzzles", 2).json
    host = teacher.do("/links")["host_url"].rpartition("/")[2]
    assert Client(server.url).post("/print/puzzles", host=host, week=2).json == sheet
    assert ask_for(Teacher(app), "/print/puzzles", 2).json != sheet


@each_week
def test_a_plan_fills_one_lesson_and_has_a_true_example(teacher, week):
    plan = ask_for(teacher, "/print/plan", week.number).json
    stages = plan["outline"]
    assert stages[0]["start"] == 0 and 45 <= stages[-1]["end"] == plan["minutes"] <= 60
    assert all(one["end"] == following["start"] for one, following in pairwise(stages))
    assert plan["example"]["lesson"] in week.lessons
    page = on_paper(teacher, "/print/plan", week.number)
    assert_the_proof_is_on_its_board(page.select_one(".worked"), plan["example"])


def test_a_plan_lists_its_weeks_assignments(teacher):
    assert [
        item.text for item in on_paper(teacher, "/print/plan", 3).select("#assignments li")
    ] == [
        "What a digit counts",
        "Across the edge",
        "Two digits together",
        "Win 2 boards of Escape: Small, Logic",
        "Win 3 boards of Gopher Hunt: Small, Tricky",
    ]


def test_in_the_second_example_one_number_settles_nothing_and_the_top_ones_share_cells(teacher):
    facts = facts_in(ask_for(teacher, "/print/plan", 2).json["example"])
    assert facts.settled_by(["chaining"]) == {}
    first, second = sorted(cell for cell, number in facts.numbers.items() if number == 1)[:2]
    assert (first[1], second[1]) == (0, 1)
    assert set() < facts.near[first] & facts.hidden < facts.near[second] & facts.hidden


@pytest.mark.parametrize("path", PATHS)
def test_a_wrong_week_or_host_is_refused(teacher, path):
    for week in ("", "0", "5", "-1", "two", "9" * 30):
        answer = ask_for(teacher, path, week)
        assert (answer.status_code, answer.json["code"]) == (422, "bad_field")
        assert "from 1 to 4" in answer.json["error"]
    for host in ("", teacher.code, teacher.screen.rpartition("/")[2]):
        assert teacher.post(path, host=host, week=1).json["code"] == "no_such_class"


@pytest.mark.parametrize("path", PATHS)
def test_printing_counts_as_an_analysis(make_app, pass_time, path):
    teacher = Teacher(make_app(analyses_per_minute=1))
    assert [ask_for(teacher, path, 1).status_code for _ in range(2)] == [200, 429]


def test_a_sheet_holds_no_answer_and_leads_to_its_key_and_back(teacher):
    teacher.visit(f"{teacher.host}/assignments")
    sheet = teacher.submit("Puzzle sheet for week 2").select_one("main")
    assert not sheet.select(".proof, .answers") and not {"✓", "✗"} & set(sheet.text)
    key = teacher.submit("Answer key")
    assert key.h1.text == "Answer key for week 2" and not key.find(id="puzzles")
    assert teacher.submit("Students’ sheet").select_one("main") == sheet
