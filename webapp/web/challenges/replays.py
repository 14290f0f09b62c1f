"""Routes for those who have finished: anyone's replay, and two games side by side."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import replays, service, standings
from webapp.coach.protocol import AVOIDABLE
from webapp.coach.review import Entry
from webapp.engine.catalog import GAMES
from webapp.errors import Refusal
from webapp.games.solving import view_at
from webapp.sentences import msg
from webapp.web.boards.close_ups import close_ups, needs_close_ups
from webapp.web.boards.marks import Mark, Marks, layered
from webapp.web.challenges.presenter import id_in, page_url, refused_on_the_page
from webapp.web.games.review import review_response
from webapp.web.responses import Json, json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("replays", __name__, url_prefix="/c/<token:token>")

_MARKS = (
    Mark("clue", label=msg("the first player’s move"), letter="A"),
    Mark("target", label=msg("the second player’s move"), letter="B"),
)


@blueprint.get("/entries/<token:entry_id>")
@refused_on_the_page
def show(token: str, entry_id: str) -> Response:
    player = current_player()
    entry, game = replays.replay(player, service.find_visit(player, token), entry_id)
    return review_response(
        game,
        url=url_for(".show", token=token, entry_id=entry_id),
        back_url=page_url(token),
        back_words=msg("Back to the challenge"),
        student_name=entry.name,
        assisted=bool(entry.assisted),
    )


@blueprint.get("/compare")
@refused_on_the_page
def compare(token: str) -> Response:
    player = current_player()
    visit = service.find_visit(player, token)
    service.check_unlocked(visit)
    assert visit.own is not None
    if not request.args.get("b"):
        raise Refusal(msg("To compare two games, give an entry’s id as {field}.", field="b"))
    one = id_in(request.args, "a") if request.args.get("a") else visit.own.id
    comparison = replays.compare(player, visit, one, id_in(request.args, "b"))
    parted = _parting_moves(comparison)
    if wants_json():
        return json_response(_comparison_json(comparison, parted))
    last_shared = next(
        (
            view_at(player, side.game, move.turn - 1)
            for side, move in zip(comparison.sides, parted, strict=True)
            if move
        ),
        None,
    )
    name, marks = visit.challenge.game, _marks(parted)
    large = last_shared and needs_close_ups(last_shared)
    return page(
        "challenges/compare.html",
        challenge=visit.challenge,
        game=GAMES[name],
        sides=comparison.sides,
        parting=comparison.parting,
        parted=parted,
        view=last_shared,
        marks=marks,
        close_ups=close_ups(name, last_shared, marks, marks) if last_shared and large else [],
        gambles=[_gambles(side) for side in comparison.sides],
        choices=[
            entry
            for entry in standings.table(player, visit).entries.values()
            if not entry.abandoned
        ],
    )


def _parting_moves(comparison: replays.Comparison) -> list[Entry | None]:
    turns = comparison.parting.turns if comparison.parting else (None, None)
    return [
        side.review.entries[turn - 1] if turn else None
        for side, turn in zip(comparison.sides, turns, strict=True)
    ]


def _marks(parted: list[Entry | None]) -> Marks:
    layers = []
    for move, mark in zip(parted, _MARKS, strict=True):
        if move and (cell := move.move.cell or (move.judgement.target if move.judgement else None)):
            layers.append({cell: mark})
    return layered(*layers)


def _gambles(side: replays.Side) -> list[Entry]:
    return [
        move
        for move in side.review.entries
        if move.judgement and move.judgement.verdict in AVOIDABLE
    ]


def _comparison_json(comparison: replays.Comparison, parted: list[Entry | None]) -> Json:
    return {
        "shared_moves": comparison.parting and comparison.parting.shared_moves,
        "sides": [
            {
                "id": side.entry.id,
                "name": side.entry.name,
                "status": side.review.status,
                "accuracy": side.review.accuracy,
                "counts": side.review.counts,
                "gambled_at": [gamble.turn for gamble in _gambles(side)],
                "parted": move
                and {
                    "turn": move.turn,
                    "move": str(move.move),
                    "verdict": move.judgement and move.judgement.verdict,
                },
            }
            for side, move in zip(comparison.sides, parted, strict=True)
        ],
    }
