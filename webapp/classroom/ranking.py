"""Leaderboards, for one round and across rounds. Only first attempts count."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from webapp.classroom.models import Attempt, Round, Seat, Student
from webapp.classroom.queries import attempts, rounds, seats
from webapp.classroom.watching import gather
from webapp.players.player import Player
from webapp.players.transactions import reading


class Score(NamedTuple):
    rounds: int
    wins: int
    unaided_wins: int
    explored: float
    """In whole boards."""
    winning_time: int

    @property
    def order(self) -> tuple[float, ...]:
        return -self.wins, -self.unaided_wins, -round(self.explored, 9), self.winning_time


class Standing(NamedTuple):
    place: int
    seat: Seat
    score: Score


class Results(NamedTuple):
    round: Round
    students: list[Student]


def standings(students: Iterable[Student]) -> list[Standing]:
    """Of one round's students, or of several rounds' together. Those who never began are out."""
    firsts: dict[Seat, list[Attempt]] = defaultdict(list)
    for student in students:
        if student.first:
            firsts[student.seat].append(student.first)
    scored = [(seat, _score(own)) for seat, own in firsts.items()]
    scored.sort(key=lambda pair: (pair[1].order, pair[0].name_key))
    table: list[Standing] = []
    for place, (seat, score) in enumerate(scored, start=1):
        tied = table and table[-1].score.order == score.order
        table.append(Standing(table[-1].place if tied else place, seat, score))
    return table


def overall(results: Iterable[Results]) -> list[Standing]:
    return standings(student for result in results for student in result.students)


def results_of(player: Player, class_id: str, now: int) -> list[Results]:
    """Every round, the oldest first."""
    by_round: dict[str, list[Attempt]] = defaultdict(list)
    with reading(player) as tx:
        for attempt in attempts.of_class(tx, class_id):
            by_round[attempt.round_id].append(attempt)
        everyone, every_round = seats.of_class(tx, class_id), rounds.of_class(tx, class_id)
    return [Results(one, gather(everyone, one, by_round[one.id], now)) for one in every_round]


def _score(firsts: list[Attempt]) -> Score:
    wins = [attempt for attempt in firsts if attempt.status == "won"]
    return Score(
        rounds=len(firsts),
        wins=len(wins),
        unaided_wins=sum(not win.assisted for win in wins),
        explored=sum(attempt.progress for attempt in firsts),
        winning_time=sum(win.elapsed for win in wins),
    )
