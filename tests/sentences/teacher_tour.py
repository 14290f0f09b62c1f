"""Visits to the teacher's guide, the first steps and today."""

from tests.classroom.assignments.set_work import assign, in_days, lose, next_game
from tests.classroom.school import Teacher
from tests.support import learning


def visit_the_teachers_day(app):
    teacher = Teacher(app, "Zztoday")
    teacher.visit("/teach/guide")
    teacher.do("/students", roster="Zzaway")
    teacher.visit(teacher.host)
    assign(teacher, lesson=learning.FIRST, opens=in_days(1))
    teacher.visit(teacher.host)
    ada, *others = map(teacher.admit, ("Zzada", "Zzbo", "Zzcy"))
    for number in 2, 3:
        assign(teacher, seed="zzoak", boards=number)
        for _ in range(number):
            lose(ada, next_game(ada, number))
    teacher.do(f"/assignments/{assign(teacher, lesson=learning.SECOND)}/close")
    teacher.visit(teacher.host)
    assign(teacher, lesson=learning.FIRST)
    for student in ada, *others:
        learning.work(student, "00000")
    teacher.visit(teacher.host)
