"""A game as a page, as JSON, and as a patch for the page script."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from flask import redirect, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.challenges import service as challenge_service
from webapp.coach.proofs.lines import pictures_in
from webapp.coach.protocol import Hint
from webapp.course.lessons import GUESSING, LESSONS, Lesson
from webapp.engine.actions import controls_of
from webapp.engine.board import Board, Dealt
from webapp.engine.controls import Walk
from webapp.engine.errors import NoFairBoard
from webapp.engine.fields import SIZE_FIELDS
from webapp.engine.grid import Cell, cell_at
from webapp.engine.playthrough import LOG_ENTRY, Playthrough, read_move
from webapp.engine.protocol import Move
from webapp.engine.text import whole_number
from webapp.errors import Refusal, UserError
from webapp.games import hints
from webapp.games.game import Game
from webapp.games.history import id_in_progress
from webapp.games.moves import checks_after_steps
from webapp.games.policy import Policy
from webapp.sentences import Text, msg
from webapp.web.boards.drawing import cell_id
from webapp.web.boards.marks import (
    HINT_STEPS,
    LOOK,
    MOVE,
    SELECTED,
    Mark,
    Marks,
    layered,
    odds_marks,
    target_marks,
)
from webapp.web.boards.pictures import lighting
from webapp.web.boards.pointing import Explanation, Part, cells_in, explain
from webapp.web.course.way_back import lesson_link
from webapp.web.forms import cell_in
from webapp.web.games.result import result_of
from webapp.web.responses import Json, json_response, page, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import board_url, public_url

_MAX_QR_CHARACTERS = 300
_ON_ROUTE = Mark("route", label=msg("on the route"))
_COUNTED = Mark("counted", label=msg("counted by the selected digit"))


class PageExtras(NamedTuple):
    """What a kind of play adds to its games' page."""

    banner: Markup | None = None
    badge: Text | None = None
    standing: Markup | None = None
    """What this kind of play adds to a finished game's result, such as stars."""
    foot: Markup | None = None
    """More of that, which is too tall to lie over a phone's board."""
    coach_note: Text | None = None
    """Why the coach offers nothing just now."""
    free_play: bool = True
    """The page offers new boards, and speaks of best times."""
    onward: tuple[str, Text] | None = None
    """Where a finished game leads, in place of a new board: a URL, and the button's words."""
    onward_posts: bool = False
    """That button starts something, so it is a form and not a link."""
    onward_fields: tuple[tuple[str, str], ...] = ()
    """What that form posts."""
    challenge_url: str | None = None
    """The challenge that this game is already in."""
    occasion: tuple[Text, str] | None = None
    """What a result for a chat calls this game, and the link that it ends with."""
    explored: float | None = None
    """The share that such a result shows, where it is not the share of the whole board."""
    streak_won: bool = False
    """This win counts in a streak that is still going, so the result offers a pass."""


ExtrasPresenter = Callable[[Game], PageExtras]
_EXTRAS: dict[str, ExtrasPresenter] = {}


def page_extras(policy: type[Policy]) -> Callable[[ExtrasPresenter], ExtrasPresenter]:
    """Decorates the function that gives the extras of this policy's games."""
    return lambda presenter: _EXTRAS.setdefault(policy.mode, presenter)


def game_json(game: Game) -> Json:
    view = game.view
    return {
        "id": game.id,
        "game": game.name,
        "status": view.status,
        "turn": game.play.turn,
        "width": view.width,
        "height": view.height,
        "rows": view.rows,
        "message": game.play.message,
        "link": _link(game),
        "seconds": game.elapsed / 1000,
        "assisted": game.assisted,
        "layout": view.layout.rows if view.layout else None,
        **view.facts,
        **_pencil_json(game),
    }


def own_url(game: Game) -> str:
    if game.id:
        return url_for("games.show", game_id=game.id)
    return url_for("links.show", code=game.code)


def started(game: Game) -> Response:
    """The answer to any post that starts or resumes a game."""
    if not wants_json():
        return to_page(game)
    response = json_response(game_json(game), 201)
    response.location = own_url(game)
    return response


def game_page(game: Game, error: UserError | None = None, *, from_coach: bool = False) -> Response:
    """An `error` is shown beside the board, or with `from_coach`, in the coach's panel."""
    play, url, link = game.play, own_url(game), _link(game)
    selected = cell_in(request.args.get("at", ""), game.view)
    marks, coaching = _coaching_of(game)
    if error and from_coach:
        coaching.update(error="", coach_error=error.message)
    checking = checks_after_steps(current_player())
    walk, of_selection = _selection(game, selected, checking) if selected else (None, {})
    return page(
        "games/play/page.html",
        error,
        game=play.rules,
        game_id=game.id,
        view=game.pencilled_view,
        turn=play.turn,
        message=play.message,
        elapsed=game.elapsed,
        takes_moves=game.takes_moves,
        reviewable=game.reviewable,
        assisted=game.assisted,
        practice=bool(game.row and game.row.practice),
        repeated=bool(game.row and game.row.repeated),
        in_progress=None if game.id else id_in_progress(current_player(), game),
        secret=game.secret,
        code=game.code,
        link=link,
        link_fits_qr=link and len(link) <= _MAX_QR_CHARACTERS,
        nickname=challenge_service.nickname(current_player()),
        own_url=url,
        # Cell links are relative, to keep pages small, unless the address bar shows another URL.
        cell_url="" if request.script_root + request.path == url else url,
        marks=layered(marks, of_selection),
        selected=selected,
        walk=walk,
        checking=checking,
        cell_moves=_moves_at(play, selected) if selected else [],
        typed=request.form.get("move", ""),
        typing="typed" in request.values,
        moved_on=moved_on_id(play),
        offer_classic=isinstance(error, NoFairBoard),
        new_board=_new_board_fields(play.board),
        result=result_of(game),
        # Last, since it may take a turn that others then wait for.
        extras=_extras_of(game),
        label=game.label,
        **coaching,
    )


def _pencil_json(game: Game) -> Json:
    pencil, width = game.pencil, game.view.width
    cells = {
        name: [cell_at(index, width) for index, mark in pencil if mark == name]
        for name in controls_of(game.play).pencil_marks
    }
    return {"pencil": cells} if cells else {}


def to_page(game: Game) -> Response:
    """After a typed move, the page keeps its field one Tab away."""
    return redirect(own_url(game) + "?typed" * ("typed" in request.form), 303)


def _extras_of(game: Game) -> PageExtras:
    over = game.play.status != "playing"
    made = challenge_service.made_from(current_player(), game.id) if game.id and over else None
    extras = _EXTRAS.get(game.policy.mode, lambda _game: PageExtras())(game)
    if made and not extras.challenge_url:
        return extras._replace(challenge_url=public_url("challenges.show", token=made))
    return extras


def _link(game: Game) -> str | None:
    code = game.code
    return board_url(code) if code else None


def moved_on_id(play: Playthrough) -> str:
    """The id of the cell that the last move named, if any."""
    last_only = play._replace(log=play.log[-LOG_ENTRY.size :])
    return next((cell_id(*move.cell) for move, _ in last_only.moves() if move.cell), "")


def _selection(game: Game, cell: Cell, checking: bool) -> tuple[Walk, Marks]:
    """The walk to a selected cell, and the marks for its route and for what its digit counts."""
    controls = controls_of(game.play)
    walk = controls.plan_walk(game.view, cell, checking=checking)
    route = dict.fromkeys(walk.route if game.takes_moves else (), _ON_ROUTE)
    counted = dict.fromkeys(controls.counted_by(game.view, cell), _COUNTED)
    return walk, layered(route, counted, {cell: SELECTED})


def _moves_at(play: Playthrough, cell: Cell) -> list[Move]:
    """The moves on this cell that the rules allow, which never depends on what is hidden."""
    allowed = []
    for verb in play.rules.VERBS:
        with suppress(Refusal):
            move = read_move(play, f"{verb} {cell}")
            play.rules.apply(play.layout, play.state, move)
            allowed.append(move)
    return allowed


def _new_board_fields(board: Board) -> dict[str, object]:
    """What to post for another board like this one."""
    if not isinstance(board, Dealt):
        return {"game": board.game}
    custom = dict(zip(SIZE_FIELDS, board.size, strict=True))
    size = {"preset": board.preset} if board.preset else custom
    return {"game": board.game, "deal": board.deal, **size}


def _coaching_of(game: Game) -> tuple[Marks, dict[str, Any]]:
    """The marks and the panel's values, for whatever help the player has asked for."""
    step, turn = (whole_number(request.args.get(name, "")) for name in ("hint", "turn"))
    with_hint = step in HINT_STEPS and turn == game.play.turn
    hint, odds, problem = hints.help_on_page(current_player(), game, with_hint=with_hint)
    of_odds, unmarked_risk = odds_marks(odds) if odds else ({}, None)
    told = _explained(game, hint, step, of_odds) if hint and step else None
    allows_hints = not game.why_no_hints()
    return told.marks if told else of_odds, {
        "allows_hints": allows_hints,
        "shows_odds": allows_hints and bool(game.row and game.row.shows_odds),
        "hint": hint,
        "hint_step": step,
        "hint_told": told,
        "hint_lesson": hint and lesson_link(_lesson_of(game, hint), game.id, hint=step, turn=turn),
        "unmarked_hint": bool(hint and step and not hinted_cells(hint, step)),
        "unmarked_risk": unmarked_risk,
        "coach_error": problem,
    }


def hinted_cells(hint: Hint, step: int) -> list[Cell]:
    """The marked cells of one stage of a hint. The first is the one to open the page on."""
    if step == MOVE and hint.target:
        return [hint.target]
    # Tab leads from the last of them to the button.
    looked_at = sorted(set(cells_in(hint.look)) & set(hint.clues), key=lambda c: (-c.y, -c.x))
    if step == LOOK:
        return looked_at
    return [cell for picture in pictures_in(hint.reason) for cell in picture.lit] or looked_at


def _explained(game: Game, hint: Hint, step: int, under: Marks) -> Explanation:
    """The stages asked for so far. Letters go by the order of the words, so none ever changes."""
    stages = (
        Part(msg("Where to look."), lighting(hint.look, hinted_cells(hint, LOOK))),
        Part(msg("Why."), hint.reason),
        Part(msg("The move."), hint.action),
    )
    marks = layered(under, target_marks(hint) if step == MOVE else {})
    return explain(game.name, game.view, *stages[:step], marks=marks, open_at_last_part=True)


def _lesson_of(game: Game, hint: Hint) -> Lesson | None:
    if hint.lesson:
        return LESSONS[hint.lesson]
    return GUESSING[game.name] if 0 < hint.risk < 1 else None
