"""Exporting a person's data, and deleting it."""

import pytest

from tests.challenges.friends import enter, entrant, entries, make
from tests.classroom.school import LESSON, LOSING, WINNING, Teacher
from tests.person.people import (
    NOBODY,
    cookie_of,
    do_everything,
    get_pass,
    me,
    sign_in,
    with_cookie,
)
from tests.support import learning
from tests.support.boards import CORNER
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.person import tables_of_work

pytestmark = pytest.mark.both_databases


def test_the_export_is_a_file_from_which_a_game_can_be_played_again(player, friend):
    player.play(player.start(layout=LESSON), "flag 2 0", *WINNING)
    learning.work(player, "10")
    answer = player.client.get("/me/export")
    assert answer.headers["Content-Disposition"] == 'attachment; filename="burrow.json"'
    (game,), (lesson,) = answer.json["games"], answer.json["lessons"]
    again = friend.post("/games", code=game["link"]).json
    assert friend.play(again, *(one["move"] for one in game["moves"]))["rows"] == game["rows"]
    assert (lesson["lesson"], lesson["tried"], lesson["solved"]) == (learning.FIRST, 2, 1)
    assert [puzzle["correct"] for puzzle in answer.json["puzzles"]] == [True, False]


def test_the_export_holds_no_secret_and_nobody_elses_data(app):
    teacher = Teacher(app)
    ada, _ = teacher.admit("Ada"), teacher.admit("Classmate")
    teacher.open()
    lost = ada.begin(LOSING)
    learning.work(ada, "1")
    path = make(Player(app), "Somebody", game="gopher", preset="small")
    entrant(app, path, "Rival")
    going = enter(ada, path, "Ada")
    answer = ada.get("/me/export")
    games = {game["id"]: game for game in answer.json["games"]}
    for view in (lost, going):
        game = games[view["id"]]
        assert (game["link"], game["layout"], game["rows"]) == (None, None, view["rows"])
    (seat,) = answer.json["seats"]
    assert (seat["class"], seat["name"], len(seat["puzzles"])) == ("7B", "Ada", 1)
    secrets = [ada.seat["seat_code"], "Classmate", "Rival", "Somebody", teacher.host[-20:]]
    for query in ("code FROM seats", "board_key FROM games", "id FROM sessions"):
        secrets += [row[0] for row in run_sql(app, f"SELECT {query}")]
    for text in (answer.text, teacher.get("/me/export").text):
        assert [secret for secret in secrets if secret in text] == []
    teacher.do("/rounds/end")
    assert any(game["layout"] for game in ada.get("/me/export").json["games"])


def test_a_damaged_game_spoils_no_export(app, player):
    bad, _ = player.start(), player.start()
    run_sql(app, "UPDATE games SET saved = :torn WHERE id = :id", torn=b"torn", id=bad["id"])
    games = player.get("/me/export").json["games"]
    assert len(games) == 2 and [game["id"] for game in games if "damaged" in game] == [bad["id"]]


@pytest.mark.parametrize("with_a_pass", [False, True])
def test_deletion_says_what_goes_and_takes_only_that(app, player, friend, with_a_pass):
    own, others = do_everything(player), do_everything(friend, "Bo")
    enter(friend, own, "Bo", LOSING)
    enter(player, others, "Ada", LOSING)
    (hosted,), old, before = player.get("/classes").json["classes"], cookie_of(player), me(friend)
    code = get_pass(player) if with_a_pass else ""
    until_marked(app)
    tag = friend.client.get(others).headers["ETag"]
    assert player.get("/me/delete").json["would_delete"] == {
        "games": 3,
        "lessons_mastered": 1,
        "challenges": 1,
        "challenge_entries": 2,
    }
    page = player.visit("/me/delete")
    assert "3 games" in page.select_one("#goes").text
    assert "Class of Ada" in page.select_one("#stays").text
    player.submit("Delete it all")
    assert "has been deleted" in player.text and not player.client.get_cookie("burrow")
    assert me(player) == me(with_cookie(app, old)) == NOBODY and me(friend) == before
    assert player.post("/me/enter", pass_code=code).status_code == 404
    assert friend.get(own).status_code == 404 and entries(friend, others).keys() == {"Bo"}
    assert friend.client.get(others, headers={"If-None-Match": tag}).status_code == 200
    assert player.get(hosted["host_url"]).status_code == 200


def test_a_seats_work_stays_with_its_class(app, friend):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open()
    ada.begin(*WINNING)
    sign_in(friend, get_pass(ada)).post("/me/delete")
    student = teacher.student("Ada")
    assert me(ada) == NOBODY and (student["status"], student["joined"]) == ("won", False)


def test_an_interrupted_deletion_can_be_repeated(app, player, monkeypatch):
    player.play(player.start(layout=CORNER), "0 0")
    get_pass(player)
    app.testing = False
    with monkeypatch.context() as patch:
        patch.setattr(tables_of_work, "delete_some_work", lambda *_: 1 / 0)
        assert player.post("/me/delete").status_code == 500
    assert me(player)["has_pass"] and player.post("/me/delete").json["deleted"]
    assert player.post("/me/delete").json["deleted"]
    assert count_rows(app, "games") == count_rows(app, "sessions") == 0
