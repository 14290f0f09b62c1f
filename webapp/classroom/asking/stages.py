"""A question's life: open, tallied, perhaps asked once more, and proved."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.classroom.asking.models import ClassQuestion
from webapp.errors import WrongTime
from webapp.sentences import msg


class Seen(NamedTuple):
    """The question and the vote that a request was meant for, where it says."""

    question_id: str | None = None
    vote: int | None = None


def check_current(question: ClassQuestion | None, seen: Seen) -> ClassQuestion:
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
