"""A class on the real server, set up by bots."""

from urllib.parse import urlsplit

from tests.support.server import Client


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()
    page.wait_for_load_state()


class Room:
    def __init__(self, server, name="7B"):
        self.server, self.bot = server, Client(server.url)
        made = self.bot.post("/classes", name=name).json
        self.code = made["code"]
        self.host = urlsplit(made["host_url"]).path
        self.screen = urlsplit(made["projector_url"]).path

    def do(self, path, **fields):
        answer = self.bot.post(self.host + path, **fields)
        assert answer.status in (200, 201), answer.text
        return answer.json

    def admit(self, name):
        student = Client(self.server.url)
        answer = student.post("/join", code=self.code, name=name)
        assert answer.status == 201, answer.text
        return student

    def play(self, student, *moves):
        game = student.post(f"/classes/{self.code}/play").json
        for move in moves:
            assert student.post(f"/games/{game['id']}/moves", move=move).status == 200
