"""The handouts of the programming exercises, and the starter bots."""

from pathlib import Path

from flask import Blueprint, Response, render_template

from webapp.engine.catalog import GAMES
from webapp.exercises import worked_runs
from webapp.exercises.bots.protocol import NUMBERS, SECONDS
from webapp.exercises.checks.catalog import CHECKS
from webapp.web.urls import public_url

blueprint = Blueprint("exercises", __name__, url_prefix="/exercises")
_GAME = f"any({','.join(GAMES)}):name"
_STARTERS = Path(worked_runs.__file__).with_name("starters")
_ENDINGS = ("py", "c")


@blueprint.get("", strict_slashes=False)
def index() -> str:
    return render_template("exercises/index.html")


@blueprint.get(f"/<{_GAME}>")
def game(name: str) -> str:
    run = worked_runs.game_run(name)
    return render_template("exercises/game.html", game=GAMES[name], run=run, checks=CHECKS[name])


@blueprint.get(f"/<{_GAME}>/bot")
def bot(name: str) -> str:
    return render_template(
        "exercises/bot.html",
        game=GAMES[name],
        run=worked_runs.bot_run(name),
        numbers=NUMBERS[name],
        seconds=SECONDS,
        site=public_url("home.show").rstrip("/"),
        starters={one: public_url(".starter", name=name, ending=one) for one in _ENDINGS},
    )


@blueprint.get(f"/<{_GAME}>_bot.<any({','.join(_ENDINGS)}):ending>")
def starter(name: str, ending: str) -> Response:
    file = f"{name}_bot.{ending}"
    download = {"Content-Disposition": f"attachment; filename={file}"}
    return Response((_STARTERS / file).read_bytes(), mimetype="text/plain", headers=download)
