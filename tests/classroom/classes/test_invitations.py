"""What the host's pages tell people about getting in."""

import pytest

from tests.classroom.school import Teacher


def test_a_locked_class_still_shows_the_code_that_a_late_arrival_needs(teacher):
    teacher.do("/students", roster="Ada", locked=1)
    for path in (teacher.screen, teacher.host, f"{teacher.host}/students"):
        page = teacher.visit(path)
        assert page.select_one("#class-code").text == teacher.code
        assert "localhost/join" in str(page) and "seat code" in teacher.text


@pytest.mark.parametrize(
    ("settings", "warned"), [({}, True), ({"public_url": "http://10.0.0.7"}, False)]
)
def test_a_link_that_works_only_on_this_computer_says_so(make_app, settings, warned):
    teacher = Teacher(make_app(**settings))
    teacher.do("/students", roster="Ada")
    pages = [*map(teacher.visit, (teacher.screen, teacher.host, f"{teacher.host}/settings"))]
    pages.append(teacher.visit(f"{teacher.host}/students"))
    for page in (*pages, teacher.submit("Print the seat codes")):
        assert ("only on this computer" in page.text and "--lan" in page.text) == warned
