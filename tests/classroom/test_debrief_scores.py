"""The debrief scores a technique only where there is enough to tell."""

from tests.classroom.school import LOSING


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
