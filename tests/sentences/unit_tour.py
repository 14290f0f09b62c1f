"""Visits to the ready unit's pages for paper."""

from tests.classroom.school import Teacher
from webapp.classroom.unit.weeks import WEEKS


def visit_the_unit_papers(app):
    for path in ("/print/plan", "/print/puzzles"):
        # One teacher for both would reach the tour's low limit on analyses.
        teacher = Teacher(app, "Zzunit")
        host = teacher.host.rpartition("/")[2]
        for week in WEEKS:
            fields = {"host": host, "week": week.number}
            assert teacher.client.post(path, data=fields).status_code == 200
            assert teacher.post(path, **fields).status_code == 200
        teacher.client.post(path, data={"host": host, "week": 4, "answers": 1})
        teacher.post(path, host=host, week="zzweek")
