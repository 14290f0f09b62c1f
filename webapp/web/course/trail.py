"""The trail: its page, playing a stop, and the one button that leads to the next thing."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from flask import Blueprint, render_template, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.course.guides import Guide
from webapp.course.lessons import LESSONS
from webapp.course.patience import within
from webapp.course.trail import service
from webapp.course.trail.journey import MOST_STARS, PLACES, Journey, Place
from webapp.course.trail.models import TRIES_BEFORE_MOVING_ON, UNAIDED, first_bomb
from webapp.course.trail.policy import TrailPolicy
from webapp.course.trail.stops import STOPS, Stop
from webapp.engine.catalog import GAMES
from webapp.games.game import Game
from webapp.infra.solver_pool import SolversBusy
from webapp.sentences import Text, msg
from webapp.web.boards.close_ups import close_ups
from webapp.web.boards.marks import move_marks
from webapp.web.classroom.seats.strip import page_is_for
from webapp.web.games.presenter import PageExtras, page_extras, started
from webapp.web.responses import json_response, page, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("trail", __name__)
redirect_gets(blueprint, "/trail/<token:stop_id>/play", to="course.index")

PATIENCE_SECONDS = 1.0
"""For the picture of a gamble, which a result can do without."""
_NUMBERS = {stop_id: number for number, stop_id in enumerate(STOPS, start=1)}
"""Also the order of the pictures in art/stops.svg."""
_STRATA = {
    "gopher": "soil",
    "chaining": "loam",
    "one-one": "clay",
    "one-two-one": "stone",
    "suppose": "deep",
    "escape": "dark",
    "escape-two-digits": "lava",
}
"""By the game or the lesson at which each begins."""


class NextThing(NamedTuple):
    """What the main button does."""

    url: str
    words: Text
    few_words: Text
    """For a game's result, which has little room."""
    posts: bool = False


class _Row(NamedTuple):
    kind: str
    place: Place
    stratum: str


class _Gamble(NamedTuple):
    turn: int
    blunder: bool
    picture: Markup


@blueprint.get("/trail")
def show() -> Response:
    if not wants_json():
        return path_page()
    journey = service.journey_with_stars(current_player())
    stops = [
        {"id": one.id, "game": one.game, "lesson": one.lesson, "stars": journey.record(one).stars}
        for one in STOPS.values()
    ]
    following = journey.next_stop
    return json_response({"stops": stops, "next": following.id if following else None})


@blueprint.post("/trail/<token:stop_id>/play")
def play(stop_id: str) -> Response:
    return started(service.play(current_player(), service.find_stop(stop_id)))


def path_page() -> Response:
    trail = _values(service.journey_with_stars(current_player()))
    return page("course/path.html", rows=_rows(), numbers=_NUMBERS, trail=trail)


def home_values() -> dict[str, object]:
    """For `trail` in home/trail.html. A stop's result has already waited for its game."""
    return _values(service.journey_so_far(current_player()))


def _values(journey: Journey) -> dict[str, object]:
    here = journey.here
    return {
        "journey": journey,
        "here": here,
        "number": _NUMBERS[here.id] if isinstance(here, Stop) else None,
        "most_stars": MOST_STARS,
        "next_thing": _next_in(journey),
    }


def next_thing() -> NextThing:
    """For the macro in course/next.html."""
    return _next_in(service.journey(current_player()))


def _next_in(journey: Journey) -> NextThing:
    place = journey.here
    if journey.practice_is_due:
        url = url_for("course.start_mixed", trail=1)
        return NextThing(url, msg("Practise your own mistakes"), msg("Your mistakes"), posts=True)
    if place is None:
        words = msg("Mixed practice")
        return NextThing(url_for("course.start_mixed"), words, words, posts=True)
    if isinstance(place, Guide):
        words = msg("First steps in {game}", game=GAMES[place.game].TITLE)
        return NextThing(url_for("guide.show", name=place.game), words, words)
    words = msg("Continue: {title}", title=place.title)
    if isinstance(place, Stop):
        if place.id not in journey.unfinished:
            words = msg("Play: {title}", title=place.title)
        url = url_for("trail.play", stop_id=place.id)
        return NextThing(url, words, msg("Next stop"), posts=True)
    if journey.course[place.id].state == "new":
        words = msg("Learn: {title}", title=place.title)
        return NextThing(url_for("course.lesson", lesson=place.id), words, msg("Next lesson"))
    url = url_for("course.start", lesson=place.id)
    return NextThing(url, words, msg("Next lesson"), posts=True)


def _rows() -> list[_Row]:
    rows: list[_Row] = []
    for place in PLACES:
        stratum = _STRATA.get(place.game if isinstance(place, Guide) else place.id)
        rows.append(_Row(type(place).__name__.lower(), place, stratum or rows[-1].stratum))
    return rows


@page_extras(TrailPolicy)
def _extras(game: Game) -> PageExtras:
    assert game.row and isinstance(game.policy, TrailPolicy)
    stop = game.policy.stop
    page_is_for(game.row.session_id)
    about = {"stop": stop, "number": _NUMBERS[stop.id], "lesson": LESSONS[stop.lesson]}
    banner = Markup(render_template("course/stop_banner.html", game_id=game.id, **about))
    extras = PageExtras(banner=banner, free_play=False)
    if game.play.status == "playing":
        return extras
    result = service.result_of(current_player(), game)
    words = msg("Try again")
    again = NextThing(url_for("trail.play", stop_id=stop.id), words, words, posts=True)
    keeps_trying = not result.record.stars and result.record.tries % TRIES_BEFORE_MOVING_ON
    onward = again if keeps_trying else next_thing()
    onward = again if onward.url == again.url else onward
    standing = render_template(
        "course/stop_result.html",
        game_id=game.id,
        result=result,
        repeated=game.row.repeated,
        gamble=_gamble_in(game) if result.gambles else None,
        bomb=first_bomb(game.play) if result.stars == UNAIDED else None,
        again=None if onward is again else again,
    )
    return extras._replace(
        standing=Markup(standing), onward=(onward.url, onward.few_words), onward_posts=onward.posts
    )


def _gamble_in(game: Game) -> _Gamble | None:
    with suppress(SolversBusy):
        ask = partial(service.first_gamble, current_player(), game)
        if found := within(PATIENCE_SECONDS, ask):
            entry, view = found
            assert entry.judgement
            marks = move_marks(entry)
            played = entry.move.cell or entry.judgement.target
            picture = close_ups(game.name, view, [played, *marks], marks)[0]
            return _Gamble(entry.turn, entry.judgement.risk == 1, picture)
    return None
