"""Whether following the hints wins a game, found without putting any hint into words."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

from webapp.coach import gopher
from webapp.coach.errors import PastBudget, within_budget
from webapp.coach.escape.knowledge import Knowledge, knowledge_of
from webapp.coach.escape.plans import best_plan
from webapp.coach.gopher.position import chances_of, plainly_safe
from webapp.engine.errors import NeedlessMove
from webapp.engine.escape import EscapeView
from webapp.engine.gopher import NAME, GopherView
from webapp.engine.grid import DIRECTIONS, cell_at, index_of
from webapp.engine.playthrough import Playthrough, advance
from webapp.engine.protocol import Move
from webapp.solver.clues import STEPS, Budget, TooHard


def coach_wins(play: Playthrough) -> bool:
    """A position that is too hard for a hint counts as a loss."""
    try:
        return (_hunt if play.board.game == NAME else _escape)(play).status == "won"
    except PastBudget:
        return False


def _hunt(play: Playthrough) -> Playthrough:
    while play.status == "playing":
        for move in _digs(cast(GopherView, play.view())):
            # An earlier dig's flood may have opened the cell.
            with suppress(NeedlessMove):
                play = advance(play, move, now=0)
    return play


def _digs(view: GopherView) -> list[Move]:
    """Safe digs in any order lead to the same position, and so to the same guess."""
    safe = set(plainly_safe(view))
    with suppress(TooHard):
        safe = safe or chances_of(view, Budget()).safe
    return [Move("dig", cell_at(index, view.width)) for index in safe] or [gopher.hint(view).move]


def _escape(play: Playthrough) -> Playthrough:
    budget = Budget()
    known: Knowledge | None = None
    while play.status == "playing":
        view, budget.steps = cast(EscapeView, play.view()), STEPS
        if known:
            known = replace(known, view=view, here=index_of(view.position, view.width))
        else:
            with within_budget():
                known = knowledge_of(view, budget)
        plan = best_plan(known)
        play = advance(play, plan.move, now=0)
        # A step that was sure to be safe changes no risk, and a plan does not read `position`.
        if plan.move.verb not in DIRECTIONS or known.risks[plan.target]:
            known = None
    return play
