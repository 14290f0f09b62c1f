"""A verdict on each dig and chord of a game.

One set of notes follows the whole game, so the usual move, which one number proves, costs a lookup.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from webapp.coach.gopher.evidence import EVIDENCE_STEPS, with_evidence
from webapp.coach.gopher.hints import move_to_open, simplest_proof
from webapp.coach.gopher.position import NUMBERS, Position, dug_by, neighbours, relevant_position
from webapp.coach.protocol import Judgement, LastChance, Step, Technique, Verdict
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import COVERED, unexplored
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import Playthrough
from webapp.sentences import msg
from webapp.solver.clues import STEPS, Budget, Clue, TooHard
from webapp.solver.deduce import deduce
from webapp.solver.notes import Notes
from webapp.solver.odds import Chances

NEARBY_STEPS = STEPS // 2
"""For the whole game's simple proofs, which a few hard positions must not crowd out."""
BOARD_STEPS = 3 * STEPS // 2
"""For all the moves that take a look at the whole board."""
_NEARBY_HOPS = 3
_NOTHING_PROVED = msg("No cell could be proved safe.")
_NONE_SAFER = msg("No guess on offer was safer.")


def judge(steps: Iterator[Step]) -> Iterator[Judgement | TooHard | None]:
    notes, seen = Notes(), None
    nearby, budget, left = Budget(NEARBY_STEPS), Budget(), BOARD_STEPS
    for_evidence = Budget(EVIDENCE_STEPS)
    for step in steps:
        if step.move.verb not in ("dig", "chord"):
            yield None
            continue
        view = cast(GopherView, step.before)
        _note_new_numbers(notes, seen, view)
        seen, targets = view, dug_by(view, step.move)
        # The move that ends the game matters most, so earlier ones cannot use up its share.
        last = step.after.status != "playing"
        budget.steps = allowed = STEPS if last else min(left, STEPS // 2)
        try:
            judgement = _plainly_safe(view, targets, notes, nearby)
            judgement = judgement or _judge(view, targets, notes, budget)
        except TooHard:
            yield TooHard()
        else:
            judgement = with_evidence(judgement, view, notes, for_evidence)
            yield replace(judgement, harmed=True) if step.after.status == "lost" else judgement
        left -= allowed - budget.steps


def last_chance(play: Playthrough) -> LastChance | None:
    """Until a gopher is dug, the game can always be won."""
    return None


def _note_new_numbers(notes: Notes, seen: GopherView | None, view: GopherView) -> None:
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


def _safe(view: GopherView, targets: list[int], technique: Technique | None) -> Judgement:
    return Judgement(Verdict.SAFE, 0.0, cell_at(targets[0], view.width), 0.0, technique=technique)


def _plainly_safe(
    view: GopherView, targets: list[int], notes: Notes, budget: Budget
) -> Judgement | None:
    """Proved by one or two numbers close by, so the rest of the board need not be read."""
    if view.first_dig_is_safe:
        return _safe(view, targets, None)
    doubtful = [cell for cell in targets if cell not in notes.safe]
    if not doubtful:
        return _safe(view, targets, Technique.ONE_NUMBER)
    with suppress(TooHard):
        clues, cells = _nearby(doubtful, notes, budget)
        prove = partial(deduce, clues, cells, None, try_cases=False, budget=budget)
        if all(prove(wanted=[cell]) for cell in doubtful):
            return _safe(view, targets, Technique.TWO_NUMBERS)
    return None


def _nearby(start: list[int], notes: Notes, budget: Budget) -> tuple[list[Clue], set[int]]:
    cells = set(start)
    for _ in range(_NEARBY_HOPS):
        budget.spend(5 * len(cells))
        places = {place for cell in cells for place in notes.touching.get(cell, ())}
        cells.update(*(notes.open_cells[place] for place in places))
    return list(map(notes.open_clue, places)), cells


def _judge(view: GopherView, targets: list[int], notes: Notes, budget: Budget) -> Judgement:
    budget.spend(len(view.cells) // 2)
    doubtful = [cell for cell in targets if cell not in notes.safe]
    if plain := notes.hazards.intersection(doubtful):
        target = cell_at(min(plain), view.width)
        blunder = Judgement(Verdict.BLUNDER, 1.0, target, 0.0, technique=Technique.ONE_NUMBER)
        return _with_best_move(view, blunder, budget)
    position = Position([], frozenset(range(len(view.cells))), view.gophers).without(notes)
    proofs = [deduce(*position, wanted=[cell], budget=budget) for cell in doubtful]
    techniques = [proof.technique for proof in proofs if proof]
    if len(techniques) == len(doubtful):
        return _safe(view, targets, max(techniques, key=lambda one: one.difficulty))

    chances = position.chances(budget)
    judgement = _unproved(view, position, chances, doubtful, budget)
    plain_safe = unexplored(view.cells) - len(position.unknown) - len(notes.hazards)
    if plain_safe or chances.safe:
        return _with_best_move(view, judgement, budget)
    return _with_safest_guess(view, judgement, chances)


def _unproved(
    view: GopherView, position: Position, chances: Chances, cells: list[int], budget: Budget
) -> Judgement:
    """A blunder or, until a safe move is found, a forced guess."""
    riskiest = max(cells, key=chances.risks.__getitem__)
    risk, doomed = chances.risks[riskiest], not chances.hazards.isdisjoint(cells)
    if len(cells) > 1:
        # A chord can be sure to hit a gopher though no one of its cells is sure to hold one.
        clear = position.layouts_without(cells, budget)
        risk, doomed = (chances.weight - clear) / chances.weight, not clear
    target = cell_at(riskiest, view.width)
    if not doomed:
        return Judgement(Verdict.FORCED, risk, target, 0.0)
    proof = deduce(*position, wanted=cells, hazard=True, budget=budget)
    technique = proof.technique if proof else Technique.CASES
    return Judgement(Verdict.BLUNDER, 1.0, target, 0.0, technique=technique)


def _with_best_move(view: GopherView, judgement: Judgement, budget: Budget) -> Judgement:
    """Adds the safe move that a hint would have shown, or else the safest guess."""
    position = relevant_position(view)
    proof = simplest_proof(view, position, budget)
    if proof is None:
        return _with_safest_guess(view, judgement, position.chances(budget))
    if judgement.verdict is Verdict.FORCED:
        judgement = replace(judgement, verdict=Verdict.GAMBLE, technique=proof.technique)
    move = move_to_open(view, proof.cell)
    return replace(judgement, better=move, better_target=move.cell)


def _with_safest_guess(view: GopherView, judgement: Judgement, chances: Chances) -> Judgement:
    best_risk, best = min((risk, cell) for cell, risk in chances.risks.items())
    judgement = replace(judgement, best_risk=best_risk, why_guess=_NOTHING_PROVED)
    if best_risk == judgement.risk:
        return replace(judgement, why_best=_NONE_SAFER)
    move = move_to_open(view, best)
    return replace(judgement, better=move, better_target=move.cell)
