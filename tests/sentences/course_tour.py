"""Visits to the course's pages in every state."""

from tests.classroom.school import Teacher
from tests.course.trail.walker import begin, earn
from tests.support.learning import (
    FIRST,
    SAFEST,
    answer,
    blunder,
    right_answer,
    start,
    work,
    wrong_answer,
)
from tests.support.player import Player


def visit_the_course(app):
    def look(*urls):
        for url in urls:
            player.visit(url)
            player.get(url)

    def solve(lesson, choose):
        puzzle = start(player, lesson)
        page = f"/puzzles/{puzzle['id']}"
        look(page)
        player.client.post(f"{page}/answer", data={"safe": "99 99"})
        answer(player, puzzle, **choose(puzzle))
        look(page)

    player = Player(app)
    look("/learn", "/learn/zzlesson", "/puzzles/zzpuzzle")
    player.post("/practice/puzzles")
    player.post("/join", code=Teacher(app, "Zzcourse").code, name="Zzada")
    for lesson in (FIRST, SAFEST, "escape-digit", "escape-risk"):
        look(f"/learn/{lesson}")
        solve(lesson, wrong_answer)
    for lesson in (*[FIRST] * 5, None):
        solve(lesson, right_answer)
    for stars in (0, 2, 1):
        look(f"/games/{earn(player, stars, 'salt-mine')['id']}")
    look(f"/games/{begin(player)['id']}", "/")
    player.post("/trail/zzstop/play")
    look("/learn", f"/learn/{FIRST}", "/practice")
    player.post("/me/leave")
    look("/practice")
    work(player, "1111")
    blunder(player)
    look("/practice")
    for choose in (wrong_answer, right_answer, wrong_answer, wrong_answer):
        solve(None, choose)
    look("/practice", "/me/delete")
