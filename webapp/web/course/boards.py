"""Marks for a puzzle's board: its asked cells, a counterexample, and its proof's findings."""

from collections.abc import Sequence

from markupsafe import Markup

from webapp.coach.proofs.lines import findings_in
from webapp.course.answers import CLAIMS, Answer, Claim
from webapp.course.puzzles import EMPTY, Marked, Puzzle, view_of
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.sentences import Text, msg
from webapp.web.boards.marks import Mark, Marks, layered
from webapp.web.boards.pointing import (
    Explanation,
    Step,
    cells_in,
    explain,
    letter_marks,
    letters_for,
)
from webapp.web.course.forms import radio_id

LAST_STEP_STYLED = 21
"""course-study.css has a rule for each. Later findings are shown from this one."""

_LABELS = {
    "safe": msg("proved safe"),
    "hazard": msg("proved dangerous"),
    "unknown": msg("cannot be told"),
}
_HAZARDS = {"gopher": msg("a gopher"), "escape": msg("an unsafe zone")}
_LABEL = Markup('<label class="face {}" for="{}"></label>')
_FACE = Markup('<i class="face {}"></i>')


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
        Cell(x, y): _showing("hazard", _HAZARDS[puzzle.game])
        for y, row in enumerate(layout)
        for x, symbol in enumerate(row)
        if symbol not in (EMPTY, puzzle.rows[y][x])
    }
    ring = Mark("refuted", label=msg("not as you said"))
    rings = dict.fromkeys((*refuted.safe, *refuted.hazard), ring)
    return layered(hazards, rings, letter_marks(letters_for(puzzle.ask)))


def proof_of(
    puzzle: Puzzle, marked: Marked, opening: Text | None, view: View | None = None
) -> Explanation:
    """The proof as steps, on a board that gains each finding at the step that proves it.

    `view` is for a puzzle whose board shows more than its text map.
    """
    letters, view = letters_for(puzzle.ask), view or view_of(puzzle)
    explanation = explain(puzzle.game, view, opening, marked.reason, letters=letters)
    marks = {}
    for cell, (claim, label) in _findings(puzzle, marked).items():
        step = min(_step_of(cell, marked, explanation.steps), LAST_STEP_STYLED)
        marks[cell] = _showing(claim, label, f"from-{step}")
    return explanation._replace(marks=layered(marks, explanation.marks))


def claims_in_proof(puzzle: Puzzle, marked: Marked) -> dict[Cell, Claim]:
    """What it says of each cell that it settles, and of each that it was asked to prove."""
    claims: dict[Cell, Claim] = {
        cell: "hazard" if hazard else "safe" for cell, hazard in findings_in(marked.reason).items()
    }
    if puzzle.question == "prove":
        claims |= {cell: Answer(marked.safe, marked.hazard).claim(cell) for cell in puzzle.ask}
    return claims


def _findings(puzzle: Puzzle, marked: Marked) -> dict[Cell, tuple[Claim, Text]]:
    findings: dict[Cell, tuple[Claim, Text]] = {
        cell: (claim, _LABELS[claim]) for cell, claim in claims_in_proof(puzzle, marked).items()
    }
    if puzzle.question == "safest":
        findings[marked.safe[0]] = "safe", msg("the safest")
    return findings


def _step_of(cell: Cell, marked: Marked, steps: list[Step]) -> int:
    """The one that proves it, or else the last that names it, or else the first."""
    numbered = list(enumerate((step.text for step in steps), start=1))
    if cell in findings_in(marked.reason):
        return next(number for number, text in numbered if cell in findings_in(text))
    return max((number for number, text in numbered if cell in cells_in(text)), default=1)


def _showing(claim: Claim, label: Text, kind: str = "") -> Mark:
    return Mark(f"told {kind}", _FACE.format(claim), label)
