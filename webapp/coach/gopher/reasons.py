"""The proofs that a player is shown: of a safe cell, and of a gopher. Both mind their flags."""

from contextlib import suppress
from typing import NamedTuple

from webapp.coach.errors import within_budget
from webapp.coach.gopher.position import dug_by, flags, position_of
from webapp.coach.gopher.suppositions import Supposition
from webapp.coach.gopher.wording import GopherWording
from webapp.coach.proofs.position import Cells, Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea, Proof
from webapp.coach.protocol import Reason
from webapp.engine.gopher import GopherView
from webapp.engine.protocol import Move
from webapp.sentences import msg, paragraph
from webapp.solver.clues import Budget, Clue, Contradiction, TooHard


class WayOn(NamedTuple):
    proof: Proof
    """That a cell is safe. If the cell is flagged, the flag is wrong."""
    told: Proof
    """Without the steps that only find gophers which the player has flagged."""
    unproved_flags: Cells
    """Those that the proof touches, and that ideas no harder than its own leave open."""


def way_on(position: Position, flagged: Cells, budget: Budget) -> WayOn | None:
    """By the earliest ideas that prove any cell safe. A wrong flag comes before any other cell."""
    known = Prover(position, budget)
    if (proof := known.prove(position.unknown, flagged=flagged)) is None:
        return None
    if wrong := flagged & known.safe:
        proof = known.prove(wrong, flagged=flagged) or proof
    if doubted := (flagged & proof.touched) - known.settled:
        with suppress(TooHard):
            known.exhaust(max(idea for idea in Idea if idea.technique is proof.technique))
        if not wrong and doubted & known.safe:
            proof = known.prove(doubted & known.safe, flagged=flagged) or proof
    told = proof.beyond(flagged & known.hazards)
    return WayOn(proof, told, (flagged & told.touched) - known.settled)


def why_unsafe(view: GopherView, move: Move) -> Reason | None:
    position, dug, flagged = position_of(view), frozenset(dug_by(view, move)), flags(view)
    words = GopherWording(position)
    with within_budget():
        known = Prover(position)
        if proof := known.prove(dug, hazard=True, flagged=flagged):
            reason = words.reason(proof.beyond(flagged & known.hazards).steps)
        elif len(dug) > 1 and not layouts_without(position, dug, known.budget):
            reason = _one_of(words, dug)
        else:
            return None
    if move.verb == "chord":
        wrong_flag = msg("That means a flag beside {cell} is wrong.", cell=move.cell)
        return reason._replace(text=paragraph(reason.text, wrong_flag))
    return reason


def layouts_without(position: Position, cells: Cells, budget: Budget) -> int:
    """How many layouts leave all these cells empty."""
    try:
        return position.chances(Clue(cells, 0, min(cells)), budget=budget).weight
    except Contradiction:
        return 0


def _one_of(words: GopherWording, cells: Cells) -> Reason:
    """Why some cell of these hides a gopher, though none of them is sure to."""
    known, supposed, listed = (
        Prover(words.position),
        dict.fromkeys(cells, False),
        words.cells(cells),
    )
    for counter in (None, known.counter()):
        supposition = Supposition(words, known.numbers(), counter)
        if wrong := supposition.refute(cells, hazard=False):
            break
    lines = [
        *(words.gophers_left(counter) if counter else ()),
        words.line(msg("Suppose that {cells} were all safe.", cells=listed), supposed=supposed),
        *supposition.what_follows(wrong, supposed),
        words.line(msg("So at least one of {cells} hides a gopher.", cells=listed)),
    ]
    clues = dict.fromkeys(cell for line in lines for cell in line.picture.lit)
    return Reason(paragraph(*lines), tuple(clues))
