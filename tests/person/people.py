"""People with passes and with work of every kind, as bots."""

from tests.challenges.friends import enter, make
from tests.classroom.school import WINNING
from tests.support import learning
from tests.support.boards import CORNER, STRIP
from tests.support.player import Player

NOBODY = {"has_pass": False, "games": 0, "lessons_mastered": 0, "classes": 0, "seats": 0}


def get_pass(player):
    answer = player.post("/me/pass")
    assert answer.status_code == 201, answer.text
    return answer.json["pass_code"]


def sign_in(player, code, **fields):
    answer = player.post("/me/enter", pass_code=code, **fields)
    assert answer.status_code == 200, answer.text
    return player


def cookie_of(player):
    return player.client.get_cookie("burrow").value


def with_cookie(app, cookie):
    player = Player(app)
    player.client.set_cookie("burrow", cookie)
    return player


def me(player):
    return player.get("/me").json


def game_ids(player):
    return {game["id"] for game in player.get("/history").json["games"]}


def do_everything(player, name="Ada", class_name=None):
    """Games, a lesson, a class and a challenge. Gives the path of their challenge."""
    player.play(player.start(layout=STRIP), "0 1")
    deleted = player.play(player.start(layout=CORNER), "0 0")
    player.post(f"/games/{deleted['id']}/delete")
    learning.work(player, "1111")
    player.post("/classes", name=class_name or f"Class of {name}")
    enter(player, path := make(player, name), name, *WINNING)
    return path
