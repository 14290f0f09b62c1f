"""An ended round's first attempts, reviewed for the debrief and its projected questions."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from webapp.classroom.classes.models import Class
from webapp.classroom.rounds import mistakes
from webapp.classroom.rounds.leaderboard import game_of, student_in, students_in
from webapp.classroom.rounds.models import Attempt, Round, Student
from webapp.classroom.rounds.service import latest_round
from webapp.coach.errors import PastBudget
from webapp.coach.levels import last_idea
from webapp.coach.proofs.steps import Idea
from webapp.coach.protocol import Hint
from webapp.course.lessons import LESSONS, Lesson, lesson_to_learn
from webapp.engine.errors import BadSave
from webapp.engine.grid import Layout
from webapp.engine.protocol import View
from webapp.errors import Missing, WrongTime
from webapp.games import solving
from webapp.games.game import Game
from webapp.infra import clock
from webapp.players.player import Player
from webapp.sentences import Text, msg

# Kept game by game, so that a student who comes or goes costs nobody else's.
_memory = solving.Memory(16 * solving.MEGABYTE)


class Debrief(NamedTuple):
    students: list[Student]
    findings: mistakes.ClassFindings
    questions: list[mistakes.DebriefQuestion]
    layout: Layout | None
    """None if there is no game to review."""


def debrief_of(player: Player, class_: Class, round_: Round) -> Debrief:
    _check_ended(round_)
    students = students_in(player, class_, round_, clock.now())
    firsts = {one.seat.id: one.first for one in students if one.first}
    found: dict[str, mistakes.Findings] = {}
    for seat_id, first in firsts.items():
        with _unless_gone():
            found[seat_id] = _findings(player, first)
    asked = mistakes.choose(
        mistakes.traps(found), lambda trap: _question(player, trap, firsts[trap.seat_id])
    )
    return Debrief(students, found, asked, _layout(player, firsts.values()))


def questions_to_project(
    player: Player, class_: Class, round_: Round
) -> list[mistakes.DebriefQuestion]:
    latest = latest_round(player, class_)
    # The round that is on may use the same board.
    if latest and latest.phase(clock.now()) != "ended":
        busy = msg("The projector shows no board while round {number} is on.", number=latest.number)
        raise WrongTime(busy, code="round_not_ended")
    return debrief_of(player, class_, round_).questions


def lessons_missed(round_: Round, debrief: Debrief) -> list[Lesson]:
    """Those that would have helped most, of the weakest technique first."""
    lessons = [one.course_lesson for one in debrief.questions if one.course_lesson]
    if weakest := mistakes.weakest(mistakes.class_skills(debrief.findings)):
        lessons += (one for one in LESSONS.values() if one.technique is weakest.technique)
        lessons.sort(key=lambda one: one.technique is not weakest.technique)
    return [lesson for lesson in lessons if lesson.game == round_.game]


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


def _findings(player: Player, first: Attempt) -> mistakes.Findings:
    about = "findings", first.game_id, first.turn
    return _memory.recall(about, lambda: mistakes.findings_in(player, game_of(player, first)))


def _question(
    player: Player, trap: mistakes.Trap, first: Attempt
) -> mistakes.DebriefQuestion | None:
    slip = trap.example
    with _unless_gone():
        about = "answer", first.game_id, slip.turn
        answer = _memory.recall(about, lambda: _answer(player, game_of(player, first), slip))
        return mistakes.DebriefQuestion(trap, *answer)
    return None


def _answer(
    player: Player, game: Game, slip: mistakes.Slip
) -> tuple[View, Hint | None, Text | None, Lesson | None, Idea]:
    view, hint, why = solving.view_at(player, game, slip.turn - 1), None, None
    with suppress(PastBudget):
        hint = solving.hint_for(player, game.name, view)
        if slip.judgement.shows_why_unsafe:
            why = solving.why_unsafe(player, game.name, view, slip.move)
    lesson = lesson_to_learn(game.name, slip.judgement)
    return view, hint, why.text if why else None, lesson, last_idea(game.play.board)


def _layout(player: Player, firsts: Iterable[Attempt]) -> Layout | None:
    for first in firsts:
        with _unless_gone():
            return game_of(player, first).play.layout
    return None


def _unless_gone() -> suppress:
    """A damaged game is left out, as is that of a student removed just now."""
    return suppress(BadSave, Missing)
