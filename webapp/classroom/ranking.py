"""Leaderboards, for one round and across rounds. Only first attempts count."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.classroom.models import Attempt, Score, Seat, Student, name_order


class Ranked(NamedTuple):
    """As much of a seat as a leaderboard shows."""

    id: str
    name: str


class Standing(NamedTuple):
    place: int
    seat: Ranked
    score: Score


def standings(students: Iterable[Student]) -> list[Standing]:
    """Of one round. Those who never began are out."""
    return in_order((one.seat, score_of(one.first)) for one in students if one.first)


def in_order(scored: Iterable[tuple[Seat, Score]]) -> list[Standing]:
    table: list[Standing] = []
    ordered = sorted(scored, key=lambda pair: (pair[1].order, name_order(pair[0])))
    for place, (seat, score) in enumerate(ordered, start=1):
        tied = table and table[-1].score.order == score.order
        table.append(
            Standing(table[-1].place if tied else place, Ranked(seat.id, seat.name), score)
        )
    return table


def score_of(first: Attempt) -> Score:
    won = first.status == "won"
    return Score(
        rounds=1,
        wins=int(won),
        unaided_wins=int(won and not first.assisted),
        explored=first.progress,
        gambles=first.gambles,
        winning_time=first.elapsed if won else 0,
    )
