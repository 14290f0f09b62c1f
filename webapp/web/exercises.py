"""The handouts of the programming exercises."""

from flask import Blueprint, render_template

from webapp.engine.catalog import GAMES
from webapp.exercises import worked_runs
from webapp.exercises.checks.catalog import CHECKS

blueprint = Blueprint("exercises", __name__, url_prefix="/exercises")
_GAME = f"/<any({','.join(GAMES)}):name>"


@blueprint.get("", strict_slashes=False)
def index() -> str:
    return render_template("exercises/index.html")


@blueprint.get(_GAME)
def game(name: str) -> str:
    run = worked_runs.game_run(name)
    return render_template("exercises/game.html", game=GAMES[name], run=run, checks=CHECKS[name])
