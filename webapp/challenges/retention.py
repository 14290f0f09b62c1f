"""How long a challenge is kept: for `challenge_days` after its last use if set, or for good."""

from functools import partial

from sqlalchemy import exists

from webapp.challenges import queries
from webapp.challenges.models import Challenge
from webapp.challenges.tables import entries, series
from webapp.course.trail.tables import claims
from webapp.games.tables import games, marks
from webapp.infra import clock, retention
from webapp.infra.sweeper import CUTOFF, Sweep
from webapp.players.player import Player
from webapp.players.transactions import reading

_cutoff = partial(retention.cutoff, "challenge_days")
SWEEP = Sweep(series.c.id, series.c.used_at <= CUTOFF, _cutoff, queries.remove_series)
SPARE_MARKS = Sweep(
    marks.c.game_id,
    marks.c.goes_with.is_(None)
    & ~exists().where(claims.c.game_id == marks.c.game_id)
    & ~exists().where(games.c.id == marks.c.game_id)
    & ~exists().where(entries.c.mark_id == marks.c.game_id),
)
"""Those that were kept for an entry or a claim to a star, once both it and its game are gone."""


def note_visit(player: Player, token: str) -> None:
    """Only its maker's counts, since chat programs and crawlers open the link too."""
    with reading(player) as tx:
        visit, now = queries.visit(tx, token, player.person_id), clock.now()
    if visit and visit.is_maker and visit.challenge.used_at < now - retention.VISIT_STEP:
        with player.site.database.write() as tx:
            queries.note_use(tx, token, now)


def kept_until(player: Player, challenge: Challenge) -> int | None:
    site = player.site
    return retention.kept_until(site.database, site.settings, "challenge_days", challenge.used_at)
