"""The one way to make a request safe to repeat, at its edges."""

import pytest

from tests.classroom.school import Teacher
from tests.support.boards import STRIP
from tests.support.player import Player

pytestmark = pytest.mark.both_databases


def test_a_refused_request_leaves_its_key_free(player):
    moves = f"/games/{player.start(layout=STRIP)['id']}/moves"
    assert player.post(moves, move="jump", key="a").status_code == 422
    assert player.post(moves, move="0 1", key="a").json["turn"] == 1


def test_a_refused_request_leaves_the_last_key_standing(player):
    moves = f"/games/{player.start(layout=STRIP)['id']}/moves"
    player.post(moves, move="flag 0 0", key="a")
    assert player.post(moves, move="jump").status_code == 422
    assert player.post(moves, move="flag 0 0", key="a").json["turn"] == 1


def test_a_first_dig_sent_twice_is_one_move(player):
    moves = f"/games/{player.start()['id']}/moves"
    first, again = (player.post(moves, move="5 5", turn=0, key="a").json for _ in range(2))
    assert (first["turn"], again["turn"], again["rows"]) == (1, 1, first["rows"])


def test_a_start_whose_game_was_deleted_makes_one_more(player):
    first = player.start(key="a")
    player.post(f"/games/{first['id']}/delete")
    second, third = player.start(key="a"), player.start(key="a")
    assert first["id"] != second["id"] == third["id"]


def test_a_join_sent_again_after_leaving_does_not_get_the_seat(app):
    teacher, first, next_student = Teacher(app), Player(app), Player(app)
    join = {"code": teacher.code, "name": "Ada", "key": "a"}
    assert first.post("/join", **join).status_code == 201
    first.post(f"/classes/{teacher.code}/leave")
    assert next_student.post("/join", **join).json["code"] == "name_in_use"


@pytest.mark.parametrize("by_another_seat_code", [False, True])
def test_a_join_sent_again_after_leaving_takes_the_seat_from_nobody(app, by_another_seat_code):
    teacher, first, heir = Teacher(app), Player(app), Player(app)
    join = {"code": teacher.code, "name": "Ada", "key": "a"}
    seat_code = first.post("/join", **join).json["seat_code"]
    if by_another_seat_code:
        first.post("/join", seat_code=teacher.admit("Bo").seat["seat_code"])
    else:
        first.post(f"/classes/{teacher.code}/leave")
    heir.post("/join", seat_code=seat_code)
    assert Player(app).post("/join", **join).json["code"] == "name_in_use"
    assert heir.get(f"/classes/{teacher.code}").json["name"] == "Ada"
