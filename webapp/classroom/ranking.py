"""A round's leaderboard. Only first attempts count."""

from collections.abc import Iterable

from webapp.classroom.models import Attempt, Seat, Student, name_order
from webapp.games import ranking
from webapp.games.ranking import AnyScore, Ranked, Score, Standing


def standings(students: Iterable[Student]) -> list[Standing[Score]]:
    """Those who never began are out."""
    return in_order((one.seat, score_of(one.first)) for one in students if one.first)


def in_order(scored: Iterable[tuple[Seat, AnyScore]]) -> list[Standing[AnyScore]]:
    by_name = sorted(scored, key=lambda pair: name_order(pair[0]))
    return ranking.in_order((Ranked(seat.id, seat.name), score) for seat, score in by_name)


def score_of(first: Attempt) -> Score:
    return ranking.score_of(
        first.status,
        assisted=first.assisted,
        explored=first.progress,
        gambles=first.gambles,
        time=first.elapsed,
        unmarked=first.unmarked,
    )
