"""A verdict on each dig and chord of a game.

One set of notes follows the whole game, so the usual move, which one number proves, costs a lookup.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from webapp.coach.gopher.evidence import EVIDENCE_STEPS, with_evidence
from webapp.coach.gopher.hints import move_to_open
from webapp.coach.gopher.position import (
    NUMBERS,
    dug_by,
    flags,
    neighbours,
    open_position,
    plainly_safe,
    position_of,
)
from webapp.coach.gopher.reasons import layouts_without, way_on
from webapp.coach.proofs.position import Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea, Proof, grade
from webapp.coach.protocol import Judgement, LastChance, Technique, Turn, Verdict
from webapp.engine.gopher import NAME, GopherView
from webapp.engine.gopher.rules import COVERED, unexplored
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import Playthrough
from webapp.sentences import msg
from webapp.solver.clues import STEPS, Budget, Clue, TooHard
from webapp.solver.notes import Notes
from webapp.solver.odds import Chances

NEARBY_STEPS = STEPS // 2
"""For the whole game's simple proofs, which a few hard positions must not crowd out."""
BOARD_STEPS = 3 * STEPS // 2
"""For all the moves that take a look at the whole board."""
_NEARBY_HOPS = 3
_NOTHING_PROVED = msg("No cell could be proved safe.")
_NONE_SAFER = msg("No guess on offer was safer.")


def judge(turns: Iterator[Turn], level: Idea) -> Iterator[Judgement | TooHard | None]:
    notes, plain, seen = Notes(), set[int](), None
    nearby, budget, left = Budget(NEARBY_STEPS), Budget(), BOARD_STEPS
    for_evidence = Budget(EVIDENCE_STEPS)
    for_evidence.paid_for = budget.paid_for
    for turn in turns:
        if turn.move.verb not in ("dig", "chord"):
            yield None
            continue
        view = cast(GopherView, turn.before)
        _note_new_numbers(notes, seen, view)
        seen, targets = view, dug_by(view, turn.move)
        # The move that ends the game matters most, so earlier ones cannot use up its share.
        last = turn.after.status != "playing"
        budget.steps = allowed = STEPS if last else min(left, STEPS // 2)
        try:
            judgement = _safe_nearby(view, targets, notes, plain, nearby)
            judgement = judgement or _judge(view, targets, notes, budget, level)
        except TooHard:
            yield TooHard()
        else:
            if _is_beyond(judgement.technique, level) and judgement.verdict is Verdict.SAFE:
                judgement = judgement._replace(technique=None, lesson=None)
            judgement = with_evidence(judgement, view, targets, notes, for_evidence)
            yield judgement._replace(harmed=True) if turn.after.status == "lost" else judgement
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


def _is_beyond(technique: Technique | None, level: Idea) -> bool:
    return bool(technique and technique.difficulty > level.technique.difficulty)


def _safe(view: GopherView, targets: list[int], *ideas: Idea) -> Judgement:
    """`ideas` are those of the steps that prove the cells."""
    technique, lesson = grade(NAME, frozenset(ideas)) if ideas else (None, None)
    target = cell_at(targets[0], view.width)
    return Judgement(Verdict.SAFE, 0.0, target, 0.0, technique=technique, lesson=lesson)


def _safe_nearby(
    view: GopherView, targets: list[int], notes: Notes, plain: set[int], budget: Budget
) -> Judgement | None:
    """Proved by one or two numbers close by, so the rest of the board need not be read.

    `plain` gathers the cells that a satisfied number has proved, at any turn so far.
    """
    if view.first_dig_is_safe:
        return _safe(view, targets)
    doubtful = [cell for cell in targets if cell not in notes.safe]
    counted = len(notes.hazards) == view.gophers and notes.hazards.isdisjoint(targets)
    if counted or not doubtful:
        if not plain.issuperset(targets):
            plain.update(plainly_safe(view))
        return _safe(view, targets, Idea.SATISFIED if plain.issuperset(targets) else Idea.CHAINING)
    with suppress(TooHard):
        known = Prover(_nearby(view, doubtful, notes, budget), budget)
        if all(known.prove([cell], last=Idea.SUBTRACTING) for cell in doubtful):
            return _safe(view, targets, *(step.idea for step in known.steps_to(doubtful)))
    return None


def _nearby(view: GopherView, start: list[int], notes: Notes, budget: Budget) -> Position:
    cells = set(start)
    for _ in range(_NEARBY_HOPS):
        budget.spend(5 * len(cells))
        places = {place for cell in cells for place in notes.touching.get(cell, ())}
        cells.update(*(notes.open_cells[place] for place in places))
    clues = notes.open_clues(sorted(places))
    return Position(NAME, view.width, view.height, view.cells, clues, frozenset(cells), None)


def _judge(
    view: GopherView, targets: list[int], notes: Notes, budget: Budget, level: Idea
) -> Judgement:
    budget.spend(len(view.cells) // 2)
    doubtful = [cell for cell in targets if cell not in notes.safe]
    if plain := notes.hazards.intersection(doubtful):
        return _with_best_move(view, _blunder(view, doubtful, min(plain), budget), budget, level)
    position = open_position(view, notes)
    known = Prover(position, budget)
    if all(known.prove([cell]) for cell in doubtful):
        return _safe(view, targets, *(step.idea for step in known.steps_to(doubtful)))

    chances = position.chances(budget=budget)
    judgement = _unproved(view, position, chances, doubtful, budget)
    plain_safe = unexplored(view.cells) - len(position.unknown) - len(notes.hazards)
    if plain_safe or chances.safe:
        return _with_best_move(view, judgement, budget, level)
    return _with_safest_guess(view, judgement, chances)


def _unproved(
    view: GopherView, position: Position, chances: Chances, cells: list[int], budget: Budget
) -> Judgement:
    """A blunder or, until a safe move is found, a forced guess."""
    riskiest = max(cells, key=chances.risks.__getitem__)
    risk, doomed = chances.risks[riskiest], not chances.hazards.isdisjoint(cells)
    if len(cells) > 1:
        # A chord can be sure to hit a gopher though no one of its cells is sure to hold one.
        clear = layouts_without(position, frozenset(cells), budget)
        risk, doomed = (chances.weight - clear) / chances.weight, not clear
    if doomed:
        return _blunder(view, cells, riskiest, budget)
    return Judgement(Verdict.FORCED, risk, cell_at(riskiest, view.width), 0.0)


def _blunder(view: GopherView, cells: list[int], worst: int, budget: Budget) -> Judgement:
    proof = Prover(position_of(view), budget).prove(cells, hazard=True)
    return Judgement(
        Verdict.BLUNDER,
        1.0,
        cell_at(worst, view.width),
        0.0,
        technique=proof.technique if proof else Technique.CASES,
        lesson=proof.lesson if proof else Idea.CASES.lesson(NAME),
        shows_why_unsafe=True,
    )


def _with_best_move(
    view: GopherView, judgement: Judgement, budget: Budget, level: Idea
) -> Judgement:
    """Adds the safe move that a hint would have shown, or else the safest guess."""
    position = position_of(view)
    if (way := way_on(position, flags(view), budget)) is None:
        return _with_safest_guess(view, judgement, position.chances(budget=budget))
    if judgement.verdict is Verdict.FORCED:
        judgement = _missing(way.proof, judgement._replace(verdict=Verdict.GAMBLE))
    elif _is_beyond(judgement.technique, level):
        judgement = _missing(way.proof, judgement._replace(shows_why_unsafe=False))
    move = move_to_open(view, way.proof.cell)
    return judgement._replace(better=move, better_target=move.cell, better_lesson=way.proof.lesson)


def _missing(proof: Proof, judgement: Judgement) -> Judgement:
    return judgement._replace(technique=proof.technique, lesson=proof.lesson)


def _with_safest_guess(view: GopherView, judgement: Judgement, chances: Chances) -> Judgement:
    best_risk, best = min((risk, cell) for cell, risk in chances.risks.items())
    judgement = judgement._replace(best_risk=best_risk, why_guess=_NOTHING_PROVED)
    if best_risk == judgement.risk:
        return judgement._replace(why_best=_NONE_SAFER)
    move = move_to_open(view, best)
    return judgement._replace(better=move, better_target=move.cell)
