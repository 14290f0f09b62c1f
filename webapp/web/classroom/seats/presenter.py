"""Seats and the waiting list as JSON."""

from webapp.classroom.classes.models import Class
from webapp.classroom.codes import spaced
from webapp.classroom.seats.cards import card_key
from webapp.classroom.seats.models import HeldSeat, Seat
from webapp.classroom.seats.waiting_list import Claim
from webapp.web.responses import Json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url


def held_seat_json(seat: HeldSeat) -> Json:
    return {
        "name": seat.name,
        "seat_code": spaced(seat.code),
        "code": seat.class_code,
        "class": seat.class_name,
    }


def seat_json(seat: Seat) -> Json:
    """For the host only."""
    joined = seat.holder_id is not None
    return {"id": seat.id, "name": seat.name, "seat_code": spaced(seat.code), "joined": joined}


def listed_seat_json(seat: Seat) -> Json:
    """For the host's list of students. A card is handed out, so it has no school id."""
    return seat_json(seat) | {"school_id": seat.school_id}


def card_url(class_: Class, seat: Seat) -> str:
    """For the host only."""
    return public_url("join.card", code=class_.code, key=card_key(current_player(), seat))


def claim_json(claim: Claim) -> Json:
    """For the host only."""
    return {
        "id": claim.arrival.id,
        "name": claim.arrival.name,
        "number": claim.arrival.number,
        "student": claim.seat and claim.seat.id,
        "in_use": claim.in_use,
        "doubtful": claim.doubtful,
    }
