"""Visits to the pages of assignments and the markbook in every state."""

from tests.classroom.assignments.set_work import (
    assign,
    go_on,
    in_days,
    lose,
    master,
    next_game,
    reason_out,
)
from tests.classroom.school import LESSON, Teacher
from tests.support import learning
from tests.support.sql import run_sql


def visit_the_assignments(app):
    def look(player, base, *paths):
        for path in paths:
            player.visit(base + path)
            player.get(base + path)

    teacher = Teacher(app, "Zzunit")
    host = teacher.host
    look(teacher, host, "/assignments", "/markbook", "/assignments/new", "/assignments/new?lesson=")
    ada, bo = teacher.admit("Zzada"), teacher.admit("Zzbo")
    look(teacher, host, "/markbook", "/export")
    adas = teacher.student("Zzada")["id"]
    look(ada, ada.class_page, "/assignments")
    assign(teacher, title="Zzrace", boards=2, same=1, hints=1, deadline=in_days(2))
    assign(teacher, lesson=learning.FIRST), assign(teacher, lesson=learning.SAFEST)
    assign(teacher, boards=6, student=[adas]), assign(teacher, game="gopher", layout=LESSON)
    assign(teacher, seed="zzfir")
    teacher.do("/assignments/unit", start=in_days(3)[:10])
    for path, fields in (("", {"lesson": "zz"}), ("/new", {"game": "gopher", "layout": LESSON})):
        teacher.client.post(f"{host}/assignments{path}", data=fields)

    game = next_game(ada)
    look(ada, f"/games/{game['id']}", "")
    look(ada, f"/games/{lose(ada, game)['id']}", "", "/review")
    for _ in range(6):
        reason_out(ada, next_game(ada, 4))
    learning.work(ada, "000"), learning.work(ada, "0", learning.SAFEST), master(ada)
    waiting = next_game(bo)
    look(ada, ada.class_page, "", "/assignments", *(f"/assignments/{n}" for n in (1, 2, 4)))
    teacher.open()
    look(bo, f"/games/{waiting['id']}", "")
    look(bo, "", f"/learn/{learning.FIRST}", f"{bo.class_page}/calls")
    teacher.do("/rounds/end"), teacher.do("/assignments/1/close")
    look(bo, f"/games/{waiting['id']}", "")
    go_on(bo), go_on(ada, 2), go_on(bo, 4)

    number = assign(teacher, boards=3, wins=1, same=1, hints=1)
    helped = next_game(ada, number)
    ada.post(f"/games/{helped['id']}/hint")
    look(ada, f"/games/{reason_out(ada, helped)['id']}", "")
    for _ in range(3):
        lose(bo, next_game(bo, number))
    go_on(bo, number)
    for student in (ada, bo):
        look(student, student.class_page, "", f"/assignments/{number}")
    look(teacher, host, f"/assignments/{number}")
    teacher.client.post(f"{host}/assignments/{number}", data={"wins": 2, "touches": 0})
    teacher.client.post(f"{host}/assignments/{number}", data={"wins": 4})

    code = teacher.post("/classes", name="Zzother").json["code"]
    look(teacher, host, "/markbook", f"/markbook/{adas}", "/assignments", "/assignments/1?saved=1")
    look(
        teacher,
        f"{host}/assignments",
        "/2",
        "/6",
        "/7",
        "/99",
        f"/1/students/{adas}/boards/1/review",
    )
    look(teacher, f"{host}/assignments", *(f"/{n}/students/{adas}" for n in (1, 2, 3, 5)))
    teacher.client.post(f"{host}/assignments/copy", data={"to": code}, follow_redirects=True)

    teacher.do("/settings", time_zone="America/Sao_Paulo")
    teacher.admit("Zzlate")
    look(teacher, host, "/export")
    run_sql(app, "UPDATE seats SET school_id = 'zz7' WHERE name = 'Zzada'")
    look(teacher, host, "/export", "/markbook?assignment=1", "/markbook.csv?format=zz")
    more_time = f"/assignments/1/students/{teacher.student('Zzbo')['id']}/extend"
    look(teacher, host, more_time, "/settings")
    teacher.post(host + more_time), teacher.do(more_time, deadline=in_days(4))
    assign(teacher, same=1, locked=1), assign(teacher, same=1, locked=1, opens=in_days(1))
    look(teacher, host, more_time, "/assignments", "/assignments/1", "/markbook?assignment=1")
    look(bo, bo.class_page, "/assignments/1")
    look(ada, "", f"{ada.class_page}/assignments/1", f"/games/{game['id']}/review")
    for path, fields in (
        ("/1", {"student": adas, "deadline": in_days(9)}),
        ("/4/delete", {}),
        ("/reschedule", {"week": 1}),
        ("/copy", {"to": code, "preview": 1}),
    ):
        teacher.client.post(f"{host}/assignments{path}", data=fields | {"touches": 0})
    teacher.do("/assignments/1/delete")
    look(bo, f"/games/{waiting['id']}", "")
