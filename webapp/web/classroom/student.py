"""A student's routes: the class page with its lobby, playing the round, and leaving."""

from flask import Blueprint, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.classroom import joining, results, taking_part
from webapp.classroom.assignments import doing
from webapp.classroom.codes import read_code
from webapp.classroom.policy import RoundPolicy
from webapp.classroom.round_terms import read_switch
from webapp.errors import Missing, UserError, WrongTime
from webapp.games import Game
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom import presenter
from webapp.web.classroom.assignments.presenter import task_json
from webapp.web.errors import page
from webapp.web.games.presenter import PageExtras, page_extras, started
from webapp.web.leaderboards import top_and_own, waits_for_marks
from webapp.web.polling import etag_of, polled, take_turns
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.seat_strip import followed_status
from webapp.web.sessions import current_player

blueprint = Blueprint("student", __name__, url_prefix="/classes/<code>")
take_turns(blueprint, "code")

ROUNDS_LISTED = 5


@blueprint.get("")
def show(code: str, error: UserError | None = None) -> Response:
    if waits_for_marks():
        results.wait_for_marks(current_player(), read_code(code))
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
    boards, as_json = taking_part.leaderboards(player, status), wants_json() and not error
    last, overall = (top_and_own(table, seat.id) for table in (boards.last, boards.overall))

    def answer(etag: str) -> Response:
        if as_json:
            table = presenter.standings_json(boards.overall) if seat.show_leaderboard else None
            return json_response(
                presenter.held_seat_json(seat)
                | presenter.attempt_json(latest, round_, now)
                | {
                    "round": presenter.round_json(round_, now),
                    "game_id": latest and latest.game_id,
                    "overall": table,
                    "assignments": [
                        task_json(task, now) for task in doing.all_tasks(player, seat, now)
                    ],
                }
            )
        own = taking_part.past_rounds(player, status, ROUNDS_LISTED + 1)
        return page(
            "classroom/student_home.html",
            error,
            seat=seat,
            round=round_,
            phase=phase,
            now=now,
            etag=etag,
            latest=latest,
            last_ended=status.last_ended,
            own=own[:ROUNDS_LISTED],
            has_more=len(own) > ROUNDS_LISTED,
            last=last,
            overall=overall,
            own_work=doing.to_do_list(player, seat, now),
        )

    shown = boards.overall_digest if as_json else (last, overall)
    return polled((_round_state(status), latest, shown, to_do_counts), answer)


@blueprint.get("/round")
def current_round(code: str) -> Response:
    """What a game's page polls, and a bot can."""
    now = clock.now()
    status = followed_status(code, now)
    return polled(
        _round_state(status),
        lambda _: json_response({"round": presenter.round_json(status.round, now)}),
        json=True,
    )


@blueprint.post("/play")
def play(code: str) -> Response:
    try:
        return started(
            taking_part.play(current_player(), code, retry=read_switch(request.form, "retry"))
        )
    except WrongTime as error:
        return show(code, error)


@blueprint.get("/play")
def back_from_play(code: str) -> Response:
    """A refused start leaves this address in the bar."""
    return redirect(url_for(".show", code=code))


@blueprint.post("/leave")
def leave(code: str) -> Response:
    left = joining.leave(current_player(), code)
    return accepted(url_for("join.form", code=read_code(code) or None, left=1), {"left": left})


def _round_state(status: taking_part.SeatStatus) -> object:
    """Without what other students' names, or the student's own moves, would change."""
    seat = status.seat._replace(names_version=0)
    deadlines = status.to_do_counts.next_deadline, status.to_do_counts.next_own_deadline
    return seat, status.round, status.phase, deadlines


def status_for_bar(class_code: str, now: int) -> tuple[taking_part.SeatStatus, str]:
    """For the banner of a class game, with the ETag that it polls with."""
    status = followed_status(class_code, now)
    return status, etag_of(_round_state(status), json=True)


@page_extras(RoundPolicy)
def _round_bar(game: Game) -> PageExtras:
    policy = game.policy
    assert isinstance(policy, RoundPolicy)
    status, etag = status_for_bar(policy.round.class_code, policy.now)
    over = game.view.status != "playing"
    bar = render_template(
        "classroom/round_bar.html",
        game_id=game.id,
        over=over,
        round=policy.round,
        phase=policy.phase,
        now=policy.now,
        current=status,
        latest=status.latest,
        etag=etag,
    )
    if over:
        note = msg("The review opens when the round ends.")
    elif policy.round.hints:
        note = msg("Hints and odds wait until the round is running.")
    else:
        note = msg("Hints and odds are off in this round.")
    return PageExtras(banner=Markup(bar), coach_note=note, free_play=False)
