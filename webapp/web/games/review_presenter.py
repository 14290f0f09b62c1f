"""A game's review as a page, as JSON, and as one frame for the page script."""

from collections import ChainMap
from typing import Any

from flask import Response, request

from webapp import games
from webapp.coach.catalog import COACHES
from webapp.coach.comments import comment
from webapp.coach.review import Entry, Review
from webapp.engine.labels import label_of
from webapp.engine.text import read_number
from webapp.games import Game, Policy
from webapp.games.reviewing import Frame
from webapp.infra import clock
from webapp.sentences import Text
from webapp.web.board import Marks
from webapp.web.errors import page
from webapp.web.marks import layered, move_marks, proof_marks, way_out_marks
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player


def review_response(
    game: Game,
    *,
    url: str,
    back_url: str,
    back_words: Text,
    student_name: str | None = None,
    practice_url: str | None = None,
) -> Response:
    """Answers a GET of `url`, which has no query."""
    asked = request.args.get("move", "").strip()
    number = read_number("move", asked) if asked else None
    review, frame = games.review_at(current_player(), game, number)
    if wants_json():
        return json_response(_review_json(game, review, frame))
    practice = bool(game.row and game.row.practice)
    return page(
        "review/frame.html" if "frame" in request.args else "review.html",
        game=game.play.rules,
        label=label_of(game.play.board),
        message=game.play.message,
        assisted=game.assisted,
        practice=practice,
        copied_moves=practice and game.policy.mode == Policy.mode,
        review=review,
        risky=[one for one in review.entries if one.judgement and one.judgement.risk],
        frame=frame,
        marks=_marks(frame),
        explanation=frame.entry and comment(frame.entry),
        standing=COACHES[game.name].describe(frame.view),
        url=url,
        back_url=back_url,
        back_words=back_words,
        student_name=student_name,
        practice_url=practice_url,
    )


def _marks(frame: Frame) -> Marks:
    if frame.entry is None:
        return {}
    proofs = [proof_marks(proof) for proof in (frame.missed_proof, frame.why_unsafe) if proof]
    way_out = way_out_marks(frame.entry.last_chance) if frame.entry.last_chance else {}
    return layered(way_out, ChainMap(*proofs), move_marks(frame.entry))


def _review_json(game: Game, review: Review, frame: Frame) -> dict[str, Any]:
    return {
        "id": game.id,
        "game": game.name,
        "status": review.status,
        "accuracy": review.accuracy,
        "luck": review.luck,
        "seconds": review.seconds,
        "figures": dict(review.figures),
        "counts": review.counts,
        "not_judged": review.not_judged,
        "skills": [skill._asdict() | {"enough": skill.enough} for skill in review.skills],
        "deciding_turn": review.deciding_turn,
        "moves": list(map(_entry_json, review.entries)),
        "shown": {
            "move": frame.number,
            "rows": frame.view.rows,
            "why_unsafe": frame.why_unsafe._asdict() if frame.why_unsafe else None,
        },
    }


def _entry_json(entry: Entry) -> dict[str, Any]:
    judgement = entry.judgement
    return {
        "turn": entry.turn,
        "move": str(entry.move),
        "seconds": entry.time / clock.SECOND,
        "explanation": comment(entry),
        "better": str(judgement.better) if judgement and judgement.better else None,
        "way_out": list(map(str, entry.last_chance.way_out)) if entry.last_chance else None,
        **{
            name: getattr(judgement, name) if judgement else None
            for name in ("verdict", "risk", "best_risk", "technique", "harmed")
        },
    }
