"""A teacher and their students, as bots."""

from urllib.parse import urlsplit

from tests.support.player import Player

LESSON = "S.*.\n....\n....\n*..*"
"""The start opens the top left. Two overlapping numbers prove 2 2 safe, and 2 0 a gopher."""
WINNING = ("2 2", "2 1", "3 0", "3 1", "3 2", "1 3", "2 3")
LOSING = "2 0"
_AS_A_PAGE_POLLS = {"Prefer": "return=minimal"}


class Teacher(Player):
    def __init__(self, app, name="7B"):
        super().__init__(app)
        self.app = app
        answer = self.post("/classes", name=name)
        assert answer.status_code == 201, answer.text
        self.made, self.code = answer.json, answer.json["code"]
        self.host = urlsplit(answer.json["host_url"]).path
        self.screen = urlsplit(answer.json["projector_url"]).path

    def do(self, path, **fields):
        answer = self.post(self.host + path, **fields)
        assert answer.status_code in (200, 201), answer.text
        return answer.json

    def see(self, path=""):
        answer = self.get(self.host + path)
        assert answer.status_code == 200, answer.text
        return answer.json

    def open(self, **fields):
        return self.do("/rounds", **{"game": "gopher", "layout": LESSON} | fields)

    def student(self, name):
        (found,) = [one for one in self.see()["students"] if one["name"] == name]
        return found

    def admit(self, name):
        return Student(self.app, self.code, name=name)


class Student(Player):
    def __init__(self, app, code, **fields):
        super().__init__(app)
        self.class_page = f"/classes/{code}"
        answer = self.post("/join", code=code, **fields)
        assert answer.status_code == 201, answer.text
        self.seat = answer.json

    def begin(self, *moves, **fields):
        answer = self.post(f"{self.class_page}/play", **fields)
        assert answer.status_code == 201, answer.text
        return self.play(answer.json, *moves)

    def move(self, view, move):
        return self.post(f"/games/{view['id']}/moves", move=move)


class Poller:
    def __init__(self, player, path):
        self.client, self.path = player.client, path
        self.etag = self.client.get(path, headers=_AS_A_PAGE_POLLS).headers["ETag"]

    def sees_a_change(self):
        answer = self.client.get(self.path, headers=_AS_A_PAGE_POLLS | {"If-None-Match": self.etag})
        self.etag = answer.headers["ETag"]
        return {200: True, 304: False}[answer.status_code]
