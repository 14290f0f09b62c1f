"""The host's routes for after a round: what the class missed, and each student's review."""

from collections import Counter
from typing import Any

from werkzeug.wrappers import Response

from webapp.classroom.assignments.markbook import advice_for, markbook_of
from webapp.classroom.classes.models import Class
from webapp.classroom.rounds import debrief, leaderboard, mistakes
from webapp.classroom.rounds.models import Student
from webapp.classroom.rounds.service import find_round
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.coach.catalog import COACHES
from webapp.coach.comments import better_move
from webapp.coach.proofs.lines import beyond
from webapp.engine.grid import Cell
from webapp.infra import clock
from webapp.players.player import Player
from webapp.sentences import Listed, Percent, msg, paragraph, plural
from webapp.web.boards.marks import Mark, Marks, layered, target_marks
from webapp.web.boards.pointing import Part, cells_in, explain, lettered, letters_for
from webapp.web.classroom.assignments.presenter import advice_json
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import host_url
from webapp.web.classroom.rounds.presenter import ROUND, round_json, standings_json
from webapp.web.games.review import review_response, skill_json
from webapp.web.responses import Json, json_response, page, wants_json

blueprint = HostBlueprint("debrief", __name__, url_prefix=HOST + ROUND)

_HOTTEST = 5


@blueprint.get("")
def show(player: Player, class_: Class, number: int) -> Response:
    round_ = find_round(player, class_, number)
    found = debrief.debrief_of(player, class_, round_)
    students, findings, questions, layout = found
    now, missed = clock.now(), debrief.lessons_missed(round_, found)
    advice = advice_for(player, markbook_of(player, class_, now, with_work=False), now, missed)
    skills, table = mistakes.class_skills(findings), leaderboard.standings(students)
    if wants_json():
        return json_response(
            {
                "round": round_json(round_, now),
                "losses": _cells_json(mistakes.losses(findings)),
                "gambles": _cells_json(mistakes.gambles(findings)),
                "questions": [debrief_question_json(one, answered=True) for one in questions],
                "skills": list(map(skill_json, skills)),
                "students": [_student_json(one, findings.get(one.seat.id)) for one in students],
                "leaderboard": standings_json(table),
                "next": advice_json(advice),
            }
        )
    return page(
        "classroom/rounds/debrief.html",
        class_=class_,
        round=round_,
        students=students,
        findings=findings,
        questions=[debrief_question_values(round_.game, one, answered=True) for one in questions],
        skills=skills,
        weakest=mistakes.weakest(skills),
        table=table,
        layout=layout,
        aids=TEACHING_AIDS[round_.game],
        heat=_heat(mistakes.gambles(findings), mistakes.losses(findings)),
        advice=advice,
    )


@blueprint.get("/students/<token:seat_id>/review")
def review(player: Player, class_: Class, number: int, seat_id: str) -> Response:
    student, game = debrief.first_attempt(player, find_round(player, class_, number), seat_id)
    return review_response(
        game,
        url=host_url(class_, ".review", number=number, seat_id=seat_id),
        back_url=host_url(class_, ".show", number=number),
        back_words=msg("Back to the debrief"),
        student_name=student.seat.name,
    )


def debrief_question_json(question: mistakes.DebriefQuestion, *, answered: bool) -> Json:
    trap, view, hint, why_unsafe, *_ = question
    x, y = trap.cell
    asked = {
        "rows": view.rows,
        "students": trap.students,
        "harmed": trap.harmed,
        "elsewhere": trap.elsewhere,
    }
    answer = {
        "risked": {"x": x, "y": y, "risk": trap.example.judgement.risk},
        "why_unsafe": why_unsafe,
        "move": hint and str(hint.move),
        "reason": hint and hint.reason,
        "technique": hint and hint.technique,
    }
    return asked | answer if answered else asked


def debrief_question_values(
    game: str, question: mistakes.DebriefQuestion, *, answered: bool
) -> dict[str, Any]:
    """The tempting cell is A, in the question and in its answer."""
    cell, standing = question.trap.cell, COACHES[game].describe(question.view)
    letters = letters_for([cell, *cells_in(standing)])
    parts = _answer(question) if answered else []
    marks = _answer_marks(question) if answered else {cell: Mark("area")}
    return {
        "question": question,
        "cell": lettered(Listed((cell,)), letters),
        "standing": lettered(standing, letters),
        "explanation": explain(game, question.view, *parts, letters=letters, marks=marks),
    }


def _answer(question: mistakes.DebriefQuestion) -> list[Part]:
    judgement, hint = question.trap.example.judgement, question.hint
    cell, risk = judgement.target, Percent(judgement.risk)
    if judgement.risk == 1:
        verdict = msg("The tempting move, at {cell}, was sure to go wrong.", cell=cell)
    else:
        verdict = msg("The tempting move, at {cell}, had a risk of {risk}.", cell=cell, risk=risk)
    better = (
        beyond(paragraph(hint.reason, hint.action), question.why_unsafe)
        if hint
        else better_move(judgement)
    )
    return [Part(None, paragraph(verdict, question.why_unsafe)), Part(msg("A better way."), better)]


def _answer_marks(question: mistakes.DebriefQuestion) -> Marks:
    """Like the coach's words, they use only what is in view."""
    judgement = question.trap.example.judgement
    risk = Percent(judgement.risk)
    tempting = Mark("heat-5", label=msg("the tempting move, {risk} risk", risk=risk))
    return layered(
        target_marks(question.hint) if question.hint else {}, {judgement.target: tempting}
    )


def _heat(gambles: Counter[Cell], losses: Counter[Cell]) -> Marks:
    """A cell's shade and figure count its needless risks. A ring shows that someone was hit."""
    # Against at least 3, so that one student's slip never looks like the whole class's.
    most, marks = max([3, *gambles.values()]), {}
    for cell in gambles + losses:
        risked, hit = gambles[cell], losses[cell]
        label = paragraph(
            plural("{count} student gambled here.", "{count} students gambled here.", risked),
            plural("{count} hit a hazard.", "{count} hit a hazard.", hit) if hit else None,
        )
        kind = f"heat-{max(1, -(-risked * _HOTTEST // most))}" + " hit" * bool(hit)
        marks[cell] = Mark(kind, str(risked), label)
    return marks


def _cells_json(counts: Counter[Cell]) -> list[Json]:
    return [{"x": x, "y": y, "students": count} for (x, y), count in counts.most_common()]


def _student_json(student: Student, findings: mistakes.Findings | None) -> Json:
    return {
        "id": student.seat.id,
        "name": student.seat.name,
        "status": student.first.status if student.first else "waiting",
        "accuracy": findings.accuracy if findings else None,
        "skills": list(map(skill_json, findings.skills if findings else ())),
    }
