"""Puzzles cut from the games of careless players, against a solver that shares no code."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

from benchmarks.mistakes import PLAYERS, mistakes_in, played
from tests.coach.claims.checking import read
from tests.course.puzzle_facts import Facts, facts_of
from tests.support.coach_sentences import Scene
from webapp.course.lessons import LESSONS
from webapp.course.mistakes.cutting import MOST_FROM_A_GAME, cut_down, puzzles_from
from webapp.course.puzzles import Puzzle, mark, view_of
from webapp.course.puzzles.symmetries import turned
from webapp.engine.grid import Cell, Size, cell_at
from webapp.web.boards.pointing import MOST_STEPS

SEEDS, FROM_A_GAME = 5, 3
BOARDS = [
    ("gopher", "small", "fair"),
    ("gopher", "small", "hard"),
    ("gopher", "medium", "tricky"),
    ("escape", "small", "logic"),
    ("escape", "small", "classic"),
]
RARE = {
    ("gopher", Size(6, 5, 6), "classic"): ("total", (24, 25, 31, 40, 42)),
    ("gopher", "small", "hard"): ("suppose", (0, 1)),
    ("escape", "small", "logic"): ("escape-wrap", (0, 11, 13, 14)),
    ("escape", "classic", "logic"): ("escape-two-digits", (10,)),
}
"""Games in which a player who lacks just one idea is in need of it."""
on_each_board = pytest.mark.parametrize("board", dict.fromkeys([*BOARDS, *RARE]), ids=str)


@cache
def games_on(board):
    skills, (lesson, seeds) = PLAYERS.values() if board in BOARDS else (), RARE.get(board, ("", ()))
    careless = [played(*board, skill, seed) for skill in skills for seed in range(SEEDS)]
    return careless + [played(*board, 1, seed, blind_to=lesson) for seed in seeds]


@cache
def cuttings(board):
    tried = [
        (play, view, mistake, cut_down(board[0], view, mistake))
        for play in games_on(board)
        for view, mistake in list(mistakes_in(play))[-FROM_A_GAME:]
    ]
    made = [Case(*one) for one in tried if one[-1]]
    assert len(made) >= max(1, len(tried) * (0.9 if board[0] == "gopher" else 0.4))
    return made


class Case:
    def __init__(self, play, view, mistake, cutting):
        self.play, self.view, self.mistake = play, view, mistake
        self.puzzle, self.proof = cutting.puzzle, cutting.proof
        self.facts, width = facts_of(self.puzzle), len(self.puzzle.rows[0])
        self.place = {
            cell_at(at, width): cell_at(cell, view.width)
            for at, cell in enumerate(cutting.window.cells)
        }
        """Of each of the puzzle's cells, on the whole board."""
        (self.key,) = [
            own for own, cell in self.place.items() if cell == cell_at(self.proof.cell, view.width)
        ]
        self.lessons = list(LESSONS)[: list(LESSONS).index(self.proof.lesson) + 1]
        self.lessons = [one for one in self.lessons if LESSONS[one].game == self.puzzle.game]

    def hazards(self):
        """The puzzle's cells that really hid one, at that turn."""
        layout, zones = self.play.layout, getattr(self.view, "zones", None)
        return {
            own
            for own, (x, y) in self.place.items()
            if layout.rows[y][x] in "*#"
            and not (zones and (zone := zones[y * layout.width + x]).explored and not zone.unsafe)
        }

    def whole(self, sources=None):
        """The game's position, which is too large to list the layouts of."""
        rows = [row.replace("F", "+") for row in self.view.rows]
        if self.puzzle.game == "escape":
            rows = [
                ["#" if z.unsafe else "E" if z.explored else " " for z in tiles]
                for tiles in self.view.tiles
            ]
        shown = SimpleNamespace(game=self.puzzle.game, rows=rows, total=self.puzzle.total)
        facts = _Unlisted(shown)
        if facts.escape:
            for y, tiles in enumerate(self.view.tiles):
                for x, zone in enumerate(tiles):
                    if zone.safe_neighbours is not None:
                        facts.numbers[x, y] = zone.safe_neighbours
                        facts.holds[x, y] = 4 - zone.safe_neighbours
        if sources is not None:
            facts.holds = {cell: facts.holds[cell] for cell in sources}
            facts.numbers = {cell: facts.numbers[cell] for cell in sources}
        facts.far = facts.hidden.difference(*(facts.near[cell] for cell in facts.numbers))
        return facts


class _Unlisted(Facts):
    def _ways(self):
        return {}


@on_each_board
def test_all_that_a_puzzle_shows_was_true_in_the_game(board):
    for case in cuttings(board):
        facts, whole = case.facts, case.whole()
        assert max(facts.width, facts.height) <= 8
        assert facts.fits(case.hazards())
        for own, cell in case.place.items():
            assert own in facts.hidden or cell not in whole.hidden
            assert facts.shown[own] != "T" or cell == case.view.position
        for own, number in facts.numbers.items():
            counted = {case.place[near] for near in facts.near[own]} & whole.hidden
            assert number == whole.numbers[case.place[own]]
            assert counted == whole.near[case.place[own]] & whole.hidden
            assert facts.escape or number or not facts.near[own] & facts.hidden
        assert {case.place[own] for own in case.puzzle.ask} <= whole.hidden


@on_each_board
def test_the_same_numbers_and_ideas_prove_it_in_both(board):
    for case in cuttings(board):
        whole, cell = case.whole(), case.place[case.key]
        sources = {cell_at(one.source, whole.width) for one in case.proof.numbers}
        assert sources <= {case.place[own] for own in case.facts.numbers}
        truth = case.key in case.hazards()
        assert case.whole(sources).settled_by(case.lessons)[cell] == truth
        assert case.facts.settled_by(case.lessons)[case.key] == truth
        assert cell not in whole.settled_by(case.lessons[:-1])
        # It is a blunder's own cell, or a safe one that was on offer.
        assert case.key in case.puzzle.ask and (cell == case.mistake.target) == truth


@on_each_board
def test_a_cell_that_cannot_be_told_could_not_be_in_the_game(board):
    for case in cuttings(board):
        untold = set(case.puzzle.ask) - case.facts.certain(case.puzzle.ask).keys()
        settled = case.whole().settled_by([one for one in LESSONS if one != "suppose"][1:])
        assert settled.keys().isdisjoint(case.place[own] for own in untold)


@on_each_board
def test_every_way_up_the_answer_is_exact_and_needs_no_later_lesson(board):
    for case in cuttings(board):
        answers = sorted(case.facts.certain(case.puzzle.ask).values())
        for puzzle in {turned(case.puzzle, times) for times in range(8)}:
            facts, result = Facts(puzzle), mark(puzzle, (), ())
            truth = facts.certain(puzzle.ask)
            assert dict.fromkeys(result.safe, False) | dict.fromkeys(result.hazard, True) == truth
            assert sorted(truth.values()) == answers
            assert truth.items() <= facts.settled_by(case.lessons).items()
            assert len({truth.get(cell) for cell in puzzle.ask}) > 1


@on_each_board
def test_a_miss_gets_a_true_reason_and_a_layout_that_refutes_it(board):
    for times, case in enumerate(cuttings(board)):
        puzzle = turned(case.puzzle, times)
        facts = facts_of(puzzle)
        truth = facts.certain(puzzle.ask)
        safe = [cell for cell in puzzle.ask if truth.get(cell)]
        result = mark(puzzle, safe, set(puzzle.ask) - set(safe))
        reader = read(Scene(result.reason, view_of(puzzle), puzzle=puzzle))
        assert set(map(reader.facts.index, puzzle.ask)) <= reader.explained | reader.known.keys()
        assert len(result.reason.sentences) < MOST_STEPS
        rows = result.counterexample
        hazards = {(x, y) for x, y in facts.shown if rows[y][x] != "."}
        assert facts.fits(hazards) and (puzzle.ask[0] in hazards) == (puzzle.ask[0] in safe)


@pytest.mark.parametrize("board", RARE, ids=str)
def test_the_late_ideas_make_puzzles_too(board):
    assert RARE[board][0] in {case.proof.lesson for case in cuttings(board)}


def test_a_random_game_gives_few_puzzles():
    plays = games_on(BOARDS[3])[:SEEDS]
    assert max(len(list(mistakes_in(play))) for play in plays) > 5
    assert max(len(puzzles_from(play)) for play in plays) == MOST_FROM_A_GAME


def test_a_puzzle_never_looks_as_it_did_last_time():
    lopsided = Puzzle("gopher", "prove", ("1++", "12+"), None, (Cell(1, 0), Cell(2, 1)))
    assert turned(lopsided, 0) == lopsided and len({turned(lopsided, n) for n in range(8)}) == 8
    even = replace(lopsided, rows=("+++", "121"), ask=(Cell(1, 0),))
    assert all(turned(even, n) != turned(even, n + 1) for n in range(9))
