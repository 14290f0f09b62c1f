"""The next action, told in three steps."""

from dataclasses import replace

from webapp.coach.errors import within_budget
from webapp.coach.escape.knowledge import ASSUMED_DENSITY, Knowledge, survey
from webapp.coach.escape.plans import Goal, Plan, best_plan, riskless_plan
from webapp.coach.escape.wording import MOST_STEPS_TOLD, digits, places, reason_for
from webapp.coach.phrases import percent
from webapp.coach.protocol import Hint, Reason
from webapp.engine.errors import IllegalMove
from webapp.engine.escape import EscapeView
from webapp.engine.grid import DIRECTIONS
from webapp.engine.text import counted
from webapp.solver.clues import Budget
from webapp.solver.deduce import Proof


def hint(view: EscapeView) -> Hint:
    if view.status != "playing":
        raise IllegalMove("This game is over, so there is no move to hint at.")
    budget = Budget()
    with within_budget():
        known = survey(view, budget)
        plan = best_plan(known)
        proof = known.proof(plan.route.end, budget)
    stepping = plan.move.verb in DIRECTIONS
    reason = reason_for(known, proof) if proof else Reason("")
    told = [reason.text, _purpose(known, plan, proof), *_cautions(known, plan, proof)]
    advice = Hint(
        plan.move,
        risk=known.risks[plan.target] if stepping else 0.0,
        look=_look(known, plan, proof),
        reason=" ".join(filter(None, told)),
        action=_action(known, plan),
        technique=proof.technique if proof else None,
        clues=reason.clues,
        hazards=reason.hazards,
        target=known.cell(plan.target) if stepping else view.position,
        risks=tuple((way, known.risks[zone]) for way, zone in known.steps.items()),
    )
    return _hopeless(advice) if (view.energy, view.lives) == (0, 1) else advice


def _hopeless(advice: Hint) -> Hint:
    """No reason for the move would be true, since it will never happen."""
    return replace(
        advice,
        look="Look at your energy and your lives.",
        reason="With no energy left, any action costs your last life, so this game cannot be won.",
        technique=None,
        clues=(),
        hazards=(),
    )


def _look(known: Knowledge, plan: Plan, proof: Proof | None) -> str:
    end = known.cell(plan.route.end)
    if proof and proof.steps[-1].uses_total:
        return "Count the unsafe zones. How many are left, and where must they be?"
    if proof:
        clues = dict.fromkeys(
            clue for step in proof.steps[-MOST_STEPS_TOLD:] for clue in step.clues
        )
        return f"Look at {digits(known, clues)}. Which zones must be safe?"
    if plan.goal in (Goal.EXIT, Goal.LIFE):
        return f"Look at what your bomb uncovered at {end}."
    if plan.goal is Goal.GUESS:
        return "No new zone next to you is proved safe. Compare the risks."
    where = f"the zones around {end}" if plan.route.steps else "your four neighbours"
    return f"Look at {where}. What do you not know about them yet?"


def _purpose(known: Knowledge, plan: Plan, proof: Proof | None) -> str:
    view, zone, end = known.view, plan.route.end, known.cell(plan.route.end)
    if proof:
        return f"The exit could be at {end}."
    if plan.goal is Goal.EXIT:
        return f"The exit is at {end}. Step on it to win."
    if plan.goal is Goal.LIFE:
        return f"An extra life is waiting at {end}. Step on it to collect it."
    there = f"at {end}" if plan.route.steps else "here"
    if plan.goal is Goal.CHECK:
        return (
            f"You cannot be sure about {places(known, known.doubtful_around(zone))} yet. "
            f"A check {there} counts the safe neighbours, and costs 1 energy instead of a risk."
        )
    if plan.goal is Goal.BOMB:
        new = sum(map(known.is_new, known.neighbours[zone]))
        return (
            f"A bomb {there} uncovers {counted(new, 'new zone')} in one action, with no risk, "
            f"and may show the exit. You have {counted(view.bombs, 'bomb')}."
        )
    guess = f"This is a guess: the chance that {end} is unsafe is {percent(known.risks[zone])}."
    if riskless_plan(known) is None:
        keeping = view.bombs and plan.move.verb != "bomb"
        bombs = " A bomb would be safe, but is worth more in a tighter spot." if keeping else ""
        return f"{guess} No safe new zone or useful check is within reach.{bombs}"
    return (
        f"{guess} The careful way uses up energy that you need for exploring, so with "
        f"{counted(view.lives, 'life', 'lives')} and {view.energy} energy the risk is worth taking."
    )


def _cautions(known: Knowledge, plan: Plan, proof: Proof | None) -> list[str]:
    view, route, told = known.view, plan.route, []
    first, risk = known.cell(route.first), known.risks[route.first]
    if route.steps and route.first != route.end and risk:
        told.append(f"The way there crosses {first}, where the risk is {percent(risk)}.")
    elif route.steps > 1:
        told.append(f"The way there takes {route.steps} steps, and the first is safe.")
    if route.steps and plan.move.verb == "bomb":
        told.append("A bomb makes that zone safe.")
    sources = [clue.source for step in proof.steps for clue in step.clues] if proof else []
    if any(view.zones[zone].blasted for source in sources for zone in known.neighbours[source]):
        told.append("Remember that the digits count a bombed zone as safe.")
    if not view.energy:
        told.append("With no energy left, any action costs a life.")
    if known.total is None and (known.doubtful_around(known.here) or plan.goal is Goal.GUESS):
        told.append(
            "A drawn board does not say how many zones are unsafe, "
            f"so the risks assume {percent(float(ASSUMED_DENSITY))}."
        )
    return told


def _action(known: Knowledge, plan: Plan) -> str:
    verb, (x, y), target = plan.move.verb, known.view.position, known.cell(plan.target)
    if verb not in DIRECTIONS:
        return "Check here." if verb == "check" else "Use a bomb here."
    wraps = abs(target.x - x) + abs(target.y - y) > 1
    return f"Step {verb}{', around the edge,' if wraps else ''} to {target}."
