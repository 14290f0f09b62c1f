"""What a class did not understand, from the reviews of its first attempts in one round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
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
    """A position that tripped students: they risked the same cell, or missed the same safe move."""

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
    slips = [
        Slip(seat_id, entry.turn, entry.move, judgement)
        for seat_id, review in reviews.items()
        for entry in review.entries
        if (judgement := entry.judgement) and _is_slip(judgement)
    ]
    found: list[Trap] = []
    while slips and len(found) < QUESTIONS:
        trap = _worst(slips)
        found.append(trap)
        explained = _signs(trap.example)
        slips = [slip for slip in slips if explained.isdisjoint(_signs(slip))]
    return found


def _is_slip(judgement: Judgement) -> bool:
    return judgement.verdict in _AVOIDABLE or (judgement.harmed and judgement.better is not None)


def _signs(slip: Slip) -> set[tuple[str, Cell]]:
    """Students reach a position by different routes, so it is known by the cells at stake."""
    judgement = slip.judgement
    missed = {("missed", judgement.better_target)} if judgement.better_target else set()
    return {("risked", judgement.target), *missed}


def _worst(slips: list[Slip]) -> Trap:
    tripped: dict[tuple[str, Cell], set[str]] = defaultdict(set)
    harmed: dict[tuple[str, Cell], set[str]] = defaultdict(set)
    for slip in slips:
        for sign in _signs(slip):
            tripped[sign].add(slip.seat_id)
            if slip.judgement.harmed:
                harmed[sign].add(slip.seat_id)

    def trap(slip: Slip) -> Trap:
        signs = _signs(slip)
        return Trap(slip, _count(tripped[s] for s in signs), _count(harmed[s] for s in signs))

    return max(map(trap, slips), key=lambda one: (one.students, one.harmed, -one.example.turn))


def _count(groups: Iterable[set[str]]) -> int:
    return len(set().union(*groups))


def _students_by_cell(reviews: Reviews, counts: Callable[[Judgement], bool]) -> Counter[Cell]:
    return Counter(
        cell
        for review in reviews.values()
        for cell in {judgement.target for judgement in review.judgements if counts(judgement)}
    )
