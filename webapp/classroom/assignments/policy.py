"""The terms of a game in an assignment."""

from collections.abc import Mapping
from typing import Self

from webapp.classroom.assignments import queries, scores, work_states
from webapp.classroom.rounds.policy import KEPT_FOR_THE_CLASS
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.errors import WrongTime
from webapp.games import marks
from webapp.games.models import GameRow
from webapp.games.policy import Policy, register
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries as session_queries
from webapp.players.player import Player
from webapp.sentences import Text, msg

WAITS_FOR_A_CLASSMATE = msg(
    "A classmate has more time for these boards. The reviews open when that is over."
)


@register
class AssignmentPolicy(Policy):
    mode = "assignment"

    def __init__(self, terms: work_states.Terms) -> None:
        super().__init__(terms.assignment.id)
        self.assignment, self.class_code, self.revealed = terms
        self.phase = self.assignment.phase(self.now)

    @classmethod
    def of_game(cls, tx: Transaction, row: GameRow, *, lock: bool) -> Self | None:
        terms = work_states.terms_of(tx, row.mode_key or "", row.session_id, clock.now(), hold=lock)
        return cls(terms) if terms else None

    def keeps_secret(self, status: Status) -> bool:
        """Even a student's own board, while they play it: its link would let them scout it."""
        return not self.revealed if self.assignment.same else status == "playing"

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
        if self.revealed:
            return None
        wait = msg("Everyone has this board, so its review opens when the assignment closes.")
        if self.phase == "closed":
            wait = WAITS_FOR_A_CLASSMATE
        return WrongTime(wait, code="assignment_open")

    def why_no_deleting(self) -> WrongTime:
        return WrongTime(KEPT_FOR_THE_CLASS, code="class_game")

    def on_start(self, tx: Transaction, player: Player, row: GameRow) -> None:
        number = work_states.note_start(tx, self.assignment.id, row.session_id)
        queries.add_game(tx, self.assignment.id, row.session_id, number, row.id)

    def on_move(self, tx: Transaction, row: GameRow, play: Playthrough) -> None:
        if play.status != "playing":
            work_states.note_end(tx, self.assignment.id, row)
            marks.hurry(tx, row)

    def on_mark(self, tx: Transaction, row: GameRow, mark: marks.Mark) -> None:
        session_queries.lock_held(tx, row.session_id)
        queries.add_to_records(tx, row.session_id, mark.skills)
        if row.status == "won":
            kind = scores.kind_of_win(mark, row.assisted)
            work_states.note_win(tx, self.assignment.id, row.session_id, kind)
