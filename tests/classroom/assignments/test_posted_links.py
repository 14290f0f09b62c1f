"""The link to an assignment that a teacher posts, whoever opens it."""

import pytest

from tests.classroom.assignments.set_work import assign, in_days, seat_id
from tests.classroom.school import Teacher


@pytest.fixture
def link(teacher):
    assign(teacher, title="First")
    return teacher.see(f"/assignments/{assign(teacher, title='Second')}")["student_url"]


def landed(player):
    """The assignment's title, and whose it is."""
    return player.page.h1.text, player.page.select_one("#whose-seat b").text


def test_a_new_student_joins_and_lands_on_it(teacher, link, player):
    assert (
        teacher.visit(f"{teacher.host}/assignments/2").find(id="assignment-link")["value"] == link
    )
    player.visit(link)
    player.submit("Join", name="")
    assert player.response.status_code == 422
    player.submit("Español"), player.submit("English")
    player.submit("Join", name="Ada")
    assert player.url == link and landed(player) == ("Second", "Ada")
    player.submit("Continue")
    assert "/games/" in player.url
    assert player.page.select_one("#seat-name")["href"] == "/join"


def test_a_seat_code_lands_on_it_after_a_slip_in_a_locked_class(teacher, link, ada, player):
    teacher.do("/settings", locked=1)
    player.visit(link)
    player.submit("Take my seat", seat_code="22222-22222")
    assert player.page.find(id="code")["value"] == teacher.code
    player.submit("Take my seat", seat_code=ada.seat["seat_code"])
    assert landed(player) == ("Second", "Ada")


def test_the_link_lasts_through_the_waiting_list(teacher, link, ada, player):
    def ask():
        player.submit("Join", name="Ada")
        player.submit("It is my seat: ask my teacher to let me in")
        return teacher.see("/waiting")["waiting"][0]["id"]

    player.visit(link)
    ask(), player.submit("Stop waiting")
    teacher.do("/waiting/refuse", waiting=ask())
    player.visit(player.url)
    assert "You were not let in" in player.text
    teacher.do(f"/waiting/{ask()}/admit")
    player.visit(player.page.find(id="live")["data-url"])
    assert landed(player) == ("Second", "Ada")


@pytest.mark.parametrize("leaves_first", [True, False])
def test_the_next_student_at_a_computer_lands_on_their_own(link, ada, bo, leaves_first):
    ada.visit(link)
    assert landed(ada) == ("Second", "Ada")
    ada.follow("#seat-name")
    if leaves_first:
        ada.submit("Leave")
    answer = {} if leaves_first else {"keep": "0"}
    ada.submit("Take my seat", seat_code=bo.seat["seat_code"], **answer)
    assert landed(ada) == ("Second", "Bo")


def test_a_seat_in_another_class_never_opens_that_classs_assignment(app, link, player):
    other = Teacher(app, "8C")
    assign(other), assign(other)
    player.visit(link)
    player.submit("Take my seat", seat_code=other.admit("Cy").seat["seat_code"])
    assert "This assignment is for another class" in player.text
    player.submit("Join", name="Cy", keep="1")
    assert landed(player) == ("Second", "Cy")


def test_work_that_is_not_theirs_says_so_and_shows_nothing_of_it(teacher, ada, bo):
    assign(teacher, title="Secret", student=[seat_id(teacher, "Bo")], opens=in_days(2))
    assign(teacher, title="Secret", opens=in_days(2))
    for number, words in ((1, "not on your list"), (2, "has not opened"), (9, "not on your list")):
        address = f"{ada.class_page}/assignments/{number}"
        ada.visit(address)
        assert words in ada.text and "Secret" not in ada.text and "Back to the class" in ada.text
        assert ("Opens" in ada.text) == (number == 2)
        assert ada.response.status_code == 404
        assert ada.get(address).json["code"] == "no_such_assignment"


def test_a_link_tells_a_stranger_nothing_and_leads_nowhere_else(teacher, link, player):
    assert player.get(link).json["code"] == "not_seated"
    player.visit(link)
    real = player.text
    player.visit("/classes/222222/assignments/2")
    assert player.text == real
    for name, wanted in enumerate(("//example.org", f"{teacher.code}-{'9' * 20}", "\0")):
        fields = {"code": teacher.code, "name": f"Student {name}", "keep": 0}
        answer = player.client.post("/join", query_string={"assignment": wanted}, data=fields)
        assert answer.location == f"/classes/{teacher.code}"
