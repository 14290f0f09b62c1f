"""One move of a review, as the values of templates/review/frame.html."""

from collections import ChainMap
from functools import partial
from typing import Any

from webapp.coach.catalog import COACHES
from webapp.coach.comments import better_move, outcome_of
from webapp.coach.review import Review
from webapp.engine.labels import MoveName
from webapp.games import Game
from webapp.games.reviewing import Frame
from webapp.sentences import Text, msg, paragraph
from webapp.web.board import Marks
from webapp.web.marks import layered, move_marks, proof_marks, way_out_marks
from webapp.web.pointing import Part, cells_in, explain, lettered, letters_for


def frame_values(game: Game, review: Review, frame: Frame, *, preview: bool) -> dict[str, Any]:
    """With `preview`, the first proof is also given pictures of its own, for a small screen."""
    heading, outcome = _heading(review, frame), _outcome(game, review, frame)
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


def _heading(review: Review, frame: Frame) -> Text:
    if frame.entry is None:
        return msg("The end")
    move, last = MoveName(*frame.entry.move), len(review.entries)
    return msg("Move {number} of {last}: {move}", number=frame.number, last=last, move=move)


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
        (missed.deduction or missed.reason) if missed else None,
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
    proofs = [proof_marks(proof) for proof in (frame.missed_proof, frame.why_unsafe) if proof]
    way_out = way_out_marks(frame.entry.last_chance) if frame.entry.last_chance else {}
    return layered(way_out, ChainMap(*proofs), move_marks(frame.entry))
