"""Rounds, attempts and leaderboards as JSON."""

from webapp.classroom.rounds.models import Attempt, Round, Student
from webapp.games.ranking import Score, Standing
from webapp.infra import clock
from webapp.web.formats import iso_time
from webapp.web.responses import Json

ROUND = "/rounds/<int(max=1000000):number>"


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
