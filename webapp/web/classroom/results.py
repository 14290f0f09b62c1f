"""The host's routes for results across rounds."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import access, ranking, results, watching
from webapp.classroom.export import results_csv
from webapp.infra import clock
from webapp.web.classroom.presenter import HOST, Json, round_json, standings_json
from webapp.web.errors import page
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("results", __name__, url_prefix=HOST)


@blueprint.before_request
def _wait_for_marks() -> None:
    if request.view_args and waits_for_marks():
        results.wait_for_marks(current_player(), request.view_args["host_key"])


@blueprint.get("/results")
def show(host_key: str) -> Response:
    player, now = current_player(), clock.now()
    pulse = watching.pulse(player, "host_key", host_key, now)
    class_ = pulse.class_

    def answer(etag: str) -> Response:
        overall = results.overall(player, class_.id, pulse.round.number if pulse.round else 0)
        if wants_json():
            every = [_result_json(one, now) for one in results.every_round(player, class_, now)]
            return json_response({"rounds": every, "overall": standings_json(overall)})
        return page(
            "classroom/results.html",
            class_=class_,
            turnouts=results.turnouts(player, class_),
            overall=overall,
            now=now,
            etag=etag,
        )

    return polled((class_.name, pulse.play), answer)


@blueprint.get("/results.csv")
def download(host_key: str) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    table = results_csv(results.every_round(player, class_, now), now)
    attachment = {"Content-Disposition": f'attachment; filename="results-{class_.code}.csv"'}
    return Response(table, mimetype="text/csv", headers=attachment)


def _result_json(result: results.RoundResults, now: int) -> Json:
    table = standings_json(ranking.standings(result.students))
    return {**(round_json(result.round, now) or {}), "leaderboard": table}
