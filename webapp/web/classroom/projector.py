"""The pages for the wall. The whole room can read their address, so it opens nothing else."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.classes.service import as_projector
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.questions import service as question_service
from webapp.classroom.rounds import debrief, leaderboard
from webapp.classroom.rounds.service import find_round
from webapp.errors import Missing
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom.classes.presenter import join_url, public_class_json
from webapp.web.classroom.questions.presenter import room_json, wall_values
from webapp.web.classroom.rounds.debrief import debrief_question_json, debrief_question_values
from webapp.web.classroom.rounds.presenter import ROUND, round_json, standings_json
from webapp.web.languages import answer_in
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = Blueprint("projector", __name__, url_prefix="/screen/<token:screen_key>")


@blueprint.get("")
def show(screen_key: str) -> Response:
    if waits_for_marks():
        leaderboard.wait_for_marks(current_player(), screen_key)
    player, now = current_player(), clock.now()
    pulse = live_pages.pulse(player, "screen_key", screen_key, now)
    class_, round_ = pulse.class_, pulse.round
    answer_in(class_.language)
    asked = question_service.to_the_room(player, class_, host=False)

    def answer(etag: str) -> Response:
        students = leaderboard.students_in(player, class_, round_, now)
        names = [seat.name for seat, *_ in students if seat.holder_id]
        finished = sum(bool(one.first and one.first.status != "playing") for one in students)
        table, overall = leaderboard.standings(students) if class_.show_leaderboard else [], []
        if class_.show_leaderboard and round_ and round_.number > 1:
            overall = leaderboard.overall(player, class_.id, round_.number)
        if wants_json():
            return json_response(
                public_class_json(class_)
                | {
                    "names": names,
                    "round": round_json(round_, now),
                    "leaderboard": standings_json(table),
                    "overall": standings_json(overall or table),
                    "question": room_json(player, asked),
                }
            )
        return page(
            "classroom/projector.html",
            class_=class_,
            round=round_,
            now=now,
            etag=etag,
            names=names,
            finished=finished,
            table=table,
            overall=overall,
            asked=wall_values(player, asked),
            address=public_url("join.form").removeprefix("http://"),
            join_url=join_url(class_),
        )

    return polled((class_, pulse.play, pulse.presence, asked), answer)


@blueprint.get(f"{ROUND}/questions/<int:position>")
def debrief_question(screen_key: str, number: int, position: int) -> Response:
    """Its page polls with `since`, and so goes back to the class when the class moves on."""
    player = current_player()
    class_ = as_projector(player, screen_key)
    answer_in(class_.language)
    now, since = clock.now(), request.args.get("since")
    if since and question_service.has_moved_on(player, class_, since, now):
        return redirect(url_for(".show", screen_key=screen_key))
    round_ = find_round(player, class_, number)
    since = since or question_service.bookmark(player, class_, now)
    answered = "answer" in request.args

    def answer(etag: str) -> Response:
        questions = debrief.questions_to_project(player, class_, round_)
        if not 1 <= position <= len(questions):
            none = msg(
                "Round {number} has no question {position}.", number=number, position=position
            )
            raise Missing(none, code="no_such_page")
        asked = questions[position - 1]
        if answered:
            question_service.check_round_may_be_explained(player, class_, number)
        if wants_json():
            return json_response(debrief_question_json(asked, answered=answered))
        return page(
            "classroom/rounds/debrief_question.html",
            class_=class_,
            round=round_,
            position=position,
            count=len(questions),
            answered=answered,
            since=since,
            etag=etag,
            **debrief_question_values(round_.game, asked, answered=answered),
        )

    return polled(since, answer)
