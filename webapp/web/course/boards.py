"""Marks for a puzzle's board: its asked cells, a counterexample, and its answer."""

from collections.abc import Sequence

from markupsafe import Markup

from webapp.coach.proofs.lines import findings_in
from webapp.course.answers import CLAIMS, Answer, Claim
from webapp.course.puzzles import EMPTY, Marked, Puzzle, view_of
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.sentences import Message, Text, compared, msg, paragraph
from webapp.web.boards.marks import Face, Mark, Marks, layered
from webapp.web.boards.pictures import PROVED, Finding, still_marks
from webapp.web.boards.pointing import Explanation, cells_in, explain, letter_marks, letters_for
from webapp.web.course.forms import radio_id

_FACES = PROVED | {"unknown": Face("unknown", msg("cannot be told"))}
_HAZARDS = {"gopher": msg("a gopher"), "escape": msg("an unsafe zone")}
_LABEL = Markup('<label class="face {}" for="{}"></label>')


def claims_of(puzzle: Puzzle) -> tuple[Claim, ...]:
    """What can be said of one of its cells."""
    return CLAIMS if puzzle.question == "prove" else CLAIMS[:1]


def asking_marks(puzzle: Puzzle) -> Marks:
    """Each face of a cell is a label for its next radio button, so a tap needs no script."""
    turns = claims_of(puzzle)
    # A guess gets no tick, which would say that it must be safe.
    looks = turns if puzzle.question == "prove" else ("picked",)
    faces = list(zip(("blank", *looks), (*turns, turns[0]), strict=True))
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
        Cell(x, y): Face("hazard", _HAZARDS[puzzle.game])
        for y, row in enumerate(layout)
        for x, symbol in enumerate(row)
        if symbol not in (EMPTY, puzzle.rows[y][x])
    }
    ring = Mark("refuted", label=msg("not as you said"))
    rings = dict.fromkeys((*refuted.safe, *refuted.hazard), ring)
    return layered(still_marks(hazards), rings, letter_marks(letters_for(puzzle.ask)))


def proof_of(
    puzzle: Puzzle, marked: Marked, opening: Text | None, view: View | None = None
) -> Explanation:
    """`view` is for a puzzle whose board shows more than its text map."""
    letters, view = letters_for(puzzle.ask), view or view_of(puzzle)
    findings = _risks(marked) if puzzle.question == "safest" else _claims(puzzle, marked)
    return explain(puzzle.game, view, opening, marked.reason, letters=letters, findings=findings)


def _claims(puzzle: Puzzle, marked: Marked) -> dict[Cell, Finding]:
    """For the asked cells that the reason does not prove, each with its last mention."""
    answer, proved = Answer(marked.safe, marked.hazard), findings_in(marked.reason)
    last = {cell: one for one in paragraph(marked.reason).sentences for cell in cells_in(one)}
    return {
        cell: Finding(_FACES[answer.claim(cell)], last.get(cell))
        for cell in puzzle.ask
        if cell not in proved
    }


def _risks(marked: Marked) -> dict[Cell, Finding]:
    """Each with the last sentence that gives it, or else at the end."""
    sentences, percents = paragraph(marked.reason).sentences, compared(marked.risks.values())
    giving = (
        one for one in sentences if isinstance(one, Message) and "risk" in dict(one.arguments)
    )
    given = {cell: one for one in giving for cell in cells_in(one)}
    findings = {}
    for cell, risk in marked.risks.items():
        shown = percents[risk]
        face = Face("risk", msg("{risk} risk", risk=shown), shown)
        if cell in marked.safe:
            face = Face("risk least", msg("{risk}, the safest", risk=shown), shown)
        findings[cell] = Finding(face, given.get(cell, sentences[-1]))
    return findings
