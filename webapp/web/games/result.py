"""The card that ends a game: its figures, and what the coach says of it."""

from typing import Any, NamedTuple

from flask import request

from webapp.coach.catalog import COACHES
from webapp.course.losses import Loss, why_lost
from webapp.course.patience import within
from webapp.engine.playthrough import replay
from webapp.games import records, solving
from webapp.games.game import Game
from webapp.infra.solver_pool import SolversBusy
from webapp.players.player import Player
from webapp.web.boards.pointing import cells_in, explain, letters_for
from webapp.web.course.way_back import lesson_link
from webapp.web.sessions import current_player

GLANCE_SECONDS = 0.15
"""How long the card waits for the coach. The work goes on, and the card asks again with `?wait`."""
PATIENCE_SECONDS = 5.0
"""How long that second request waits."""


class Pace(NamedTuple):
    per_second: float | None
    """3BV/s, if the clock ran."""
    efficiency: float
    """3BV for each click. Flags and chords are clicks, and chords can take it past 1."""


class Result(NamedTuple):
    times: records.Times
    pace: Pace | None
    awaits_coach: bool
    accuracy: float | None
    loss: dict[str, Any] | None


class _Findings(NamedTuple):
    accuracy: float | None = None
    loss: Loss | None = None


def result_of(game: Game) -> Result | None:
    if game.play.status == "playing":
        return None
    player = current_player()
    found = _ask_coach(player, game) if game.reviewable and game.play.turn else _Findings()
    return Result(
        records.times_of(player, game.row) if game.row else records.Times(),
        _pace(game),
        awaits_coach=found is None,
        accuracy=found.accuracy if found else None,
        loss=_loss_values(game, found.loss) if found and found.loss else None,
    )


def _pace(game: Game) -> Pace | None:
    """Only of a win: three wild clicks and a gopher would beat any careful player's pace."""
    if game.play.status != "won" or not game.play.turn:
        return None
    # A secret board's view has no layout, and so no 3BV.
    figures = dict(COACHES[game.name].figures(game.view, game.elapsed / 1000))
    if "3BV" not in figures:
        return None
    # A shared board comes with its opening dug. That is a click, as it was for whoever dug it.
    _, start = next(replay(game.play))
    clicks = game.play.turn + (start.view().progress > 0)
    return Pace(figures.get("3BV/s"), figures["3BV"] / clicks)


def _ask_coach(player: Player, game: Game) -> _Findings | None:
    """None if it has no answer yet."""

    def findings() -> _Findings:
        return _Findings(solving.review_of(player, game).accuracy, why_lost(player, game))

    seconds = PATIENCE_SECONDS if "wait" in request.args else GLANCE_SECONDS
    try:
        return within(seconds, findings, name=game.id)
    except SolversBusy:
        return None


def _loss_values(game: Game, loss: Loss) -> dict[str, Any]:
    # A proof opens with the cell that the player chose, which keeps its letter at every step.
    chosen = letters_for(cells_in(loss.proof)[:1])
    return {
        "cause": loss.cause,
        "verb": loss.entry.move.verb,
        "turn": loss.entry.turn,
        # The game's own board now shows what was hidden, so the proof brings its own picture.
        "proof": explain(game.name, loss.view, loss.proof, letters=chosen, boardless=True),
        "lesson": lesson_link(loss.lesson, game.id),
        "also_ran_out": loss.ran_out and loss.cause != "energy",
    }
