"""Proofs as a page shows them: the words, and the cells to mark."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.coach.errors import within_budget
from webapp.coach.gopher.position import NUMBERS, Position, dug_by, flags, whole_position
from webapp.coach.gopher.proof_wording import ProofWording, gophers_hidden
from webapp.coach.gopher.supposition_wording import SuppositionWording
from webapp.coach.lists import listed_cells
from webapp.coach.protocol import Reason
from webapp.engine.gopher import GopherView
from webapp.engine.grid import cell_at
from webapp.engine.protocol import Move
from webapp.sentences import msg, paragraph
from webapp.solver.clues import Budget
from webapp.solver.deduce import Deduction, deduce
from webapp.solver.suppose import Total, refutation


def reason_for(view: GopherView, position: Position, steps: Sequence[Deduction]) -> Reason:
    sources = dict.fromkeys(clue.source for step in reversed(steps) for clue in step.clues)
    gophers = {cell for step in steps for cell in step.known_hazards}
    if steps[-1].hazard:
        gophers |= steps[-1].cells
    if any(step.uses_total for step in steps):
        unexplored = {index for index, shown in enumerate(view.cells) if shown not in NUMBERS}
        gophers |= unexplored - position.unknown
    return Reason(
        ProofWording(view, left_out=view.gophers - position.gophers).proof(steps),
        clues=tuple(cell_at(source, view.width) for source in sources),
        hazards=tuple(cell_at(cell, view.width) for cell in sorted(gophers)),
    )


def why_unsafe(view: GopherView, move: Move) -> Reason | None:
    position, dug, flagged, budget = whole_position(view), dug_by(view, move), flags(view), Budget()
    with within_budget():
        proof = deduce(*position, wanted=dug, hazard=True, familiar=flagged, budget=budget)
        if proof:
            # A flag on a safe cell is no sign that the player knows why it is safe.
            believed = flagged.difference(*(step.known_safe for step in proof.steps))
            *earlier, last = proof.steps_beyond(believed)
            if last.uses_total:
                # Of the many cells that the total can settle, only this one matters.
                last = replace(last, cells=frozenset([proof.cell]))
            reason = reason_for(view, position, [*earlier, last])
        elif len(dug) > 1 and not position.layouts_without(dug, budget):
            reason = _one_of(view, position, frozenset(dug))
        else:
            return None
    if move.verb == "chord":
        wrong_flag = msg("That means a flag beside {cell} is wrong.", cell=move.cell)
        return reason._replace(text=paragraph(reason.text, wrong_flag))
    return reason


def _one_of(view: GopherView, position: Position, cells: frozenset[int]) -> Reason:
    """Why some cell of these hides a gopher, though none of them is sure to."""
    wrong, hidden = refutation(position.clues, cells, hazard=False), None
    if wrong is None:
        total = Total(view.gophers, len(position.unknown))
        wrong, hidden = refutation(position.clues, cells, False, total), gophers_hidden(view)
    listed = listed_cells(cells, view.width)
    text = paragraph(
        hidden,
        msg("Suppose that {cells} were all empty.", cells=listed),
        SuppositionWording(view).what_follows(wrong),
        msg("So at least one of {cells} hides a gopher.", cells=listed),
    )
    clues = wrong.clues if wrong else []
    return Reason(text, clues=tuple(cell_at(clue.source, view.width) for clue in clues))
