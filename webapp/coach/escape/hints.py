"""The next action, told in three steps."""

from dataclasses import replace

from webapp.coach.errors import within_budget
from webapp.coach.escape.hint_wording import action, cautions, purpose, where_to_look
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.escape.plans import best_plan
from webapp.coach.escape.wording import EscapeWording
from webapp.coach.protocol import Hint, Reason
from webapp.engine.errors import IllegalMove
from webapp.engine.escape import EscapeView
from webapp.engine.grid import DIRECTIONS
from webapp.sentences import msg, paragraph
from webapp.solver.clues import Budget


def hint(view: EscapeView) -> Hint:
    if view.status != "playing":
        raise IllegalMove(msg("This game is over, so there is no move to hint at."))
    budget = Budget()
    with within_budget():
        known = knowledge_of(view, budget)
        plan = best_plan(known)
        proof = known.proof(plan.route.end, budget)
    stepping = plan.move.verb in DIRECTIONS
    words = EscapeWording(known.position)
    reason = words.reason(proof.steps) if proof else Reason(paragraph())
    advice = Hint(
        plan.move,
        risk=known.risks[plan.target] if stepping else 0.0,
        look=words.idea(proof.key_step) if proof else where_to_look(known, plan),
        reason=paragraph(reason.text, purpose(known, plan, proof), *cautions(known, plan, proof)),
        action=action(known, plan),
        technique=proof.technique if proof else None,
        lesson=proof.lesson if proof else None,
        clues=reason.clues,
        hazards=reason.hazards,
        target=known.cell(plan.target) if stepping else view.position,
        risks=tuple((way, known.risks[zone]) for way, zone in known.zones_by_direction.items()),
        deduction=reason.text if proof else None,
    )
    return _hopeless(advice) if (view.energy, view.lives) == (0, 1) else advice


def _hopeless(advice: Hint) -> Hint:
    """No reason for the move would be true, since it will never happen."""
    return replace(
        advice,
        look=msg("Look at your energy and your lives."),
        reason=msg(
            "With no energy left, any action costs your last life, so this game cannot be won."
        ),
        technique=None,
        lesson=None,
        clues=(),
        hazards=(),
        deduction=None,
    )
