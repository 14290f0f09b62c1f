"""The next move, told in three steps.

A hint proves every gopher that it relies on, and tells each step unless the player has flagged its
gopher. If a flag covers the cell to dig, the move is to unflag it.
"""

from webapp.coach.errors import within_budget
from webapp.coach.gopher.guesses import best_guess
from webapp.coach.gopher.position import Position, flags, relevant_position
from webapp.coach.gopher.proof_wording import numbers_of
from webapp.coach.gopher.reasons import reason_for
from webapp.coach.protocol import Hint, Technique
from webapp.engine.errors import IllegalMove
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import FLAG, unexplored
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.engine.protocol import Move
from webapp.sentences import Message, Percent, Text, msg, paragraph, plural
from webapp.solver.clues import Budget
from webapp.solver.deduce import Deduction, Proof, deduce

OPENING_INSET = 3
"""Near a corner, where guesses are worst, but far enough in for the opening to spread."""


def hint(view: GopherView) -> Hint:
    """Raises PastBudget, but only if no simple deduction is left."""
    if view.status != "playing" or unexplored(view.cells) == view.gophers:
        raise IllegalMove(msg("This game is over, so there is no move to hint at."))
    if view.first_dig_is_safe:
        return _opening(view)
    position, budget = relevant_position(view), Budget()
    with within_budget():
        proof = simplest_proof(view, position, budget)
        return _deduced(view, position, proof) if proof else _guess(view, position, budget)


def simplest_proof(view: GopherView, position: Position, budget: Budget) -> Proof | None:
    """If it also shows a flag to be wrong, that cell comes first."""
    flagged = flags(view)
    proof = deduce(*position, familiar=flagged, budget=budget)
    if proof and (wrong := proof.steps[-1].cells & flagged):
        return Proof(min(wrong), proof.steps)
    return proof


def move_to_open(view: GopherView, index: int) -> Move:
    return Move("unflag" if view.cells[index] == FLAG else "dig", cell_at(index, view.width))


def _action(move: Move) -> Message:
    if move.verb == "dig":
        return msg("Dig {cell}.", cell=move.cell)
    return msg("Take the flag off {cell}, so that you can dig there.", cell=move.cell)


def _opening(view: GopherView) -> Hint:
    cell = Cell(min(OPENING_INSET, view.width // 2), min(OPENING_INSET, view.height // 2))
    move = move_to_open(view, index_of(cell, view.width))
    return Hint(
        move,
        risk=0.0,
        look=paragraph(
            msg("There are no numbers yet."), msg("Think about what the first dig can hit.")
        ),
        reason=msg("The first dig is always safe: the gophers hide only after you make it."),
        action=_action(move),
        target=cell,
    )


def _deduced(view: GopherView, position: Position, proof: Proof) -> Hint:
    move, steps = move_to_open(view, proof.cell), proof.steps_beyond(flags(view))
    reason, clues, hazards = reason_for(view, position, steps)
    if move.verb == "unflag":
        reason = paragraph(reason, msg("That means your flag at {cell} is wrong.", cell=move.cell))
    hardest = max(reversed(steps), key=lambda step: step.technique.difficulty)
    return Hint(
        move,
        risk=0.0,
        look=_where_to_look(view, hardest),
        reason=reason,
        action=_action(move),
        technique=hardest.technique,
        clues=clues,
        hazards=hazards,
        target=move.cell,
    )


def _where_to_look(view: GopherView, step: Deduction) -> Text:
    if step.uses_total:
        return paragraph(
            msg("Count the gophers."), msg("How many are left to find, and where must they be?")
        )
    if step.technique is Technique.ONE_NUMBER:
        question = plural(
            "Can you tell where its gopher is?",
            "Can you tell where its gophers are?",
            step.clues[0].hazards,
        )
    elif step.technique is Technique.TWO_NUMBERS:
        question = msg("Which cells do they share?")
    elif step.hazard:
        question = msg("Imagine an empty cell beside them, and see what would follow.")
    else:
        question = msg("Imagine a gopher beside them, and see what would follow.")
    numbers = numbers_of(step.clues, view.width)
    return paragraph(msg("Look at {numbers}.", numbers=numbers), question)


def _guess(view: GopherView, position: Position, budget: Budget) -> Hint:
    chances = position.chances(budget)
    index = best_guess(view, position, chances, budget)
    move, risk = move_to_open(view, index), chances.risks[index]
    reason = paragraph(
        msg("No cell is sure to be safe, so you have to guess."),
        msg(
            "The chance of a gopher at {cell} is {risk}, and no cell is safer.",
            cell=move.cell,
            risk=Percent(risk),
        ),
    )
    if move.verb == "unflag":
        in_the_way = msg("Your flag is in the way: the numbers do not prove a gopher there.")
        reason = paragraph(reason, in_the_way)
    return Hint(
        move,
        risk,
        look=paragraph(
            msg("No cell can be proved safe."),
            msg("Look for the one least likely to hide a gopher."),
        ),
        reason=reason,
        action=_action(move),
        target=move.cell,
    )
