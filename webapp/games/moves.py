"""Making moves and pencil marks: all or nothing, and stored before the answer."""

from typing import Any, NamedTuple

from webapp.engine import actions, saved
from webapp.engine.playthrough import LOG_ENTRY, Playthrough, board_to_deal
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
from webapp.sentences import msg

_CHECKING = "check_after_step"
_LONGEST_TIME = 2**32 - 1
"""All that a log entry can hold."""


class Moved(NamedTuple):
    before: Game | None
    """None when the request repeated the last one, and so did nothing."""
    after: Game


def move(
    player: Player,
    game_id: str,
    text: str,
    *,
    turn: str = "",
    key: str | None = None,
    checking: bool = False,
) -> Moved:
    """`turn`, if given, is the turn that the player was looking at."""
    moved = None
    with writing(player) as tx:
        game = get_game(tx, player.id, game_id, lock=True)
        to_deal = board_to_deal(game.play, text)
        if to_deal is None or _why_not_now(game, turn):
            action = actions.move(text, lambda _: game.play.layout, checking=checking)
            moved = _apply(tx, game, action, turn, key)
    if moved:
        return _followed_up(player, moved)
    assert to_deal
    # A first dig deals the board. That can take a second, so it happens with no lock held.
    layout = layout_for(player, to_deal)
    action = actions.move(text, lambda _: layout, checking=checking)
    return act(player, game_id, action, turn=turn, key=key)


def act(
    player: Player, game_id: str, action: actions.Action, *, turn: str, key: str | None
) -> Moved:
    """Makes all of the action's moves, or none."""
    with writing(player) as tx:
        moved = _apply(tx, get_game(tx, player.id, game_id, lock=True), action, turn, key)
    return _followed_up(player, moved)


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


def start_with(player: Player, dealt: Game, action: actions.Action, key: str | None) -> Game:
    """Makes a dealt board the player's own game, with its first action made."""
    return start(player, Game(action(dealt.play, dealt.policy.game_time)[-1], dealt.policy), key)


def start_with_move(
    player: Player, dealt: Game, text: str, key: str | None, *, checking: bool
) -> Game:
    action = actions.move(text, lambda board: layout_for(player, board), checking=checking)
    return start_with(player, dealt, action, key)


def start_with_pencil(player: Player, dealt: Game, cell: str, mark: str, key: str | None) -> Game:
    return start(player, Game(actions.pencil(dealt.play, cell, mark), dealt.policy), key)


def checks_after_steps(player: Player) -> bool:
    """Whether this browser wants Escape to check after each step."""
    return bool(player.values.get(_CHECKING))


def set_checks_after_steps(player: Player, wanted: bool) -> None:
    with writing(player):
        player.values[_CHECKING] = wanted


def _apply(
    tx: Transaction, before: Game, action: actions.Action, turn: str, key: str | None
) -> Moved:
    row, policy = before.row, before.policy
    assert row is not None
    if receipts.earlier_result(tx, f"move:{row.id}", key, new_id=row.id, find=lambda _id: before):
        return Moved(None, before)
    if refused := _why_not_now(before, turn):
        raise refused
    for play in action(before.play, policy.game_time):
        if policy.timed_from_start and not before.play.turn:
            play = _timed_from(play, row.created_at)
        after = Game(play, policy)
        row = after.row = queries.change(tx, row, **_changes(tx, row, after))
        policy.on_move(tx, row, play)
    if row.status != "playing":
        marks.request(tx, row)
    return Moved(before, after)


def _followed_up(player: Player, moved: Moved) -> Moved:
    if moved.after.play.status != "playing":
        player.site.worker.wake()
    return moved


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
