"""A lesson that is opened from a game leads back to it, even after its puzzles.

The address holds the game's id and a few numbers, and never a URL or any words.
"""

import re
from typing import Any, NamedTuple

from flask import request, url_for

from webapp.course.lessons import Lesson
from webapp.engine.errors import BadSave
from webapp.engine.text import whole_number
from webapp.errors import Missing
from webapp.games.game import load_game
from webapp.sentences import Text, msg
from webapp.web.guards import TokenConverter
from webapp.web.sessions import current_player


class Link(NamedTuple):
    url: str
    words: Text


def lesson_link(lesson: Lesson | None, game_id: str | None, **place: Any) -> Link | None:
    """`place` is a `hint` with its `turn`, or the move of a `review`."""
    if lesson is None:
        return None
    origin = {"game": game_id, **place} if game_id else {}
    return Link(url_for("course.lesson", lesson=lesson.id, **origin), lesson.title)


def origin() -> dict[str, Any]:
    """What this request's address says of the game that it came from."""
    game_id = request.args.get("game", "")
    if not re.fullmatch(TokenConverter.regex, game_id):
        return {}
    place = {name: whole_number(request.args.get(name, "")) for name in ("hint", "turn", "review")}
    return {"game": game_id, **place}


def way_back() -> Link | None:
    """None for someone else's game, as when a lesson's address was passed on."""
    if not (place := origin()):
        return None
    try:
        game_id = load_game(current_player(), place["game"]).id
    except (Missing, BadSave):
        return None
    if place["review"]:
        url = url_for("review.show", game_id=game_id, move=place["review"], _anchor="replay")
        return Link(url, msg("Back to the review"))
    url = url_for("games.show", game_id=game_id, hint=place["hint"], turn=place["turn"])
    return Link(url, msg("Back to the game"))
