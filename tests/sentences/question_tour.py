"""Visits to a question's pages at every stage."""

from unittest.mock import patch

from tests.classroom.questions.asking import (
    FAR_APART,
    PROVE,
    SAFEST,
    a_slip,
    ask,
    lose_a_round,
    send,
    truth,
)
from tests.classroom.school import Teacher
from webapp.infra import clock


def visit_a_question(app):
    def look():
        for url in (teacher.host, teacher.screen, ada.class_page, f"{ada.class_page}/question"):
            ada.visit(url)
            ada.get(url)

    def see_through(question, choose):
        for step in ("tally", "again", "tally", "proof", "close"):
            look()
            ada.client.post(f"{ada.class_page}/question/answer", data={"safe": "99 99"})
            send(ada, **choose(question))
            look()
            teacher.client.post(f"{teacher.host}/questions/{step}", data={"question_id": "zz"})
            teacher.do(f"/questions/{step}")

    teacher = Teacher(app, "Zzasking")
    ada = teacher.admit("Zzada")
    for lesson, choose in ((PROVE, truth), (SAFEST, a_slip), ("escape-digit", a_slip)):
        see_through(ask(teacher, lesson), choose)
    lose_a_round(teacher, ada)
    question = teacher.do("/questions", round=1, position=1)["question"]
    ada.visit(f"/games/{ada.get(ada.class_page).json['game_id']}")
    see_through(question, truth)
    lose_a_round(teacher, ada, ["9 9"], layout=FAR_APART)
    teacher.do("/questions", round=2, position=1)
    look()
    with patch.object(clock, "now", return_value=clock.now() + clock.HOUR):
        look()
