"""A puzzle is a real position that needs its lesson's idea, and that no blind player gets."""

from fractions import Fraction
from random import Random

import pytest

from benchmarks.puzzles import answer_of, blind_chances, chance_of_mastery
from tests.course.puzzle_facts import (
    GUESSING,
    PROVING,
    Facts,
    facts_of,
    puzzles_of,
    with_example,
)
from webapp.coach.proofs.prover import Prover
from webapp.course.lessons import LESSONS
from webapp.course.puzzles import Puzzle, make_puzzle, view_of
from webapp.course.puzzles.puzzle import position_of
from webapp.engine.catalog import GAMES
from webapp.engine.grid import index_of
from webapp.sentences import paragraph

CHECKED = 20
MANY = 40


def lessons_before(lesson):
    order = [one.id for one in LESSONS.values() if one.game == LESSONS[lesson].game]
    return order[: order.index(lesson)]


def reached_from(cell, cells, facts):
    reached = [cell]
    for one in reached:
        reached += facts.near[one] & cells - set(reached)
    return set(reached)


def test_each_lesson_is_a_short_idea_and_offers_a_real_board():
    assert [lesson.game for lesson in LESSONS.values()] == ["gopher"] * 11 + ["escape"] * 4
    for lesson in LESSONS.values():
        assert len(paragraph(lesson.idea).sentences) in (2, 3, 4)
        assert lesson.deal in GAMES[lesson.game].DEALS
        assert lesson.preset in GAMES[lesson.game].PRESETS


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_puzzle_is_a_small_position_that_play_could_reach(lesson):
    for puzzle in with_example(lesson, CHECKED):
        facts = facts_of(puzzle)
        assert facts.ways and 5 <= facts.width <= 7 and 5 <= facts.height <= 6
        assert set(puzzle.ask) <= facts.hidden
        assert list(puzzle.ask) == sorted(set(puzzle.ask), key=lambda cell: (cell.y, cell.x))
        assert (puzzle.total is not None) == (lesson in ("total", *GUESSING))
        assert view_of(puzzle).rows == puzzle.rows
        if facts.escape:
            assert set(facts.shown.values()) <= set("TE#? 1234")
            (here,) = (cell for cell, symbol in facts.shown.items() if symbol == "T")
            explored = facts.shown.keys() - facts.hidden
            assert reached_from(here, explored, facts) == explored and len(facts.stepped_on) < 3
            assert {c for c in facts.hidden if facts.shown[c] == "?"} == facts.near[here] - explored
            assert view_of(puzzle).position == here
        else:
            assert set(facts.shown.values()) <= set("+012345678")
            zeros = [cell for cell, number in facts.numbers.items() if number == 0]
            assert zeros and not any(facts.near[zero] & facts.hidden for zero in zeros)


@pytest.mark.parametrize("lesson", PROVING)
def test_a_puzzle_needs_its_idea_and_no_later_one(lesson):
    earlier = lessons_before(lesson)
    for puzzle in with_example(lesson, CHECKED):
        facts = facts_of(puzzle)
        answer = facts.certain(puzzle.ask)
        assert answer and answer.items() <= facts.settled_by([*earlier, lesson]).items()
        if lesson == "cannot-tell":
            assert len(set(puzzle.ask) - answer.keys() - facts.far) >= 2
        else:
            assert answer.keys() - facts.settled_by(earlier).keys()


@pytest.mark.parametrize("lesson", PROVING)
def test_every_puzzle_asks_about_a_cell_that_cannot_be_told(lesson):
    for puzzle in puzzles_of(lesson, CHECKED):
        assert len(facts_of(puzzle).certain(puzzle.ask)) < len(puzzle.ask)


def test_no_reasoning_does_without_the_total():
    for puzzle in with_example("total", CHECKED):
        without = Facts(Puzzle(puzzle.game, "prove", puzzle.rows, None, puzzle.ask))
        assert without.certain(puzzle.ask) != facts_of(puzzle).certain(puzzle.ask)


def test_only_later_lessons_look_across_the_edge():
    for puzzle in with_example("escape-digit", CHECKED):
        assert not any(map(facts_of(puzzle).across, facts_of(puzzle).numbers))
    for puzzle in with_example("escape-wrap", CHECKED):
        facts = facts_of(puzzle)
        assert any(facts.across(cell) & facts.certain(puzzle.ask).keys() for cell in facts.numbers)


@pytest.mark.parametrize("lesson", GUESSING)
def test_a_guess_is_forced_and_one_cell_is_clearly_the_safest(lesson):
    for puzzle in with_example(lesson, CHECKED):
        facts = facts_of(puzzle)
        least, second, *_ = sorted(map(facts.risk, puzzle.ask))
        assert 0 < least == min(map(facts.risk, facts.hidden))
        assert second - least >= Fraction(1, 12)
        assert facts.settled_by(lessons_before(lesson)) == facts.certain(facts.hidden)


@pytest.mark.parametrize("lesson", PROVING)
def test_an_asked_cell_is_explained_by_the_puzzles_own_lesson_and_no_later_one(lesson):
    own = "satisfied-number" if lesson == "cannot-tell" else lesson
    for puzzle in with_example(lesson, CHECKED):
        position, lessons = position_of(puzzle), set()
        for cell, hazard in facts_of(puzzle).certain(puzzle.ask).items():
            proof = Prover(position).prove([index_of(cell, position.width)], hazard=hazard)
            lessons.add(proof.lesson)
        assert own in lessons and lessons <= {*lessons_before(lesson), lesson}


@pytest.mark.parametrize("lesson", LESSONS)
def test_puzzles_vary_and_no_blind_player_does_well(lesson):
    puzzles = puzzles_of(lesson, MANY)
    assert make_puzzle(lesson, b"0") == puzzles[0]
    assert len({puzzle.rows for puzzle in puzzles}) >= 0.9 * MANY
    # So few puzzles can show only a gross leak. The benchmark holds every player to the target.
    chances = blind_chances(puzzles)
    assert chances.pop("commonest") <= 0.3
    if lesson in GUESSING:
        assert len(set(map(answer_of, puzzles))) >= 7
        del chances["first"]
    assert chance_of_mastery(max(chances.values())) < 0.03


def test_the_chance_of_mastery():
    assert (chance_of_mastery(0), chance_of_mastery(1)) == (0, 1)
    dice = Random(1)
    runs = [[dice.random() < 0.4 for _ in range(15)] for _ in range(4000)]
    mastered = [any(sum(run[start : start + 5]) >= 4 for start in range(11)) for run in runs]
    assert chance_of_mastery(0.4) == pytest.approx(sum(mastered) / len(runs), abs=0.02)


@pytest.mark.parametrize("seed", [b"", b"\0", b"\xff" * 10_000], ids=len)
def test_any_bytes_are_a_seed(seed):
    assert all(make_puzzle(lesson, seed).ask for lesson in LESSONS)
