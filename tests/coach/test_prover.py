"""The prover against a list of every layout, and against an independent reading of the lessons."""

from itertools import islice
from random import Random

import pytest

from tests.course.puzzle_facts import IDEAS, Facts
from tests.solver.test_against_brute_force import CELLS, fitting, puzzle
from webapp.coach.proofs.position import Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea, Technique
from webapp.course.lessons import LESSONS
from webapp.course.puzzles import Puzzle, hunts, walks
from webapp.course.puzzles.puzzle import position_of
from webapp.engine.grid import cell_at
from webapp.solver.clues import Clue


def position(clues, total):
    """These clues lie on no grid. Each shows a 3, so that none makes a pattern."""
    return Position("gopher", 200, 1, "3" * 200, clues, frozenset(CELLS), total)


@pytest.mark.parametrize("hazard", [False, True])
def test_all_that_is_certain_has_a_proof_and_each_step_stands_alone(hazard):
    techniques = set()
    for seed in range(200):
        clues, total = puzzle(seed)
        total = total if seed % 3 else None
        layouts = fitting(clues, total)
        for cell in CELLS:
            proof = Prover(position(clues, total)).prove([cell], hazard=hazard)
            assert (proof is not None) == all((cell in one) == hazard for one in layouts)
            if proof:
                assert cell in proof.steps[-1].cells
                check_steps(proof, total)
                techniques.add(proof.technique)
    assert techniques == set(Technique)


def check_steps(proof, total):
    known = {}
    for step in proof.steps:
        clues = [number.clue for number in step.numbers]
        for layout in fitting(clues, total if step.counter else None):
            if all((cell in layout) == known[cell] for cell in step.uses):
                assert step.hazards <= layout and layout.isdisjoint(step.safe)
        known |= {cell: cell in step.hazards for cell in step.cells}


def test_one_number_is_preferred_to_two():
    overlap = [Clue(frozenset({0, 1}), 1, 100), Clue(frozenset({0, 1, 2}), 1, 101)]
    chain = [Clue(frozenset({5}), 1, 102), Clue(frozenset({5, 6}), 1, 103)]
    assert Prover(position(overlap, None)).prove(CELLS).technique is Technique.TWO_NUMBERS
    proof = Prover(position(overlap + chain, None)).prove(CELLS)
    assert (proof.cell, proof.lesson) == (6, "satisfied-number")
    assert [number.clue for number in proof.numbers] == chain


def test_the_ideas_are_in_the_order_of_the_lessons_that_teach_them():
    escape = {Idea.DIGIT, Idea.WRAP, Idea.TWO_DIGITS}
    for game, ideas in (("gopher", set(Idea) - escape), ("escape", escape)):
        taught = dict.fromkeys(idea.lesson(game) for idea in sorted(ideas))
        assert list(taught) == [lesson for lesson in IDEAS if LESSONS[lesson].game == game]
    assert {idea.lesson("escape") for idea in Idea if idea >= Idea.SUPPOSE} == {"escape-two-digits"}


def alike(lesson):
    """Half a 1-2-1 turns into a subtraction once a gopher beside it is found, so order decides."""
    return "subtracting" if lesson == "one-two-one" else lesson


@pytest.mark.parametrize(
    ("game", "scenes"),
    [
        *(("gopher", scenes) for scenes in (hunts.early, hunts.late, hunts.ringed, hunts.walls)),
        *(("escape", scenes) for scenes in (walks.anywhere, walks.round_a_corner)),
    ],
)
def test_a_cell_gets_the_first_lesson_that_settles_it_on_an_independent_reading(game, scenes):
    order = [lesson for lesson in IDEAS if LESSONS[lesson].game == game]
    for rows, total in islice(scenes(Random(1)), 15):
        asked = Puzzle(game, "prove", rows, total, ())
        facts, first = Facts(asked), {}
        for place, lesson in enumerate(order, start=1):
            first = dict.fromkeys(facts.settled_by(order[:place]), lesson) | first
        for index in sorted(position_of(asked).unknown):
            if (cell := cell_at(index, facts.width)) in first:
                proof = Prover(position_of(asked)).prove([index], hazard=facts.risk(cell) == 1)
                assert alike(proof.lesson) == alike(first[cell]), (rows, total, cell)
