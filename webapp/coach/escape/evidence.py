"""What a judged step shows of its player: the technique that it tested, and the room for luck."""

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.proofs.steps import COURSE, Proof
from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.solver.clues import Budget
from webapp.solver.notes import Notes


def with_evidence(judgement: Judgement, known: Knowledge, budget: Budget) -> Judgement:
    way, blind = _simplest_way_on(known, budget)
    telling = judgement.verdict is Verdict.SAFE or judgement.better
    tested = judgement.technique_tested(way.technique if way else None) if telling else None
    lesson = way.lesson if way and judgement.better else None
    return judgement._replace(blind=blind, tested=tested, better_lesson=lesson)


def _simplest_way_on(known: Knowledge, budget: Budget) -> tuple[Proof | None, float]:
    """The simplest proof that a new neighbour is safe, and the share that are safe."""
    around = known.neighbours[known.here]
    safe = [zone for zone in around if known.is_new(zone) and not known.risks[zone]]
    risky = {zone for zone in around if known.risks[zone]}
    proofs = [proof for zone in safe if (proof := known.proof(zone, budget))]
    if not proofs:
        return None, 0.0
    way = min(proofs, key=lambda one: (one.technique.difficulty, COURSE.index(one.lesson)))
    if way.technique is not Technique.ONE_NUMBER:
        # A player who is stuck would not guess at the zones that are plainly unsafe.
        risky = set(filter(known.is_new, risky)) - Notes(known.position.clues).settle().hazards
    return way, len(safe) / (len(safe) + len(risky))
