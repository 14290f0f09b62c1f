"""Under a retention period, an owner's visit counts as use, and pages give the date."""

from contextlib import suppress
from typing import NamedTuple

from flask import Flask, g, request

from webapp.challenges import retention as challenges
from webapp.classroom.classes import retention as class_retention
from webapp.classroom.classes.service import as_host
from webapp.classroom.codes import read_code
from webapp.classroom.seats.service import held_seats
from webapp.errors import Missing, Unavailable
from webapp.infra import clock
from webapp.infra.settings import Settings
from webapp.players import retention as players
from webapp.web.responses import Json, wants_json
from webapp.web.sessions import current_player


class KeptUntil(NamedTuple):
    """For the foot of the page. None where nothing is to be deleted."""

    player: int | None = None
    class_: int | None = None
    class_zone: str | None = None


def install(app: Flask, settings: Settings) -> None:
    app.jinja_env.globals.update(
        player_days=settings.player_days,
        class_days=settings.class_days,
        kept_until=lambda: g.get("kept_until", KeptUntil()),
    )
    if settings.player_days or settings.class_days or settings.challenge_days:
        app.before_request(_note_visit)


def kept_json(days: int | None, until: int | None) -> Json:
    return {"kept_days": days, "expires_at": until and until / clock.SECOND}


def _note_visit() -> None:
    # A tab that polls by itself is nobody's visit.
    if request.method != "GET" or request.if_none_match or request.endpoint == "static":
        return
    player, route = current_player(), request.view_args or {}
    settings = player.site.settings
    hosted = None
    if settings.class_days and "host_key" in route:
        with suppress(Missing):
            hosted = as_host(player, route["host_key"])
    # A full disk must not keep anyone from reading their work.
    with suppress(Unavailable):
        if hosted:
            class_retention.note_visit(player, hosted)
        if settings.player_days:
            players.note_visit(player)
        if settings.challenge_days and "token" in route:
            challenges.note_visit(player, route["token"])
    if wants_json():
        return
    class_id, zone = (hosted.id, hosted.time_zone) if hosted else (None, None)
    if settings.class_days and "code" in route:
        for seat in held_seats(player):
            if seat.class_code == read_code(route["code"]):
                class_id, zone = seat.class_id, seat.time_zone
    class_until = class_retention.kept_until(player, class_id) if class_id else None
    g.kept_until = KeptUntil(players.kept_until(player), class_until, zone)
