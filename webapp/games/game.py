"""A game as one request has it: loading it, what may be shown, and what may be done."""

from functools import cached_property

from webapp.engine import saved
from webapp.engine.actions import controls_of, pencil_left
from webapp.engine.controls import Pencil
from webapp.engine.labels import label_of
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import View
from webapp.errors import Missing, WrongTime
from webapp.games import queries
from webapp.games.models import GameRow
from webapp.games.policy import Policy, policy_of
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import Text, msg


class Game:
    def __init__(self, play: Playthrough, policy: Policy, row: GameRow | None = None) -> None:
        self.play = play
        """It holds the layout. Show only `view` and `code`, so that nothing hidden can leak."""
        self.policy = policy
        self.row = row
        """None for a shared board that nobody has moved on yet."""

    @cached_property
    def view(self) -> View:
        return self.play.view(reveal=not self.secret)

    @property
    def pencil(self) -> Pencil:
        return pencil_left(self.play, self.view)

    @property
    def pencilled_view(self) -> View:
        """For drawing the player's own board, and nothing else."""
        view: View = controls_of(self.play).with_pencil(self.view, self.pencil)
        return view

    @property
    def id(self) -> str | None:
        return self.row.id if self.row else None

    @property
    def name(self) -> str:
        """Which game it is, as in "gopher"."""
        return self.play.board.game

    @property
    def label(self) -> Text:
        return self.policy.label or label_of(self.play.board)

    @property
    def secret(self) -> bool:
        return self.policy.keeps_secret(self.play.status)

    @property
    def code(self) -> str | None:
        return None if self.secret else self.play.code

    @property
    def elapsed(self) -> int:
        if self.policy.timed_from_start and self.row and not self.play.turn:
            return max(self.policy.game_time - self.row.created_at, 0)
        return self.play.elapsed(self.policy.game_time)

    @property
    def assisted(self) -> bool:
        return bool(self.row and self.row.assisted)

    @property
    def takes_moves(self) -> bool:
        return self.play.status == "playing" and not self.policy.why_no_moves()

    @property
    def reviewable(self) -> bool:
        return not self.policy.why_no_review(self.play.status)

    def why_no_hints(self) -> WrongTime | None:
        if closed := self.policy.why_no_moves():
            return closed
        if self.play.status != "playing":
            over = msg("This game is over, so there are no hints or odds to give.")
            return WrongTime(over, code="game_over")
        return self.policy.why_no_hints()


def load_game(player: Player, game_id: str) -> Game:
    with reading(player) as tx:
        return get_game(tx, player.id, game_id)


def get_game(tx: Transaction, session_id: str, game_id: str, *, lock: bool = False) -> Game:
    if game := game_if_any(tx, session_id, game_id, lock=lock):
        return game
    if queries.was_withdrawn(tx, session_id, game_id):
        deleted = msg(
            "Your teacher has deleted this assignment, and its games with it. "
            "Your other work is on your class's page."
        )
        raise Missing(deleted, code="no_such_game")
    raise Missing(
        msg(
            "There is no such game in this browser. It may have been left for a new board, or "
            "deleted. A game's address works only for its player; "
            "to send someone a board, use its Share link."
        ),
        code="no_such_game",
    )


def game_if_any(
    tx: Transaction, session_id: str, game_id: str, *, lock: bool = False
) -> Game | None:
    """Raises BadSave. With `lock`, neither the game nor its policy can change meanwhile."""
    row = queries.find(tx, session_id, game_id, lock=lock)
    if row and (policy := policy_of(tx, row, lock=lock)):
        return Game(saved.load(row.saved), policy, row)
    return None
