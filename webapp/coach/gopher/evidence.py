"""What a judged move shows of its player: the technique that it tested, and the room for luck."""

from webapp.coach.gopher.position import open_position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea
from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import unexplored
from webapp.solver.clues import STEPS, Budget, TooHard
from webapp.solver.notes import Notes

EVIDENCE_STEPS = STEPS // 2


def with_evidence(
    judgement: Judgement, view: GopherView, targets: list[int], notes: Notes, budget: Budget
) -> Judgement:
    if view.first_dig_is_safe or judgement.best_risk:
        return judgement._replace(tested=judgement.technique)
    every_gopher_found = len(notes.hazards) == view.gophers
    if every_gopher_found and not judgement.risk and not notes.safe.issuperset(targets):
        # Only the counter proves it, and so it proves any dig that a player would try.
        return judgement
    try:
        needed, blind = _simplest_way_on(judgement, view, notes, budget)
    except TooHard:
        needed, blind = None, 0.0
    return judgement._replace(blind=blind, tested=judgement.technique_tested(needed))


def _simplest_way_on(
    judgement: Judgement, view: GopherView, notes: Notes, budget: Budget
) -> tuple[Technique, float]:
    """The technique of the first idea that proves a cell safe, and the share that are safe."""
    covered = unexplored(view.cells)
    if plain := len(notes.safe) - (len(view.cells) - covered):
        return Technique.ONE_NUMBER, plain / covered
    budget.spend(len(view.cells) // 2)
    # A player who is stuck would not guess at the gophers that one number gives away.
    position = open_position(view, notes)
    share = len(position.chances(budget=budget).safe) / len(position.unknown)
    if judgement.verdict is Verdict.SAFE and judgement.technique is Technique.TWO_NUMBERS:
        return Technique.TWO_NUMBERS, share
    proof = Prover(position, budget).prove(position.unknown, last=Idea.TOTAL)
    return proof.technique if proof else Technique.CASES, share
