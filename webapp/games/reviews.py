"""Reviewing a game move by move, and trying it again from any of them."""

from contextlib import suppress
from typing import NamedTuple

from webapp.coach.protocol import AVOIDABLE, Hint, Reason
from webapp.coach.review import Entry, Review
from webapp.engine.playthrough import rewind
from webapp.engine.protocol import View
from webapp.errors import Refusal
from webapp.games import solving
from webapp.games.game import Game, load_game
from webapp.games.new_games import add_own
from webapp.games.policy import Policy
from webapp.infra import clock
from webapp.players import limits
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import msg

_MOST_MISSES_TRIED = 3


class Frame(NamedTuple):
    """The board as its player saw it before a move. One past the last move is the end."""

    number: int
    view: View
    entry: Entry | None = None
    why_unsafe: Reason | None = None
    """The proof that a blunder was sure to go wrong."""
    missed_proof: Hint | None = None
    """The proof of the safe move that was there."""

    @property
    def has_proof(self) -> bool:
        return bool(self.why_unsafe or self.missed_proof)


def load_for_review(player: Player, game_id: str) -> Game:
    game = load_game(player, game_id)
    if refused := game.policy.why_no_review(game.play.status):
        raise refused
    return game


def review_at(player: Player, game: Game, number: int | None) -> tuple[Review, Frame]:
    """The review, open at a move: by default, the deciding one."""
    review = solving.review_of(player, game)
    end = len(review.entries) + 1
    number = min(max((review.deciding_turn or end) if number is None else number, 1), end)
    view = solving.view_at(player, game, number - 1)
    if number == end:
        return review, Frame(number, view)
    entry, why_unsafe, missed_proof = review.entries[number - 1], None, None
    judgement = entry.judgement
    if judgement and judgement.shows_why_unsafe:
        with suppress(Refusal):
            why_unsafe = solving.why_unsafe(player, game.name, view, entry.move)
    if judgement and judgement.verdict in AVOIDABLE:
        with suppress(Refusal):
            hint = solving.hint_for(player, game.name, view)
            missed_proof = hint if hint.technique and hint.move == judgement.better else None
    return review, Frame(number, view, entry, why_unsafe, missed_proof)


def teaching_moment(player: Player, game: Game) -> Frame | None:
    """A move that missed the weakest technique, with a proof if one has. Else the last slip."""
    review = solving.review_of(player, game)
    entries = review.misses(review.weakest.technique) if review.weakest else review.slips[-1:]
    first = None
    for entry in entries[:_MOST_MISSES_TRIED]:
        _, frame = review_at(player, game, entry.turn)
        if frame.has_proof:
            return frame
        first = first or frame
    return first


def practise(player: Player, original: Game, turn: int, key: str | None) -> Game:
    """A solo copy of a reviewable game, as it stood after `turn` moves."""
    limits.spend_a_game(player)
    play = player.solve(rewind, original.play, turn, clock.now())
    if play.status != "playing":
        raise Refusal(
            msg("At turn {turn} this game was already over. Choose an earlier turn.", turn=turn),
            code="game_over",
        )
    with writing(player) as tx:
        return add_own(tx, player, play, Policy(), key, practice=True)
