"""A size typed in the editor also counts for the buttons that leave it."""

from tests.classroom.school import LESSON


def test_a_round_has_the_size_that_was_typed(teacher, ada):
    teacher.visit(f"{teacher.host}/editor")
    teacher.submit("Open the round", layout=LESSON, columns="6", lobby=None)
    assert [len(row) for row in ada.begin()["rows"]] == [6] * 4


def test_a_worksheet_has_the_size_that_was_typed(teacher):
    teacher.visit(f"{teacher.host}/editor")
    sheet = teacher.submit("Print as a worksheet", layout=LESSON, rows="7")
    assert [len(row("td")) for row in sheet.select("#puzzle tbody tr")] == [4] * 7
    assert teacher.submit("Back to the editor").textarea.text.split()[4:] == ["...."] * 3


def test_a_bad_size_opens_no_round(teacher):
    teacher.visit(f"{teacher.host}/editor")
    page = teacher.submit("Open the round", layout=LESSON, columns="wide")
    assert "“wide”" in page.find(role="alert").text
    assert teacher.see()["round"] is None
