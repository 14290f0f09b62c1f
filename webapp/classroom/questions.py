"""Choosing a debrief's questions, so that each teaches something that the others do not."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from webapp.classroom.mistakes import Trap, severity
from webapp.coach.protocol import Hint, Technique
from webapp.course.lessons import Lesson
from webapp.engine.protocol import View
from webapp.sentences import Text

QUESTIONS = 3
_MOST_EXPLAINED = 12
"""Each takes a hint to tell what it teaches."""


class Question(NamedTuple):
    trap: Trap
    view: View
    """What one of the students saw, just before the move."""
    hint: Hint | None
    why_unsafe: Text | None
    """The proof that the tempting move was sure to go wrong, if there is a short one."""
    course_lesson: Lesson | None = None

    @property
    def technique(self) -> Technique | None:
        return self.hint.technique if self.hint else None


def choose(traps: list[Trap], explain: Callable[[Trap], Question | None]) -> list[Question]:
    """In and out, the worst first. A class that kept making one mistake gets one question."""
    by_lesson: dict[Hashable, Question] = {}
    for question in filter(None, map(explain, _shortlist(traps))):
        by_lesson.setdefault(_lesson(question), question)
    by_technique: dict[Technique | None, Question] = {}
    for question in by_lesson.values():
        by_technique.setdefault(question.technique, question)
    varied = list(by_technique.values())
    chosen = [*varied, *(one for one in by_lesson.values() if one not in varied)][:QUESTIONS]
    return sorted(chosen, key=lambda question: severity(question.trap), reverse=True)


def _shortlist(traps: list[Trap]) -> list[Trap]:
    """The worst trap, then the worst at each much-risked cell, then the rest."""
    worst_at = {trap.cell: trap for trap in reversed(traps)}
    by_cell = [trap for trap in traps if worst_at[trap.cell] is trap]
    # On a large board, few reach a cell by the same route.
    by_cell.sort(key=lambda trap: trap.students + trap.elsewhere, reverse=True)
    listed: list[Trap] = []
    for trap in (*traps[:1], *by_cell, *traps):
        if len(listed) < _MOST_EXPLAINED and not any(_alike(trap, other) for other in listed):
            listed.append(trap)
    return listed


def _alike(one: Trap, other: Trap) -> bool:
    """They share their position, the cell that was risked, or the safe one that was missed."""
    missed = one.example.judgement.better_target
    return (
        one.example.position == other.example.position
        or one.cell == other.cell
        or (missed is not None and missed == other.example.judgement.better_target)
    )


def _lesson(question: Question) -> Hashable:
    """The cell that the answer proves safe, or with no proof, its kind of move."""
    hint = question.hint
    if hint is None:
        return None
    if hint.technique:
        return hint.target
    return "guess" if hint.risk else hint.move.verb
