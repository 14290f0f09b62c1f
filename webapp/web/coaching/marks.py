"""Hints, odds and verdicts as marks on a board."""

from bisect import bisect_left
from functools import lru_cache

from webapp.coach.protocol import Hint, Judgement, Odds
from webapp.engine.grid import Cell
from webapp.web.board import Mark, Marks
from webapp.web.filters import percent

LOOK, WHY, MOVE = STEPS = (1, 2, 3)
CLUE = Mark("clue", label="clue")
_HEAT_CEILINGS = (0, 0.12, 0.25, 0.5)


def hint_marks(hint: Hint, step: int) -> Marks:
    marks = dict.fromkeys(hint.clues, CLUE)
    if step >= WHY:
        marks |= dict.fromkeys(hint.hazards, Mark("hazard", label="proved dangerous"))
    if step >= MOVE and hint.target:
        marks[hint.target] = Mark("target", label="the hinted move")
    return marks


def odds_marks(odds: Odds) -> Marks:
    return {
        Cell(x, y): _risk_mark(risk)
        for y, row in enumerate(odds)
        for x, risk in enumerate(row)
        if risk is not None
    }


def verdict_marks(judgement: Judgement) -> Marks:
    marks = {judgement.target: Mark("target", label="the move played")}
    if judgement.better_target:
        marks.setdefault(judgement.better_target, Mark("better", label="a better move"))
    return marks


def layered(*layers: Marks) -> Marks:
    marks: dict[Cell, Mark] = {}
    for layer in layers:
        for cell, mark in layer.items():
            under = marks.get(cell)
            marks[cell] = _joined(under, mark) if under else mark
    return marks


def _joined(under: Mark, over: Mark) -> Mark:
    kinds, label = f"{under.kind} {over.kind}", f"{under.label}, {over.label}"
    return Mark(kinds, under.text or over.text, label)


@lru_cache(maxsize=256)
def _risk_mark(risk: float) -> Mark:
    heat, shown = 5 if risk == 1 else bisect_left(_HEAT_CEILINGS, risk), percent(risk)
    return Mark(f"odds heat-{heat}", shown.removesuffix("%"), f"{shown} risk")
