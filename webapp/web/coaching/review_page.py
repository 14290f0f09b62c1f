"""A game's review as a page, as JSON, and as one frame for the page script."""

from collections import ChainMap
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Response, make_response, render_template, request

from webapp.coach.catalog import COACHES
from webapp.coach.comments import comment
from webapp.coach.protocol import Hint, Reason, Verdict
from webapp.coach.review import Entry, Review
from webapp.engine.protocol import View
from webapp.engine.text import read_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.store.records import label_of
from webapp.web.board import Marks
from webapp.web.coaching.answers import hint_for, review_of, view_at, why_unsafe
from webapp.web.coaching.marks import layered, move_marks, proof_marks
from webapp.web.responses import json_response, wants_json
from webapp.web.sitting import Sitting


class Frame(NamedTuple):
    """The board as the player saw it before a move. One past the last move is the end."""

    number: int
    view: View
    entry: Entry | None
    explanation: str = ""
    why_unsafe: Reason | None = None
    """The proof that a blunder was sure to go wrong."""
    lesson: Hint | None = None
    """The proof of the safe move that the player missed."""

    @property
    def marks(self) -> Marks:
        proofs = [proof_marks(proof) for proof in (self.lesson, self.why_unsafe) if proof]
        return layered(ChainMap(*proofs), move_marks(self.entry)) if self.entry else {}


def review_page(
    sitting: Sitting,
    *,
    url: str,
    back_url: str,
    back_words: str,
    player: str | None = None,
    practice_url: str | None = None,
) -> Response:
    """Answers a GET of `url`, which has no query. `player` names whose game it is, to a teacher."""
    review = review_of(sitting)
    frame = _frame(sitting, review)
    if wants_json():
        return json_response(_review_json(sitting, review, frame))
    page = render_template(
        "coach/review_frame.html" if "frame" in request.args else "coach/review.html",
        game=sitting.play.rules,
        label=label_of(sitting.play.board),
        message=sitting.play.message,
        record=sitting.record,
        review=review,
        risky=[one for one in review.entries if one.judgement and one.judgement.risk],
        frame=frame,
        standing=COACHES[sitting.play.board.game].describe(frame.view),
        url=url,
        back_url=back_url,
        back_words=back_words,
        player=player,
        practice_url=practice_url,
    )
    return make_response(page)


def _frame(sitting: Sitting, review: Review) -> Frame:
    end, text = len(review.entries) + 1, request.args.get("move", "").strip()
    number = read_number("the move", text) if text else review.deciding_turn or end
    number = min(max(number, 1), end)
    view = view_at(sitting, number - 1)
    if number == end:
        return Frame(number, view, None)
    entry, game = review.entries[number - 1], sitting.play.board.game
    reason, lesson = _why_unsafe(game, view, entry), _lesson(game, view, entry)
    return Frame(number, view, entry, comment(entry), reason, lesson)


def _why_unsafe(game: str, view: View, entry: Entry) -> Reason | None:
    if entry.judgement and entry.judgement.verdict is Verdict.BLUNDER:
        with suppress(Refusal):
            return why_unsafe(game, view, entry.move)
    return None


def _lesson(game: str, view: View, entry: Entry) -> Hint | None:
    judgement = entry.judgement
    if judgement and judgement.verdict in (Verdict.GAMBLE, Verdict.BLUNDER):
        with suppress(Refusal):
            hint = hint_for(game, view)
            if hint.technique and hint.move == judgement.better:
                return hint
    return None


def _review_json(sitting: Sitting, review: Review, frame: Frame) -> dict[str, Any]:
    return {
        "id": sitting.record.id if sitting.record else None,
        "game": sitting.play.board.game,
        "status": review.status,
        "accuracy": review.accuracy,
        "luck": review.luck,
        "seconds": review.seconds,
        "figures": dict(review.figures),
        "counts": review.counts,
        "not_judged": review.not_judged,
        "skills": [skill._asdict() for skill in review.skills],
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
        **{
            name: getattr(judgement, name) if judgement else None
            for name in ("verdict", "risk", "best_risk", "technique", "harmed")
        },
    }
