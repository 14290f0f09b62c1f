"""A class has one language for its projector and its printouts."""

from urllib.parse import urlsplit

import pytest

from tests.classroom.assignments.set_work import assign
from tests.classroom.school import LOSING, Poller, Teacher
from tests.support.languages import language_shown, prefer, spanish_player
from tests.support.learning import FIRST
from tests.support.sql import run_sql


def test_a_new_class_takes_the_language_of_its_host(app, player):
    assert Teacher(app).made["language"] == "en"
    made = spanish_player(app).post("/classes", name="1.º B").json
    assert made["language"] == "es"
    assert language_shown(player.client.get(urlsplit(made["projector_url"]).path)) == "es"


@pytest.mark.both_databases
@pytest.mark.parametrize(("of_class", "of_reader"), [("es", "en"), ("en", "es")])
def test_wall_and_paper_follow_the_class_and_other_pages_their_reader(app, of_class, of_reader):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open(), ada.begin(LOSING), teacher.do("/rounds/end")
    teacher.visit(f"{teacher.host}/settings")
    page = teacher.submit("Set the language", language=of_class)
    assert (
        page.select_one("#class-language [selected]")["value"]
        == teacher.see()["language"]
        == of_class
    )

    teacher.post("/language", lang=of_reader)
    for path in (teacher.screen, f"{teacher.screen}/rounds/1/questions/1"):
        assert language_shown(teacher.client.get(path)) == of_class
    fields = {"host": teacher.host.rpartition("/")[2], "round": 1, "week": 1}
    for paper in ("seats", "worksheet", "plan", "puzzles"):
        assert language_shown(teacher.client.post(f"/print/{paper}", data=fields)) == of_class
    assert language_shown(teacher.client.get(teacher.host)) == of_reader
    assert language_shown(prefer(ada, of_reader).client.get(ada.class_page)) == of_reader
    # A board that is refused goes back to the host's own form.
    refused = teacher.client.post("/print/worksheet", data={"host": fields["host"], "game": "x"})
    assert (refused.status_code, language_shown(refused)) == (422, of_reader)


def test_a_projector_that_is_showing_sees_the_change(app):
    teacher = Teacher(app)
    poller = Poller(teacher, teacher.screen)
    prefer(teacher, "es")
    assert not poller.sees_a_change()
    teacher.do("/settings", language="es")
    assert poller.sees_a_change()


def test_an_unknown_language_changes_nothing(app):
    teacher = Teacher(app)
    refused = teacher.post(f"{teacher.host}/settings", language="tlh", name="8C")
    assert (refused.status_code, refused.json["code"]) == (422, "bad_field")
    assert (teacher.see()["language"], teacher.see()["name"]) == ("en", "7B")


def test_a_class_whose_catalog_was_taken_away_is_in_english(app):
    teacher = prefer(Teacher(app), "es")
    run_sql(app, "UPDATE classes SET language = 'tlh'")
    assert language_shown(teacher.client.get(teacher.screen)) == "en"


@pytest.mark.parametrize("path", ["/markbook.csv", "/results.csv"])
def test_a_spreadsheet_is_the_same_in_every_language(app, path):
    teacher = Teacher(app)
    teacher.admit("Ada"), assign(teacher, lesson=FIRST), assign(teacher)
    teacher.open(), teacher.do("/rounds/end")
    english, spanish = (
        prefer(teacher, tag).client.get(teacher.host + path) for tag in ("en", "es")
    )
    assert spanish.mimetype == "text/csv"
    assert english.text == spanish.text
