"""The pages for the wall. The whole room can read their address, so it opens nothing else."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import ranking
from webapp.classroom.errors import Missing, WrongTime
from webapp.classroom.lesson import students_in
from webapp.infra import clock
from webapp.store import rounds
from webapp.web.classes import describing
from webapp.web.classes.access import ROUND, find_class, find_round
from webapp.web.classes.shared import page, polled
from webapp.web.classes.studying import study
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session

blueprint = Blueprint("projector", __name__, url_prefix="/screen/<token:screen_key>")


@blueprint.get("")
def show(screen_key: str) -> Response:
    now = clock.now()
    with session.read() as tx:
        class_ = find_class(tx, screen_key, "screen_key")
        round_ = rounds.latest(tx, class_.id)
        students = students_in(tx, class_.id, round_, now)
    names = [seat.name for seat, *_ in students if seat.holder_id]
    finished = sum(bool(one.first and one.first.status != "playing") for one in students)
    table = ranking.standings(students) if class_.show_leaderboard else []

    def answer(etag: str) -> Response:
        overall = []
        if class_.show_leaderboard and round_ and round_.number > 1:
            with session.read() as tx:
                overall = ranking.overall(ranking.results_of(tx, class_.id, now))
        if wants_json():
            return json_response(
                describing.public_class_json(class_)
                | {
                    "names": names,
                    "round": describing.round_json(round_, now),
                    "leaderboard": describing.standings_json(table),
                    "overall": describing.standings_json(overall or table),
                }
            )
        shown = {"names": names, "finished": finished, "table": table, "overall": overall}
        return page("projector", class_=class_, round=round_, now=now, etag=etag, **shown)

    return polled((class_, round_, round_ and round_.phase(now), names, finished, table), answer)


@blueprint.get(f"{ROUND}/questions/<int:position>")
def question(screen_key: str, number: int, position: int) -> Response:
    with session.read() as tx:
        class_ = find_class(tx, screen_key, "screen_key")
        round_, latest = find_round(tx, class_, number), rounds.latest(tx, class_.id)
    # The round that is on may use the same board.
    if latest and latest.phase(clock.now()) != "ended":
        raise WrongTime(f"The projector shows no board while round {latest.number} is on.")
    questions = study(round_).questions
    if not 1 <= position <= len(questions):
        raise Missing(f"Round {number} has no question {position}.")
    asked, answered = questions[position - 1], "answer" in request.args
    if wants_json():
        return json_response(asked.json(answered=answered))
    shown = {"question": asked, "position": position, "count": len(questions)}
    return page("question", class_=class_, round=round_, answered=answered, **shown)
