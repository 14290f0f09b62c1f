"""A game's review as a page, as JSON, and as one frame for the page script."""

from contextlib import suppress
from typing import Any, NamedTuple

from flask import Response, make_response, render_template, request

from webapp import clock
from webapp.coach.protocol import Hint, Verdict
from webapp.coach.review import NOT_JUDGED, Entry, Review, explain
from webapp.engine.errors import Refusal
from webapp.engine.protocol import View
from webapp.engine.text import quoted, whole_number
from webapp.store.records import label_of
from webapp.web.board import Marks
from webapp.web.coaching.answers import hint_for, review_of, view_at
from webapp.web.coaching.marks import WHY, hint_marks, move_marks
from webapp.web.responses import json_response, wants_json
from webapp.web.sitting import Sitting


class Frame(NamedTuple):
    """The board as the player saw it before a move. One past the last move is the end."""

    number: int
    view: View
    entry: Entry | None
    explanation: str = ""
    lesson: Hint | None = None
    """The deduction that the player missed."""

    @property
    def marks(self) -> Marks:
        clues = hint_marks(self.lesson, WHY) if self.lesson else {}
        return {**clues, **move_marks(self.entry)} if self.entry else {}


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
        game=sitting.play.game,
        label=label_of(sitting.play.board),
        message=sitting.play.message,
        record=sitting.record,
        review=review,
        risky=[one for one in review.entries if one.judgement and one.judgement.risk],
        frame=frame,
        url=url,
        back_url=back_url,
        back_words=back_words,
        player=player,
        practice_url=practice_url,
    )
    return make_response(page)


def _frame(sitting: Sitting, review: Review) -> Frame:
    end, text = len(review.entries) + 1, request.args.get("move", "").strip()
    number = whole_number(text) if text else review.deciding_turn or end
    if number is None:
        raise Refusal(f"The move must be a whole number, not {quoted(text)}.")
    number = min(max(number, 1), end)
    view = view_at(sitting, number - 1)
    if number == end:
        return Frame(number, view, None)
    entry = review.entries[number - 1]
    return Frame(number, view, entry, _explanation(entry), _lesson(sitting, view, entry))


def _explanation(entry: Entry) -> str:
    if entry.judgement:
        return explain(entry.judgement)
    return NOT_JUDGED if entry.too_hard else "This kind of move takes no verdict."


def _lesson(sitting: Sitting, view: View, entry: Entry) -> Hint | None:
    judgement = entry.judgement
    if judgement and judgement.verdict in (Verdict.GAMBLE, Verdict.BLUNDER):
        with suppress(Refusal):
            hint = hint_for(sitting.play.board.game, view)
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
        "shown": {"move": frame.number, "rows": frame.view.rows},
    }


def _entry_json(entry: Entry) -> dict[str, Any]:
    judgement = entry.judgement
    return {
        "turn": entry.turn,
        "move": str(entry.move),
        "seconds": entry.time / clock.SECOND,
        "explanation": _explanation(entry),
        "better": str(judgement.better) if judgement and judgement.better else None,
        **{
            name: getattr(judgement, name) if judgement else None
            for name in ("verdict", "risk", "best_risk", "technique", "harmed")
        },
    }
