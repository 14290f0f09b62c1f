"""A finished game's review, as a page and as JSON, and trying it again from any move."""

from functools import partial
from typing import Any

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.coach.catalog import COACHES
from webapp.coach.comments import better_move, comment, outcome_of
from webapp.coach.proofs.lines import beyond
from webapp.coach.review import Entry, Review
from webapp.coach.scores import Skill, Tries
from webapp.course.lessons import LESSONS, lesson_to_learn
from webapp.engine.text import read_number
from webapp.games import reviews
from webapp.games.game import Game
from webapp.games.policy import Policy
from webapp.games.reviews import Frame, teaching_moment
from webapp.infra import clock
from webapp.sentences import Text, msg, paragraph
from webapp.web.boards.marks import Marks, layered, move_marks, way_out_marks
from webapp.web.boards.pointing import Part, cells_in, explain, lettered, letters_for
from webapp.web.course.way_back import Link, lesson_link
from webapp.web.forms import request_key
from webapp.web.games.presenter import started
from webapp.web.games.reels import heading_of, reel_json
from webapp.web.responses import Json, json_response, page, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("review", __name__)
redirect_gets(blueprint, "/games/<token:game_id>/practice", to="review.show")


@blueprint.get("/games/<token:game_id>/review")
def show(game_id: str) -> Response:
    return review_response(
        reviews.load_for_review(current_player(), game_id),
        url=url_for(".show", game_id=game_id),
        back_url=url_for("games.show", game_id=game_id),
        back_words=msg("Back to the game"),
        practice_url=url_for(".practice", game_id=game_id),
        own_id=game_id,
    )


@blueprint.post("/games/<token:game_id>/practice")
def practice(game_id: str) -> Response:
    player, form = current_player(), request.form
    original = reviews.load_for_review(player, game_id)
    turn = read_number("turn", form.get("turn", "").strip() or "0")
    return started(reviews.practise(player, original, turn, request_key(form)))


def review_response(
    game: Game,
    *,
    url: str,
    back_url: str,
    back_words: Text,
    student_name: str | None = None,
    practice_url: str | None = None,
    assisted: bool = False,
    own_id: str | None = None,
) -> Response:
    """Answers a GET of `url`, which has no query. The page opens on a proof that was missed.

    `assisted` is for a copy of a game, which has no row to say so. `own_id` is for the
    viewer's own game, to which a lesson can lead back.
    """
    asked = request.args.get("move", "").strip()
    number = read_number("move", asked) if asked else None
    if "reel" in request.args:
        return json_response(reel_json(game, number or 1))
    player, whole = current_player(), not wants_json() and "frame" not in request.args
    moment = teaching_moment(player, game) if whole else None
    opens_on_proof = False
    if number is None and moment and moment.has_proof:
        number, opens_on_proof = moment.number, True
    review, frame = reviews.review_at(player, game, number)
    if wants_json():
        return json_response(_review_json(game, review, frame))
    shown = _frame_values(game, review, frame, preview=opens_on_proof)
    shown.update(game=game.play.rules, review=review, practice_url=practice_url)
    shown["move_lesson"] = _lesson(game, frame, own_id)
    if not whole:
        return page("games/review/frame.html", **shown)
    practice = bool(game.row and game.row.practice)
    return page(
        "games/review/page.html",
        label=game.label,
        assisted=assisted or game.assisted,
        practice=practice,
        copied_moves=practice and game.policy.mode == Policy.mode,
        risky=[one for one in review.entries if one.judgement and one.judgement.risk],
        moment=moment,
        lesson=_lesson(game, moment, own_id),
        url=url,
        back_url=back_url,
        back_words=back_words,
        student_name=student_name,
        **shown,
    )


def _lesson(game: Game, frame: Frame | None, own_id: str | None) -> Link | None:
    if not (frame and frame.entry and frame.entry.judgement):
        return None
    lesson = lesson_to_learn(game.name, frame.entry.judgement)
    return lesson_link(lesson, own_id, review=frame.number)


def skill_json(skill: Skill) -> Json:
    return {"technique": skill.technique} | tries_json(skill)


def tries_json(tries: Tries) -> Json:
    figures = {name: getattr(tries, name) for name in ("made", "missed", "lucky", "enough")}
    return figures | {"accuracy": tries.accuracy if tries.chances else None}


def _review_json(game: Game, review: Review, frame: Frame) -> Json:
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
        "skills": list(map(skill_json, review.skills)),
        "deciding_turn": review.deciding_turn,
        "moves": list(map(_entry_json, review.entries)),
        "shown": {
            "move": frame.number,
            "rows": frame.view.rows,
            "why_unsafe": frame.why_unsafe._asdict() if frame.why_unsafe else None,
        },
    }


def _entry_json(entry: Entry) -> Json:
    judgement = entry.judgement
    return {
        "turn": entry.turn,
        "move": str(entry.move),
        "seconds": entry.time / clock.SECOND,
        "explanation": paragraph(comment(entry), _where_it_is_taught(entry)),
        "better": str(judgement.better) if judgement and judgement.better else None,
        "way_out": list(map(str, entry.last_chance.way_out)) if entry.last_chance else None,
        **{
            name: getattr(judgement, name) if judgement else None
            for name in ("verdict", "risk", "best_risk", "technique", "lesson", "harmed")
        },
    }


def _where_it_is_taught(entry: Entry) -> Text | None:
    if not (entry.judgement and entry.judgement.lesson):
        return None
    return msg(
        "The lesson “{title}” teaches the idea.", title=LESSONS[entry.judgement.lesson].title
    )


def _frame_values(game: Game, review: Review, frame: Frame, *, preview: bool) -> dict[str, Any]:
    """With `preview`, the first proof is also given pictures of its own, for a small screen."""
    heading, outcome = heading_of(review, frame.entry), _outcome(game, review, frame)
    standing = COACHES[game.name].describe(frame.view)
    letters = letters_for(cells_in(paragraph(heading, outcome, standing)))
    proofs, marks = [part for part in _proofs(frame) if part.text], _marks(frame)
    told = partial(explain, game.name, frame.view, letters=letters, marks=marks)
    return {
        "frame": frame,
        "heading": lettered(heading, letters),
        "outcome": lettered(outcome, letters) if outcome else None,
        "standing": lettered(standing, letters),
        "explanation": told(*proofs),
        "preview": told(_with_its_move(frame, proofs[0]), boardless=True) if preview else None,
    }


def _outcome(game: Game, review: Review, frame: Frame) -> Text:
    entry, unfinished = frame.entry, review.status == "playing"
    if entry is None:
        return msg("This game was not finished.") if unfinished else game.play.message
    ended_it = not (entry.judgement or unfinished) and entry.turn == len(review.entries)
    return paragraph(outcome_of(entry), game.play.message if ended_it else None)


def _proofs(frame: Frame) -> list[Part]:
    """The proof that was missed comes first, so that a link to the move opens on it."""
    if frame.entry is None:
        return []
    why, missed = frame.why_unsafe, frame.missed_proof
    judgement, chance = frame.entry.judgement, frame.entry.last_chance
    better = paragraph(
        beyond(missed.deduction or missed.reason, why and why.text) if missed else None,
        better_move(judgement) if judgement else None,
    )
    return [
        Part(msg("Why it had to go wrong."), why.text if why else None),
        Part(msg("How to find a safe move.") if missed else msg("A better move."), better),
        Part(
            msg("Follow the numbered way out.") if chance and chance.route else None,
            chance.text if chance else None,
        ),
    ]


def _with_its_move(frame: Frame, proof: Part) -> Part:
    title = paragraph(msg("Move {number}.", number=frame.number), proof.title)
    return Part(title, proof.text)


def _marks(frame: Frame) -> Marks:
    if frame.entry is None:
        return {}
    way_out = way_out_marks(frame.entry.last_chance) if frame.entry.last_chance else {}
    return layered(way_out, move_marks(frame.entry))
