"""Gopher Hunt in a classroom."""

from webapp.classroom.teaching_aids.protocol import Brush, TeachingAids
from webapp.coach.catalog import COACHES
from webapp.engine import gopher
from webapp.engine.gopher.boards import EMPTY, GOPHER, START
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import Cell, Layout, around
from webapp.engine.protocol import Move, View
from webapp.sentences import Text, msg, paragraph, plural


def _sure_moves(view: View) -> list[Move]:
    odds = COACHES[gopher.NAME].odds(view)
    return [
        Move("dig", Cell(x, y))
        for y, row in enumerate(odds)
        for x, risk in enumerate(row)
        if risk == 0
    ]


def _why_stuck(moves: int) -> Text:
    finding = plural(
        "This board needs a guess: the safe moves run out after {count} move.",
        "This board needs a guess: the safe moves run out after {count} moves.",
        moves,
    )
    at_once = msg("This board needs a guess: the safe moves run out at the very first move.")
    advice = msg("Mark a start with no gopher beside it, or move the gophers where it stops.")
    return paragraph(finding if moves else at_once, advice)


def _answer_key(layout: Layout) -> str:
    width, height, cells = layout.width, layout.height, layout.cells
    return "".join(
        GOPHER
        if cell == GOPHER
        else str(sum(cells[other] == GOPHER for other in around(index, width, height)))
        for index, cell in enumerate(cells)
    )


AIDS = TeachingAids(
    brushes=(Brush(EMPTY, "empty"), Brush(GOPHER, "gopher"), Brush(START, "start", single=True)),
    spellings={"G": GOPHER},
    example="........\n..*.*...\n........\n......*.\n........\n.S....*.",
    tones={"clear": "0", "clue": "12345678", "flag": "Fx", "harm": "!"},
    sure_moves=_sure_moves,
    why_stuck=_why_stuck,
    task=(
        msg(
            "Each number counts the gophers in the 8 cells around it. Tick every covered cell that "
            "must be safe, and cross every one that must hide a gopher. Leave the rest alone."
        ),
    ),
    question=msg("Choose one cell that you are sure about. How do you know?"),
    unexplored=COVERED,
    answer_key=_answer_key,
)
