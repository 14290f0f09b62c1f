"""A game's page, with whatever help its player has asked for."""

from flask import Response, request

from webapp.engine.text import whole_number
from webapp.errors import Refusal
from webapp.web.board import Marks
from webapp.web.coaching.answers import hint_for, odds_for
from webapp.web.coaching.marks import STEPS, hint_marks, layered, odds_marks
from webapp.web.showing import game_page
from webapp.web.sitting import Sitting
from webapp.web.solvers import SolversBusy


def coached_page(sitting: Sitting, status: int = 200, **more: object) -> Response:
    """Only a post can mark a game as assisted, so no address alone gives any help."""
    record, layers = sitting.record, list[Marks]()
    if record and record.assisted and sitting.allows_hints:
        try:
            if step := _hint_step(sitting):
                hint = hint_for(record.game, sitting.view)
                layers.append(hint_marks(hint, step))
                more.update(hint=hint, hint_step=step, unmarked_hint=not layers[-1])
            if record.shows_odds:
                marks, more["unmarked"] = odds_marks(odds_for(record.game, sitting.view))
                layers.insert(0, marks)
        except Refusal as refusal:
            more.update(coach_error=str(refusal))
        except SolversBusy:
            more.update(coach_error="The coach is busy with other boards. Try again in a moment.")
    return game_page(sitting, status, layered(*layers), **more)


def _hint_step(sitting: Sitting) -> int | None:
    step, turn = (whole_number(request.args.get(name, "")) for name in ("hint", "turn"))
    return step if step in STEPS and turn == sitting.play.turn else None
