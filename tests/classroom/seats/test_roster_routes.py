"""Previewing and seating a roster, as a bot and through the pages' forms."""

import pytest

from tests.classroom.school import Teacher

TABLE = "First name,Last name,Email\nIda,Moss,ida@school.example\n\nTom,Li,tom@school.example"


def seated(teacher):
    return [student["name"] for student in teacher.see("/students")["students"]]


def stored(tmp_path):
    return b"".join(path.read_bytes() for path in sorted(tmp_path.glob("data/*.*[!m]")))


def test_a_preview_stores_nothing_and_foretells_the_seating(teacher, ada, tmp_path):
    roster = f"{TABLE}\nada,,\nIDA,MOSS,\n{'x' * 31},,\n,,uma@school.example"
    before = stored(tmp_path)
    preview = teacher.post(f"{teacher.host}/students", roster=roster, preview=1, locked=1)
    assert (preview.status_code, preview.json["names"]) == (200, ["Ida Moss", "Tom Li"])
    assert stored(tmp_path) == before
    skipped = preview.json["skipped"]
    assert [line["line"] for line in skipped] == [1, 5, 6, 7, 8]
    assert all(line["text"] == roster.split("\n")[line["line"] - 1] for line in skipped)
    assert len({line["reason"] for line in skipped}) == len(skipped)
    answer = teacher.post(f"{teacher.host}/students", roster=roster)
    assert (answer.status_code, answer.json["added"], answer.json["skipped"]) == (201, 2, skipped)
    assert seated(teacher) == ["Ada", "Ida Moss", "Tom Li"]
    assert b"Ida Moss" in stored(tmp_path) and b"school.example" not in stored(tmp_path)


def test_a_bot_may_choose_columns(teacher):
    preview = teacher.do("/students", roster=TABLE, preview=1, column=[2, 1])
    assert preview["names"] == ["Moss Ida", "Li Tom"]
    assert [column["chosen"] for column in preview["columns"]] == [True, True, False]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [("Name\n\n", "no names"), ("\n" + "x" * 31, "Line 2: A nickname"), ("a@b.example", "address")],
)
def test_a_roster_that_seats_nobody_is_refused_and_stays_in_the_form(teacher, roster, cause):
    answer = teacher.post(f"{teacher.host}/students", roster=roster, locked=1)
    assert (answer.json["code"], cause in answer.json["error"]) == ("bad_roster", True)
    assert not teacher.see()["locked"]
    page = teacher.client.post(f"{teacher.host}/students", data={"roster": roster})
    assert f">\n{roster}</textarea>" in page.text


def test_a_form_post_without_a_preview_seats_at_once_and_tells_of_the_rest(teacher):
    path = f"{teacher.host}/students"
    answer = teacher.client.post(path, data={"roster": "Name\nIda"})
    assert answer.status_code == 303
    assert "1 line got no seat" in teacher.visit(answer.location).text
    assert "Line 1 has “sam”" in teacher.client.post(path, data={"roster": "Sam\nsam"}).text
    assert seated(teacher) == ["Ida", "Sam"]


def test_an_edited_name_loses_its_address_and_a_full_class_keeps_the_edits(make_app):
    teacher = Teacher(make_app(max_seats=2))
    teacher.admit("Ada")
    path = f"{teacher.host}/students"
    rows = {"edited": 1, "name-0": "Ida <ida@school.example>", "tick-0": 1, "name-1": "Tommy"}
    full = teacher.client.post(path, data=rows | {"tick-1": 1})
    assert (full.status_code, 'value="Tommy"' in full.text) == (409, True)
    teacher.client.post(path, data=rows)
    assert seated(teacher) == ["Ada", "Ida"]


def test_the_students_page_says_when_its_join_link_is_of_no_use_to_others(teacher):
    assert teacher.visit(f"{teacher.host}/students").find(id="unreachable")
    assert not teacher.visit(f"http://school.example{teacher.host}/students").find(id="unreachable")
