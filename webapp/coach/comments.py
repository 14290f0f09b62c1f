"""What a review says about one move. The verdict is shown beside it, so it is not repeated."""

from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.coach.review import Entry
from webapp.sentences import Message, Percent, Text, msg, paragraph

_HOW_TO_PROVE = {
    Technique.ONE_NUMBER: msg("You can prove it by looking at one number at a time."),
    Technique.TWO_NUMBERS: msg("You can prove it by comparing two overlapping numbers."),
    Technique.TOTAL_COUNT: msg("You can prove it by using the total count."),
    Technique.CASES: msg("You can prove it by trying the cases."),
}


def comment(entry: Entry) -> Text:
    hindsight = entry.last_chance.text if entry.last_chance else None
    if entry.judgement:
        return paragraph(hindsight, _judged(entry.judgement))
    if entry.too_hard:
        skipped = msg("This move was not judged: counting the cases exactly would take too long.")
        return paragraph(hindsight, skipped)
    return hindsight or msg("This move takes no verdict.")


def _judged(judgement: Judgement) -> Text:
    proof = _HOW_TO_PROVE[judgement.technique] if judgement.technique else None
    if judgement.verdict is Verdict.SAFE:
        return paragraph(msg("This move had no risk."), proof)
    better = judgement.why_better or _better_move(judgement)
    if judgement.verdict is Verdict.BLUNDER:
        return paragraph(
            msg("This move was sure to go wrong."), proof, better or judgement.why_best
        )
    if better:
        return paragraph(judgement.why_guess, _outcome_of_poor_guess(judgement), better, proof)
    return paragraph(judgement.why_guess, _outcome_of_best_guess(judgement), judgement.why_best)


def _outcome_of_poor_guess(judgement: Judgement) -> Message:
    risk = Percent(judgement.risk)
    if judgement.harmed:
        return msg("This move had a risk of {risk}, and it went wrong.", risk=risk)
    return msg("This move had a risk of {risk}, and you got away with it.", risk=risk)


def _outcome_of_best_guess(judgement: Judgement) -> Message:
    risk = Percent(judgement.risk)
    if judgement.harmed:
        return msg("This move had a risk of {risk}, and you were unlucky.", risk=risk)
    return msg("This move had a risk of {risk}, and it paid off.", risk=risk)


def _better_move(judgement: Judgement) -> Message | None:
    move, cell, risk = judgement.better, judgement.better_target, Percent(judgement.best_risk)
    if move is None:
        return None
    close = risk.looks == Percent(judgement.risk).looks
    if move.cell is None:
        if not judgement.best_risk:
            return msg("Choosing “{move}” was sure to be safe.", move=move)
        if close:
            return msg("Choosing “{move}” was a little safer.", move=move)
        return msg("Choosing “{move}” had a lower risk: {risk}.", move=move, risk=risk)
    if not judgement.best_risk:
        return msg("The cell at {cell} was sure to be safe.", cell=cell)
    if close:
        return msg("The cell at {cell} was a little safer.", cell=cell)
    return msg("The cell at {cell} had a lower risk: {risk}.", cell=cell, risk=risk)
