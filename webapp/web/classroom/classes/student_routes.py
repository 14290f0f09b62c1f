"""A student's class page, with the lobby, the to-do list and the leaderboards."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.assignments.tasks import all_tasks, to_do_list
from webapp.classroom.codes import read_code
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.rounds import leaderboard
from webapp.classroom.seats import lessons
from webapp.errors import Missing, UserError
from webapp.infra import clock
from webapp.web.classroom.assignments.presenter import task_json
from webapp.web.classroom.rounds.presenter import attempt_json, round_json, standings_json
from webapp.web.classroom.seats.presenter import held_seat_json
from webapp.web.classroom.seats.strip import followed_status
from webapp.web.leaderboards import top_and_own, waits_for_marks
from webapp.web.polling import etag_of, polled, take_turns
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("own_class", __name__, url_prefix="/classes/<code>")
take_turns(blueprint, "code")

_ROUNDS_LISTED = 5


@blueprint.get("")
def show(code: str, error: UserError | None = None) -> Response:
    if waits_for_marks():
        leaderboard.wait_for_marks(current_player(), read_code(code))
    player, now = current_player(), clock.now()
    try:
        status = followed_status(code, now)
    except Missing:
        if wants_json():
            raise
        if "as_seat" in request.args:
            return redirect(url_for(".show", code=code))
        return redirect(url_for("join.form", code=read_code(code) or None, unseated=1))
    seat, round_, phase, latest, to_do_counts = status
    boards, as_json = live_pages.leaderboards(player, status), wants_json() and not error
    last, overall = (top_and_own(table, seat.id) for table in (boards.last, boards.overall))

    def answer(etag: str) -> Response:
        if as_json:
            table = standings_json(boards.overall) if seat.show_leaderboard else None
            return json_response(
                held_seat_json(seat)
                | attempt_json(latest, round_, now)
                | {
                    "round": round_json(round_, now),
                    "game_id": latest and latest.game_id,
                    "overall": table,
                    "assignments": [task_json(task, now) for task in all_tasks(player, seat, now)],
                }
            )
        own = live_pages.past_rounds(player, status, _ROUNDS_LISTED + 1)
        return page(
            "classroom/classes/student_home.html",
            error,
            seat=seat,
            round=round_,
            phase=phase,
            now=now,
            etag=etag,
            latest=latest,
            last_ended=status.last_ended,
            own=own[:_ROUNDS_LISTED],
            has_more=len(own) > _ROUNDS_LISTED,
            last=last,
            overall=overall,
            own_work=to_do_list(player, seat, now),
            offer=lessons.offer(player, seat.id),
        )

    shown = boards.overall_digest if as_json else (last, overall)
    return polled((round_state(status), latest, shown, to_do_counts), answer)


def round_state(status: live_pages.SeatStatus) -> object:
    """Without what other students' names, or the student's own moves, would change."""
    seat = status.seat._replace(results_version=0)
    deadlines = status.to_do_counts.next_deadline, status.to_do_counts.next_own_deadline
    return seat, status.round, status.phase, deadlines


def status_for_bar(class_code: str, now: int) -> tuple[live_pages.SeatStatus, str]:
    """For the banner of a class game, with the ETag that it polls with."""
    status = followed_status(class_code, now)
    return status, etag_of(round_state(status), json=True)
