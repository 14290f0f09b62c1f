"""Visits to a check's pages, and to the report on two."""

from tests.classroom.assignments.set_work import go_on, seat_id
from tests.classroom.checks.sitting import first_right, set_check, sit
from tests.classroom.school import Teacher


def visit_the_checks(app):
    def look(who, *urls):
        for url in urls:
            who.visit(url)
            who.get(url)

    teacher = Teacher(app, "Zzchecks")
    report, ada = f"{teacher.host}/checks", teacher.admit("Zzada")
    look(teacher, report, f"{teacher.host}/assignments/new?check=")
    for kind in ("before", "after", "after"):
        set_check(teacher, kind)
    for number in (1, 2):
        own = f"{ada.class_page}/assignments/{number}"
        look(ada, own)
        for results in ("1", "0101", "10111", "0"):
            look(ada, f"/puzzles/{go_on(ada, number).json['id']}", ada.class_page)
            last = sit(ada, number, results)[-1]
        look(teacher, report, f"{teacher.host}/assignments/{number}")
    look(ada, own, f"/puzzles/{last['id']}")
    look(teacher, f"{teacher.host}/assignments/2/students/{seat_id(teacher, 'Zzada')}")
    sit(teacher.admit("Zzbo"), 1, first_right(2))
    look(teacher, report, f"{report}?after=zzcheck")
    teacher.visit(report)
    teacher.submit("form[method=post][action$='/print/checks'] button")
