"""What a review says about one move. The verdict is shown beside it, so it is not repeated."""

from webapp.coach.phrases import percent
from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.coach.review import Entry

_METHODS = {
    Technique.ONE_NUMBER: "looking at one number at a time",
    Technique.TWO_NUMBERS: "comparing two overlapping numbers",
    Technique.TOTAL_COUNT: "using the total count",
    Technique.CASES: "trying the cases",
}


def comment(entry: Entry) -> str:
    if entry.judgement:
        return " ".join(filter(None, _sentences(entry.judgement)))
    if entry.too_hard:
        return "This move was not judged: counting the cases exactly would take too long."
    return "This move takes no verdict."


def _sentences(judgement: Judgement) -> list[str]:
    technique, better = judgement.technique, _better(judgement)
    proof = f"You can prove it by {_METHODS[technique]}." if technique else ""
    if judgement.verdict is Verdict.SAFE:
        return ["This move had no risk.", proof]
    if judgement.verdict is Verdict.BLUNDER:
        return ["This move was sure to go wrong.", proof, better]
    risk = f"This move had a risk of {percent(judgement.risk)}"
    if better:
        outcome = "it went wrong" if judgement.harmed else "you got away with it"
        return [judgement.why_guess, f"{risk}, and {outcome}.", better, proof]
    outcome = "you were unlucky" if judgement.harmed else "it paid off"
    return [judgement.why_guess, f"{risk}, and {outcome}.", "No guess on offer was safer."]


def _better(judgement: Judgement) -> str:
    move, risk = judgement.better, percent(judgement.best_risk)
    if move is None:
        return ""
    name = f"The cell at {move.cell}" if move.cell else f"Choosing “{move}”"
    if judgement.better_goal:
        return f"{name} led, with no risk, towards {judgement.better_goal}."
    if not judgement.best_risk:
        return f"{name} was sure to be safe."
    if risk == percent(judgement.risk):
        return f"{name} was a little safer."
    return f"{name} had a lower risk: {risk}."
