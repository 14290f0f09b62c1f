"""A student's routes: the class page with its lobby, playing the round, and leaving."""

from typing import NamedTuple

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom import ranking
from webapp.classroom.codes import read_code
from webapp.classroom.errors import Missing, WrongTime
from webapp.classroom.options import read_switch
from webapp.classroom.rounds import take_part
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import attempts, classes, rounds, seats
from webapp.store.attempts import Attempt
from webapp.store.rounds import Round
from webapp.store.seats import Place
from webapp.web.classes import describing
from webapp.web.classes.shared import done, page, polled, tag_of
from webapp.web.responses import json_response, wants_json
from webapp.web.showing import started
from webapp.web.site import session
from webapp.web.sitting import Sitting

blueprint = Blueprint("seat", __name__, url_prefix="/classes/<code>")


class Desk(NamedTuple):
    """All that a student's pages wait on. It holds nothing of other students."""

    place: Place
    round: Round | None
    phase: str | None


@blueprint.app_template_global()
def desk_of(sitting: Sitting) -> tuple[Desk, str, Attempt | None]:
    """For a class game's page: the desk, its ETag, and the latest attempt in the latest round."""
    assert sitting.round is not None
    with session.read() as tx:
        desk = _desk(tx, sitting.round.class_code, sitting.now)
        return desk, tag_of(desk, json=True), _latest_attempt(tx, desk)


@blueprint.get("")
def show(code: str, error: WrongTime | None = None) -> Response:
    now = clock.now()
    with session.read() as tx:
        try:
            desk = _desk(tx, code, now)
        except Missing:
            if wants_json():
                raise
            return redirect(url_for("join.form", code=read_code(code) or None, unseated=1))
        latest = _latest_attempt(tx, desk)
        state = desk, latest, _leaderboard_version(tx, desk)
    return polled(state, lambda etag: _class_page(desk, latest, now, etag, error))


@blueprint.get("/round")
def current_round(code: str) -> Response:
    """What a game's page polls, and a bot can."""
    now = clock.now()
    with session.read() as tx:
        desk = _desk(tx, code, now)
    return polled(
        desk, lambda _: json_response({"round": describing.round_json(desk.round, now)}), json=True
    )


@blueprint.post("/play")
def play(code: str) -> Response:
    try:
        with session.write() as tx:
            place = _place(tx, code, lock=True)
            sitting = Sitting.of(tx, take_part(tx, place, retry=read_switch(request.form, "retry")))
    except WrongTime as error:
        return show(code, error)
    return started(sitting)


@blueprint.get("/play")
def back_from_play(code: str) -> Response:
    """A refused start leaves this address in the bar."""
    return redirect(url_for(".show", code=code))


@blueprint.post("/leave")
def leave(code: str) -> Response:
    with session.write() as tx:
        if place := seats.place(tx, session.id, read_code(code)):
            seats.release(tx, place.class_id, session.id)
    return done(url_for("join.form", code=read_code(code) or None, left=1), {"left": bool(place)})


def _class_page(
    desk: Desk, latest: Attempt | None, now: int, etag: str, error: WrongTime | None
) -> Response:
    place = desk.place
    with session.read() as tx:
        results = ranking.results_of(tx, place.class_id, now)
    # Ended rounds only, so that the page stands still while others play.
    ended = [result for result in results if result.round.phase(now) == "ended"]
    shown = ended if place.show_leaderboard else []
    last = ranking.standings(shown[-1].students) if shown else []
    overall = ranking.overall(shown)
    if wants_json() and not error:
        return json_response(
            describing.place_json(place)
            | describing.attempt_json(latest)
            | {
                "round": describing.round_json(desk.round, now),
                "game_id": latest and latest.game_id,
                "overall": describing.standings_json(overall) if place.show_leaderboard else None,
            }
        )
    own = [
        (round_, student.first)
        for round_, students in reversed(ended)
        for student in students
        if student.seat.id == place.seat_id and student.first
    ]
    boards = {"last": last, "overall": overall, "ended": [result.round for result in ended]}
    return page("seat", error, desk=desk, latest=latest, own=own, now=now, etag=etag, **boards)


def _place(tx: Transaction, code: str, *, lock: bool = False) -> Place:
    """One answer whether or not the class exists, so that this tells a guesser nothing."""
    if place := seats.place(tx, session.id, read_code(code), lock=lock):
        return place
    raise Missing("This browser has no seat in a class with that code. Join it first.")


def _desk(tx: Transaction, code: str, now: int) -> Desk:
    place = _place(tx, code)
    round_ = rounds.latest(tx, place.class_id)
    return Desk(place, round_, round_.phase(now) if round_ else None)


def _leaderboard_version(tx: Transaction, desk: Desk) -> int | None:
    """Ended rounds stand still, but the host may rename or remove a student in them."""
    any_ended = desk.round and (desk.round.number > 1 or desk.phase == "ended")
    if not (any_ended and desk.place.show_leaderboard):
        return None
    class_ = classes.find(tx, "id", desk.place.class_id)
    return class_.active_at if class_ else None


def _latest_attempt(tx: Transaction, desk: Desk) -> Attempt | None:
    own = attempts.of_seat(tx, desk.round.id, desk.place.seat_id) if desk.round else []
    return own[-1] if own else None
