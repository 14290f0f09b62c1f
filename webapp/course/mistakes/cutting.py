"""Cuts a game's mistakes down to puzzles. It solves, so ask it in the pool.

A puzzle is about one proof: that the cell of a blunder was a hazard, or else that another cell was
safe. It is kept only if the prover finds the same steps in it as in the whole position, and it asks
only about cells whose answer is the same in both.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from webapp.coach.catalog import COACHES
from webapp.coach.proofs.position import Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea, Proof, grade
from webapp.coach.protocol import AVOIDABLE, Judgement
from webapp.coach.review import review
from webapp.coach.timeline import Timeline
from webapp.course.mistakes.windows import Window, windows
from webapp.course.puzzles.puzzle import Puzzle, position_of
from webapp.engine import escape, gopher
from webapp.engine.grid import cell_at, index_of
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import View
from webapp.solver.clues import Budget, TooHard

MOST_FROM_A_GAME = 2
ASKED = range(3, 5)
MOST_STEPS = 6
"""In the proof of all the asked cells, as in the longest lesson."""
_MOST_MOVES, _MOST_PROOFS, _MOST_WINDOWS = 12, 6, 12
"""To try."""
_LAST_TAUGHT = {gopher.NAME: Idea.TOTAL, escape.NAME: Idea.TWO_DIGITS}

Answers = Mapping[int, bool | None]
"""Whether each unexplored cell is a hazard, or None if that cannot be told."""


class Cutting(NamedTuple):
    puzzle: Puzzle
    window: Window
    proof: Proof
    """In the whole position."""


class Found(NamedTuple):
    turn: int
    lesson: str
    puzzle: Puzzle


def puzzles_from(play: Playthrough) -> list[Found]:
    """From the moves that did harm first, and then the latest. No two are about the same cells."""
    mistakes = [
        (judgement.harmed, entry.turn, judgement)
        for entry in review(play).entries
        if (judgement := entry.judgement) and judgement.verdict in AVOIDABLE
    ]
    timeline, found, taken = Timeline(play), list[Found](), set[int]()
    for _, turn, judgement in sorted(mistakes, reverse=True)[:_MOST_MOVES]:
        cutting = cut_down(play.board.game, timeline.view(turn - 1), judgement)
        if cutting and taken.isdisjoint(cutting.proof.steps[-1].cells):
            found.append(Found(turn, cutting.proof.lesson, cutting.puzzle))
            taken |= cutting.proof.touched
            if len(found) == MOST_FROM_A_GAME:
                break
    return found


def cut_down(game: str, view: View, mistake: Judgement) -> Cutting | None:
    """None if nothing could be proved, or if no proof is short and small enough."""
    whole, budget = COACHES[game].position_of(view), Budget()
    risked = index_of(mistake.target, whole.width)
    with suppress(TooHard):
        answers, proofs = _answers(whole, budget), _missed_proofs(whole, mistake, budget)
        # The cell that was risked is left out only if it is too far from every proof.
        for also in ({risked}, set[int]()):
            for proof in proofs:
                holding = proof.touched | {number.source for number in proof.numbers} | also
                for window in islice(windows(whole, holding), _MOST_WINDOWS):
                    if puzzle := _puzzle(whole, window, proof, answers, risked):
                        return Cutting(puzzle, window, proof)
    return None


def _missed_proofs(whole: Position, mistake: Judgement, budget: Budget) -> list[Proof]:
    """That of a blunder's own cell, then those of the nearest of the easiest safe cells."""
    risked, last = index_of(mistake.target, whole.width), _LAST_TAUGHT[whole.game]
    proofs = []
    if mistake.shows_why_unsafe and risked in whole.unknown:
        proofs.append(Prover(whole, budget).prove([risked], hazard=True, last=last))
    known = Prover(whole, budget)
    known.prove(whole.unknown - whole.bombed, last=last)
    nearest = sorted(known.safe - whole.bombed, key=lambda cell: _apart(whole, cell, risked))
    proofs += [known.prove([cell]) for cell in nearest[:_MOST_PROOFS]]
    return [proof for proof in proofs if proof and len(proof.steps) <= MOST_STEPS]


def _puzzle(
    whole: Position, window: Window, proof: Proof, answers: Answers, risked: int
) -> Puzzle | None:
    # A proof by the total touches every unexplored cell, so the window holds all the hazards.
    by_total = any(step.counter for step in proof.steps)
    puzzle = Puzzle(whole.game, "prove", window.rows, whole.total if by_total else None, ())
    part, key = position_of(puzzle), window.cells.index(proof.cell)
    known = Prover(part)
    again = known.prove([key], hazard=bool(answers[proof.cell]), last=_LAST_TAUGHT[whole.game])
    if again is None or _outline(again, window.cells) != _outline(proof):
        return None
    own = _answers(part, known.budget)
    same = [at for at in own if answers.get(window.cells[at], "explored") == own[at]]
    first = [key, *(at for at in same if window.cells[at] == risked)]
    ask = list(islice(_to_ask(known, again, own, first, same), ASKED[-1]))
    # With one answer for every cell, a habit would solve it.
    if len(ask) not in ASKED or len({own[at] for at in ask}) == 1:
        return None
    return replace(puzzle, ask=tuple(cell_at(at, part.width) for at in sorted(ask)))


def _to_ask(
    known: Prover, proof: Proof, answers: Answers, first: list[int], others: list[int]
) -> Iterator[int]:
    """After those, one that cannot be told and then any close by. None needs a later lesson."""
    part, asked = known.position, list[int]()
    dice, numbered = Random(part.shown), {cell for clue in part.clues for cell in clue.cells}

    def fair(cell: int) -> bool:
        if answers[cell] is None:
            return True
        proved = [one for one in (*asked, cell) if answers[one] is not None]
        if cell not in known.settled or known.length(proved) > MOST_STEPS:
            return False
        ideas = frozenset(step.idea for step in known.steps_to(proved))
        return grade(part.game, ideas)[1] == proof.lesson

    def remoteness(cell: int) -> tuple[bool, float]:
        return cell not in numbered, _apart(part, cell, proof.cell)[0] + 3 * dice.random()

    known.exhaust(max(step.idea for step in proof.steps))
    others = sorted(sorted(others), key=remoteness)
    untold = [cell for cell in (*first, *others) if answers[cell] is None]
    for cell in filter(fair, dict.fromkeys((*first, *untold[:1], *others))):
        asked.append(cell)
        yield cell


def _answers(position: Position, budget: Budget) -> Answers:
    chances = position.chances(budget=budget)
    certain = dict.fromkeys(chances.safe, False) | dict.fromkeys(chances.hazards, True)
    return {cell: certain.get(cell) for cell in position.unknown - position.bombed}


def _outline(proof: Proof, on_board: list[int] | None = None) -> set[tuple[Idea, frozenset[int]]]:
    """Each step's idea, and where its numbers are on the whole board."""
    place = on_board.__getitem__ if on_board else int
    return {
        (step.idea, frozenset(place(number.source) for number in step.numbers))
        for step in proof.steps
    }


def _apart(position: Position, one: int, other: int) -> tuple[int, int]:
    """The steps between two cells, and then the first to break a tie."""
    (x, y), (column, row) = cell_at(one, position.width), cell_at(other, position.width)
    across, down = abs(x - column), abs(y - row)
    if position.game == escape.NAME:
        across, down = min(across, position.width - across), min(down, position.height - down)
    return across + down, one
