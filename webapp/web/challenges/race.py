"""The bar above a challenge game's board: rivals' progress, and the leader's ghost."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Blueprint, make_response, render_template, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.challenges import replays, service, standings
from webapp.challenges.models import Entry, Visit
from webapp.challenges.policy import ChallengePolicy
from webapp.errors import Missing
from webapp.games.game import Game
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.challenges import presenter
from webapp.web.games.presenter import PageExtras, page_extras
from webapp.web.polling import etag_of, polled, take_turns
from webapp.web.sessions import current_player

blueprint = Blueprint("race", __name__)
take_turns(blueprint, "token")

_LANES = 3
"""Besides the player's own. They lie side by side, so that no newcomer moves the board."""


@blueprint.get("/c/<token:token>/race")
def show(token: str) -> Response:
    """What a game's page polls. It is private to the page script."""
    visit = service.find_visit(current_player(), token)
    if visit.own and visit.own.removed:
        # The script then reloads the game's page, which says so.
        raise service.no_such_entry()
    state, values = _race(visit)
    return polled(
        state,
        lambda etag: make_response(render_template("challenges/rivals.html", etag=etag, **values)),
    )


@page_extras(ChallengePolicy)
def _extras(game: Game) -> PageExtras:
    token, over = str(game.policy.key), game.view.status != "playing"
    try:
        visit = service.find_visit(current_player(), token)
    except Missing:
        return PageExtras(badge=msg("Challenge deleted"), free_play=over)
    if visit.own is None or visit.own.removed:
        return PageExtras(badge=msg("Entry removed"), free_play=over)
    state, values = _race(visit)
    progress, etag = visit.challenge.share_explored(game.view.progress), etag_of(state, json=False)
    lost = game.view.status == "lost"
    bar = render_template("challenges/race.html", progress=progress, lost=lost, etag=etag, **values)
    return PageExtras(
        banner=Markup(bar),
        badge=msg("Challenge"),
        free_play=False,
        challenge_url=presenter.link_to(token),
        occasion=(msg("Challenge"), presenter.link_to(token)),
        explored=progress,
        onward=(presenter.page_url(token), msg("See how everyone did")),
    )


def _race(visit: Visit) -> tuple[object, dict[str, Any]]:
    """All that the rivals' lanes depend on, and their template's values."""
    player, challenge, own = current_player(), visit.challenge, visit.own
    table, racing = standings.table(player, visit), bool(own and not own.finished)
    ghost = replays.ghost(player, visit, table) if racing else None
    rivals = _rivals(table, own, ghost.entry if ghost else None) if own else ()
    lanes = [
        (one.name, one.status, round(challenge.share_explored(one.progress), 2))
        for one in islice(rivals, _LANES - bool(ghost))
    ]
    elapsed, game_id = (clock.now() - own.started_at, own.game_id) if own else (0, None)
    values = {
        "challenge": challenge,
        "lanes": lanes,
        "ghost": ghost,
        "ghost_progress": ghost and ghost.progress_at(elapsed),
        "rematch_id": visit.rematch_id,
        "game_url": url_for("games.show", game_id=game_id) if game_id else url_for("home.show"),
    }
    return (lanes, ghost and ghost.entry.id, visit.rematch_id), values


def _rivals(table: standings.Table, own: Entry, leader: Entry | None) -> Iterator[Entry]:
    """Those who are playing, and then those who finished since this player started."""
    others = [one for one in table.entries.values() if one.id != own.id and one is not leader]
    yield from (one for one in others if not (one.finished or one.abandoned))
    yield from (
        one for one in others if one.finished and one.started_at + one.elapsed > own.started_at
    )
