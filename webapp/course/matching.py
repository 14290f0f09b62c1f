"""Which lesson teaches what a move in a real game missed. It solves, so ask it in the pool."""

from collections.abc import Callable, Mapping
from typing import Any

from webapp.coach.escape.knowledge import Knowledge, knowledge_of
from webapp.coach.escape.plans import riskless_plan
from webapp.coach.gopher.hints import simplest_proof
from webapp.coach.gopher.position import dug_by, flags, relevant_position, whole_position
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.puzzles.position import across_the_edge
from webapp.engine import escape, gopher
from webapp.engine.protocol import Move, View
from webapp.solver.clues import Budget, TooHard
from webapp.solver.deduce import Deduction, Technique, deduce

GUESSING = {gopher.NAME: LESSONS["safest-guess"], escape.NAME: LESSONS["escape-risk"]}
_PATTERNS = {(1, 1): "one-one", (2, 1): "one-two"}


def lesson_for(game: str, view: View, move: Move) -> Lesson | None:
    """The latest lesson that the missed proof needs: of the hazard, or else of a safe move.

    With no proof to miss, it is the lesson on guessing. None if no lesson would have helped.
    """
    try:
        needed = _NEEDED[game](view, move)
    except TooHard:
        return None
    return next((lesson for lesson in reversed([*LESSONS.values()]) if lesson.id in needed), None)


def _for_a_dig(view: gopher.GopherView, move: Move) -> set[str]:
    flagged, dug, budget = flags(view), dug_by(view, move), Budget()
    proof = deduce(*whole_position(view), wanted=dug, hazard=True, familiar=flagged, budget=budget)
    proof = proof or simplest_proof(view, relevant_position(view), Budget())
    if proof is None:
        return {GUESSING[gopher.NAME].id}
    return {_gopher_lesson(step) for step in proof.steps}


def _gopher_lesson(step: Deduction) -> str:
    if step.uses_total:
        return "total"
    if step.technique is Technique.CASES:
        return "suppose"
    if step.technique is Technique.ONE_NUMBER:
        if not step.hazard:
            return "satisfied-number"
        return "chaining" if step.known_safe else "full-number"
    first, second = step.clues
    pattern = None if step.known_hazards else _PATTERNS.get((first.hazards, second.hazards))
    if pattern == "one-two" and second.cells - step.known_safe - first.cells:
        # The 1 has cells of its own, as it has along a flat wall.
        return "one-two-one"
    return pattern or "subtracting"


def _for_a_step(view: escape.EscapeView, move: Move) -> set[str]:
    budget = Budget()
    known = knowledge_of(view, budget)
    zone = known.zones_by_direction[move.verb]
    if not known.is_new(zone):
        return set()
    if known.risks[zone] < 1:
        careful = riskless_plan(known)
        if careful is None:
            return {GUESSING[escape.NAME].id}
        zone = careful.route.end
    # With no proof yet, the careful way was to check, and read the digit.
    proof = known.proof(zone, budget)
    if proof is None:
        return {"escape-digit"}
    needed = {zone}.union(*(step.known_hazards | step.known_safe for step in proof.steps))
    return {_escape_lesson(known, step, needed) for step in proof.steps}


def _escape_lesson(known: Knowledge, step: Deduction, needed: set[int]) -> str:
    """Of the zones that a step settles, only the `needed` ones take the proof any further."""
    if step.technique is not Technique.ONE_NUMBER:
        return "escape-two-digits"
    view, source = known.view, step.clues[0].source
    # Zones are proved unsafe by counting the safe neighbours, and safe by counting the unsafe.
    counted = {zone for zone in known.neighbours[source] if bool(known.risks[zone]) != step.hazard}
    across = across_the_edge(source, view.width, view.height)
    return "escape-wrap" if across & (counted | (step.cells & needed)) else "escape-digit"


_NEEDED: Mapping[str, Callable[[Any, Move], set[str]]] = {
    gopher.NAME: _for_a_dig,
    escape.NAME: _for_a_step,
}
