"""A student's side of assignments: the to-do list, and the next board or puzzle."""

from typing import NamedTuple

from webapp.classroom.assignments import deals, queries, work_states
from webapp.classroom.assignments.models import Task
from webapp.classroom.assignments.policy import AssignmentPolicy
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.models import HeldSeat
from webapp.classroom.seats.service import own_seat
from webapp.course import learners
from webapp.course.lessons import LESSONS, Lesson
from webapp.engine.playthrough import Playthrough
from webapp.errors import Missing, TooMany, WrongTime
from webapp.games import marks, new_games
from webapp.games import queries as game_queries
from webapp.games.game import Game, get_game
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Grouped, msg

TO_DO_LISTED, FINISHED_LISTED = 10, 3


class ToDoList(NamedTuple):
    """The next few tasks and the last few finished, however many there are."""

    to_do: list[Task]
    finished: list[Task]
    has_more: bool


def to_do_list(player: Player, seat: HeldSeat, now: int) -> ToDoList:
    if not seat.assignments_version:
        return ToDoList([], [], False)
    with reading(player) as tx:
        to_do = work_states.to_do(tx, seat.id, now, TO_DO_LISTED + 1)
        finished = work_states.finished(tx, seat.id, now, FINISHED_LISTED + 1)
    has_more = len(to_do) > TO_DO_LISTED or len(finished) > FINISHED_LISTED
    return ToDoList(to_do[:TO_DO_LISTED], finished[:FINISHED_LISTED], has_more)


def all_tasks(player: Player, seat: HeldSeat, now: int) -> list[Task]:
    """It waits a moment for any score that is about to rise."""
    with reading(player) as tx:
        every = work_states.tasks(tx, seat.id, now)
    if not any(one.work.being_marked for one in every):
        return every
    marks.wait(player.site, queries.AWAITED_BY_SEAT, seat_id=seat.id)
    with reading(player) as tx:
        return work_states.tasks(tx, seat.id, now)


def own_task(player: Player, code: str, number: int) -> tuple[HeldSeat, Task]:
    with reading(player) as tx:
        return _own_task(tx, player, code, number)


def opening_time(player: Player, seat: HeldSeat, number: int) -> int | None:
    """Of an assignment that this student is to get later."""
    with reading(player) as tx:
        task = work_states.task(tx, seat.id, number, now := clock.now())
    return task.assignment.opens_at if task and task.assignment.phase(now) == "scheduled" else None


def class_that_set(player: Player, lesson: str, learner_id: str | None = None) -> HeldSeat | None:
    """The learner's seat, if this lesson is one of its open assignments."""
    with reading(player) as tx:
        learner = learner_id or learners.learner_id(tx, player)
        for seat in seat_queries.held_by(tx, player.id):
            if seat.id == learner and work_states.has_open_lesson(tx, seat.id, lesson, clock.now()):
                return seat
    return None


def next_step(
    player: Player, code: str, number: int, *, again: bool = False
) -> Game | Lesson | None:
    """The unfinished game or the next one; or the lesson, which now counts for this seat.

    None is for a check, which `checks.service` deals. With `again`, a student who is done may go
    on to raise their score. Otherwise it would pay to lose on purpose after a hint.
    """
    dealt: dict[int, Playthrough] = {}
    while True:
        with writing(player) as tx:
            seat, (assignment, done), policy = hold_open_task(tx, player, code, number, again=again)
            if assignment.check:
                return None
            if assignment.lesson:
                learners.prefer_seat(player, seat.id)
                return LESSONS[assignment.lesson]
            board = done.played + 1
            if game_id := queries.game_id(tx, assignment.id, seat.id, board):
                return get_game(tx, seat.id, game_id)
            if board in dealt:
                _check_room(tx, player, seat)
                return new_games.add_held(tx, player, seat.id, dealt[board], policy)
        # Dealing can take a second, so it holds no lock, and all of the above is checked again.
        dealt[board] = deals.deal_board(player, assignment, board)


def hold_open_task(
    tx: Transaction, player: Player, code: str, number: int, *, again: bool = False
) -> tuple[HeldSeat, Task, AssignmentPolicy]:
    """One that can be worked on now. It cannot close or change until the transaction is over."""
    seat, (assignment, _) = _own_task(tx, player, code, number, lock=True)
    terms = work_states.terms_of(tx, assignment.id, seat.id, clock.now(), hold=True)
    if terms is None:
        raise _not_theirs(number)
    # Read again, since holding it may have waited for a change by the host.
    assignment, done = _own_task(tx, player, code, number)[1]
    policy = AssignmentPolicy(terms)
    if done.state == "done" and not (again and done.may_improve):
        raise WrongTime(msg("You have finished this assignment."), code="assignment_done")
    if done.out_of_tries:
        used = msg("You have used all your tries. Your teacher can give you more.")
        raise WrongTime(used, code="assignment_done")
    if closed := policy.why_no_moves():
        raise closed
    return seat, Task(assignment, done), policy


def _own_task(
    tx: Transaction, player: Player, code: str, number: int, *, lock: bool = False
) -> tuple[HeldSeat, Task]:
    seat = own_seat(tx, player, code, lock=lock)
    task = work_states.task(tx, seat.id, number, clock.now())
    if task is None or not task.work.in_view:
        raise _not_theirs(number)
    return seat, task


def _not_theirs(number: int) -> Missing:
    gone = msg(
        "You have no assignment {number}. Your teacher may have moved or deleted it.", number=number
    )
    return Missing(gone, code="no_such_assignment")


def _check_room(tx: Transaction, player: Player, seat: HeldSeat) -> None:
    if game_queries.count(tx, seat.id) >= (most := player.site.settings.max_games):
        full = msg(
            "Your seat has reached its limit of games, {most}. "
            "Ask your teacher to delete an old assignment.",
            most=Grouped(most),
        )
        raise TooMany(full, code="too_many_games")
