"""One assignment up close: how everyone is doing, and one student's work and mistakes."""

from typing import NamedTuple

from webapp.classroom.assignments import setting
from webapp.classroom.assignments.models import AssignedGame, Assignment, Task, Work
from webapp.classroom.models import Class, Seat
from webapp.classroom.queries import assignments, marks, seats, work
from webapp.classroom.seating import find_seat
from webapp.course import queries as course_queries
from webapp.course.row import PuzzleRow
from webapp.errors import Missing
from webapp.games import Game, loading
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg

MISTAKES_SHOWN = 5


class StudentWork(NamedTuple):
    seat: Seat
    task: Task
    games: list[AssignedGame]
    mistakes: list[PuzzleRow]
    """The latest wrong answers in a lesson."""


def find_assignment(player: Player, class_: Class, number: int) -> tuple[Assignment, set[str]]:
    """With the ids of its chosen students."""
    with reading(player) as tx:
        assignment = setting.find(tx, class_, number)
        return assignment, assignments.chosen_seats(tx, class_.id)[assignment.id]


def everyones_work(player: Player, assignment: Assignment, now: int) -> list[tuple[Seat, Work]]:
    with reading(player) as tx:
        everyone = seats.of_class(tx, assignment.class_id)
        by_seat = {one.seat_id: one for one in work.of_assignment(tx, assignment.id, now)}
    return [(seat, by_seat[seat.id]) for seat in everyone if seat.id in by_seat]


def is_revealed(player: Player, assignment: Assignment, now: int) -> bool:
    """Whether students can see and review its shared boards."""
    with reading(player) as tx:
        return work.is_revealed(tx, assignment.id, now)


def to_extend(player: Player, assignment: Assignment, seat_id: str) -> Seat:
    with reading(player) as tx:
        seat = find_seat(tx, assignment.class_id, seat_id)
        if setting.is_meant_for(tx, assignment, seat.id):
            return seat
    raise setting.not_given(seat.name, assignment.number)


def games_in(player: Player, done: Work) -> list[AssignedGame]:
    with reading(player) as tx:
        return marks.games_of(tx, done.assignment_id, done.seat_id)


def work_of(player: Player, class_: Class, number: int, seat_id: str, now: int) -> StudentWork:
    with reading(player) as tx:
        lesson, seat = setting.find(tx, class_, number).lesson, find_seat(tx, class_.id, seat_id)
        task = work.task(tx, seat.id, number, now)
        wrong = course_queries.mistakes(tx, seat.id, lesson, MISTAKES_SHOWN) if lesson else []
    if task is None:
        raise setting.not_given(seat.name, number)
    return StudentWork(seat, task, games_in(player, task.work), wrong)


def game_of(
    player: Player, class_: Class, number: int, seat_id: str, board: int
) -> tuple[Seat, Game]:
    """Finished or not. Raises BadSave."""
    with reading(player) as tx:
        assignment, seat = setting.find(tx, class_, number), find_seat(tx, class_.id, seat_id)
        if game_id := marks.game_id(tx, assignment.id, seat.id, board):
            return seat, loading.get(tx, seat.id, game_id)
    absent = msg("“{name}” has not reached board {number}.", name=seat.name, number=board)
    raise Missing(absent, code="no_such_game")
