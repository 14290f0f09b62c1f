"""Classes, rounds and students as URLs and as JSON."""

from datetime import UTC, datetime
from typing import Any

from flask import url_for

from webapp.classroom.codes import spaced
from webapp.classroom.models import Attempt, Class, HeldSeat, Round, Seat, Student
from webapp.classroom.waiting_list import Claim
from webapp.games.ranking import Score, Standing
from webapp.infra import clock
from webapp.web.urls import public_url

HOST = "/host/<token:host_key>"
ROUND = "/rounds/<int(max=1000000):number>"

Json = dict[str, Any]


def host_url(class_: Class, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, host_key=class_.host_key, **values)


def join_url(class_: Class) -> str:
    return public_url("join.form", code=class_.code)


def public_class_json(class_: Class) -> Json:
    return {
        "name": class_.name,
        "code": class_.code,
        "join_url": join_url(class_),
        "locked": bool(class_.locked),
        "language": class_.language,
    }


def class_json(class_: Class) -> Json:
    """For the host only."""
    return public_class_json(class_) | {
        "host_url": public_url("dashboard.show", host_key=class_.host_key),
        "projector_url": public_url("projector.show", screen_key=class_.screen_key),
        "generated_names": bool(class_.generated_names),
        "show_leaderboard": bool(class_.show_leaderboard),
        "time_zone": class_.time_zone,
    }


def round_json(round_: Round | None, now: int) -> Json | None:
    if round_ is None:
        return None
    runs_out = round_.ends_at if round_.paused_at is None else None
    return {
        "number": round_.number,
        "game": round_.game,
        "board": round_.label,
        "deal": round_.deal,
        "phase": round_.phase(now),
        "hints": bool(round_.hints),
        "retries": bool(round_.retries),
        "rank": round_.rank,
        "secret": not round_.guessable,
        "minutes": round_.time_limit and round_.time_limit // clock.MINUTE,
        "ends_at": iso_time(runs_out),
    }


def iso_time(moment: int | None) -> str | None:
    return datetime.fromtimestamp(moment / 1000, UTC).isoformat() if moment else None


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


def student_json(student: Student, round_: Round | None, now: int) -> Json:
    seat, first, latest, alert = student
    return {
        "id": seat.id,
        "name": seat.name,
        "joined": seat.holder_id is not None,
        **attempt_json(latest, round_, now),
        "alert": alert,
        "first_attempt": first and attempt_json(first, round_, now),
    }


def attempt_json(attempt: Attempt | None, round_: Round | None, now: int) -> Json:
    return {
        "status": attempt.status if attempt else "waiting",
        "turn": attempt.turn if attempt else 0,
        "progress": attempt.progress if attempt else 0,
        "seconds": attempt.elapsed / 1000 if attempt else 0,
        "clock": round_.time_of(attempt, now) / 1000 if attempt and round_ else 0,
        "assisted": bool(attempt and attempt.assisted),
        "attempt": attempt.number if attempt else 0,
    }


def standings_json(table: list[Standing[Score]]) -> list[Json]:
    return [
        {
            "place": place,
            "name": seat.name,
            "rounds": score.rounds,
            "wins": score.wins,
            "wins_without_hints": score.unaided_wins,
            "explored": score.explored,
            "gambles": score.gambles,
            "winning_seconds": score.winning_time / 1000,
        }
        for place, seat, score in table
    ]
