"""Dealing a board, and making a game of it."""

import secrets
from collections.abc import Callable

from webapp.engine import saved
from webapp.engine.board import SEED_BYTES, Board, Dealt, seeded
from webapp.engine.fields import read_board
from webapp.engine.playthrough import Playthrough, begin
from webapp.errors import Refusal, TooMany
from webapp.games import marks, queries, restarts
from webapp.games.game import Game, game_if_any
from webapp.games.listeners import AT_OWN_START
from webapp.games.models import GameRow, board_key
from webapp.games.policy import Policy
from webapp.games.solving import layout_for
from webapp.infra.database import Transaction
from webapp.players import limits, receipts
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import Grouped, msg, plural

Occasion = Callable[[Player, Board], Policy | None]
_OCCASIONS: list[Occasion] = []
_MOST_DEALS = 20


def occasion(policy_for: Occasion) -> Occasion:
    """Decorates a function that gives the terms of a special board, however a player came by it."""
    _OCCASIONS.append(policy_for)
    return policy_for


def preview(player: Player, board: Board) -> Game:
    """The board at its start. Nothing is stored or counted."""
    return Game(begin(board, layout_for(player, board)), Policy())


def deal(player: Player, board: Board) -> Game:
    """The same, counted as a new game. It can take long, so never call it in a transaction."""
    limits.spend_a_game(player)
    return preview(player, board)


def fresh_start(player: Player, board: Board) -> Playthrough:
    """Dealt again while the opening clears it, as on a board with few gophers it often does."""
    for _ in range(_MOST_DEALS):
        start = preview(player, board).play
        if start.status == "playing":
            break
        board = another_like(board)
    return start


def another_like(board: Board) -> Board:
    """A drawn board is of no kind, so it is followed by the game's default."""
    seed = secrets.token_bytes(SEED_BYTES)
    if isinstance(board, Dealt):
        return seeded(board.game, board.size, board.deal, seed)
    return read_board({"game": board.game}, seed, fixed=True)


def check_playable(start: Playthrough) -> None:
    if start.status != "playing":
        cleared = msg("This board's opening clears all of it, so there is nothing left to play.")
        raise Refusal(cleared, code="bad_board")


def start(
    player: Player, dealt: Game, key: str | None, *, replaces: str = "", turn: int | None = None
) -> Game:
    """Makes a dealt board the player's own game, in place of one that was seen at `turn`."""
    with writing(player) as tx:
        if replaces:
            restarts.give_up(tx, player, replaces, turn)
        game = add_own(tx, player, dealt.play, None, key)
    if game.play.status != "playing":
        player.site.worker.wake()
    return game


def add_own(
    tx: Transaction,
    player: Player,
    play: Playthrough,
    policy: Policy | None,
    key: str | None,
    *,
    practice: bool = False,
) -> Game:
    """A new game in the browser's session, or the last one if `key` repeats its start.

    With no `policy` it is a solo game, unless it is the first try at the board of an `occasion`.
    """
    special = None if practice else _first_try_at_an_occasion(tx, player, play)
    policy = policy or special or Policy()
    row = _new_row(player.person_id, play, policy, practice)
    earlier = receipts.earlier_result(
        tx,
        f"start:{player.id}",
        key,
        new_id=row.id,
        find=lambda game_id: game_if_any(tx, player.id, game_id),
    )
    if earlier:
        return earlier
    if (count := queries.count(tx, player.id)) >= (most := player.site.settings.max_games):
        full = plural(
            "You have {games} game, and the limit is {most}. "
            "Delete it on the history page to start another.",
            "You have {games} games, and the limit is {most}. "
            "Delete some on the history page to start another.",
            count,
            games=Grouped(count),
            most=Grouped(most),
        )
        raise TooMany(full, code="too_many_games")
    game = _store(tx, player, play, policy, row)
    for listener in AT_OWN_START:
        listener(tx, player, row)
    if special and special.mode != policy.mode:
        # It is that first try too, as in a friend's challenge on today's board.
        special.on_start(tx, player, row)
    return game


def add_held(
    tx: Transaction, player: Player, session_id: str, play: Playthrough, policy: Policy
) -> Game:
    """A new game in a session that the player holds. The feature limits how many."""
    row = _new_row(session_id, play, policy, False)
    if row.deal and row.board_key:
        # The player will still know this board when the session has gone to someone else.
        queries.remember_board(tx, player.id, row.board_key)
    return _store(tx, player, play, policy, row)


def _first_try_at_an_occasion(tx: Transaction, player: Player, play: Playthrough) -> Policy | None:
    policy = next(filter(None, (policy_for(player, play.board) for policy_for in _OCCASIONS)), None)
    return policy if policy and not queries.has_seen_board(tx, player.id, board_key(play)) else None


def _store(
    tx: Transaction, player: Player, play: Playthrough, policy: Policy, row: GameRow
) -> Game:
    if row.status != "playing":
        row = row._replace(repeated=queries.has_seen_board(tx, row.session_id, row.board_key))
    queries.add(tx, row)
    policy.on_start(tx, player, row)
    if row.status != "playing":
        marks.request(tx, row)
    return Game(play, policy, row)


def _new_row(session_id: str, play: Playthrough, policy: Policy, practice: bool) -> GameRow:
    return GameRow(
        id=secrets.token_hex(8),
        session_id=session_id,
        mode=policy.mode,
        mode_key=policy.key,
        game=play.board.game,
        preset=play.board.preset,
        deal=play.board.deal if isinstance(play.board, Dealt) else None,
        width=play.layout.width,
        height=play.layout.height,
        board_key=board_key(play),
        practice=practice,
        assisted=False,
        shows_odds=False,
        repeated=False,
        status=play.status,
        turn=play.turn,
        progress=play.view(reveal=False).progress,
        elapsed=play.moved_at - play.started_at,
        created_at=policy.now,
        updated_at=policy.now,
        explored_at=policy.now,
        saved=saved.dump(play),
    )
