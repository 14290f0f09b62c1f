"""Classes as URLs and as JSON."""

from typing import Any

from flask import url_for

from webapp.classroom.classes.models import Class
from webapp.web.responses import Json
from webapp.web.urls import public_url


def host_url(class_: Class, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, host_key=class_.host_key, **values)


def join_url(class_: Class) -> str:
    return public_url("join.form", code=class_.code)


def public_class_json(class_: Class) -> Json:
    return {
        "name": class_.name,
        "code": class_.code,
        "join_url": join_url(class_),
        "locked": bool(class_.locked),
        "language": class_.language,
    }


def class_json(class_: Class) -> Json:
    """For the host only."""
    return public_class_json(class_) | {
        "host_url": public_url("dashboard.show", host_key=class_.host_key),
        "projector_url": public_url("projector.show", screen_key=class_.screen_key),
        "generated_names": bool(class_.generated_names),
        "show_leaderboard": bool(class_.show_leaderboard),
        "time_zone": class_.time_zone,
    }
