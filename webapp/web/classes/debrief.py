"""The host's routes for after a round: what the class missed, and each student's review."""

from collections import Counter
from collections.abc import Iterable

from flask import Blueprint, url_for
from werkzeug.wrappers import Response

from webapp.classroom import debrief, ranking
from webapp.classroom.errors import Missing
from webapp.classroom.kits import KITS
from webapp.classroom.lesson import Student
from webapp.coach.review import Review, Skill
from webapp.engine.grid import Cell
from webapp.engine.text import counted
from webapp.infra import clock
from webapp.web.board import Mark, Marks
from webapp.web.classes import describing
from webapp.web.classes.access import HOST, ROUND, find_class, find_round, find_student, sitting_of
from webapp.web.classes.describing import Json
from webapp.web.classes.shared import page
from webapp.web.classes.studying import check_ended, study
from webapp.web.coaching.review_page import review_page
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session

blueprint = Blueprint("debrief", __name__, url_prefix=HOST + ROUND)

_HOTTEST = 5


@blueprint.get("")
def show(host_key: str, number: int) -> Response:
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        round_ = find_round(tx, class_, number)
    students, reviews, questions, layout = study(round_)
    losses, gambles = debrief.losses(reviews), debrief.gambles(reviews)
    skills, table = debrief.class_skills(reviews), ranking.standings(students)
    if wants_json():
        return json_response(
            {
                "round": describing.round_json(round_, clock.now()),
                "losses": _cells_json(losses),
                "gambles": _cells_json(gambles),
                "questions": [question.json(answered=True) for question in questions],
                "skills": _skills_json(skills),
                "students": [_student_json(one, reviews.get(one.seat.id)) for one in students],
                "leaderboard": describing.standings_json(table),
            }
        )
    return page(
        "debrief",
        class_=class_,
        round=round_,
        students=students,
        reviews=reviews,
        questions=questions,
        skills=skills,
        weakest=debrief.weakest(skills),
        table=table,
        layout=layout,
        kit=KITS[round_.game],
        losses=_heat(losses, "hit a hazard here"),
        gambles=_heat(gambles, "gambled here"),
    )


@blueprint.get("/students/<token:seat_id>/review")
def review(host_key: str, number: int, seat_id: str) -> Response:
    """Of the first attempt, which is the one that the debrief counts."""
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        round_ = find_round(tx, class_, number)
        check_ended(round_)
        student = find_student(tx, round_, seat_id)
        if student.first is None:
            raise Missing(f"“{student.seat.name}” did not play round {number}.")
        sitting = sitting_of(tx, round_, student.first)
    return review_page(
        sitting,
        url=url_for(".review", host_key=host_key, number=number, seat_id=seat_id),
        back_url=url_for(".show", host_key=host_key, number=number),
        back_words="Back to the debrief",
        player=student.seat.name,
    )


def _heat(counts: Counter[Cell], did: str) -> Marks:
    # Against at least 3, so that one student's slip never looks like the whole class's.
    most = max([3, *counts.values()])
    return {
        cell: Mark(
            f"heat-{-(-count * _HOTTEST // most)}", str(count), f"{counted(count, 'student')} {did}"
        )
        for cell, count in counts.items()
    }


def _cells_json(counts: Counter[Cell]) -> list[Json]:
    return [{"x": x, "y": y, "students": count} for (x, y), count in counts.most_common()]


def _skills_json(skills: Iterable[Skill]) -> list[Json]:
    return [skill._asdict() | {"accuracy": skill.accuracy} for skill in skills]


def _student_json(student: Student, review: Review | None) -> Json:
    return {
        "id": student.seat.id,
        "name": student.seat.name,
        "status": student.first.status if student.first else "waiting",
        "accuracy": review.accuracy if review else None,
        "skills": _skills_json(review.skills if review else ()),
    }
