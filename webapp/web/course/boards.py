"""Marks for a puzzle's board: its asked cells, and a counterexample."""

from collections.abc import Sequence

from markupsafe import Markup

from webapp.course.answers import CLAIMS, Answer, Claim
from webapp.course.puzzles import EMPTY, Puzzle
from webapp.engine.grid import Cell
from webapp.sentences import Text, msg
from webapp.web.board import Mark, Marks
from webapp.web.board_marks import layered
from webapp.web.pointing import letter_marks, letters_for

_HAZARDS = {"gopher": msg("a gopher"), "escape": msg("an unsafe zone")}
_LABEL = Markup('<label class="face {}" for="{}"></label>')
_FACE = Markup('<i class="face {}"></i>')


def radio_id(puzzle: Puzzle, cell: Cell, claim: Claim) -> str:
    return f"ask-{puzzle.ask.index(cell) + 1}-{claim}"


def claims_of(puzzle: Puzzle) -> tuple[Claim, ...]:
    """What can be said of one of its cells."""
    return CLAIMS if puzzle.question == "prove" else CLAIMS[:1]


def asking_marks(puzzle: Puzzle) -> Marks:
    """Each face of a cell is a label for its next radio button, so a tap needs no script."""
    turns = claims_of(puzzle)
    faces = list(zip(("blank", *turns), (*turns, turns[0]), strict=True))
    return {
        cell: Mark(
            f"asked ask-{number}",
            Markup().join(_LABEL.format(face, radio_id(puzzle, cell, to)) for face, to in faces),
            msg("in question"),
        )
        for number, cell in enumerate(puzzle.ask, start=1)
    }


def counterexample_marks(puzzle: Puzzle, layout: Sequence[str], refuted: Answer) -> Marks:
    hazards = {
        Cell(x, y): showing("hazard", _HAZARDS[puzzle.game])
        for y, row in enumerate(layout)
        for x, symbol in enumerate(row)
        if symbol not in (EMPTY, puzzle.rows[y][x])
    }
    ring = Mark("refuted", label=msg("not as you said"))
    rings = dict.fromkeys((*refuted.safe, *refuted.hazard), ring)
    return layered(hazards, rings, letter_marks(letters_for(puzzle.ask)))


def showing(claim: Claim, label: Text, kind: str = "") -> Mark:
    return Mark(f"told {kind}", _FACE.format(claim), label)
