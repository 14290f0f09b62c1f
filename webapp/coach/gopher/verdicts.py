"""A verdict on each dig and chord of a game.

One set of notes follows the whole game, so the usual move, which one number proves, costs a lookup.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from webapp.coach.gopher.hints import move_to_open, simplest_proof
from webapp.coach.gopher.position import NUMBERS, Position, live_position, neighbours
from webapp.coach.protocol import Judgement, Step, Technique, Verdict
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import cell_at, index_of
from webapp.engine.protocol import Move
from webapp.solver.clues import STEPS, Budget, Clue, Contradiction, TooHard
from webapp.solver.deduce import deduce
from webapp.solver.notes import Notes

GAME_STEPS = 3 * STEPS


def judge(steps: Iterator[Step]) -> Iterator[Judgement | TooHard | None]:
    notes, seen, budget, left = Notes(), None, Budget(), GAME_STEPS
    for step in steps:
        if step.move.verb not in ("dig", "chord"):
            yield None
            continue
        view = cast(GopherView, step.before)
        _take_in(notes, seen, view)
        seen = view
        # The move that ends the game matters most, so earlier ones cannot use up its share.
        budget.steps = allowed = min(left, STEPS // 2) if step.after.status == "playing" else STEPS
        try:
            judgement = _judge(view, _targets(view, step.move), notes, budget)
        except TooHard:
            yield TooHard()
        else:
            yield replace(judgement, harmed=True) if step.after.status == "lost" else judgement
        left -= allowed - budget.steps


def _take_in(notes: Notes, seen: GopherView | None, view: GopherView) -> None:
    """Adds the numbers that have appeared since the view last seen."""
    cells, width, touching = view.cells, view.width, neighbours(view.width, view.height)
    old_rows = seen.rows if seen else [COVERED * width] * view.height
    opened = [
        y * width + x
        for y, (old, new) in enumerate(zip(old_rows, view.rows, strict=True))
        if old != new
        for x in range(width)
        if old[x] != new[x] and new[x] in NUMBERS
    ]
    notes.mark(opened, hazard=False)
    for index in opened:
        if hidden := [other for other in touching[index] if cells[other] not in NUMBERS]:
            notes.add(Clue(frozenset(hidden), NUMBERS[cells[index]], index))
    notes.settle()


def _targets(view: GopherView, move: Move) -> list[int]:
    assert move.cell is not None
    index = index_of(move.cell, view.width)
    if move.verb == "dig":
        return [index]
    touching = neighbours(view.width, view.height)[index]
    return [other for other in touching if view.cells[other] == COVERED]


def _judge(view: GopherView, targets: list[int], notes: Notes, budget: Budget) -> Judgement:
    first = cell_at(targets[0], view.width)
    if view.first_dig_is_safe:
        return Judgement(Verdict.SAFE, 0.0, first, 0.0)
    if notes.safe.issuperset(targets):
        return Judgement(Verdict.SAFE, 0.0, first, 0.0, technique=Technique.ONE_NUMBER)

    budget.spend(len(view.cells) // 8)
    position = Position([], frozenset(range(len(view.cells))), view.gophers).without(notes)
    doubtful = [cell for cell in targets if cell not in notes.safe]
    if notes.hazards.isdisjoint(doubtful):
        proofs = [deduce(*position, wanted=[cell], budget=budget) for cell in doubtful]
        if all(proofs):
            hardest = max((p.technique for p in proofs if p), key=list(Technique).index)
            return Judgement(Verdict.SAFE, 0.0, first, 0.0, technique=hardest)
        return _with_alternative(view, _unproved(view, position, doubtful, budget), budget)
    target = cell_at(min(notes.hazards.intersection(doubtful)), view.width)
    blunder = Judgement(Verdict.BLUNDER, 1.0, target, 0.0, technique=Technique.ONE_NUMBER)
    return _with_alternative(view, blunder, budget)


def _unproved(view: GopherView, position: Position, cells: list[int], budget: Budget) -> Judgement:
    """A blunder or, until a safe move is found, a forced guess."""
    chances = position.chances(budget)
    target = cell_at(max(cells, key=chances.risks.__getitem__), view.width)
    missing = _layouts_missing(position, cells, budget)
    if missing:
        return Judgement(Verdict.FORCED, (chances.weight - missing) / chances.weight, target, 0.0)
    # A chord can be sure to hit a gopher though no one of its cells is sure to hold one.
    proof = deduce(*position, wanted=cells, hazard=True, budget=budget)
    technique = proof.technique if proof else Technique.CASES
    return Judgement(Verdict.BLUNDER, 1.0, target, 0.0, technique=technique)


def _layouts_missing(position: Position, cells: list[int], budget: Budget) -> int:
    """How many layouts have no gopher in any of the cells."""
    all_safe = Clue(frozenset(cells), 0, cells[0])
    try:
        return position.given(all_safe).chances(budget).weight
    except Contradiction:
        return 0


def _with_alternative(view: GopherView, judgement: Judgement, budget: Budget) -> Judgement:
    """Adds the safe move that a hint would have shown, or else the safest guess."""
    budget.spend(len(view.cells) // 8)
    position = live_position(view)
    if proof := simplest_proof(view, position, budget):
        best, best_risk = proof.cell, 0.0
        if judgement.verdict is Verdict.FORCED:
            judgement = replace(judgement, verdict=Verdict.GAMBLE, technique=proof.technique)
    else:
        best_risk, best = min((risk, cell) for cell, risk in position.chances(budget).risks.items())
        if best_risk == judgement.risk:
            return replace(judgement, best_risk=best_risk)
    move = move_to_open(view, best)
    return replace(judgement, best_risk=best_risk, better=move, better_target=move.cell)
