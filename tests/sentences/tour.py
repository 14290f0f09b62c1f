"""Visits to every page in every state. Whoever calls this listens to the answers.

Every name, seed or slip that is typed here starts with "zz", so that it is told from the site's own
words.
"""

from unittest.mock import Mock

import pytest

from tests.classroom.school import LESSON, LOSING, WINNING, Teacher
from tests.sentences.assignment_tour import visit_the_assignments
from tests.sentences.challenge_tour import visit_challenges
from tests.sentences.check_tour import visit_the_checks
from tests.sentences.course_tour import visit_the_course
from tests.sentences.person_tour import use_a_pass
from tests.sentences.question_tour import visit_a_question
from tests.sentences.seat_tour import share_a_computer
from tests.sentences.teacher_tour import visit_the_teachers_day
from tests.sentences.unit_tour import visit_the_unit_papers
from tests.support.boards import CORNER, STRIP, TUNNEL
from tests.support.coaching import RIDGE, finish, follow_hints
from tests.support.player import Player
from tests.support.sql import run_sql
from webapp.course.guides import GUIDES
from webapp.infra import clock
from webapp.infra.database import DatabaseUnavailable, Transaction
from webapp.solver import fair_v1

ANALYSES_PER_MINUTE = 12
"""The site needs this limit, so that the tour can run into it."""


def visit_everything(app, pass_time):
    _gopher_hunt(Player(app))
    _escape(Player(app))
    _guides(Player(app))
    _handouts(Player(app))
    visit_the_course(app)
    visit_the_assignments(app)
    visit_the_checks(app)
    visit_the_unit_papers(app)
    visit_the_teachers_day(app)
    visit_a_question(app)
    visit_challenges(app)
    share_a_computer(app)
    use_a_pass(app)
    _links(Player(app))
    _history(Player(app), pass_time)
    _analyse(Player(app))
    _no_fair_board(Player(app))
    _errors(Player(app), app)
    _lesson(Teacher(app, "Zzclass"), pass_time)
    _club(Teacher(app, "Zzclub"), app)


def look(player, *urls):
    """As a person and as a bot."""
    for url in urls:
        player.client.get(url, follow_redirects=True)
        player.get(url)


def send(player, url, **fields):
    """As a person and as a bot, so only for what is refused or harmless to repeat."""
    player.client.post(url, data=fields, follow_redirects=True)
    player.post(url, **fields)


def page_of(view):
    return f"/games/{view['id']}"


def _ask_the_coach(player, view):
    player.visit(page_of(view))
    for _ in ("look", "reason", "move"):
        player.submit("#hint-button")
    player.submit("#odds-button")
    player.post(f"{page_of(view)}/hint")


def _review(player, view):
    url = f"{page_of(view)}/review"
    look(player, page_of(view), url)
    for move in range(1, view["turn"] + 2):
        player.client.get(f"{url}?move={move}&frame")


def _damage(app, view):
    run_sql(app, "UPDATE games SET saved = :saved WHERE id = :id", saved=b"torn", id=view["id"])


def _gopher_hunt(player):
    look(player, "/", "/privacy", "/rules/gopher", page_of(player.start()))
    view = player.play(player.start(layout=LESSON), "flag 3 3", "flag 3 2")
    url = page_of(view)
    look(player, *(f"{url}?at={cell}" for cell in ("0,0", "2,2", "3,3")))
    for move in ("zzz", "9 9", "0 0"):
        send(player, f"{url}/moves", move=move)
    _ask_the_coach(player, view)
    player.post(f"{url}/moves", move="2 2", patch=1)
    _review(player, player.play(view, LOSING))
    _review(player, player.play(player.start(layout=LESSON), *WINNING))
    _review(player, player.play(player.start(layout=LESSON), "3 3"))
    _review(player, follow_hints(player, player.start(layout=RIDGE)))
    player.client.post(f"{url}/practice", data={"turn": 1}, follow_redirects=True)


def _escape(player):
    look(player, "/rules/escape")
    view = player.play(player.start("escape", layout=TUNNEL), "check")
    url = page_of(view)
    look(player, *(f"{url}?at={cell}" for cell in ("0,0", "1,0", "1,1")))
    send(player, f"{url}/moves", move="zzz")
    _walk_and_pencil(player)
    _ask_the_coach(player, view)
    _review(player, player.play(view, "down", "bomb", "right", "up", "right"))
    lost = player.play(player.start("escape", layout=TUNNEL), "down", "up", "down", "up", "down")
    _review(player, lost)


def _guides(player):
    player.visit("/")
    for name, guide in GUIDES.items():
        for done in range(len(guide.steps) + 1):
            for query in ("", "?move=zzz", "?at=3,2", "?at=3,3"):
                player.visit(f"/try/{name}/{done}{query}")


def _handouts(player):
    for link in player.visit("/exercises").select("main a"):
        player.visit(link["href"])


def _walk_and_pencil(player):
    view = player.start("escape", layout="T....\n..#..\n.....\n....X")
    url = page_of(player.play(view, "check", "right", "right", "down", "up", "right"))
    send(player, f"{url}/checking", check="on")
    for cell, mark in (("1 1", "safe"), ("3 1", "unsafe"), ("0 0", "safe"), ("3 3", "zz")):
        send(player, f"{url}/pencil", cell=cell, mark=mark)
    for cell in ("0 0", "1 1", "2 1", "3 1", "9 9", "zz"):
        look(player, f"{url}/walk?cell={cell}")
    send(player, f"{url}/walk", cell="2 1")
    send(player, f"{url}/checking", check="off")


def _links(player):
    link = player.start(layout=STRIP)["link"]
    look(player, link, link[:-3], "/b/")
    player.visit(link)
    player.submit("#hint-button")
    for fields in ({"code": "zzz"}, {"game": "gopher", "layout": "zz"}, {"game": "zzz"}):
        send(player, "/games", **fields)
    send(player, "/games", game="gopher", width="1", height="1", gophers="1")


def _history(player, pass_time):
    look(player, "/history", "/history/delete")
    for fields in ({"preset": "small"}, {"width": 5, "height": 5, "gophers": 3, "deal": "classic"}):
        finish(player, player.start(seed="zzoak", **fields))
    finish(player, player.post("/daily", game="gopher").json)
    look(player, page_of(player.post("/daily", game="escape").json), "/daily")
    pass_time(clock.MINUTE)
    for _ in range(2):
        won = player.play(player.start(layout=CORNER), "0 0")
    look(player, "/", "/history", "/history/delete", f"{page_of(won)}/delete")
    for _ in range(25):
        player.play(player.start(layout=CORNER), "2 2")
    look(player, "/history", "/history?page=2", "/history?page=zzz")


def _analyse(player):
    look(player, "/analyse")
    field = "\n".join(["1" + "+" * 33] + ["+" * 34] * 30)
    for cells, gophers in (("+++++\n+++++\n12321\n00000", 5), ("1+\n++", 1), ("3+\n0+", 1)):
        send(player, "/analyse", map=cells, gophers=gophers)
    send(player, "/analyse", map=field, gophers=1)
    send(player, "/analyse", map="1+", gophers="")


def _no_fair_board(player):
    size = {"width": 9, "height": 9, "gophers": 64}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fair_v1, "deal", lambda *_: None)
        send(player, "/games", game="gopher", seed="zzelm", **size)
        send(player, f"{page_of(player.start(**size))}/moves", move="0 0")


def _errors(player, app):
    view = player.start(layout=STRIP)
    look(player, "/zzz", "/games/0000000000000000", f"{page_of(view)}/review")
    send(player, "/history")
    send(player, "/analyse", map="+" * 2_000_000)
    player.client.post("/games", headers={"Origin": "http://elsewhere.test"})
    _damage(app, view)
    look(player, page_of(view))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Transaction, "run", Mock(side_effect=DatabaseUnavailable("down")))
        look(player, "/history")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fair_v1, "deal", Mock(side_effect=RuntimeError))
        patch.setitem(app.config, "PROPAGATE_EXCEPTIONS", False)
        send(player, "/games", game="gopher", seed="zzyew")
    for _ in range(ANALYSES_PER_MINUTE):
        player.post("/analyse", map="+", gophers=0)
    send(player, "/analyse", map="+", gophers=0)


def _look_around(teacher, *students):
    look(teacher, teacher.host, teacher.screen, f"{teacher.host}/results")
    for student in students:
        look(student, student.class_page)


def _on_paper(teacher, path, **fields):
    teacher.client.post(path, data={"host": teacher.host.rpartition("/")[2], **fields})


def _lesson(teacher, pass_time):
    host = teacher.host
    _look_around(teacher)
    look(teacher, "/classes", f"{host}/students", f"{host}/settings", f"{host}/rounds")
    ada, bo, cy, di = map(teacher.admit, ("Zzada", "Zzbo", "Zzcy", "Zzdi"))
    send(teacher, f"{host}/students", roster="Zzed\nZzfay")
    table = "Zzgus\t7\nZzgus\t8\nZzed\t9\n\t1"
    send(teacher, f"{host}/students", roster=table, preview=1)
    look(teacher, f"{host}/students?added=1&skipped=1")
    send(Player(teacher.app), "/join", code="ZZZZZZ", name="Zzed")
    send(Player(teacher.app), "/join", code=teacher.code, name="Zzada")
    send(teacher, f"{host}/rounds", game="gopher", minutes="zzz")
    _on_paper(teacher, "/print/seats")
    look(teacher, "/")
    look(ada, "/", "/join", ada.class_page)

    teacher.open(lobby=1, hints=1, retries=1, minutes=30)
    _look_around(teacher, ada)
    teacher.do("/rounds/start")
    look(ada, ada.class_page)
    won, lost, slow = ada.begin(*WINNING), bo.begin(LOSING), cy.begin("2 2")
    cy.post(f"{page_of(slow)}/hint")
    di.begin("3 3")
    _look_around(teacher, ada, bo, cy)
    look(ada, page_of(won), "/history", f"{page_of(won)}/review", f"{page_of(won)}/delete")
    bo.begin("2 2", retry=1)
    pass_time(3 * clock.MINUTE)
    cy.play(slow, "flag 3 3")
    boards = [
        f"{host}/rounds/1/students/{teacher.student(name)['id']}" for name in ("Zzcy", "Zzed")
    ]
    look(teacher, host, f"{host}/rounds", f"{host}/rounds/1", *boards)
    teacher.do("/rounds/pause")
    _look_around(teacher, cy)
    look(cy, page_of(slow), f"{cy.class_page}/round")
    send(cy, f"{page_of(slow)}/moves", move="2 1")

    teacher.do("/rounds/end")
    send(teacher, f"{host}/rounds/pause")
    _look_around(teacher, ada)
    look(bo, page_of(lost), f"{page_of(lost)}/review")
    question = f"{teacher.screen}/rounds/1/questions/1"
    look(teacher, f"{host}/rounds/1", question, f"{question}?answer=1")
    look(teacher, boards[0], *(f"{board}/review" for board in boards))
    for answers in 0, 1:
        _on_paper(teacher, "/print/worksheet", round=1, answers=answers)

    teacher.open(game="escape", layout=TUNNEL, lobby=1)
    look(ada, page_of(won))
    teacher.do("/rounds/start")
    look(ada, page_of(won), page_of(ada.begin("check", "down")))
    teacher.do("/rounds/end")
    teacher.do("/settings", locked=1)
    _look_around(teacher, ada)
    look(teacher, f"{host}/rounds/2")
    for answers in 0, 1:
        _on_paper(teacher, "/print/worksheet", round=2, answers=answers)
    ada.client.post(f"{ada.class_page}/leave", follow_redirects=True)
    look(ada, ada.class_page)


def _club(teacher, app):
    host, ada = teacher.host, teacher.admit("Zzada")
    for game, layout in (("gopher", "S.\n..\n..\n*."), ("escape", TUNNEL), ("gopher", "zz")):
        look(teacher, f"{host}/editor?game={game}")
        send(teacher, f"{host}/editor", game=game, layout=layout)
    teacher.do("/rounds", game="gopher", seed="zzash", minutes=5)
    _damage(app, ada.begin())
    teacher.do("/settings", generated_names=1, show_leaderboard=0, remembered=0)
    _look_around(teacher, ada)
    teacher.do("/rounds/end")
    look(teacher, f"{host}/rounds/1", f"{host}/students", f"{host}/settings")
    teacher.client.post(f"{host}/delete", follow_redirects=True)
    look(teacher, host, teacher.screen)
