"""The terms of a game in an assignment."""

from collections.abc import Mapping
from typing import Self

from webapp.classroom.assignments.marking import mark_finished
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.policy import KEPT_FOR_THE_CLASS
from webapp.classroom.queries import assignments, marks, work
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.errors import WrongTime
from webapp.games import Policy, register
from webapp.games.row import GameRow
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg


@register
class AssignmentPolicy(Policy):
    mode = "assignment"

    def __init__(self, assignment: Assignment, class_code: str) -> None:
        super().__init__(assignment.id)
        self.assignment, self.class_code = assignment, class_code
        self.phase = assignment.phase(self.now)

    @classmethod
    def load(cls, tx: Transaction, key: str | None, *, lock: bool) -> Self | None:
        found = assignments.with_class_code(tx, key or "", hold=lock)
        return cls(*found) if found else None

    def keeps_secret(self, status: Status) -> bool:
        """Even a student's own board, while they play it: its link would let them scout it."""
        if self.assignment.same:
            return self.phase != "closed"
        return status == "playing"

    @property
    def badge(self) -> Text:
        return msg("Assignment {number}", number=self.assignment.number)

    @property
    def facts(self) -> Mapping[str, object]:
        return {"assignment": self.assignment.number}

    def why_no_moves(self) -> WrongTime | None:
        if self.phase == "open":
            return None
        closed = msg("This assignment is closed. Your teacher can open it again.")
        return WrongTime(closed, code="assignment_closed")

    def why_no_hints(self) -> WrongTime | None:
        if self.assignment.hints:
            return None
        off = msg("Your teacher has switched off hints and odds for this assignment.")
        return WrongTime(off, code="hints_off")

    def why_no_review(self, status: Status) -> WrongTime | None:
        if not self.assignment.same:
            return super().why_no_review(status)
        if self.phase == "closed":
            return None
        wait = msg("Everyone has this board, so its review opens when the assignment closes.")
        return WrongTime(wait, code="assignment_open")

    def why_no_deleting(self) -> WrongTime:
        return WrongTime(KEPT_FOR_THE_CLASS, code="class_game")

    def on_start(self, tx: Transaction, player: Player, row: GameRow) -> None:
        number = work.note_start(tx, self.assignment.id, row.session_id)
        marks.add_game(tx, self.assignment.id, row.session_id, number, row.id)

    def on_move(self, tx: Transaction, row: GameRow, play: Playthrough) -> None:
        if play.status != "playing":
            work.note_end(tx, self.assignment.id, row)

    def after_end(self, player: Player, row: GameRow) -> None:
        mark_finished(player, self.assignment.id, row.session_id)
