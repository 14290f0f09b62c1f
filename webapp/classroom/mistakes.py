"""What a class did not understand, from the reviews of its first attempts in one round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from heapq import nlargest
from typing import NamedTuple

from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.coach.review import Review, Skill
from webapp.engine.grid import Cell
from webapp.engine.protocol import Move

QUESTIONS = 3
_A_PATTERN = 3
"""Fewer misses than this may be one student's bad moment."""
_AVOIDABLE = (Verdict.GAMBLE, Verdict.BLUNDER)

Reviews = Mapping[str, Review]
"""By seat id."""


class Slip(NamedTuple):
    seat_id: str
    turn: int
    move: Move
    judgement: Judgement


class Trap(NamedTuple):
    """Students reach a position by different routes, so it is known by the cell they risked."""

    example: Slip
    students: int
    harmed: int


def losses(reviews: Reviews) -> Counter[Cell]:
    """How many students hit a hazard in each cell."""
    return _students_by_cell(reviews, lambda judgement: judgement.harmed)


def gambles(reviews: Reviews) -> Counter[Cell]:
    """How many students risked each cell when they need not have."""
    return _students_by_cell(reviews, lambda judgement: judgement.verdict in _AVOIDABLE)


def class_skills(reviews: Reviews) -> list[Skill]:
    """Each technique that came up, the simplest first."""
    made: Counter[Technique] = Counter()
    missed: Counter[Technique] = Counter()
    for review in reviews.values():
        for skill in review.skills:
            made[skill.technique] += skill.made
            missed[skill.technique] += skill.missed
    return [Skill(name, made[name], missed[name]) for name in Technique if name in made]


def weakest(skills: Iterable[Skill]) -> Skill | None:
    """The technique to teach next: the least accurate of those that were missed often."""
    missed = [skill for skill in skills if skill.missed]
    return max(missed, key=lambda one: (min(one.missed, _A_PATTERN), -one.accuracy), default=None)


def traps(reviews: Reviews) -> list[Trap]:
    """The worst first. Bad luck is no lesson, so a guess counts only if a better one was there."""
    by_cell: dict[Cell, list[Slip]] = defaultdict(list)
    for seat_id, review in reviews.items():
        for entry in review.entries:
            if (judgement := entry.judgement) and _is_slip(judgement):
                by_cell[judgement.target].append(Slip(seat_id, entry.turn, entry.move, judgement))
    found = map(_trap, by_cell.values())
    return nlargest(QUESTIONS, found, key=lambda one: (one.students, one.harmed, -one.example.turn))


def _is_slip(judgement: Judgement) -> bool:
    return judgement.verdict in _AVOIDABLE or (judgement.harmed and judgement.better is not None)


def _trap(slips: list[Slip]) -> Trap:
    return Trap(
        example=min(slips, key=lambda slip: slip.turn),
        students=len({slip.seat_id for slip in slips}),
        harmed=len({slip.seat_id for slip in slips if slip.judgement.harmed}),
    )


def _students_by_cell(reviews: Reviews, counts: Callable[[Judgement], bool]) -> Counter[Cell]:
    return Counter(
        cell
        for review in reviews.values()
        for cell in {judgement.target for judgement in review.judgements if counts(judgement)}
    )
