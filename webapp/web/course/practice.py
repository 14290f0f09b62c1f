"""A run of mixed practice: its own page, and its part in a puzzle's pages."""

from flask import Response, request, url_for

from webapp.course.lessons import LESSONS
from webapp.course.models import PuzzleRow
from webapp.course.practice import service
from webapp.course.practice.models import most_missed
from webapp.course.practice.service import Standing
from webapp.engine.text import whole_number
from webapp.web.course import trail
from webapp.web.responses import Json, page
from webapp.web.sessions import current_player

PUZZLES_IN_A_VISIT = 3
"""At most, before the main button leads back to the trail that sent the learner."""


def visit() -> dict[str, int]:
    """What the address says: if the trail sent the learner, which puzzle of the visit this is."""
    number = whole_number(request.args.get("trail", ""))
    return {"trail": number} if number else {}


def run_json(standing: Standing) -> Json:
    run = standing.run
    return {
        "score": run.score,
        "misses": run.misses,
        "best": run.best,
        "own_mistakes": standing.own_mistakes,
        "over": run.is_over,
        "missed": [{"id": row.id, "lesson": row.lesson} for row in standing.missed],
        "lesson": _lesson_to_help(standing),
    }


def run_page(standing: Standing) -> Response:
    lesson = _lesson_to_help(standing)
    return page(
        "course/practice.html",
        **standing._asdict(),
        lessons=LESSONS,
        lesson=LESSONS[lesson] if lesson else None,
        next_thing=trail.next_thing() if standing.run.is_over or not standing.can_go_on else None,
    )


def about_puzzle(row: PuzzleRow) -> dict[str, object]:
    """A puzzle of an earlier run has no `run`."""
    player = current_player()
    standing = service.standing(player, row.session_id)
    run, number = standing.run, visit().get("trail")
    visit_is_over = number and (number >= PUZZLES_IN_A_VISIT or not standing.own_mistakes)
    in_run = row.place is not None
    leads_back = (
        row.answer and in_run and run.is_going and (visit_is_over or not standing.can_go_on)
    )
    # Someone who goes on of their own accord is no longer on a visit.
    onward = number + 1 if number and not visit_is_over else None
    return {
        "run": run if in_run else None,
        "ended_run": run.is_over and row.place == run.dealt,
        "can_go_on": standing.can_go_on,
        "next_url": url_for("course.start_mixed", trail=onward),
        "next_thing": trail.next_thing() if leads_back else None,
        "source": service.source_of(player, row),
        "game_id": row.game_id,
        "turn": row.turn,
    }


def _lesson_to_help(standing: Standing) -> str | None:
    return most_missed(row.lesson for row in standing.missed) if standing.run.is_over else None
