"""The maker's routes: removing an entry, and deleting the challenge."""

from flask import Blueprint, redirect, url_for
from werkzeug.wrappers import Response

from webapp.challenges import access, standings, upkeep
from webapp.web.errors import page
from webapp.web.responses import accepted
from webapp.web.sessions import current_player

blueprint = Blueprint("managing", __name__, url_prefix="/c/<token:token>")


@blueprint.get("/manage")
def show(token: str) -> Response:
    player = current_player()
    visit = access.visit(player, token)
    tokens = upkeep.boards_to_look_after(player, visit)
    entries = list(standings.table(player, visit).entries.values())
    return page("challenges/manage.html", challenge=visit.challenge, entries=entries, tokens=tokens)


@blueprint.post("/entries/<token:entry_id>/remove")
def remove(token: str, entry_id: str) -> Response:
    removed = upkeep.remove_entry(current_player(), token, entry_id)
    return accepted(url_for(".show", token=token), {"removed": removed})


@blueprint.post("/delete")
def delete(token: str) -> Response:
    upkeep.delete(current_player(), token)
    return accepted(url_for("home.show"), {"deleted": True})


@blueprint.get("/entries/<token:entry_id>/remove")
@blueprint.get("/delete")
def back_to_page(token: str, entry_id: str = "") -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(url_for("challenges.playing.show", token=token))
