"""The teacher's guide names only what a teacher or a student will find."""

from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.classroom.assignments.set_work import assign, in_days
from tests.classroom.school import Teacher
from tests.support.languages import language_shown, prefer
from tests.support.player import Player
from webapp.sentences.catalog import TAGS

GUIDE = "/teach/guide"


def posted(player, path, **fields):
    answer = player.client.post(path, data=fields, follow_redirects=True)
    assert answer.status_code == 200, answer.text
    return BeautifulSoup(answer.text, "html.parser")


def pages_of_a_class(app, language):
    teacher, stranger = Teacher(app), Player(app)
    host, key = teacher.host, teacher.host.rpartition("/")[2]
    teacher.do("/settings", language=language)
    prefer(teacher, language), prefer(stranger, language)
    yield teacher.visit(host)
    yield teacher.visit(f"{host}/assignments")
    yield posted(teacher, f"{host}/students", roster="Ada\nBo", preview=1)
    teacher.do("/students", roster="Ada\nBo")
    yield posted(teacher, f"{host}/students", roster="Ada\nBo\nCy", preview=1)
    teacher.do("/assignments/unit", time_zone="UTC")
    number = assign(teacher, deadline=in_days(1))
    ada, _ = teacher.post("/print/seats", host=key).json["students"]
    yield stranger.visit(urlsplit(ada["card_url"]).path)
    yield stranger.submit("main .primary")
    teacher.do("/settings", locked=1)
    Player(app).post("/join", code=teacher.code, name="Di", wait=1)
    for path in ("", "/students", "/markbook", "/settings", "/assignments", "/assignments/new"):
        yield teacher.visit(host + path)
    yield teacher.visit(f"{host}/assignments/{number}")
    yield posted(teacher, "/print/puzzles", host=key, week=1)


def controls_on(page):
    for unseen in page.select(".visually-hidden, .hint, #seat-name bdi"):
        unseen.extract()
    return {" ".join(one.text.split()) for one in page.select("a, button, summary, label")}


@pytest.mark.parametrize("language", TAGS)
def test_every_button_that_it_names_is_on_a_page(app, player, language):
    prefer(player, language)
    named = {one.text for one in player.visit(GUIDE).select("#guide b")}
    assert language_shown(player.response) == language and len(named) > 30
    assert named - set().union(*map(controls_on, pages_of_a_class(app, language))) == set()


def test_it_is_linked_from_teach_and_from_a_class_and_its_links_work(teacher, player):
    for path in "/classes", teacher.host:
        assert teacher.visit(path).select(f"main a[href='{GUIDE}']")
    for link in player.visit(GUIDE).select("#guide a"):
        assert player.client.get(link["href"]).status_code == 200


def test_it_is_short_enough_to_be_read(player):
    assert len(player.visit(GUIDE).find(id="guide").get_text().split()) <= 1300
