import csv
import io

import pytest

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.boards import TUNNEL
from tests.support.coaching import heard
from webapp.classroom.rounds.mistakes import weakest
from webapp.coach.protocol import Technique
from webapp.coach.review import Skill

pytestmark = pytest.mark.both_databases


@pytest.fixture
def lesson(teacher):
    teacher.open()
    teacher.admit("Ada").begin(*WINNING)
    teacher.admit("Bo").begin(LOSING)
    teacher.admit("Cy").begin(LOSING)
    teacher.admit("Di").begin("2 2", "2 1", "0 3")
    teacher.admit("Ed").begin("3 1")
    teacher.admit("Flo")
    assert teacher.get(f"{teacher.host}/rounds/1").status_code == 409
    teacher.do("/rounds/end")


def test_the_debrief_counts_losses_gambles_traps_and_techniques(teacher, lesson):
    debrief = teacher.see("/rounds/1")
    lost = [{"x": 2, "y": 0, "students": 2}, {"x": 0, "y": 3, "students": 1}]
    assert debrief["losses"] == lost
    assert sorted(debrief["gambles"], key=str) == sorted(
        [*lost, {"x": 3, "y": 1, "students": 1}], key=str
    )
    first, second = debrief["questions"]
    assert (first["students"], first["harmed"], first["move"]) == (2, 2, "dig 2 2")
    assert first["rows"] == ["01++", "01++", "11++", "++++"]
    assert (second["students"], second["risked"]) == (1, {"x": 0, "y": 3, "risk": 1})
    assert first["why_unsafe"].endswith("Now the 1 at 1 0 is full, so there is a gopher at 2 0.")
    students = {one["name"]: one for one in debrief["students"]}
    assert [students[name]["accuracy"] for name in ("Ada", "Bo", "Flo")] == [1, 0, None]
    assert [(one["made"], one["missed"]) for one in students["Bo"]["skills"]] == [(0, 1)]
    page = teacher.visit(f"{teacher.host}/rounds/1")
    assert len(page.select("#heat .hit")) == len(debrief["losses"]) == 2
    by_row = sorted(debrief["gambles"], key=lambda cell: (cell["y"], cell["x"]))
    assert [int(mark.text) for mark in page.select("#heat b")] == [c["students"] for c in by_row]
    teacher.follow("#skills a")
    assert "Review: Ada" in teacher.text and "Try again from here" not in teacher.text


def test_one_slip_does_not_choose_the_technique_to_teach_next(teacher, lesson):
    assert (
        "two overlapping numbers"
        in teacher.visit(f"{teacher.host}/rounds/1").find(id="weakest").text
    )
    common, hard, rare, *_ = Technique
    skills = [
        Skill(90, 15, technique=common),
        Skill(6, 4, technique=hard),
        Skill(0, 1, technique=rare),
    ]
    assert weakest(skills).technique is hard
    assert weakest([Skill(9, 0, technique=common)]) is None


def test_a_question_is_projected_and_then_its_answer(teacher, lesson):
    teacher.visit(f"{teacher.host}/rounds/1")
    page = teacher.follow("#questions a")
    url = teacher.url
    assert teacher.screen in url and not page.select("#answer, [class*=mark-]:not(.mark-named)")
    assert heard(page.h1).startswith("Would you risk 2 0?") and "move" not in teacher.get(url).json
    page = teacher.follow(".primary")
    assert "2 2" in page.find(id="answer").text and not page.select(".gopher")
    assert teacher.host not in str(page)
    teacher.open()
    assert teacher.get(url).status_code == 409


def test_an_answer_says_why_a_blunder_was_sure_to_lose(teacher, ada):
    teacher.open()
    ada.begin(*WINNING[:2], LOSING)
    teacher.do("/rounds/end")
    why = teacher.see("/rounds/1")["questions"][0]["why_unsafe"]
    assert why.endswith("it touches just 1 unexplored cell. So there is a gopher at 2 0.")


def test_escape_has_a_debrief_too(teacher, ada):
    teacher.open(game="escape", layout=TUNNEL)
    ada.begin("down", "up", "down")
    teacher.do("/rounds/end")
    assert teacher.see("/rounds/1")["losses"] == [{"x": 0, "y": 1, "students": 1}]
    teacher.visit(f"{teacher.host}/rounds/1")
    teacher.follow("#questions a")
    assert teacher.follow(".primary").find(id="answer")


def test_a_worksheet_has_a_key_and_an_address_that_is_safe_to_print(teacher):
    teacher.open()
    teacher.visit(teacher.host)
    page = teacher.submit("Print a worksheet")
    assert teacher.url.endswith("/print/worksheet")
    assert "*" not in page.find(id="puzzle").text
    page = teacher.submit("Answer key")
    assert teacher.url.endswith("/print/worksheet") and page.find(id="key").text.count("*") == 3
    assert [mark.text for mark in page.select("#proved b")] == ["✗", "✓", "✓", "✓"]
    key = teacher.host.rpartition("/")[2]
    for game, layout in (("gopher", LESSON), ("escape", TUNNEL)):
        sheet = teacher.post("/print/worksheet", host=key, game=game, layout=layout)
        assert sheet.json["layout"] == layout.split()
    teacher.open(game="escape", layout=TUNNEL)
    teacher.visit(teacher.host)
    sheet = teacher.submit("Print a worksheet").find(id="worksheet").text
    assert "At 0 0, with 3 lives" in sheet and "A check counts" in sheet


def test_a_rounds_level_is_named_wherever_its_board_is(teacher):
    teacher.admit("Ada")
    for deal in "easy", "hard":
        teacher.do("/rounds", game="gopher", preset="small", deal=deal, seed="oak")
        teacher.do("/rounds/start")
        assert teacher.see()["round"]["deal"] == deal
    teacher.open()
    assert teacher.see()["round"]["deal"] is None
    teacher.visit(f"{teacher.host}/rounds/2")
    assert "Small, 10 × 10 · hard level" in teacher.text
    for button in "Print a worksheet", "Answer key":
        assert "Small, 10 × 10 · hard level" in teacher.submit(button).select_one(".sheet").text


def test_the_csv_has_a_row_for_each_student_and_round_and_names_stay_text(teacher):
    kept = ("Zoë", "李雷", 'a,"b";=c', "7", "O'Neil")
    guarded = ("=1+1", "+x", "-x", "@x", "＝2", "007", "1/2")
    students = {name: teacher.admit(name) for name in kept + guarded}
    teacher.open()
    students["Zoë"].begin(*WINNING)
    teacher.open()
    body = teacher.client.get(f"{teacher.host}/results.csv").data
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))
    assert len(rows) == 2 * len(students)
    assert {row["name"] for row in rows} == {*kept, *(f"'{name}" for name in guarded)}
    (won,) = [row for row in rows if row["status"] != "waiting"]
    shown = [won[column] for column in ("name", "round", "place", "turns", "explored_percent")]
    assert shown == ["Zoë", "1", "1", "7", "100"]
