"""A student's answer to the class's question. It counts towards nothing but the tally."""

from collections.abc import Iterable

from webapp.classroom.asking import queries
from webapp.classroom.asking.stages import Seen, check_current
from webapp.classroom.models import HeldSeat
from webapp.classroom.queries import seats
from webapp.classroom.seating import no_such_student
from webapp.course.answers import read_answer
from webapp.errors import WrongTime
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import msg


def answer(
    player: Player, seat: HeldSeat, seen: Seen, safe: Iterable[str], hazard: Iterable[str]
) -> None:
    """Until the tally, a later answer takes the place of an earlier one."""
    with writing(player) as tx:
        held = seats.held_in(tx, player.id, seat.class_code, lock=True)
        if held is None:
            raise no_such_student()
        question = check_current(queries.find(tx, held.class_id, hold=True), seen)
        if question.stage != "open":
            late = msg("That answer came after the tally, so it was not counted.")
            raise WrongTime(late, code="question_closed")
        given = read_answer(question.position.puzzle, safe, hazard)
        queries.save_answer(tx, question, held.id, given)
