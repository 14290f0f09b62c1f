"""Taking a check: its puzzles are dealt once, and each takes one answer."""

import secrets
from collections.abc import Iterable

from webapp.classroom.assignments import tasks, work_states
from webapp.classroom.assignments.models import Task
from webapp.classroom.checks import paper, queries
from webapp.classroom.checks.models import ID_PREFIX, CheckPuzzle, Sitting
from webapp.classroom.seats import queries as seat_queries
from webapp.course.answers import read_answer
from webapp.course.puzzles import Puzzle, mark
from webapp.engine.board import SEED_BYTES
from webapp.errors import Missing
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg


def go_on(player: Player, code: str, number: int) -> tuple[Sitting, CheckPuzzle]:
    """With the first puzzle that is not answered."""
    dealt: list[Puzzle] = []
    while True:
        with writing(player) as tx:
            seat, task, _ = tasks.hold_open_task(tx, player, code, number)
            where = task.assignment.id, seat.id
            if dealt and not task.work.begun:
                work_states.note_start(tx, *where)
                for place, pair in enumerate(zip(paper.LESSONS_ASKED, dealt, strict=True), start=1):
                    new_id = ID_PREFIX + secrets.token_hex(8)
                    queries.add(tx, CheckPuzzle(new_id, *where, place, *pair))
            if puzzles := queries.of_work(tx, *where):
                sitting = Sitting(seat, task, puzzles)
                assert sitting.current
                return sitting, sitting.current
        # Dealing holds no lock, so all of the above is checked again.
        dealt = player.solve(paper.deal, secrets.token_bytes(SEED_BYTES))


def load(player: Player, puzzle_id: str) -> Sitting:
    """The check that has this puzzle."""
    with reading(player) as tx:
        return _sitting(tx, player, puzzle_id)


def answer(player: Player, puzzle_id: str, safe: Iterable[str], hazard: Iterable[str]) -> Sitting:
    """Only the first answer counts. A later one changes nothing."""
    sitting = load(player, puzzle_id)
    row = sitting.puzzle(puzzle_id)
    if row.answer:
        return sitting
    given = read_answer(row.puzzle, safe, hazard)
    correct = mark(row.puzzle, *given).correct
    with writing(player) as tx:
        # The seat is locked first, so that a second tab finds the answer and is not refused.
        seat_queries.held_in(tx, player.id, sitting.seat.class_code, lock=True)
        sitting = _sitting(tx, player, puzzle_id)
        if sitting.puzzle(puzzle_id).answer:
            return sitting
        tasks.hold_open_task(tx, player, sitting.seat.class_code, sitting.task.assignment.number)
        answered = row._replace(answer=given, correct=correct, answered_at=clock.now())
        queries.save_answer(tx, answered)
        work_states.note_answer(tx, row.assignment_id, row.seat_id, correct)
        return _sitting(tx, player, puzzle_id)


def results(player: Player, task: Task) -> list[CheckPuzzle]:
    """The answered puzzles, but none until the check is finished or closed."""
    if not (task.assignment.check and task.work.is_over):
        return []
    with reading(player) as tx:
        puzzles = queries.of_work(tx, task.assignment.id, task.work.seat_id)
    return [one for one in puzzles if one.answer]


def _sitting(tx: Transaction, player: Player, puzzle_id: str) -> Sitting:
    seat_id, number = queries.owner(tx, puzzle_id) or ("", 0)
    for seat in seat_queries.held_by(tx, player.id):
        if seat.id == seat_id and (task := work_states.task(tx, seat.id, number, clock.now())):
            puzzles = queries.of_work(tx, task.assignment.id, seat.id)
            if puzzles:
                return Sitting(seat, task, puzzles)
    gone = msg("There is no such check in this browser. Open your class to see your own work.")
    raise Missing(gone, code="no_such_puzzle")
