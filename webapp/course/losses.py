"""Why a game was lost, and the lesson that would have helped."""

from typing import Literal, NamedTuple

from webapp import games
from webapp.coach.comments import comment
from webapp.coach.protocol import AVOIDABLE, Judgement, Verdict
from webapp.coach.review import Entry, Review
from webapp.course.lessons import Lesson
from webapp.course.matching import GUESSING, lesson_for
from webapp.engine.protocol import View
from webapp.games import Game, solving
from webapp.infra.solver_pool import SolversBusy
from webapp.players.player import Player
from webapp.sentences import Text

Cause = Literal["blunder", "gamble", "poor guess", "bad luck", "energy"]


class Loss(NamedTuple):
    cause: Cause
    entry: Entry
    """The move to learn from. Where there are several lives, it need not be the last."""
    view: View
    """What the player saw before it."""
    proof: Text
    lesson: Lesson | None


def why_lost(player: Player, game: Game) -> Loss | None:
    """None while a review would tell too much, or if the coach cannot say just now."""
    if game.play.status != "lost" or not game.reviewable:
        return None
    try:
        review = solving.review_of(player, game)
        return None if review.entries[-1].too_hard else _loss(player, game, review)
    except SolversBusy:
        return None


def _loss(player: Player, game: Game, review: Review) -> Loss:
    _, frame = games.review_at(player, game, _turn_to_learn_from(review))
    entry, view = frame.entry, frame.view
    assert entry is not None
    if not (_harmed(review.entries[-1]) and entry.judgement):
        return Loss("energy", entry, view, comment(entry), None)
    if entry.judgement.verdict is Verdict.FORCED:
        return Loss(_cause(entry.judgement), entry, view, comment(entry), GUESSING[game.name])
    if frame.why_unsafe:
        proof = frame.why_unsafe.text
    else:
        proof = frame.missed_proof.reason if frame.missed_proof else comment(entry)
    lesson = solving.ask_coach(player, lesson_for, game.name, view, entry.move)
    return Loss(_cause(entry.judgement), entry, view, proof, lesson)


def _turn_to_learn_from(review: Review) -> int:
    """A last guess is no bad luck if a life was thrown away before it."""
    last = review.entries[-1]
    if not _harmed(last):
        return review.deciding_turn
    thrown_away = (
        entry.turn
        for entry in reversed(review.entries)
        if entry.judgement and entry.judgement.harmed and entry.judgement.verdict in AVOIDABLE
    )
    return next(thrown_away, last.turn)


def _harmed(entry: Entry) -> bool:
    return bool(entry.judgement and entry.judgement.harmed)


def _cause(judgement: Judgement) -> Cause:
    if judgement.verdict is Verdict.FORCED:
        return "poor guess" if judgement.better else "bad luck"
    return "blunder" if judgement.verdict is Verdict.BLUNDER else "gamble"
