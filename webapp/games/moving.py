"""Making a move: all or nothing, and stored before it is answered."""

from typing import Any, NamedTuple

from webapp.engine import saved
from webapp.engine.grid import Layout
from webapp.engine.playthrough import advance, board_to_deal, read_move
from webapp.engine.text import read_number
from webapp.errors import UserError, WrongTime
from webapp.games import loading, queries
from webapp.games.game import Game
from webapp.games.row import GameRow, board_key
from webapp.games.solving import layout_for
from webapp.infra.database import Transaction
from webapp.players import receipts
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import msg


class Moved(NamedTuple):
    before: Game | None
    """None when the request repeated the last one, and so did nothing."""
    after: Game


def move(
    player: Player, game_id: str, text: str, *, turn: str = "", key: str | None = None
) -> Moved:
    """`turn`, if given, is the turn that the player was looking at."""
    with writing(player) as tx:
        game = loading.get(tx, player.id, game_id, lock=True)
        to_deal = board_to_deal(game.play, text)
        if to_deal is None or _why_not_now(game, turn):
            return _apply(tx, game, text, turn, key, game.play.layout)
    # A first dig deals the board. That can take a second, so it happens with no lock held.
    layout = layout_for(player, to_deal)
    with writing(player) as tx:
        return _apply(tx, loading.get(tx, player.id, game_id, lock=True), text, turn, key, layout)


def _apply(
    tx: Transaction, before: Game, text: str, turn: str, key: str | None, layout: Layout
) -> Moved:
    row, policy = before.row, before.policy
    assert row is not None
    if receipts.earlier_result(tx, f"move:{row.id}", key, new_id=row.id, find=lambda _id: before):
        return Moved(None, before)
    if refused := _why_not_now(before, turn):
        raise refused
    play = advance(before.play, read_move(before.play, text), policy.game_time, lambda _: layout)
    after = Game(play, policy)
    after.row = queries.change(tx, row, **_changes(tx, row, after))
    policy.on_move(tx, after.row, play)
    return Moved(before, after)


def _why_not_now(game: Game, turn: str) -> UserError | None:
    if closed := game.policy.why_no_moves():
        return closed
    if turn.strip() and (seen := read_number("turn", turn)) != game.play.turn:
        stale = msg(
            "That move was meant for turn {seen}, but the game is at turn {turn}, perhaps "
            "from another tab. It was not applied. Look at the board again, then move.",
            seen=seen,
            turn=game.play.turn,
        )
        return WrongTime(stale, code="stale_turn")
    return None


def _changes(tx: Transaction, row: GameRow, after: Game) -> dict[str, Any]:
    play, progress, now = after.play, after.view.progress, after.policy.now
    changes: dict[str, Any] = {
        "turn": play.turn,
        "progress": progress,
        "elapsed": play.moved_at - play.started_at,
        "updated_at": now,
        "explored_at": now if progress > row.progress else row.explored_at,
        "saved": saved.dump(play),
    }
    if row.board_key is None:
        changes["board_key"] = board_key(play)
    if play.status != "playing":
        changes["status"] = play.status
        changes["repeated"] = queries.has_another_on_board(tx, row, board_key(play))
    return changes
