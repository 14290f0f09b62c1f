"""The handouts of the programming exercises."""

from flask import Blueprint, render_template

from webapp.engine.catalog import GAMES
from webapp.exercises import worked_runs

blueprint = Blueprint("exercises", __name__, url_prefix="/exercises")
_GAME = f"/<any({','.join(GAMES)}):name>"


@blueprint.get("", strict_slashes=False)
def index() -> str:
    return render_template("exercises/index.html")


@blueprint.get(_GAME)
def game(name: str) -> str:
    return render_template("exercises/game.html", game=GAMES[name], run=worked_runs.game_run(name))
