"""Why a game was lost, as its page tells it."""

from typing import Any

from webapp.course.losses import why_lost
from webapp.games import Game
from webapp.infra.solver_pool import SolversBusy
from webapp.web.pointing import cells_in, explain, letters_for
from webapp.web.sessions import current_player


def loss_of(game: Game) -> dict[str, Any] | None:
    try:
        loss = why_lost(current_player(), game)
    except SolversBusy:
        return {"ready": False}
    if loss is None:
        return None
    # A proof opens with the cell that the player chose, which keeps its letter at every step.
    chosen = letters_for(cells_in(loss.proof)[:1])
    return {
        "ready": True,
        "cause": loss.cause,
        "verb": loss.entry.move.verb,
        "turn": loss.entry.turn,
        # The game's own board now shows what was hidden, so the proof brings its own picture.
        "proof": explain(game.name, loss.view, loss.proof, letters=chosen, boardless=True),
        "lesson": loss.lesson,
        "also_ran_out": loss.ran_out and loss.cause != "energy",
    }
