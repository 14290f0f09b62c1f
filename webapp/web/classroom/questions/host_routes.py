"""The host's routes: asking a question, moving it on, and putting it away."""

from flask import redirect, request
from werkzeug.wrappers import Response

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import as_host
from webapp.classroom.questions import service
from webapp.engine.text import read_number
from webapp.errors import Refusal, WrongTime
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web.classroom import dashboard
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import host_url
from webapp.web.classroom.questions.presenter import room_json, seen_in
from webapp.web.forms import request_key
from webapp.web.responses import json_response, wants_json

blueprint = HostBlueprint("questions", __name__, url_prefix=f"{HOST}/questions")

_STEP = f"/<any({', '.join(service.STEPS)}, close):step>"


@blueprint.get("")
@blueprint.get(_STEP)
def show(player: Player, class_: Class, step: str = "") -> Response:
    """A refused post leaves one of these addresses in the bar."""
    return _as_it_is_now(player, class_)


@blueprint.post("")
def ask(player: Player, class_: Class) -> Response:
    form = request.form
    given = {name for name in ("lesson", "round", "position") if form.get(name)}
    try:
        if given == {"lesson"}:
            service.ask_from_lesson(player, class_, form["lesson"], request_key(form))
        elif given == {"round", "position"}:
            number, place = (read_number(name, form[name]) for name in ("round", "position"))
            service.ask_from_debrief(player, class_, number, place, request_key(form))
        else:
            raise Refusal(msg("Give either a lesson, or a round and a position in its debrief."))
    except (Refusal, WrongTime) as error:
        return dashboard.show(class_.host_key, error)
    return _as_it_is_now(player, class_, 201)


@blueprint.post(_STEP)
def control(player: Player, class_: Class, step: str) -> Response:
    try:
        if step == "close":
            service.put_away(player, class_, seen_in(request.form))
        else:
            service.move_on(player, class_, step, seen_in(request.form))
    except (Refusal, WrongTime) as error:
        return dashboard.show(class_.host_key, error)
    return _as_it_is_now(player, class_)


def _as_it_is_now(player: Player, class_: Class, status: int = 200) -> Response:
    if not wants_json():
        return redirect(host_url(class_, "dashboard.show"), 303)
    # The class is read again, since it names its question.
    asked = service.to_the_room(player, as_host(player, class_.host_key), host=True)
    return json_response({"question": room_json(player, asked)}, status)
