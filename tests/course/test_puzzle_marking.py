"""Marks, reasons and counterexamples, against every layout that fits the puzzle."""

from functools import cache
from random import Random
from statistics import median

import pytest

from tests.coach.claims.checking import read
from tests.course.puzzle_facts import GUESSING, PROVING, facts_of, puzzles_of, with_example
from tests.support.coach_sentences import Scene
from webapp.course.lessons import LESSONS
from webapp.course.puzzles import mark, view_of, worked_example
from webapp.engine.grid import Cell
from webapp.sentences import msg
from webapp.web.boards.pointing import MOST_STEPS, cells_in
from webapp.web.course.boards import proof_of

CHECKED = 20


def truth_of(puzzle):
    facts = facts_of(puzzle)
    if puzzle.question == "safest":
        return {min(puzzle.ask, key=facts.risk): False}
    return facts.certain(puzzle.ask)


def marked(puzzle, said):
    return mark(puzzle, [c for c in said if not said[c]], [c for c in said if said[c]])


@cache
def answered(lesson):
    """Each puzzle with the right answer, one that differs in one cell, and one at random."""
    dice, cases = Random(lesson), []
    for puzzle in with_example(lesson, CHECKED):
        truth = truth_of(puzzle)
        if puzzle.question == "safest":
            answers = [truth, {dice.choice(puzzle.ask): False}]
        else:
            wild = {cell: dice.choice((True, False, None)) for cell in puzzle.ask}
            slip = dice.choice(puzzle.ask)
            close = truth | {
                slip: dice.choice([v for v in (True, False, None) if v != truth.get(slip)])
            }
            answers = [
                {c: v for c, v in one.items() if v is not None} for one in (truth, close, wild)
            ]
        cases += [(puzzle, truth, said, marked(puzzle, said)) for said in answers]
    return cases


def hazards_in(rows):
    return {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "."}


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_answer_is_what_all_the_layouts_give(lesson):
    for _, truth, said, result in answered(lesson):
        assert dict.fromkeys(result.safe, False) | dict.fromkeys(result.hazard, True) == truth
        assert result.correct == (said == truth)


@pytest.mark.parametrize("lesson", LESSONS)
def test_just_a_false_claim_gets_a_layout_that_refutes_it(lesson):
    for puzzle, truth, said, result in answered(lesson):
        facts, false = facts_of(puzzle), [cell for cell in said if said[cell] != truth.get(cell)]
        if not false:
            assert result.counterexample is None
            continue
        rows = result.counterexample
        assert list(map(len, rows)) == list(map(len, puzzle.rows))
        assert set("".join(rows)) <= set(".#" if facts.escape else ".*")
        hazards = hazards_in(rows)
        assert facts.fits(hazards)
        assert (false[0] in hazards) != said[false[0]]
        if puzzle.question == "safest":
            assert hazards.isdisjoint(truth)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_sentence_follows_and_together_they_cover_the_mistakes(lesson):
    for puzzle, truth, said, result in answered(lesson):
        reader = read(Scene(result.reason, view_of(puzzle), puzzle=puzzle))
        wrong = {cell for cell in puzzle.ask if said.get(cell) != truth.get(cell)}
        due = wrong or (truth.keys() if puzzle.question == "safest" else set(puzzle.ask))
        assert set(map(reader.facts.index, due)) <= reader.explained | reader.known.keys()
        if puzzle.question == "safest":
            assert len(reader.explained) <= 2
        if wrong:
            assert wrong.intersection(cells_in(result.reason.sentences[0]))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_reason_takes_few_steps(lesson):
    def steps(puzzle, result):
        opening = msg("The picture.") if result.counterexample else None
        return len(proof_of(puzzle, result, opening).steps)

    for correct, most in ((True, 8), (False, 9)):
        cases = [(p, result) for p, *_, result in answered(lesson) if result.correct == correct]
        assert median(steps(*case) for case in cases) <= most
    for puzzle, truth, *_ in answered(lesson)[::3]:
        # The longest reason is for getting all of it wrong. A step holds at least one sentence.
        if puzzle.question == "safest":
            worst = [{cell: False} for cell in puzzle.ask]
        else:
            worst = [{cell: not truth.get(cell) for cell in puzzle.ask}]
        assert all(len(marked(puzzle, said).reason.sentences) < MOST_STEPS for said in worst)


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("full-number", "is full"),
        ("satisfied-number", "is satisfied"),
        ("chaining", "Leave out the safe"),
        ("cannot-tell", "Both ways fit"),
        ("one-one", "so it is satisfied"),
        ("one-two", "from its only other cell"),
        ("one-two-one", "stand in a line"),
        ("subtracting", "works like a"),
        ("suppose", "Suppose that"),
        ("total", "The board hides"),
        ("escape-wrap", "Across the edge"),
        *((lesson, "the risk at") for lesson in GUESSING),
    ],
)
def test_a_reason_speaks_in_its_lessons_terms(lesson, words):
    assert words in str(worked_example(lesson)[1].reason)
    assert all(words in str(result.reason) for *_, result in answered(lesson) if result.correct)


@pytest.mark.parametrize("lesson", PROVING)
def test_a_layout_refutes_all_the_false_claims_that_it_can(lesson):
    for puzzle in puzzles_of(lesson, 5):
        facts, untold = facts_of(puzzle), set(puzzle.ask) - truth_of(puzzle).keys()
        hazards = hazards_in(mark(puzzle, untold, ()).counterexample)
        refuted = hazards & untold - facts.far
        assert not any(way & untold > refuted for way in facts.ways)


def test_a_slip_gets_only_its_own_proof():
    puzzle, _ = worked_example("one-one")
    assert str(mark(puzzle, (), ()).reason) == (
        "You can prove that 1 2 is safe. The 1 at 2 0 needs 1 gopher from 1 0 and 1 1. "
        "The 1 at 2 1 touches those cells too, so it is satisfied. So 1 2 is safe."
    )
    too_sure = mark(puzzle, [Cell(1, 2), Cell(1, 1)], ())
    assert str(too_sure.reason) == (
        "The 1 at 2 0 could have a gopher at 1 1, or at 1 0 instead. "
        "Both ways fit, so you cannot tell."
    )
    assert too_sure.counterexample[1] == ".*..."
