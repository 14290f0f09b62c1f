"""The host's routes for after a round: what the class missed, and each student's review."""

from flask import Blueprint
from werkzeug.wrappers import Response

from webapp.classroom import access, debrief
from webapp.classroom.assignments import advice
from webapp.classroom.assignments.markbook import markbook_of
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom.assignments.presenter import advice_json
from webapp.web.classroom.debrief_presenter import debrief_json, debrief_page
from webapp.web.classroom.presenter import HOST, ROUND, host_url
from webapp.web.games.review_presenter import review_response
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("debrief", __name__, url_prefix=HOST + ROUND)


@blueprint.get("")
def show(host_key: str, number: int) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    round_ = access.find_round(player, class_, number)
    found = debrief.debrief_of(player, class_, round_)
    now, missed = clock.now(), debrief.lessons_missed(round_, found)
    what_next = advice.for_class(markbook_of(player, class_, now), now, missed)
    if wants_json():
        return json_response(debrief_json(round_, found) | {"next": advice_json(what_next)})
    return debrief_page(class_, round_, found, what_next)


@blueprint.get("/students/<token:seat_id>/review")
def review(host_key: str, number: int, seat_id: str) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    student, game = debrief.first_attempt(
        player, access.find_round(player, class_, number), seat_id
    )
    return review_response(
        game,
        url=host_url(class_, ".review", number=number, seat_id=seat_id),
        back_url=host_url(class_, ".show", number=number),
        back_words=msg("Back to the debrief"),
        student_name=student.seat.name,
    )
