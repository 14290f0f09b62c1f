"""The report on a class's checks. `printouts` has the same for paper."""

from flask import request
from werkzeug.wrappers import Response

from webapp.classroom.checks.report import report_of
from webapp.classroom.classes.models import Class
from webapp.players.player import Player
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.checks.presenter import report_json, report_values
from webapp.web.responses import json_response, page, wants_json

blueprint = HostBlueprint("checks", __name__, url_prefix=HOST)


@blueprint.get("/checks")
def report(player: Player, class_: Class) -> Response:
    chosen = {kind: request.args.get(kind, "") for kind in ("before", "after")}
    found = report_of(player, class_, **chosen)
    if wants_json():
        return json_response(report_json(found))
    return page("classroom/checks/report.html", chosen=chosen, **report_values(class_, found))
