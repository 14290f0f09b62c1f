"""A challenge and the friends who play it, as bots."""

from urllib.parse import urlsplit

from tests.classroom.school import LESSON
from tests.support.player import Player

RISKY_WIN = ("3 0", "2 2", "2 1", "3 1", "3 2", "1 3", "2 3")
"""Wins LESSON, but opens with a needless gamble."""


def make(player, name="Maker", **fields):
    """The path of a new challenge: on LESSON, unless the fields say otherwise."""
    answer = player.post("/challenges", name=name, **fields or {"game": "gopher", "layout": LESSON})
    assert answer.status_code == 201, answer.text
    return urlsplit(answer.json["url"]).path


def enter(player, path, name, *moves):
    answer = player.post(f"{path}/play", name=name)
    assert answer.status_code == 201, answer.text
    return player.play(answer.json, *moves)


def entrant(app, path, name, *moves):
    player = Player(app)
    player.view = enter(player, path, name, *moves)
    return player


def entries(player, path):
    """By name, the best first."""
    answer = player.get(path)
    assert answer.status_code == 200, answer.text
    return {entry["name"]: entry for entry in answer.json["entries"]}


def rematch(player, path):
    answer = player.post(f"{path}/rematch")
    assert answer.status_code == 201, answer.text
    return urlsplit(answer.json["url"]).path


def refusal(answer):
    return answer.status_code, answer.json["code"]
