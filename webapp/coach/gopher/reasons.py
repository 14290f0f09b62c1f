"""Proofs as a page shows them: the words, and the cells to mark."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.coach.errors import within_budget
from webapp.coach.gopher.position import NUMBERS, Position, dug_by, flags, whole_position
from webapp.coach.gopher.proof_wording import ProofWording
from webapp.coach.lists import listed_cells
from webapp.coach.protocol import Reason
from webapp.engine.gopher import GopherView
from webapp.engine.grid import cell_at
from webapp.engine.protocol import Move
from webapp.sentences import msg, paragraph
from webapp.solver.clues import Budget
from webapp.solver.deduce import Deduction, deduce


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
            *earlier, last = proof.steps_beyond(flagged)
            if last.uses_total:
                # Of the many cells that the total can settle, only this one matters.
                last = replace(last, cells=frozenset([proof.cell]))
            reason = reason_for(view, position, [*earlier, last])
        elif len(dug) > 1 and not position.layouts_without(dug, budget):
            one_of_them = msg(
                "Try each way to fit the gophers around the numbers: "
                "in every one, at least one of {cells} hides a gopher.",
                cells=listed_cells(dug, view.width),
            )
            reason = Reason(one_of_them)
        else:
            return None
    if move.verb == "chord":
        wrong_flag = msg("That means a flag beside {cell} is wrong.", cell=move.cell)
        return reason._replace(text=paragraph(reason.text, wrong_flag))
    return reason
