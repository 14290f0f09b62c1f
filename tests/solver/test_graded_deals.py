import random
import re

import pytest

from benchmarks.deal_checker import grading
from benchmarks.gopher_hints import view_of
from tests.solver.test_fair_deals import drawn
from webapp.coach.gopher import hint
from webapp.coach.protocol import Technique
from webapp.engine import gopher
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.errors import NoFairBoard
from webapp.engine.grid import Cell, Size, around, index_of
from webapp.engine.playthrough import advance, begin
from webapp.engine.random_stream import RandomStream

GRADES = ("easy", "tricky", "hard")
TWO_RULES = (Technique.ONE_NUMBER, Technique.TWO_NUMBERS)


def dealt(grade, size, opening, seed=0):
    return gopher.deal(size, grade, opening, RandomStream(f"{opening} {seed}".encode())).cells


def graded(grade, size, opening, seed=0):
    """What the checker makes of a deal, which must have all its gophers outside the opening."""
    cells, start = dealt(grade, size, opening, seed), index_of(opening, size.width)
    assert cells.count("*") == size.hazards
    assert {cells[near] for near in around(start, size.width, size.height)} == {"."}
    layout = sum(1 << index for index, symbol in enumerate(cells) if symbol == "*")
    return grading(size.width, size.height, layout, start)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", gopher.PRESETS.values(), ids=gopher.PRESETS)
def test_each_preset_has_each_grade_from_corners_edges_and_the_middle(grade, size):
    for opening in Cell(0, 0), Cell(size.width - 1, size.height - 1), Cell(4, 0), Cell(5, 5):
        assert graded(grade, size, opening).grade == grade


@pytest.mark.parametrize("grade", GRADES)
def test_odd_sizes_and_densities_keep_the_promise(grade):
    picker = random.Random(1)
    sides = [(picker.randint(6, 20), picker.randint(6, 20)) for _ in range(8)]
    for width, height in [*sides, (5, 5), (5, 100), (100, 5)]:
        size = Size(width, height, width * height * picker.randint(18, 28) // 100)
        opening = Cell(picker.randrange(width), picker.randrange(height))
        assert graded(grade, size, opening).grade == grade, size


@pytest.mark.parametrize("grade", ["easy", "tricky"])
def test_the_largest_board_keeps_the_promise(grade):
    assert graded(grade, Size(100, 100, 2000), Cell(99, 0)).grade == grade


def test_the_hard_step_mostly_comes_with_half_of_the_board_left():
    left = [graded("hard", gopher.PRESETS["medium"], Cell(7, 7), seed).left for seed in range(60)]
    assert sum(cells >= 128 for cells in left) >= 48


def first_hard_hint(size, seed):
    """How many hints come before it, and the numbers that it reads."""
    play = begin(seeded(gopher.NAME, size, "hard", bytes([seed] * SEED_BYTES)))
    while (advice := hint(view := view_of(play))).technique in TWO_RULES:
        play = advance(play, advice.move, 0)
    return play.turn, "".join(sorted(view.rows[y][x] for x, y in advice.clues))


@pytest.mark.parametrize("preset", ["small", "medium"])
def test_hard_boards_mostly_warm_up_and_then_differ_in_their_hard_step(preset):
    turns, numbers = zip(
        *(first_hard_hint(gopher.PRESETS[preset], seed) for seed in range(12)), strict=True
    )
    # Left to chance, about half would have no warm-up, and about half a 1-3-1 corner.
    assert turns.count(0) <= 2
    assert numbers.count("113") <= 4
    assert len(set(numbers)) >= 5


@pytest.mark.parametrize("grade", GRADES)
def test_the_seed_alone_decides_the_layout(grade):
    first, second, again = (dealt(grade, Size(30, 16, 99), Cell(3, 3), seed) for seed in (1, 2, 1))
    assert first == again != second


@pytest.mark.parametrize(("grade", "gophers"), [("tricky", 1), ("hard", 16)])
def test_a_refusal_names_an_alternative_that_works(grade, gophers):
    size, opening = Size(5, 5, gophers), Cell(2, 2)
    with pytest.raises(NoFairBoard) as refusal:
        dealt(grade, size, opening)
    advice = re.search(r"Try (\d+) gophers\.$", str(refusal.value.message))
    assert graded(grade, Size(5, 5, int(advice[1])), opening).grade == grade


@pytest.mark.parametrize(
    ("picture", "grade"),
    [
        ("..**. ..... ..... .....", "easy"),
        ("..*.. ..... *.... .....", "hard"),
        ("..*.. ..... ..*.. .....", "fair"),
        ("..*.. ..... ...*. .....", "tricky"),
        ("..... ..... *..*. .....", "guess"),
    ],
)
def test_the_checker_tells_the_grades_apart(picture, grade):
    assert grading(*drawn(picture), opening=0).grade == grade
