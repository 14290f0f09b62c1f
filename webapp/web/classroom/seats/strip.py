"""What every page shows a browser that holds a seat: whose it is, and what its class calls it to.

A page's forms and polls name that seat in `as_seat`. So a tab that is left open on a shared
computer can act neither for a student who has left, nor for the next one.
"""

from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, g, request
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.classroom.codes import read_code, spaced
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.seats import service
from webapp.classroom.seats.models import HeldSeat
from webapp.course import learners
from webapp.errors import Missing, Unavailable
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.polling import etag_of, polled, take_turns
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player, current_request

blueprint = Blueprint("strip", __name__)
blueprint.add_app_template_filter(spaced, "seat_code")
take_turns(blueprint, "code")

# These give seats up anyway, so they need none to be left.
_RELEASING = ("join.join", "join.use_card", "join.leave")


class Strip(NamedTuple):
    seat: HeldSeat
    """The one that the page works for."""
    calls: list[live_pages.Calls]
    """From each class that the page does not follow by itself."""
    followed: bool
    """The page polls its own seat's class."""

    @property
    def etag(self) -> str:
        return etag_of(self, json=False)


def page_is_for(seat_id: str, *, followed: bool = False) -> None:
    """Call it before rendering. The default is the class in the address, or else the learner."""
    g.page_seat = seat_id, followed


def followed_status(code: str, now: int) -> live_pages.SeatStatus:
    """For a page that keeps up with its class by itself, and for that page's polls."""
    status = live_pages.seat_status(current_player(), code, now)
    if request.args.get("as_seat", status.seat.id) != status.seat.id:
        raise _left_open()
    page_is_for(status.seat.id, followed=True)
    return status


@blueprint.get("/classes/<code>/calls")
def calls(code: str) -> Response:
    every = live_pages.all_calls(current_player(), clock.now())
    own = next((one for one in every if one.seat.class_code == read_code(code)), None)
    if own is None or request.args.get("as_seat", own.seat.id) != own.seat.id:
        raise service.not_seated()
    g.strip = _strip(every, own, followed="followed" in request.args)

    def answer(_etag: str) -> Response:
        if wants_json():
            number = own.round and own.round.number
            return json_response({"question": own.seat.question_id, "round": number})
        return page("classroom/seats/calls.html")

    return polled(g.strip, answer)


@blueprint.before_app_request
def _hold_a_form_to_its_seat() -> None:
    sent = current_request()
    if sent.method == "POST" and (seat_id := sent.form.get("as_seat")):
        held = [seat.id for seat in service.held_seats(current_player())]
        if seat_id not in held and (held or sent.endpoint not in _RELEASING):
            raise _left_open()
        if held[1:] and sent.blueprint in ("course", "trail"):
            # Another tab may since have chosen the student's other class.
            learners.learn_as(current_player(), seat_id)


@blueprint.app_context_processor
def _for_templates() -> dict[str, Strip | None]:
    if "strip" not in g:
        g.strip = None
        # The page that tells of an outage comes here too.
        with suppress(Unavailable):
            g.strip = _strip_of_this_page()
    return {"seat_strip": g.strip}


@blueprint.app_template_global()
def as_seat() -> Markup:
    """The hidden field for any form that acts for whoever holds a seat."""
    field = Markup('<input type="hidden" name="as_seat" value="{}">')
    return field.format(g.strip.seat.id) if g.get("strip") else Markup()


def _strip_of_this_page() -> Strip | None:
    address = request.view_args or {}
    # A teacher may have taken a seat to try it.
    if wants_json() or "host_key" in address or request.blueprint in ("projector", "printouts"):
        return None
    every = live_pages.all_calls(current_player(), clock.now())
    if every and request.blueprint == "join":
        # Whoever is joining may well be the next student, whom the class is not calling.
        return Strip(every[0].seat, [], followed=False)
    seat_id, followed = g.get("page_seat", (None, False))
    for one in every:
        if one.seat.id == seat_id or one.seat.class_code == address.get("code"):
            return _strip(every, one, followed=followed)
    return _strip(every, every[0], followed=False) if every else None


def _strip(every: list[live_pages.Calls], own: live_pages.Calls, *, followed: bool) -> Strip:
    return Strip(own.seat, [one for one in every if not (followed and one is own)], followed)


def _left_open() -> Missing:
    stale = msg("That page was left open for a student who has gone, so nothing was done.")
    return Missing(stale, code="not_seated")
