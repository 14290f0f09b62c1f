"""Why a game was lost, and the lesson that would have helped.

With several lives, the blame goes to the latest one thrown away where a safer move was on offer,
then to lives paid for energy, then to any other blunder or poor guess, and only then to luck.
"""

from typing import Literal, NamedTuple

from webapp.coach.protocol import AVOIDABLE, Judgement, Verdict
from webapp.coach.review import Entry, Review
from webapp.course.lessons import Lesson, lesson_to_learn
from webapp.course.loss_proofs import last_chance_told, mistake_told
from webapp.engine.protocol import View
from webapp.games import solving
from webapp.games.game import Game
from webapp.players.player import Player
from webapp.sentences import Text

Cause = Literal["blunder", "gamble", "poor guess", "bad luck", "energy"]


class Loss(NamedTuple):
    cause: Cause
    entry: Entry
    """The move to learn from. Where there are several lives, it need not be the last."""
    view: View
    """What the player saw before it."""
    proof: Text | None
    lesson: Lesson | None
    """None where it is the rules that would have helped."""
    ran_out: bool
    """Some action was paid for with a life."""


def why_lost(player: Player, game: Game) -> Loss | None:
    """None while a review would tell too much, or if it cannot tell. Raises SolversBusy."""
    if game.play.status != "lost" or not game.reviewable:
        return None
    review = solving.review_of(player, game)
    ran_out = solving.view_at(player, game, game.play.turn - 1).facts.get("energy") == 0
    entry = _move_to_blame(review, ran_out=ran_out)
    if entry is None:
        entry = review.entries[review.deciding_turn - 1]
        view = solving.view_at(player, game, entry.turn - 1)
        return Loss("energy", entry, view, last_chance_told(view, entry), None, ran_out)
    if entry.judgement is None:
        return None
    view = solving.view_at(player, game, entry.turn - 1)
    proof = solving.ask_coach(player, mistake_told, game.name, view, entry)
    lesson = lesson_to_learn(game.name, entry.judgement)
    return Loss(_cause(entry.judgement), entry, view, proof, lesson, ran_out)


def _move_to_blame(review: Review, *, ran_out: bool) -> Entry | None:
    """None if it is the energy. Luck comes last, when no life went in any other way."""
    harmful = [
        (entry, judgement)
        for entry in reversed(review.entries)
        if (judgement := entry.judgement) and judgement.harmed
    ]
    for entry, judgement in harmful:
        if judgement.verdict in AVOIDABLE and judgement.better:
            return entry
    if ran_out:
        return None
    not_by_luck = (entry for entry, judgement in harmful if _cause(judgement) != "bad luck")
    return next(not_by_luck, review.entries[-1])


def _cause(judgement: Judgement) -> Cause:
    if judgement.verdict is Verdict.FORCED:
        return "poor guess" if judgement.better else "bad luck"
    return "blunder" if judgement.verdict is Verdict.BLUNDER else "gamble"
