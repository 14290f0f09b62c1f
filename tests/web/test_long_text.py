"""Every field of every route is measured before it is normalized, which takes quadratic time."""

import re
import unicodedata
from urllib.parse import quote

import pytest
from flask import has_request_context
from werkzeug.datastructures import MultiDict

from tests.challenges import friends
from tests.classroom.assignments import set_work
from tests.classroom.school import LESSON, WINNING, Teacher
from tests.support.learning import FIRST
from tests.support.player import JSON
from webapp.engine.board import seed_from_text

ACCENTS = "a" + "\u0301\u0316" * 1500
LONGEST_NORMALIZED = 800
READ_FROM_A_COPY = "seed layout code preset deal width title boards opens deadline time_zone"
"""Some views copy the whole form, and then the spy cannot see what they read."""


def every_route(app):
    """A browser that may use them all, and each one's method, path and a set of sound fields."""
    browser = Teacher(app)
    browser.post("/join", code=browser.code, name="Ann")
    set_work.assign(browser)
    browser.open()
    challenge, game = friends.make(browser), browser.start(layout=LESSON)
    finished = browser.play(browser.start(layout=LESSON), *WINNING)
    fields = {"game": "gopher", "name": "Bo", "roster": "Cy", "name-0": "Di", "map": "1+"}
    values = {
        "host_key": browser.host.split("/")[2],
        "screen_key": browser.screen.split("/")[2],
        "seat_id": set_work.seat_id(browser, "Ann"),
        "token": challenge.split("/")[2],
        "puzzle_id": browser.post(f"/learn/{FIRST}/puzzles").json["id"],
        "lesson": FIRST,
        "name": "gopher",
    }
    routes = []
    for rule in app.url_map.iter_rules():
        on_a_board = rule.rule.startswith("/b/")
        values["code"] = game["link"].split("/")[-1] if on_a_board else browser.code
        values["game_id"] = (finished if re.search("review|practice", rule.rule) else game)["id"]
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule)
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: values.get(part[1], "1"), path)
        own = {"code": browser.code} if path == "/join" else {}
        routes.append(("POST" if "POST" in rule.methods else "GET", path, fields | own))
    # What takes something away goes last, and the class's links last of all.
    endings = ("/leave", "/remove", "/delete", browser.host + "/delete")
    routes = [route for route in routes if not route[1].endswith("/links")]
    routes.sort(key=lambda route: [route[1].endswith(ending) for ending in reversed(endings)])
    return browser, routes


@pytest.fixture
def asked(monkeypatch):
    """The names of the fields that views look for, so that a new field is tried too."""
    names = set()

    def spy_on(method):
        real = getattr(MultiDict, method)

        def spy(fields, *name, **options):
            if has_request_context() and fields:
                names.update(name or READ_FROM_A_COPY.split())
            return real(fields, *name, **options)

        monkeypatch.setattr(MultiDict, method, spy)

    for method in ("__getitem__", "__contains__", "getlist", "items"):
        spy_on(method)
    return names


def test_no_long_text_is_normalized(app, asked, monkeypatch):
    browser, routes = every_route(app)
    normalize, tried = unicodedata.normalize, set()

    def measuring(form, text):
        assert len(text) <= LONGEST_NORMALIZED
        return normalize(form, text)

    def send(method, path, fields):
        where = {"data" if method == "POST" else "query_string": fields}
        assert browser.client.open(path, method=method, headers=JSON, **where).status_code < 500

    monkeypatch.setattr(unicodedata, "normalize", measuring)
    for method, path, fields in routes:
        asked.clear()
        send(method, path, fields)
        for name in sorted(asked):
            send(method, path, fields | {name: ACCENTS})
            tried.add(name)
    for path in ("/b/", "/classes/", "/rules/", "/try/"):
        send("GET", path + quote(ACCENTS), {})
    assert tried >= {"name", "title", "seed", "roster", "map", "move", "deadline", "time_zone"}


@pytest.mark.parametrize("letter", ["é", "ᾧ", "한"])
def test_a_full_field_may_be_decomposed_and_padded(app, letter):
    def typed(length):
        return " " * 2000 + unicodedata.normalize("NFD", letter * length) + "\u3000" * 2000

    teacher = Teacher(app)
    teacher.admit(typed(30))
    assert [student["name"] for student in teacher.see()["students"]] == [letter * 30]
    assert seed_from_text(typed(64)) == seed_from_text(letter * 64)
