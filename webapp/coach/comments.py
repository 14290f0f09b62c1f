"""What a review says about one move. The verdict is shown beside it, so it is not repeated."""

from webapp.coach.protocol import Judgement, Verdict
from webapp.coach.review import Entry
from webapp.engine.labels import MoveName
from webapp.sentences import Message, Percent, Text, msg, paragraph

_NO_VERDICT = msg("This move takes no verdict.")
_TOO_HARD = msg("This move was not judged: counting the cases exactly would take too long.")
_SURE_TO_GO_WRONG = msg("This move was sure to go wrong.")


def comment(entry: Entry) -> Text:
    """All of it, for a reader who is shown no proof."""
    hindsight, judgement = entry.last_chance.text if entry.last_chance else None, entry.judgement
    better = better_move(judgement) if judgement else None
    if judgement is None or judgement.verdict is Verdict.SAFE:
        return paragraph(hindsight, outcome_of(entry))
    if judgement.verdict is Verdict.BLUNDER:
        onward = better or judgement.why_best
        return paragraph(hindsight, _SURE_TO_GO_WRONG, onward)
    return paragraph(hindsight, outcome_of(entry), better)


def outcome_of(entry: Entry) -> Text | None:
    """What came of the move itself, with nothing of the other moves on offer."""
    judgement = entry.judgement
    if judgement is None:
        return _TOO_HARD if entry.too_hard else None if entry.last_chance else _NO_VERDICT
    if judgement.verdict is Verdict.SAFE:
        return msg("This move had no risk.")
    better = better_move(judgement)
    if judgement.verdict is Verdict.BLUNDER:
        return paragraph(_SURE_TO_GO_WRONG, None if better else judgement.why_best)
    if better:
        return paragraph(judgement.why_guess, _outcome_of_poor_guess(judgement))
    return paragraph(judgement.why_guess, _outcome_of_best_guess(judgement), judgement.why_best)


def better_move(judgement: Judgement) -> Text | None:
    return judgement.why_better or _safer_move(judgement)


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


def _safer_move(judgement: Judgement) -> Message | None:
    move, cell, risk = judgement.better, judgement.better_target, Percent(judgement.best_risk)
    if move is None:
        return None
    close = risk.looks == Percent(judgement.risk).looks
    if move.cell is None:
        name = MoveName(*move)
        if not judgement.best_risk:
            return msg("Choosing “{move}” was sure to be safe.", move=name)
        if close:
            return msg("Choosing “{move}” was a little safer.", move=name)
        return msg("Choosing “{move}” had a lower risk: {risk}.", move=name, risk=risk)
    if not judgement.best_risk:
        return msg("The cell at {cell} was sure to be safe.", cell=cell)
    if close:
        return msg("The cell at {cell} was a little safer.", cell=cell)
    return msg("The cell at {cell} had a lower risk: {risk}.", cell=cell, risk=risk)
