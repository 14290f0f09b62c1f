"""Routes to make a class, to find it again, and to look after its links and data."""

import hmac
from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.errors import Missing
from webapp.classroom.hosting import create_class, replace_links
from webapp.classroom.names import MAX_CLASS_NAME, read_name
from webapp.classroom.options import read_switch
from webapp.engine.text import normalize
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.store import classes
from webapp.store.classes import Class
from webapp.web import rates
from webapp.web.classes.access import HOST, changing, find_class
from webapp.web.classes.describing import class_json
from webapp.web.classes.guessing import ANY_NUMBER, FLOOD, guess, note_address
from webapp.web.classes.shared import done, host_url, page
from webapp.web.errors import error_response
from webapp.web.playing import request_key
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site

blueprint = Blueprint("hosting", __name__)

_SWITCHES = ("locked", "generated_names", "show_leaderboard")
_PAGES_WITH_SWITCHES = {"lesson": "dashboard.show", "students": "students.show"}


@blueprint.app_template_global()
def hosted_classes() -> list[Class]:
    with session.read() as tx:
        return classes.hosted_by(tx, session.id)


@blueprint.get("/classes")
def form(error: Refusal | None = None) -> Response:
    if wants_json() and not error:
        return json_response({"classes": list(map(class_json, hosted_classes()))})
    settings = site().settings
    return page("new", error, needs_password=bool(settings.host_password), days=settings.class_days)


@blueprint.post("/classes")
def create() -> Response:
    try:
        name = _class_name()
    except Refusal as refusal:
        return form(refusal)
    if site().settings.host_password and not _knows_the_password():
        wrong = "That is not this site's password for hosting. Ask whoever runs the site."
        response = error_response(wrong, 403) if wants_json() else form(Refusal(wrong))
        response.status_code = 403
        return response
    rates.spend("new classes", site().settings.classes_per_hour, clock.HOUR)
    key = request_key({**request.form, "password": ""})
    with session.write() as tx:
        last_key, last_id = session.get("last_class", (None, None))
        hosted = classes.hosted_by(tx, session.id) if key and key == last_key else []
        repeated = next((class_ for class_ in hosted if class_.id == last_id), None)
        class_ = repeated or create_class(tx, session.id, name, clock.now())
        note_address(tx, class_)
        session["last_class"] = key, class_.id
    return done(url_for("dashboard.show", host_key=class_.host_key), class_json(class_), 201)


@blueprint.get("/classes/<token:code>/host")
def recall(code: str) -> Response:
    """So that no page outside the host's own has to hold the host link."""
    for class_ in hosted_classes():
        if class_.code == code:
            return redirect(url_for("dashboard.show", host_key=class_.host_key))
    raise Missing("This browser does not host that class. Open its host link.")


@blueprint.get(f"{HOST}/settings")
def settings(host_key: str, error: Refusal | None = None) -> Response:
    with session.read() as tx:
        class_ = find_class(tx, host_key)
    remembered = class_.id in {hosted.id for hosted in hosted_classes()}
    if wants_json() and not error:
        return json_response(class_json(class_) | {"remembered": remembered})
    days = site().settings.class_days
    return page("settings", error, class_=class_, remembered=remembered, days=days)


@blueprint.post(f"{HOST}/settings")
def change(host_key: str) -> Response:
    """Only the fields that are sent change."""
    fields = request.form
    try:
        with changing(host_key) as (tx, class_):
            switched: dict[str, Any] = {
                name: read_switch(fields, name) for name in _SWITCHES if name in fields
            }
            class_ = class_._replace(**switched)
            if "name" in fields:
                class_ = class_._replace(name=_class_name())
            if "remembered" in fields:
                keep = classes.remember if read_switch(fields, "remembered") else classes.forget
                keep(tx, session.id, class_.id)
            classes.save(tx, class_)
    except Refusal as refusal:
        return settings(host_key, refusal)
    back = _PAGES_WITH_SWITCHES.get(fields.get("back", ""), ".settings")
    return done(host_url(class_, back), class_json(class_))


@blueprint.post(f"{HOST}/links")
def new_links(host_key: str) -> Response:
    with changing(host_key) as (tx, class_):
        class_ = replace_links(tx, class_, session.id)
    return done(url_for(".settings", host_key=class_.host_key), class_json(class_))


@blueprint.post(f"{HOST}/delete")
def delete(host_key: str) -> Response:
    with changing(host_key) as (tx, class_):
        classes.remove(tx, class_.id)
    return done(url_for(".form", deleted=1), {"deleted": class_.code})


def _class_name() -> str:
    return read_name(request.form.get("name", ""), "class name", MAX_CLASS_NAME)


def _knows_the_password() -> bool:
    typed, password = (
        normalize(text).strip().encode(errors="replace")
        for text in (request.form.get("password", ""), site().settings.host_password)
    )
    right = guess(
        "passwords",
        lambda _tx: hmac.compare_digest(typed, password) or None,
        # Someone who has hosted here is not held up by another's guessing.
        lambda tx, _right: ANY_NUMBER if classes.hosted_by(tx, session.id) else FLOOD,
    )
    return bool(right)
