"""The host's routes for results across rounds."""

from flask import Blueprint
from werkzeug.wrappers import Response

from webapp.classroom import access, ranking
from webapp.classroom.export import results_csv
from webapp.infra import clock
from webapp.web.classroom.presenter import HOST, Json, round_json, standings_json
from webapp.web.errors import page
from webapp.web.polling import polled
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("results", __name__, url_prefix=HOST)


@blueprint.get("/results")
def show(host_key: str) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    results = ranking.results_of(player, class_.id, now)

    def answer(etag: str) -> Response:
        overall = ranking.overall(results)
        if wants_json():
            every = [_result_json(result, now) for result in results]
            return json_response({"rounds": every, "overall": standings_json(overall)})
        return page(
            "classroom/results.html",
            class_=class_,
            results=results,
            overall=overall,
            now=now,
            etag=etag,
        )

    return polled((class_.name, results, [one.round.phase(now) for one in results]), answer)


@blueprint.get("/results.csv")
def download(host_key: str) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    table = results_csv(ranking.results_of(player, class_.id, clock.now()))
    attachment = {"Content-Disposition": f'attachment; filename="results-{class_.code}.csv"'}
    return Response(table, mimetype="text/csv", headers=attachment)


def _result_json(result: ranking.Results, now: int) -> Json:
    table = standings_json(ranking.standings(result.students))
    return {**(round_json(result.round, now) or {}), "leaderboard": table}
