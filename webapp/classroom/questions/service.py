"""A class question's life: the host asks it and moves it on, and students answer."""

import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import changing_class
from webapp.classroom.questions import asked_cells, queries
from webapp.classroom.questions.models import ClassQuestion, Posed, Seen, Tally
from webapp.classroom.rounds import debrief
from webapp.classroom.rounds import queries as round_queries
from webapp.classroom.rounds.service import MAX_ROUNDS, find_round, latest_round
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.models import HeldSeat
from webapp.classroom.seats.service import no_such_student
from webapp.course.answers import Answer, read_answer
from webapp.course.lessons import check_lesson
from webapp.course.puzzles import Marked, make_puzzle, solve
from webapp.engine.board import SEED_BYTES
from webapp.engine.text import whole_number
from webapp.errors import Refusal, WrongTime
from webapp.games import solving
from webapp.infra import clock
from webapp.players import limits, receipts
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg

SHOWN_FOR = clock.HOUR
"""On the projector, after the host's last step. By then the next lesson needs the join code."""


class Shown(NamedTuple):
    """It holds nothing that its viewer may not see yet, so no page made from it can."""

    question: ClassQuestion
    tallies: list[Tally]
    with_solution: bool
    off_the_wall: bool = False
    """The projector has left it behind. It keeps its answers, and its next step shows it again."""


class Turnout(NamedTuple):
    """In the present vote."""

    answered: int
    students: int
    """Those who are here, and any who answered and left."""


def ask_from_lesson(player: Player, class_: Class, lesson: str, key: str | None) -> None:
    check_lesson(lesson)
    limits.spend_a_puzzle(player)
    position = Posed(player.solve(make_puzzle, lesson, secrets.token_bytes(SEED_BYTES)))
    question = ClassQuestion(secrets.token_hex(8), class_.id, lesson, None, position)
    _put_up(player, class_, question, key)


def ask_from_debrief(
    player: Player, class_: Class, number: int, place: int, key: str | None
) -> None:
    """`place` is the position's, among those of round `number`'s debrief, from 1."""
    if number > MAX_ROUNDS:
        raise Refusal(msg("For round, give the number of one of this class’s ended rounds."))
    found = debrief.debrief_of(player, class_, find_round(player, class_, number)).questions
    if not 1 <= place <= len(found):
        raise Refusal(
            msg("Round {number}’s debrief has no position {place}.", number=number, place=place)
        )
    limits.spend_a_puzzle(player)
    chosen = found[place - 1]
    position = solving.ask_coach(
        player, asked_cells.pose, chosen.view, chosen.trap.example.judgement, chosen.level
    )
    question = ClassQuestion(secrets.token_hex(8), class_.id, None, number, position)
    _put_up(player, class_, question, key)


def _put_up(player: Player, class_: Class, new: ClassQuestion, key: str | None) -> None:
    # One that is too hard to prove is refused now, and not in front of the class.
    solution_of(player, new)
    with changing_class(player, class_) as (tx, class_):
        latest = round_queries.latest(tx, class_.id)
        # A round has the screens, and may be on a debrief's board.
        if latest and latest.phase(clock.now()) != "ended":
            busy = msg("Round {number} is on. End it before you ask this.", number=latest.number)
            raise WrongTime(busy, code="round_not_ended")
        earlier = receipts.earlier_result(
            tx,
            f"question:{class_.id}",
            key,
            new_id=new.id,
            find=lambda _: queries.find(tx, class_.id),
        )
        if earlier is None:
            queries.put_up(tx, class_, new)


def answer(
    player: Player, seat: HeldSeat, seen: Seen, safe: Iterable[str], hazard: Iterable[str]
) -> None:
    """It counts only in the tally. Until then, a later answer replaces an earlier one."""
    with writing(player) as tx:
        held = seat_queries.held_in(tx, player.id, seat.class_code, lock=True)
        if held is None:
            raise no_such_student()
        question = _check_current(queries.find(tx, held.class_id, hold=True), seen)
        if question.stage != "open":
            late = msg("That answer came after the tally, so it was not counted.")
            raise WrongTime(late, code="question_closed")
        given = read_answer(question.position.puzzle, safe, hazard)
        queries.save_answer(tx, question, held.id, given)


def move_on(player: Player, class_: Class, step: str, seen: Seen) -> None:
    """One of STEPS."""
    with changing_class(player, class_) as (tx, class_):
        question = queries.find(tx, class_.id)
        # The first half of a double click on "again" has changed the vote.
        if step == "again":
            seen = seen._replace(vote=None)
        queries.save_stage(tx, STEPS[step](_check_current(question, seen)))


def _tally(question: ClassQuestion) -> ClassQuestion:
    return question._replace(stage="tally") if question.stage == "open" else question


def _again(question: ClassQuestion) -> ClassQuestion:
    if (question.vote, question.stage) == (2, "open"):
        return question
    _check_tallied(question)
    if question.vote == 2 or question.stage == "proof":
        late = msg("A question can be asked again only once, and only before its proof.")
        raise WrongTime(late, code="cannot_ask_again")
    return question._replace(vote=2, stage="open")


def _proof(question: ClassQuestion) -> ClassQuestion:
    _check_tallied(question)
    return question._replace(stage="proof")


def _check_tallied(question: ClassQuestion) -> None:
    if question.stage == "open":
        early = msg("The class is still answering. Show the tally first.")
        raise WrongTime(early, code="question_open")


STEPS: dict[str, Callable[[ClassQuestion], ClassQuestion]] = {
    "tally": _tally,
    "again": _again,
    "proof": _proof,
}
"""Taking one twice is the same as taking it once."""


def put_away(player: Player, class_: Class, seen: Seen) -> None:
    with changing_class(player, class_) as (tx, class_):
        if question := queries.find(tx, class_.id):
            _check_current(question, seen._replace(vote=None))
            queries.put_away(tx, class_)


def _check_current(question: ClassQuestion | None, seen: Seen) -> ClassQuestion:
    if question is None:
        raise WrongTime(msg("No question is up just now."), code="no_question")
    if seen.question_id not in (None, question.id):
        raise WrongTime(msg("That was for an earlier question."), code="stale_question")
    if seen.vote not in (None, question.vote):
        stale = msg(
            "That was for vote {seen}, but this is vote {vote}.", seen=seen.vote, vote=question.vote
        )
        raise WrongTime(stale, code="stale_question")
    return question


# What the host, the projector and a student may each see of it just now.


def to_the_room(player: Player, class_: Class, *, host: bool) -> tuple[Shown, Turnout] | None:
    """The host sees answers as they come, to judge whether the class needs a discussion."""
    if class_.question_id is None:
        return None
    with reading(player) as tx:
        question = queries.find(tx, class_.id)
        if question is None:
            return None
        off_the_wall = question.led_at is not None and clock.now() - question.led_at >= SHOWN_FOR
        if off_the_wall and not host:
            return None
        votes = queries.answers_by_vote(tx, question)
        here = {seat.id for seat in seat_queries.of_class(tx, class_.id) if seat.holder_id}
    shown = (
        Shown(question, _tallies(votes), True, off_the_wall) if host else _public(question, votes)
    )
    return shown, Turnout(len(votes[-1]), len(here.union(votes[-1])))


def to_answer(player: Player, seat: HeldSeat) -> tuple[ClassQuestion, Answer | None] | None:
    """With the student's own answer. Once a vote is closed, that is their latest in any."""
    if seat.question_id is None:
        return None
    with reading(player) as tx:
        question = queries.find(tx, seat.class_id)
        if question is None:
            return None
        own = queries.answers_of(tx, question, seat.id)
    earlier = None if question.stage == "open" else own.get(1)
    return question, own.get(question.vote, earlier)


def to_a_student(player: Player, question: ClassQuestion) -> Shown:
    with reading(player) as tx:
        votes = queries.answers_by_vote(tx, question) if question.votes_shown else []
    return _public(question, votes)


def _public(question: ClassQuestion, votes: list[dict[str, Answer]]) -> Shown:
    return Shown(question, _tallies(votes[: question.votes_shown]), question.stage == "proof")


def _tallies(votes: list[dict[str, Answer]]) -> list[Tally]:
    return [Tally(list(by_seat.values())) for by_seat in votes]


def solution_of(player: Player, question: ClassQuestion) -> Marked:
    return solving.ask_coach(player, solve, question.position.puzzle, question.position.view())


def check_round_may_be_explained(player: Player, class_: Class, number: int) -> None:
    """Any of a debrief's explanations could give away the answer to another on the same board."""
    with reading(player) as tx:
        question = queries.find(tx, class_.id)
    if question and question.round == number and question.stage != "proof":
        early = msg(
            "The class is being asked about round {number}. "
            "Its explanations wait until that question’s proof.",
            number=number,
        )
        raise WrongTime(early, code="question_open")


def bookmark(player: Player, class_: Class, now: int) -> str:
    """Where the class is now, for `has_moved_on`."""
    return ".".join([str(now), *_round_and_step(player, class_)])


def has_moved_on(player: Player, class_: Class, since: str, now: int) -> bool:
    """A round has opened, a question was asked or moved on, or the lesson is over."""
    began, _, then = since.partition(".")
    round_, step = _round_and_step(player, class_)
    # Putting a question away leaves nothing new to show.
    same = then == f"{round_}.{step}" if step else then.startswith(f"{round_}.")
    return not same or now - (whole_number(began) or 0) >= SHOWN_FOR


def _round_and_step(player: Player, class_: Class) -> tuple[str, str]:
    latest = latest_round(player, class_)
    with reading(player) as tx:
        question = queries.find(tx, class_.id) if class_.question_id else None
    step = f"{question.id}-{question.vote}-{question.stage}" if question else ""
    return str(latest.number if latest else 0), step
