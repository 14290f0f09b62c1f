"""Routes to make a class, to find it again, and to look after it, and the teacher's guide."""

from flask import redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.classes import retention, service
from webapp.classroom.classes.models import Class
from webapp.classroom.seats import service as seat_service
from webapp.classroom.unit.weeks import WEEKS
from webapp.errors import NotAllowed, Refusal, UserError
from webapp.players.locales import zone_name_in
from webapp.players.player import Player
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import class_json, host_url
from webapp.web.forms import request_key
from webapp.web.responses import accepted, json_response, page, wants_json
from webapp.web.retention import kept_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = HostBlueprint("classes", __name__)
blueprint.add_app_template_global(host_url)

_PAGES_WITH_SWITCHES = {"lesson": "dashboard.show", "students": "seats.show"}


@blueprint.get("/classes")
def form(error: UserError | None = None) -> Response:
    player = current_player()
    hosted = service.remembered(player)
    if wants_json() and not error:
        return json_response({"classes": list(map(class_json, hosted))})
    return page(
        "classroom/classes/new.html",
        error,
        hosted=hosted,
        dates={one.id: retention.kept_until(player, one.id) for one in hosted},
        deleted="deleted" in request.args,
        needs_password=bool(player.site.settings.host_password),
    )


@blueprint.get("/teach/guide")
def guide() -> Response:
    return page("classroom/guide.html", weeks=WEEKS)


@blueprint.post("/classes")
def create() -> Response:
    name, password = request.form.get("name", ""), request.form.get("password", "")
    key = request_key({**request.form, "password": ""})
    try:
        class_ = service.create(current_player(), name, password, zone_name_in(request.form), key)
    except (Refusal, NotAllowed) as error:
        return form(error)
    return accepted(host_url(class_, "dashboard.show"), class_json(class_), 201)


@blueprint.get("/classes/<token:code>/host")
def open_remembered(code: str) -> Response:
    """So that no page outside the host's own has to hold the host link."""
    return redirect(host_url(service.find_remembered(current_player(), code), "dashboard.show"))


@blueprint.get(f"{HOST}/settings")
def settings(player: Player, class_: Class, error: Refusal | None = None) -> Response:
    remembered = service.is_remembered(player, class_)
    if wants_json() and not error:
        until = retention.kept_until(player, class_.id)
        kept = kept_json(player.site.settings.class_days, until)
        return json_response(class_json(class_) | kept | {"remembered": remembered})
    return page(
        "classroom/classes/settings.html",
        error,
        class_=class_,
        host_link=public_url("dashboard.show", host_key=class_.host_key),
        remembered=remembered,
        students=len(seat_service.all_seats(player, class_)),
    )


@blueprint.post(f"{HOST}/settings")
def change(player: Player, class_: Class) -> Response:
    try:
        class_ = service.change_settings(player, class_, request.form)
    except Refusal as refusal:
        return settings(player, class_, refusal)
    back = _PAGES_WITH_SWITCHES.get(request.form.get("back", ""), ".settings")
    return accepted(host_url(class_, back), class_json(class_))


@blueprint.post(f"{HOST}/links")
def new_links(player: Player, class_: Class) -> Response:
    class_ = service.replace_links(player, class_)
    return accepted(host_url(class_, ".settings"), class_json(class_))


@blueprint.post(f"{HOST}/delete")
def delete(player: Player, class_: Class) -> Response:
    service.delete(player, class_)
    return accepted(url_for(".form", deleted=1), {"deleted": class_.code})
