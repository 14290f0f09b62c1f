"""A run's harder puzzles are still fair, and really are harder."""

from fractions import Fraction
from itertools import islice

import pytest

from benchmarks.runs import LEARNERS, share_solved
from tests.course.puzzle_facts import GUESSING, PROVING, facts_of
from tests.course.test_puzzle_making import lessons_before
from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress
from webapp.course.practice.stages import LAST_STAGE, lesson_for
from webapp.course.puzzles import make_puzzle, solve


def hardest(lesson):
    return [make_puzzle(lesson, b"%d" % seed, LAST_STAGE) for seed in range(6)]


@pytest.mark.parametrize("lesson", PROVING)
def test_the_hardest_puzzle_needs_no_later_idea_and_has_a_cell_that_cannot_be_told(lesson):
    for puzzle in hardest(lesson):
        facts, marked = facts_of(puzzle), solve(puzzle)
        answer = facts.certain(puzzle.ask)
        assert 0 < len(answer) < len(set(puzzle.ask)) == 8
        assert answer.items() <= facts.settled_by([*lessons_before(lesson), lesson]).items()
        assert answer == dict.fromkeys(marked.safe, False) | dict.fromkeys(marked.hazard, True)


@pytest.mark.parametrize("lesson", GUESSING)
def test_the_hardest_guess_is_close_but_has_one_answer(lesson):
    for puzzle in hardest(lesson):
        least, second, *_ = sorted(map(facts_of(puzzle).risk, puzzle.ask))
        assert second - least >= Fraction(1, 12)


@pytest.mark.parametrize("mastered", LEARNERS.values(), ids=LEARNERS)
def test_a_learner_who_slips_solves_fewer_at_the_last_stage(mastered):
    assert share_solved(LAST_STAGE, mastered, 12) < share_solved(0, mastered, 12) - 0.04


def test_every_mastered_lesson_has_a_stage_and_no_other_has():
    for count in range(1, len(LESSONS) + 1):
        mastered, drawn = set(islice(LESSONS, count)), set()
        course = {one: Progress(one, mastered_by=one in mastered or None) for one in LESSONS}
        for now in range(1, 60):
            drawn.add(lesson := lesson_for(now % (LAST_STAGE + 1), course.values(), now))
            course[lesson] = course[lesson].after(True, now)
        assert drawn == mastered
