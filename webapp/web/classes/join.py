"""Routes to take a seat, by class code or by seat code."""

import hashlib

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.codes import CLASS_CODE_LENGTH, SEAT_CODE_LENGTH, read_code
from webapp.classroom.errors import Missing
from webapp.errors import Refusal
from webapp.infra.database import Transaction
from webapp.store import classes, seats
from webapp.store.classes import Class
from webapp.store.seats import Place
from webapp.web.classes.access import seating, touched
from webapp.web.classes.describing import place_json
from webapp.web.classes.guessing import ANY_NUMBER, guess, patience_for_class
from webapp.web.classes.shared import REFUSALS, done, page
from webapp.web.playing import request_key
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session

blueprint = Blueprint("join", __name__)

_NO_CLASS = f"No class has that code. Check it: it has {CLASS_CODE_LENGTH} letters and digits."
_NO_SEAT = (
    f"No seat has that code. It has {SEAT_CODE_LENGTH} letters and digits, "
    "and your teacher can look it up."
)


@blueprint.app_template_global()
def held_places() -> list[Place]:
    with session.read() as tx:
        return seats.places(tx, session.id)


@blueprint.get("/join")
def form() -> Response:
    """The code only fills the form. Looking it up here would let a guesser go uncounted."""
    if wants_json():
        return json_response({"seats": list(map(place_json, held_places()))})
    return page("join", code=read_code(request.args.get("code", "")))


@blueprint.post("/join")
def join() -> Response:
    fields = request.form
    typed_seat, typed_code = fields.get("seat_code", "").strip(), fields.get("code", "").strip()
    code = read_code(typed_seat or typed_code)
    try:
        if typed_seat or len(code) == SEAT_CODE_LENGTH:
            place = _take_seat(code)
        elif typed_code:
            place = _join_class(code)
        else:
            raise Refusal("Type the class code that your teacher shows, or your seat code.")
    except REFUSALS as error:
        return page("join", error, code=typed_code)
    return done(url_for("seat.show", code=place.class_code), place_json(place), 201)


def _join_class(code: str) -> Place:
    found = guess("codes", lambda tx: classes.find(tx, "code", code), patience_for_class)
    if found is None:
        raise Missing(_NO_CLASS)
    name, key = request.form.get("name", ""), request_key(request.form)
    # Two bots may well choose one key, so it marks a repeat only together with the name.
    key = key and hashlib.sha256(f"{key} {name!a}".encode()).hexdigest()[:24]
    with session.write() as tx:
        class_ = _locked(tx, found.id, _NO_CLASS)
        seating(tx, class_).join(session.id, name, key)
        return _place_in(tx, class_)


def _take_seat(code: str) -> Place:
    # Seat codes are too many to search, so a right one never has to wait for its address.
    found = guess("codes", lambda tx: seats.with_code(tx, code), lambda _tx, _seat: ANY_NUMBER)
    if found is None:
        raise Missing(_NO_SEAT)
    with session.write() as tx:
        class_ = _locked(tx, found.class_id, _NO_SEAT)
        seating(tx, class_).take(found, session.id)
        return _place_in(tx, class_)


def _locked(tx: Transaction, class_id: str, if_gone: str) -> Class:
    if class_ := classes.find(tx, "id", class_id, lock=True):
        return touched(tx, class_)
    raise Missing(if_gone)


def _place_in(tx: Transaction, class_: Class) -> Place:
    if place := seats.place(tx, session.id, class_.code):
        return place
    raise Missing(_NO_SEAT)
