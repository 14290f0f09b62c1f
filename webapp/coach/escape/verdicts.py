"""A verdict on each step of a game."""

from collections.abc import Iterator, Sequence
from typing import cast

from webapp.coach.errors import within_budget
from webapp.coach.escape.evidence import with_evidence
from webapp.coach.escape.knowledge import Knowledge, knowledge_of
from webapp.coach.escape.plans import Goal, Plan, best_plan, riskless_plan
from webapp.coach.escape.wording import EscapeWording
from webapp.coach.proofs.steps import Idea, Proof
from webapp.coach.protocol import Judgement, Reason, Turn, Verdict
from webapp.engine.escape import NAME, EscapeView
from webapp.engine.grid import DIRECTIONS, beside, cell_at, index_of
from webapp.engine.labels import MoveName
from webapp.engine.protocol import Move
from webapp.sentences import Message, msg
from webapp.solver.clues import STEPS, Budget, TooHard

GAME_STEPS = 2 * STEPS
_NO_CAREFUL_WAY = msg("No safe new zone or useful check was within reach.")
_ONLY_A_BOMB = msg(
    "Only a bomb could have spared you a guess, and the coach would have used one here."
)
_CARE_TOO_DEAR = msg("There was a more careful way, but a guess was worth it to save energy.")
_NONE_SAFER = msg("No new zone next to you was safer.")
_AS_ADVISED = msg("The coach would have made the same move, for where it leads.")


def judge(turns: Iterator[Turn], level: Idea) -> Iterator[Judgement | TooHard | None]:
    budget = Budget(GAME_STEPS)
    for turn in turns:
        before, after = cast(EscapeView, turn.before), cast(EscapeView, turn.after)
        # A step paid for with the last life never happens, so it cannot be right or wrong.
        if turn.move.verb not in DIRECTIONS or after.position == before.position:
            yield None
            continue
        zone = index_of(after.position, after.width)
        if before.zones[zone].explored and not before.zones[zone].unsafe:
            yield Judgement(Verdict.SAFE, 0.0, after.position, 0.0)
            continue
        if after.status != "playing":
            # The move that ends the game matters most, so it has a budget of its own.
            budget.steps = STEPS
        try:
            known = knowledge_of(before, budget)
            judgement = with_evidence(_judge(known, zone, budget), known, budget)
        except TooHard:
            yield TooHard()
        else:
            yield judgement._replace(harmed=after.zones[zone].unsafe)


def why_unsafe(view: EscapeView, move: Move) -> Reason | None:
    zone = beside(index_of(view.position, view.width), view.width, view.height)[move.verb]
    if view.zones[zone].unsafe:
        cell = cell_at(zone, view.width)
        return Reason(
            msg("You had already found {zone} unsafe, and it costs a life every time.", zone=cell)
        )
    budget = Budget()
    with within_budget():
        known = knowledge_of(view, budget)
        proof = known.proof(zone, budget) if known.risks[zone] == 1 else None
    return EscapeWording(known.position).reason(proof.steps) if proof else None


def figures(final: EscapeView, seconds: float) -> Sequence[tuple[str, float]]:
    return [
        ("Zones explored", sum(zone.explored for zone in final.zones)),
        ("Zones checked", sum(zone.safe_neighbours is not None for zone in final.zones)),
        ("Energy left", final.energy),
    ]


def _judge(known: Knowledge, zone: int, budget: Budget) -> Judgement:
    risk = known.risks[zone]
    verdict = {0.0: Verdict.SAFE, 1.0: Verdict.BLUNDER}.get(risk, Verdict.FORCED)
    judgement = Judgement(verdict, risk, known.cell(zone), risk, shows_why_unsafe=risk == 1)
    judgement = _resting_on(known.proof(zone, budget), judgement)
    if not risk:
        return judgement
    riskless, advised = riskless_plan(known), best_plan(known)
    followed = advised.move.verb in DIRECTIONS and advised.target == zone
    # Care costs energy. Where the coach would also take a risk to save some, that is no fault.
    if riskless is None or followed or (risk < 1 and advised.goal is Goal.GUESS):
        why_guess = _CARE_TOO_DEAR if riskless else _why_no_way(advised)
        judgement = _with_safest_guess(known, judgement._replace(why_guess=why_guess))
        if followed and (judgement.better or risk == 1):
            return judgement._replace(better=None, better_target=None, why_best=_AS_ADVISED)
        return judgement if judgement.better else judgement._replace(why_best=_NONE_SAFER)
    if verdict is Verdict.FORCED:
        judgement = _resting_on(known.proof(riskless.route.end, budget), judgement)
        # Only a proof for the very next step is a technique that was missed.
        missed = judgement.technique if riskless.route.steps == 1 else None
        lesson = Idea.DIGIT.lesson(NAME) if riskless.goal is Goal.CHECK else judgement.lesson
        judgement = judgement._replace(verdict=Verdict.GAMBLE, technique=missed, lesson=lesson)
    if riskless.route.steps:
        judgement = judgement._replace(why_better=_where_it_led(known, riskless))
    better_target = known.cell(riskless.target)
    return judgement._replace(best_risk=0.0, better=riskless.move, better_target=better_target)


def _where_it_led(known: Knowledge, plan: Plan) -> Message:
    way = {"move": MoveName(*plan.move), "goal": known.cell(plan.route.end)}
    if plan.goal is Goal.EXIT:
        return msg("Choosing “{move}” led, with no risk, towards the exit at {goal}.", **way)
    if plan.goal is Goal.CHECK:
        return msg("Choosing “{move}” led, with no risk, towards a useful check at {goal}.", **way)
    return msg("Choosing “{move}” led, with no risk, towards a safe new zone at {goal}.", **way)


def _why_no_way(advised: Plan) -> Message:
    return _ONLY_A_BOMB if advised.move.verb == "bomb" else _NO_CAREFUL_WAY


def _with_safest_guess(known: Knowledge, judgement: Judgement) -> Judgement:
    """Stepping back explores nothing, so only new zones count as choices."""
    for way, zone in known.zones_by_direction.items():
        if known.is_new(zone) and (risk := known.risks[zone]) < judgement.best_risk:
            cell = known.cell(zone)
            judgement = judgement._replace(best_risk=risk, better=Move(way), better_target=cell)
    walled_in = judgement.best_risk == 1 and any(
        map(known.is_new, known.zones_by_direction.values())
    )
    if walled_in and known.view.bombs:
        here = known.view.position
        return judgement._replace(best_risk=0.0, better=Move("bomb"), better_target=here)
    return judgement


def _resting_on(proof: Proof | None, judgement: Judgement) -> Judgement:
    return (
        judgement._replace(technique=proof.technique, lesson=proof.lesson) if proof else judgement
    )
