"""An ended round's first attempts, reviewed for the debrief and its projected questions."""

import threading
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, cached

from webapp.classroom import mistakes
from webapp.classroom.access import latest_round
from webapp.classroom.mistakes import Trap
from webapp.classroom.models import Attempt, Class, Round, Student
from webapp.classroom.watching import game_of, student_in, students_in
from webapp.coach.errors import PastBudget
from webapp.coach.protocol import Hint
from webapp.coach.review import Review
from webapp.engine.errors import BadSave
from webapp.engine.grid import Layout
from webapp.engine.protocol import View
from webapp.errors import Missing, WrongTime
from webapp.games import Game, solving
from webapp.infra import clock
from webapp.players.player import Player
from webapp.sentences import Text, msg


class Question(NamedTuple):
    trap: Trap
    view: View
    """What one of the students saw, just before the move."""
    hint: Hint | None
    why_unsafe: Text | None
    """The proof that the tempting move was sure to go wrong, if there is a short one."""


class Debrief(NamedTuple):
    students: list[Student]
    reviews: dict[str, Review]
    """By seat id."""
    questions: list[Question]
    layout: Layout | None
    """None if there is no game to review."""


def debrief_of(player: Player, class_: Class, round_: Round) -> Debrief:
    _check_ended(round_)
    students = students_in(player, class_, round_, clock.now())
    return Debrief(students, *_reviewed(player, tuple(one.first for one in students if one.first)))


def questions_to_project(player: Player, class_: Class, round_: Round) -> list[Question]:
    latest = latest_round(player, class_)
    # The round that is on may use the same board.
    if latest and latest.phase(clock.now()) != "ended":
        busy = msg("The projector shows no board while round {number} is on.", number=latest.number)
        raise WrongTime(busy, code="round_not_ended")
    return debrief_of(player, class_, round_).questions


def first_attempt(player: Player, round_: Round, seat_id: str) -> tuple[Student, Game]:
    """The game that the debrief counts for this student."""
    _check_ended(round_)
    student = student_in(player, round_, seat_id, clock.now())
    if student.first is None:
        name, number = student.seat.name, round_.number
        absent = msg("“{name}” did not play round {number}.", name=name, number=number)
        raise Missing(absent, code="no_such_game")
    return student, game_of(player, student.first)


def _check_ended(round_: Round) -> None:
    if round_.phase(clock.now()) != "ended":
        early = msg(
            "Round {number} is still on. Its debrief opens when it ends.", number=round_.number
        )
        raise WrongTime(early, code="round_not_ended")


@cached(LRUCache(8), key=lambda _player, firsts: firsts, lock=threading.Lock())
def _reviewed(
    player: Player, firsts: tuple[Attempt, ...]
) -> tuple[dict[str, Review], list[Question], Layout | None]:
    games: dict[str, Game] = {}
    for attempt in firsts:
        # A damaged game is left out, as is that of a student removed just now.
        with suppress(BadSave, Missing):
            games[attempt.seat_id] = game_of(player, attempt)
    reviews = {seat_id: solving.review_of(player, game) for seat_id, game in games.items()}
    traps = mistakes.traps(reviews)
    questions = [_question(player, trap, games[trap.example.seat_id]) for trap in traps]
    return reviews, questions, next((game.play.layout for game in games.values()), None)


def _question(player: Player, trap: Trap, game: Game) -> Question:
    slip, hint, why = trap.example, None, None
    view = solving.view_at(player, game, slip.turn - 1)
    with suppress(PastBudget):
        hint = solving.hint_for(player, game.name, view)
        if slip.judgement.risk == 1:
            why = solving.why_unsafe(player, game.name, view, slip.move)
    return Question(trap, view, hint, why.text if why else None)
