"""The debrief scores a technique only where there is enough to tell, and counts every chance."""

import pytest

from tests.classroom.assignments.set_work import assign, next_game
from tests.classroom.school import LOSING

FENCE = "S....\n.....\n.*..*"
"""Two overlapping numbers prove 2 2 safe, and the rest is a guess."""
REASONED, GAMBLED = ("2 2", "0 2", "3 2"), ("1 2",)


def test_one_students_single_chance_gets_no_score_but_three_in_a_class_do(teacher):
    teacher.open()
    for name in ("Ada", "Bo", "Cy"):
        teacher.admit(name).begin(LOSING)
    teacher.do("/rounds/end")
    debrief = teacher.see("/rounds/1")
    assert [(one["accuracy"], one["enough"]) for one in debrief["skills"]] == [(0, True)]
    assert [one["enough"] for one in debrief["students"][0]["skills"]] == [False]
    page = teacher.visit(f"{teacher.host}/rounds/1")
    whole_class, ada, *_ = (row.select("td")[-1].text for row in page.select("#skills tbody tr"))
    assert (whole_class, ada) == ("0% 0 of 3", "Not enough to tell")


@pytest.mark.parametrize(("reasoners", "gamblers"), [(5, 3), (1, 6)])
def test_a_classs_figure_counts_all_who_had_the_chance(teacher, reasoners, gamblers):
    teacher.open(layout=FENCE), assign(teacher, game="gopher", layout=FENCE)
    for number, moves in enumerate([REASONED] * reasoners + [GAMBLED] * gamblers):
        student = teacher.admit(f"Pupil {number}")
        student.begin(*moves), student.play(next_game(student), *moves)
    teacher.do("/rounds/end")
    everyone = reasoners + gamblers
    for path in ("/rounds/1", "/markbook"):
        (skill,) = (one for one in teacher.see(path)["skills"] if "two" in one["technique"])
        assert (skill["made"], skill["missed"], skill["lucky"]) == (reasoners, gamblers, 0)
        assert skill["accuracy"] == reasoners / everyone
    teacher.visit(f"{teacher.host}/rounds/1")
    assert f"The class missed it {gamblers} of {everyone} times." in teacher.text


def test_a_students_figure_counts_the_boards_that_went_well(teacher, ada):
    for number, moves in enumerate([REASONED] * 5 + [GAMBLED] * 3, start=1):
        assign(teacher, game="gopher", layout=FENCE)
        ada.play(next_game(ada, number), *moves)
    skill = teacher.see("/markbook")["students"][0]["skills"][1]
    assert (skill["made"], skill["missed"]) == (5, 3)
