"""Marks on a board's cells, and those for hints, odds and verdicts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from webapp.coach.protocol import Hint, LastChance, Odds
from webapp.coach.review import Entry
from webapp.engine.grid import Cell
from webapp.sentences import Listed, Percent, Text, msg


class Face(NamedTuple):
    """A small picture that covers a cell. pointing.css draws each kind."""

    kind: str
    label: Text | None = None
    text: Text | Percent | str = ""
    steps: tuple[int, ...] = ()
    """The steps of an explanation at which it shows. With none, it always does."""


class Mark(NamedTuple):
    """Something laid over a cell: a selection, a hint, a chance."""

    kind: str
    """The cell gets the class `mark-<kind>` for each word here."""
    text: Text | str = ""
    """A few characters to show."""
    label: Text | None = None
    """What a screen reader says."""
    letter: str = ""
    """What an explanation calls the cell."""
    faces: tuple[Face, ...] = ()


Marks = Mapping[Cell, Mark]

LOOK, WHY, MOVE = HINT_STEPS = (1, 2, 3)
SELECTED = Mark("selected", label=msg("selected"))
_HEAT_CEILINGS = (0, 0.12, 0.25, 0.5)
_CROWD, _THRONG = 24, 1000


def target_marks(hint: Hint) -> Marks:
    return {hint.target: Mark("target", label=msg("the hinted move"))} if hint.target else {}


def risks_by_cell(odds: Odds) -> dict[Cell, float]:
    return {
        Cell(x, y): risk
        for y, row in enumerate(odds)
        for x, risk in enumerate(row)
        if risk is not None
    }


def odds_marks(odds: Odds) -> tuple[Marks, float | None]:
    """Also a risk that is left off the board, since so many cells share it that it would drag."""
    risks = risks_by_cell(odds)
    counts = Counter(risks.values())
    unmarked = next((risk for risk, cells in counts.most_common(1) if cells > _THRONG), None)
    marks = {risk: _risk_mark(risk, cells) for risk, cells in counts.items()}
    return {cell: marks[risk] for cell, risk in risks.items() if risk != unmarked}, unmarked


def cell_played(entry: Entry) -> Cell | None:
    return entry.move.cell or (entry.judgement.target if entry.judgement else None)


def move_marks(entry: Entry) -> Marks:
    judgement, marks = entry.judgement, {}
    if judgement and judgement.better_target:
        marks[judgement.better_target] = Mark("better", label=msg("a better move"))
    if played := cell_played(entry):
        marks[played] = Mark("target", label=msg("the move played"))
    return marks


def way_out_marks(chance: LastChance) -> Marks:
    return {
        cell: Mark("area", str(number), msg("step {number} of the way out", number=number))
        for number, cell in enumerate(chance.route, start=1)
    }


def layered(*layers: Marks) -> Marks:
    marks: dict[Cell, Mark] = {}
    for layer in layers:
        for cell, mark in layer.items():
            under = marks.get(cell)
            marks[cell] = _joined(under, mark) if under else mark
    return marks


def _joined(under: Mark, over: Mark) -> Mark:
    labels = tuple(label for label in (under.label, over.label) if label)
    return Mark(
        f"{under.kind} {over.kind}",
        under.text or over.text,
        Listed(labels, "commas") if labels else None,
        under.letter or over.letter,
        under.faces + over.faces,
    )


def _risk_mark(risk: float, cells: int) -> Mark:
    """The risk of all the cells far from any clue takes no colour, so that the rest stand out."""
    heat = 5 if risk == 1 else bisect_left(_HEAT_CEILINGS, risk)
    tone = "usual" if 0 < risk < 1 and cells > _CROWD else f"heat-{heat}"
    rounded = float(Percent(risk).figure)
    edges = {0.0: "<1", 100.0: ">99"} if 0 < risk < 1 else {}
    figure = edges.get(rounded, f"{rounded:g}")
    # Rounded, so that cells which look alike share one drawing.
    shown = Percent(min(max(rounded / 100, 0.001), 0.999) if 0 < risk < 1 else risk)
    kind = f"odds {tone} half" if rounded % 1 else f"odds {tone}"
    return Mark(kind, figure, msg("{risk} risk", risk=shown))
