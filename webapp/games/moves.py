"""Making moves and pencil marks: all or nothing, and stored before the answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from webapp.engine import actions, saved
from webapp.engine.actions import Action, Dealing
from webapp.engine.board import Board
from webapp.engine.grid import Layout
from webapp.engine.playthrough import LOG_ENTRY, Playthrough
from webapp.engine.text import read_number
from webapp.errors import UserError, WrongTime
from webapp.games import marks, queries
from webapp.games.game import Game, get_game
from webapp.games.models import GameRow, board_key
from webapp.games.new_games import start
from webapp.games.solving import layout_for
from webapp.infra.database import Transaction
from webapp.players import receipts
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import Text, msg

_CHECKING = "check_after_step"
_LONGEST_TIME = 2**32 - 1
"""All that a log entry can hold."""


class Moved(NamedTuple):
    before: Game | None
    """None when the request repeated an earlier one, and so did nothing."""
    after: Game
    stops: bool = False
    """In a chain, the moves after this one will not be made."""
    needless: Text | None = None
    """In a chain, why there was nothing to do."""


class _Undealt(Exception):
    def __init__(self, board: Board) -> None:
        self.board = board


def move(player: Player, game_id: str, dealing: Dealing, *, turn: str, key: str | None) -> Moved:
    """Makes all of an action's moves, or none. `turn`, if given, is the one that the player saw."""

    def apply(tx: Transaction, game: Game, action: Action) -> Moved:
        if receipts.earlier_result(tx, scope_of(game_id), key, new_id=game_id, find=lambda _: game):
            return Moved(None, game)
        if refused := _why_not_now(game, turn):
            raise refused
        return store(tx, game, action)

    return make(player, game_id, dealing, apply)


def make(
    player: Player,
    game_id: str,
    dealing: Dealing,
    apply: Callable[[Transaction, Game, Action], Moved],
) -> Moved:
    """Calls `apply` with the game locked."""

    def attempt(deal: Callable[[Board], Layout]) -> Moved:
        with writing(player) as tx:
            return apply(tx, get_game(tx, player.id, game_id, lock=True), dealing(deal))

    try:
        moved = attempt(_not_under_a_lock)
    except _Undealt as undealt:
        layout = layout_for(player, undealt.board)
        moved = attempt(lambda _: layout)
    if moved.after.play.status != "playing":
        player.site.worker.wake()
    return moved


def store(tx: Transaction, before: Game, action: Action) -> Moved:
    row, policy = before.row, before.policy
    assert row is not None
    for play in action(before.play, policy.game_time):
        if policy.timed_from_start and not before.play.turn:
            play = _timed_from(play, row.created_at)
        after = Game(play, policy)
        row = after.row = queries.change(tx, row, **_changes(tx, row, after))
        policy.on_move(tx, row, play)
    if row.status != "playing":
        marks.request(tx, row)
    return Moved(before, after)


def scope_of(game_id: str) -> str:
    """The scope of the receipt for a game's last move."""
    return f"move:{game_id}"


def pencil(player: Player, game_id: str, cell: str, mark: str, *, turn: str) -> Game:
    """It needs no receipt, since the same mark made twice is one mark."""
    with writing(player) as tx:
        game = get_game(tx, player.id, game_id, lock=True)
        assert game.row is not None
        if refused := _why_not_now(game, turn):
            raise refused
        play = actions.pencil(game.play, cell, mark)
        row = queries.change(tx, game.row, saved=saved.dump(play), updated_at=game.policy.now)
        return Game(play, game.policy, row)


def start_with(player: Player, dealt: Game, dealing: Dealing, key: str | None) -> Moved:
    """Makes a dealt board the player's own game, with its first action made."""
    action = dealing(lambda board: layout_for(player, board))
    play = action(dealt.play, dealt.policy.game_time)[-1]
    return Moved(dealt, start(player, Game(play, dealt.policy), key))


def start_with_pencil(player: Player, dealt: Game, cell: str, mark: str, key: str | None) -> Game:
    return start(player, Game(actions.pencil(dealt.play, cell, mark), dealt.policy), key)


def checks_after_steps(player: Player) -> bool:
    """Whether this browser wants Escape to check after each step."""
    return bool(player.values.get(_CHECKING))


def set_checks_after_steps(player: Player, wanted: bool) -> None:
    with writing(player):
        player.values[_CHECKING] = wanted


def _not_under_a_lock(board: Board) -> Layout:
    """A first dig deals the board. That can take a second, so it happens with no lock held."""
    raise _Undealt(board)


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
        changes["repeated"] = queries.has_seen_board(
            tx, row.session_id, board_key(play), besides=row.id
        )
    return changes


def _timed_from(play: Playthrough, started_at: int) -> Playthrough:
    """Adds the wait before the first move to each move's time, so that reviews agree with it."""
    wait = max(play.started_at - started_at, 0)
    log = b"".join(
        LOG_ENTRY.pack(verb, x, y, min(time + wait, _LONGEST_TIME))
        for verb, x, y, time in LOG_ENTRY.iter_unpack(play.log)
    )
    return play._replace(log=log, started_at=play.started_at - wait)
