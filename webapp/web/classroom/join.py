"""Routes to take a seat, by class code or by seat code."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom import joining
from webapp.classroom.codes import read_code
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.web.classroom.presenter import held_seat_json
from webapp.web.errors import page
from webapp.web.forms import request_key
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("join", __name__)


@blueprint.get("/join")
def form(error: UserError | None = None, typed_code: str = "") -> Response:
    """The code only fills the form. Looking it up here would let a guesser go uncounted."""
    held = joining.held_seats(current_player())
    if wants_json() and not error:
        return json_response({"seats": list(map(held_seat_json, held))})
    return page(
        "classroom/join.html",
        error,
        held=held,
        code=typed_code or read_code(request.args.get("code", "")) or read_code(request.full_path),
        left="left" in request.args,
        unseated="unseated" in request.args,
    )


@blueprint.post("/join")
def join() -> Response:
    fields = request.form
    code, seat_code = fields.get("code", "").strip(), fields.get("seat_code", "").strip()
    try:
        seat = joining.join(
            current_player(), code, seat_code, fields.get("name", ""), request_key(fields)
        )
    except (Refusal, WrongTime, Missing) as error:
        return form(error, code)
    return accepted(url_for("student.show", code=seat.class_code), held_seat_json(seat), 201)
