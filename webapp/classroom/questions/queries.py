"""Finding and storing a class's question and its answers.

Its row is locked after the class's and after a seat's.
"""

import msgspec
from sqlalchemy import bindparam, delete, insert, select, update

from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class
from webapp.classroom.questions.models import ClassQuestion, Posed
from webapp.classroom.questions.tables import answers, questions
from webapp.course.answers import Answer
from webapp.infra import clock
from webapp.infra.database import Transaction

_OF_CLASS = questions.c.class_id == bindparam("class_id")
_FIND = select(questions).where(_OF_CLASS)
# Shared, so that students wait for the host's change but not for each other.
_HOLD = _FIND.with_for_update(read=True)
_ADD = insert(questions)
_SAVE = (
    update(questions)
    .where(_OF_CLASS)
    .values(vote=bindparam("vote"), stage=bindparam("stage"), position=bindparam("position"))
)
_REMOVE = delete(questions).where(_OF_CLASS)

_TO_QUESTION = answers.c.question_id == bindparam("question_id")
_OWN = (answers.c.seat_id == bindparam("seat_id")) & (answers.c.vote == bindparam("vote"))
_ANSWERS = (
    select(*answers.c["vote", "seat_id", "answer"]).where(_TO_QUESTION).order_by(answers.c.answer)
)
_OWN_ANSWERS = select(*answers.c["vote", "answer"]).where(
    _TO_QUESTION, answers.c.seat_id == bindparam("seat_id")
)
_FORGET_ANSWER = delete(answers).where(_OWN)
_ADD_ANSWER = insert(answers)


def find(tx: Transaction, class_id: str, *, hold: bool = False) -> ClassQuestion | None:
    """With `hold`, it stays as it is until the transaction ends."""
    row = tx.row(_HOLD if hold else _FIND, class_id=class_id)
    if row is None:
        return None
    stored = dict(zip(questions.c.keys(), row, strict=True))
    shown = msgspec.json.decode(stored.pop("position"))
    position = msgspec.convert(shown, Posed)
    return ClassQuestion(**stored, position=position, led_at=shown.get("led_at"))


def put_up(tx: Transaction, class_: Class, question: ClassQuestion) -> None:
    """In place of any other. The class is locked."""
    tx.run(_REMOVE, class_id=class_.id)
    id_, class_id, lesson, round_, *_ = question
    tx.run(_ADD, id=id_, class_id=class_id, lesson=lesson, round=round_, **_led_now(question))
    class_queries.save(tx, class_._replace(question_id=question.id))


def put_away(tx: Transaction, class_: Class) -> None:
    """With its answers. The class is locked."""
    if class_.question_id:
        tx.run(_REMOVE, class_id=class_.id)
        class_queries.save(tx, class_._replace(question_id=None))


def save_stage(tx: Transaction, question: ClassQuestion) -> None:
    tx.run(_SAVE, class_id=question.class_id, **_led_now(question))


def answers_by_vote(tx: Transaction, question: ClassQuestion) -> list[dict[str, Answer]]:
    """For each vote so far, by seat id. Their order tells nothing of who or when."""
    found = tx.rows(_ANSWERS, question_id=question.id)
    return [
        {seat_id: _answer(stored) for vote, seat_id, stored in found if vote == number}
        for number in range(1, question.vote + 1)
    ]


def answers_of(tx: Transaction, question: ClassQuestion, seat_id: str) -> dict[int, Answer]:
    """By vote."""
    found = tx.rows(_OWN_ANSWERS, question_id=question.id, seat_id=seat_id)
    return {vote: _answer(stored) for vote, stored in found}


def save_answer(tx: Transaction, question: ClassQuestion, seat_id: str, answer: Answer) -> None:
    """The seat is locked."""
    own = {"seat_id": seat_id, "vote": question.vote}
    tx.run(_FORGET_ANSWER, **own)
    tx.run(_ADD_ANSWER, question_id=question.id, answer=_as_json(answer), **own)


def _led_now(question: ClassQuestion) -> dict[str, object]:
    shown = msgspec.to_builtins(question.position) | {"led_at": clock.now()}
    return {"position": _as_json(shown), "vote": question.vote, "stage": question.stage}


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _answer(stored: str) -> Answer:
    return msgspec.json.decode(stored, type=Answer)
