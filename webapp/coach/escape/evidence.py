"""What a judged step shows of its player: the technique that it tested, and the room for luck."""

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.solver.clues import Budget
from webapp.solver.notes import Notes


def with_evidence(judgement: Judgement, known: Knowledge, budget: Budget) -> Judgement:
    needed, blind = _simplest_way_on(known, budget)
    telling = judgement.verdict is Verdict.SAFE or judgement.better
    tested = judgement.technique_tested(needed) if telling else None
    return judgement._replace(blind=blind, tested=tested)


def _simplest_way_on(known: Knowledge, budget: Budget) -> tuple[Technique | None, float]:
    """The simplest technique that proves a new neighbour safe, and the share that are safe."""
    around = known.neighbours[known.here]
    safe = [zone for zone in around if known.is_new(zone) and not known.risks[zone]]
    risky = {zone for zone in around if known.risks[zone]}
    techniques = [proof.technique for zone in safe if (proof := known.proof(zone, budget))]
    if not techniques:
        return None, 0.0
    needed = min(techniques, key=lambda one: one.difficulty)
    if needed is not Technique.ONE_NUMBER:
        # A player who is stuck would not guess at the zones that are plainly unsafe.
        risky = set(filter(known.is_new, risky)) - Notes(known.position.clues).settle().hazards
    return needed, len(safe) / (len(safe) + len(risky))
