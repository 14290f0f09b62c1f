"""The next move, told in three steps.

A hint proves every gopher that it relies on, and tells each step unless the player has flagged its
gopher. If a flag covers the cell to dig, the move is to unflag it, and that is said first.
"""

from webapp.coach.errors import within_budget
from webapp.coach.gopher.guesses import best_guess
from webapp.coach.gopher.position import flags, position_of
from webapp.coach.gopher.reasons import WayOn, way_on
from webapp.coach.gopher.wording import GopherWording
from webapp.coach.proofs.position import Position
from webapp.coach.protocol import Hint
from webapp.engine.errors import IllegalMove
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import FLAG, unexplored
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.engine.protocol import Move
from webapp.sentences import Message, Percent, msg, paragraph, plural
from webapp.solver.clues import Budget

OPENING_INSET = 3
"""Near a corner, where guesses are worst, but far enough in for the opening to spread."""


def hint(view: GopherView) -> Hint:
    """Raises PastBudget, but only if no simple deduction is left."""
    if view.status != "playing" or unexplored(view.cells) == view.gophers:
        raise IllegalMove(msg("This game is over, so there is no move to hint at."))
    if view.first_dig_is_safe:
        return _opening(view)
    position, budget = position_of(view), Budget()
    with within_budget():
        way = way_on(position, flags(view), budget)
        return _proved(view, position, way) if way else _guess(view, position, budget)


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


def _proved(view: GopherView, position: Position, way: WayOn) -> Hint:
    words, proof, move = GopherWording(position), way.told, move_to_open(view, way.told.cell)
    text, clues, hazards = words.reason(proof.steps)
    wrong = flags(view).intersection(cell for step in proof.steps for cell in step.safe)
    doubt = plural("One of your flags is wrong.", "Some of your flags are wrong.", len(wrong))
    verdict = plural(
        "Your flag at {cells} is wrong.",
        "Your flags at {cells} are wrong.",
        len(wrong),
        cells=words.cells(wrong),
    )
    unproved = plural(
        "Your flag at {cells} is not proved yet, so do not count it.",
        "Your flags at {cells} are not proved yet, so do not count them.",
        len(way.unproved_flags),
        cells=words.cells(way.unproved_flags),
    )
    return Hint(
        move,
        risk=0.0,
        look=paragraph(doubt if wrong else None, words.idea(proof.key_step)),
        reason=paragraph(
            verdict if wrong else None, unproved if way.unproved_flags else None, text
        ),
        action=_action(move),
        technique=proof.technique,
        lesson=proof.lesson,
        clues=clues,
        hazards=hazards,
        target=move.cell,
    )


def _guess(view: GopherView, position: Position, budget: Budget) -> Hint:
    chances = position.chances(budget=budget)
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
