"""A puzzle's proof as steps, on a board that gains each finding at the step that proves it."""

from webapp.course.answers import Answer, Claim
from webapp.course.puzzles import Marked, Puzzle, view_of
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.sentences import Text, msg, paragraph
from webapp.web.board_marks import layered
from webapp.web.course.boards import showing
from webapp.web.pointing import Explanation, Step, cells_in, explain, letters_for

LAST_STEP_STYLED = 21
"""course-study.css has a rule for each. Later findings are shown from this one."""

_LABELS = {
    "safe": msg("proved safe"),
    "hazard": msg("proved dangerous"),
    "unknown": msg("cannot be told"),
}


def proof_of(
    puzzle: Puzzle, marked: Marked, opening: Text | None, view: View | None = None
) -> Explanation:
    """`view` is for a puzzle whose board shows more than its text map."""
    letters, view = letters_for(puzzle.ask), view or view_of(puzzle)
    explanation = explain(puzzle.game, view, opening, marked.reason, letters=letters)
    marks = {}
    for cell, (claim, label) in _findings(puzzle, marked).items():
        step = min(_step_of(cell, marked, explanation.steps), LAST_STEP_STYLED)
        marks[cell] = showing(claim, label, f"from-{step}")
    return explanation._replace(marks=layered(marks, explanation.marks))


def _findings(puzzle: Puzzle, marked: Marked) -> dict[Cell, tuple[Claim, Text]]:
    claims: dict[Cell, Claim] = {
        cell: "hazard" if hazard else "safe" for cell, (_, hazard) in marked.settled_by.items()
    }
    if puzzle.question == "prove":
        claims |= {cell: Answer(marked.safe, marked.hazard).claim(cell) for cell in puzzle.ask}
    findings: dict[Cell, tuple[Claim, Text]] = {
        cell: (claim, _LABELS[claim]) for cell, claim in claims.items()
    }
    if puzzle.question == "safest":
        findings[marked.safe[0]] = "safe", msg("the safest")
    return findings


def _step_of(cell: Cell, marked: Marked, steps: list[Step]) -> int:
    """The one that proves it, or else the last that names it, or else the first."""
    numbered = list(enumerate((step.text for step in steps), start=1))
    if cell in marked.settled_by:
        sentence, _ = marked.settled_by[cell]
        return next(number for number, text in numbered if sentence in paragraph(text).sentences)
    return max((number for number, text in numbered if cell in cells_in(text)), default=1)
