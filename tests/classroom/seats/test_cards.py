"""The QR code on a printed seat card."""

import pytest

from tests.classroom.school import Teacher
from tests.classroom.seats.test_waiting_list import seat_of
from tests.support.player import Player
from webapp.web.templating import qr_code

pytestmark = pytest.mark.both_databases


def print_cards(teacher):
    return teacher.post("/print/seats", host=teacher.host.rpartition("/")[2]).json["students"]


def card_of(teacher, name):
    return next(one["card_url"] for one in print_cards(teacher) if one["name"] == name)


def test_a_card_seats_its_owner_with_one_press_and_no_address_holds_the_code(teacher, player):
    teacher.do("/students", roster="Ada\nBo", locked=1)
    ada, bo = print_cards(teacher)
    teacher.visit(f"{teacher.host}/students"), teacher.submit("Print the seat codes")
    slips = teacher.response.text.split('<ul class="slips">')[1].split("<li>")[1:]
    for slip, student in zip(slips, (ada, bo), strict=True):
        assert student["seat_code"] in slip and qr_code(student["card_url"]) in slip

    player.visit(bo["card_url"])
    assert "Are you Bo ?" in player.text and "7B" in player.text
    assert player.response.headers["Referrer-Policy"] == "strict-origin"
    for half in bo["seat_code"].split("-"):
        assert half not in bo["card_url"] + player.response.text
    assert not teacher.student("Bo")["joined"]
    player.submit("Take my seat")
    assert player.url.endswith(f"/classes/{teacher.code}") and seat_of(player) == "Bo"
    assert player.visit(bo["card_url"]).select_one("#nickname").text == "Bo"


def test_a_card_takes_its_seat_from_another_device_only_when_pressed(teacher, ada, player):
    player.visit(card_of(teacher, "Ada"))
    assert "open on another device" in player.text and seat_of(ada) == "Ada"
    player.submit("Take my seat")
    assert (seat_of(ada), seat_of(player)) == (None, "Ada")


@pytest.mark.parametrize(
    ("button", "left"),
    [("Take my seat", {"Ada"}), ("That is me too: keep my other seats here", {"Ada", "Bo"})],
)
def test_the_last_student_leaves_unless_they_are_the_same(app, teacher, ada, button, left):
    shared = Teacher(app, "8C").admit("Bo")
    shared.visit(card_of(teacher, "Ada"))
    assert "Bo is using this device" in shared.text
    shared.submit(button)
    assert {seat["name"] for seat in shared.get("/join").json["seats"]} == left


def test_a_card_outlives_a_renaming_and_new_links_but_not_its_seat(app, teacher, ada, player):
    card, seat = card_of(teacher, "Ada"), f"/students/{teacher.student('Ada')['id']}"
    teacher.do(f"{seat}/rename", name="Ada L")
    teacher.host = teacher.do("/links")["host_url"]
    assert player.get(card).json == {"name": "Ada L", "code": teacher.code, "class": "7B"}
    assert player.post(card).json["seat_code"] == ada.seat["seat_code"]
    elsewhere = [card.replace(teacher.code, code) for code in (Teacher(app).code, "222222")]
    refusals = [Player(app).post(url) for url in (card[:-1], *elsewhere)]
    teacher.do(f"{seat}/remove")
    refusals += [player.get(card), player.post(card)]
    assert {(one.status_code, one.text) for one in refusals} == {(404, refusals[0].text)}
    assert refusals[0].json["code"] == "no_such_seat"
