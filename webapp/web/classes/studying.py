"""An ended round's first attempts, reviewed for the debrief and its projected questions."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from webapp.classroom import debrief
from webapp.classroom.debrief import Trap
from webapp.classroom.errors import Missing, WrongTime
from webapp.classroom.lesson import Student, students_in
from webapp.coach.errors import PastBudget
from webapp.coach.phrases import percent
from webapp.coach.protocol import Hint
from webapp.coach.review import Review
from webapp.engine.errors import BadSave
from webapp.engine.grid import Layout
from webapp.engine.protocol import View
from webapp.infra import clock
from webapp.store.attempts import Attempt
from webapp.store.rounds import Round
from webapp.web.board import Mark, Marks
from webapp.web.classes.access import sitting_of
from webapp.web.coaching.answers import hint_for, review_of, view_at, why_unsafe
from webapp.web.coaching.marks import MOVE, hint_marks, layered
from webapp.web.site import session
from webapp.web.sitting import Sitting


class Question(NamedTuple):
    trap: Trap
    view: View
    """What one of the students saw, just before the move."""
    hint: Hint | None
    why_unsafe: str
    """The proof that the tempting move was sure to go wrong, if there is a short one."""

    @property
    def marks(self) -> Marks:
        """For the answer. Like the coach's words, they use only what is in view."""
        judgement = self.trap.example.judgement
        risk = percent(judgement.risk)
        tempting = {judgement.target: Mark("heat-5", risk, f"the tempting move, {risk} risk")}
        return layered(hint_marks(self.hint, MOVE) if self.hint else {}, tempting)

    def json(self, *, answered: bool) -> dict[str, Any]:
        (x, y), hint = self.trap.example.judgement.target, self.hint
        answer = {
            "risked": {"x": x, "y": y, "risk": self.trap.example.judgement.risk},
            "why_unsafe": self.why_unsafe or None,
            "move": hint and str(hint.move),
            "reason": hint and hint.reason,
            "technique": hint and hint.technique,
        }
        asked = {"rows": self.view.rows, "students": self.trap.students, "harmed": self.trap.harmed}
        return asked | answer if answered else asked


class Study(NamedTuple):
    students: list[Student]
    reviews: dict[str, Review]
    questions: list[Question]
    layout: Layout | None
    """None if there is no game to review."""


def study(round_: Round) -> Study:
    """Heavy the first time, so never call it in a transaction."""
    check_ended(round_)
    with session.read() as tx:
        students = students_in(tx, round_.class_id, round_, clock.now())
    return Study(students, *_reviewed(round_, tuple(one.first for one in students if one.first)))


def check_ended(round_: Round) -> None:
    if round_.phase(clock.now()) != "ended":
        raise WrongTime(f"Round {round_.number} is still on. Its debrief opens when it ends.")


@lru_cache(maxsize=8)
def _reviewed(
    round_: Round, firsts: tuple[Attempt, ...]
) -> tuple[dict[str, Review], list[Question], Layout | None]:
    sittings: dict[str, Sitting] = {}
    with session.read() as tx:
        for attempt in firsts:
            # A damaged game is left out, as is that of a student removed just now.
            with suppress(BadSave, Missing):
                sittings[attempt.seat_id] = sitting_of(tx, round_, attempt)
    reviews = {seat_id: review_of(sitting) for seat_id, sitting in sittings.items()}
    traps = debrief.traps(reviews)
    questions = [_question(round_, trap, sittings[trap.example.seat_id]) for trap in traps]
    return reviews, questions, next((one.play.layout for one in sittings.values()), None)


def _question(round_: Round, trap: Trap, sitting: Sitting) -> Question:
    slip, hint, why = trap.example, None, None
    view = view_at(sitting, slip.turn - 1)
    with suppress(PastBudget):
        hint = hint_for(round_.game, view)
        if slip.judgement.risk == 1:
            why = why_unsafe(round_.game, view, slip.move)
    return Question(trap, view, hint, why.text if why else "")
