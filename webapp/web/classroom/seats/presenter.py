"""Seats, a roster and the waiting list as JSON."""

from webapp.classroom.classes.models import Class
from webapp.classroom.codes import spaced
from webapp.classroom.seats.cards import card_key
from webapp.classroom.seats.models import HeldSeat, Seat
from webapp.classroom.seats.roster.matching import Matches
from webapp.classroom.seats.roster.reading import Roster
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


def preview_json(roster: Roster, matches: Matches) -> Json:
    new = [entry for entry in matches.entries if not entry.reason]
    return matches_json(matches) | {
        "names": [entry.name for entry in new],
        "school_ids": [entry.school_id or None for entry in new],
        "columns": [
            {
                "number": c.number,
                "heading": c.heading,
                "example": c.example,
                "chosen": c.number in roster.chosen,
            }
            for c in roster.columns
        ],
        "id_column": roster.id_column,
    }


def matches_json(matches: Matches) -> Json:
    """`renames` and `leavers` are only offers."""
    entries = matches.entries
    return {
        "skipped": [
            {"line": e.line, "text": e.text, "reason": e.reason} for e in entries if e.reason
        ],
        "doubts": [
            {
                "line": e.line,
                "text": e.name,
                "question": e.doubt,
                "suggestion": e.suggestion or None,
            }
            for e in entries
            if e.doubt
        ],
        "renames": [
            {"id": e.seat.id, "name": e.seat.name, "new_name": e.best_name}
            for e in entries
            if e.seat and e.seat.name != e.best_name
        ],
        "leavers": [{"id": seat.id, "name": seat.name} for seat in matches.leavers],
    }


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
