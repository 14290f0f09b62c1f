"""Puzzles for the lessons: made from a seed, and marked. All of it is pure."""

from webapp.course.puzzles.examples import worked_example
from webapp.course.puzzles.making import make_puzzle
from webapp.course.puzzles.marking import Marked, mark, solve
from webapp.course.puzzles.puzzle import EMPTY, Puzzle, view_of

__all__ = ["EMPTY", "Marked", "Puzzle", "make_puzzle", "mark", "solve", "view_of", "worked_example"]
