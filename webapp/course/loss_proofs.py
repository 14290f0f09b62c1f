"""What the page of a lost game shows step by step. It solves, so ask it in the pool."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from webapp.coach.catalog import COACHES
from webapp.coach.comments import better_move, outcome_of
from webapp.coach.errors import PastBudget, within_budget
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.escape.plans import Goal, riskless_plan
from webapp.coach.escape.wording import EscapeWording
from webapp.coach.protocol import AVOIDABLE, Judgement
from webapp.coach.review import Entry
from webapp.engine import escape, gopher
from webapp.engine.protocol import Move, View
from webapp.sentences import Message, Text, msg, paragraph, plural
from webapp.solver.clues import Budget


def mistake_told(game: str, view: View, entry: Entry) -> Text:
    """The cell that was chosen comes first, and then why it was unsafe, or what was safer."""
    judgement = entry.judgement
    assert judgement is not None
    chosen = _chosen(entry.move, judgement)
    with suppress(PastBudget):
        if judgement.shows_why_unsafe:
            why = COACHES[game].why_unsafe(view, entry.move)
            return paragraph(chosen, why.text if why else outcome_of(entry), judgement.why_best)
        if judgement.verdict in AVOIDABLE:
            return paragraph(chosen, outcome_of(entry), _SAFE_WAYS[game](view))
    return paragraph(chosen, outcome_of(entry), better_move(judgement))


def last_chance_told(view: View, entry: Entry) -> Text | None:
    chance = entry.last_chance
    if chance is None:
        return None
    if not chance.way_out:
        return chance.text
    assert isinstance(view, escape.EscapeView)
    stood = msg("Before move {turn}, you stood at {zone}.", turn=entry.turn, zone=view.position)
    return paragraph(stood, chance.text)


def _chosen(move: Move, judgement: Judgement) -> Message:
    if move.cell is None:
        return msg("You stepped onto {zone}.", zone=judgement.target)
    if move.verb == "chord":
        return msg("You dug around {cell}.", cell=move.cell)
    return msg("You dug {cell}.", cell=move.cell)


def _safe_dig(view: gopher.GopherView) -> Text:
    hint = COACHES[gopher.NAME].hint(view)
    return paragraph(hint.reason, msg("You could have dug {cell} with no risk.", cell=hint.target))


def _safe_walk(view: escape.EscapeView) -> Text:
    """The way that made the step needless. A hint may prefer another, to save energy."""
    budget = Budget()
    with within_budget():
        known = knowledge_of(view, budget)
        plan = riskless_plan(known)
        assert plan is not None
        proof = known.proof(plan.route.end, budget)
    zone, words = known.cell(plan.route.end), EscapeWording(known.position)
    if plan.goal is Goal.EXIT:
        return msg("You could have gone to the exit at {zone} with no risk.", zone=zone)
    if plan.goal is Goal.EXPLORE:
        onward = msg("You could have gone to {zone} with no risk.", zone=zone)
        return paragraph(words.reason(proof.steps).text if proof else None, onward)
    doubtful = known.doubtful_around(plan.route.end)
    gain = plural(
        "Its digit would have told you whether {zones} is safe.",
        "Its digit would have told you how many of {zones} are safe.",
        len(doubtful),
        zones=words.cells(doubtful),
    )
    return paragraph(msg("You could have checked at {zone} first, with no risk.", zone=zone), gain)


_SAFE_WAYS: Mapping[str, Callable[[Any], Text]] = {gopher.NAME: _safe_dig, escape.NAME: _safe_walk}
