"""Making a challenge: on a new board, from a finished game, or as a rematch."""

import secrets
import string
from typing import Any

from webapp import games
from webapp.challenges import access
from webapp.challenges.models import Challenge, new_entry, new_entry_id
from webapp.challenges.queries import challenges, entries
from webapp.engine import saved
from webapp.engine.board import SEED_BYTES, Board, Dealt, seeded
from webapp.engine.fields import read_board
from webapp.engine.playthrough import Playthrough, begin
from webapp.errors import Refusal, TooMany, WrongTime
from webapp.games import loading, marks
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import limits, receipts
from webapp.players.names import read_nickname
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg

MAX_BOARDS = 100
"""In one series."""
_TOKEN_LENGTH = 16
"""Letters and digits, which survive any chat program: 95 bits."""
_MOST_DEALS = 20


def on_board(player: Player, name: str, board: Board, key: str | None, *, chosen: bool) -> str:
    """Gives the token. The maker has no entry until they start, as everyone does."""
    name = read_nickname(name)
    limits.spend_a_challenge(player)
    start = games.preview(player, board).play if chosen else _fresh_start(player, board)
    with writing(player) as tx:
        challenge = _first_of_series(player, name, start, chosen=chosen)
        return _made_before(tx, player, challenge, key) or _add(tx, player, challenge, start)


def from_game(player: Player, name: str, game_id: str) -> str:
    """The game is carried in as its player's entry. It makes one challenge, however often asked."""
    game = games.load(player, game_id)
    assert game.row is not None
    if game.play.status == "playing":
        unfinished = msg("Finish this game first. Then you can challenge a friend to its board.")
        raise WrongTime(unfinished, code="game_not_over")
    if game.secret:
        secret = msg("This board is a secret while others in your class can still play it.")
        raise WrongTime(secret, code="secret_board")
    name = read_nickname(name)
    if earlier := access.made_from(player, game_id):
        return earlier
    limits.spend_a_challenge(player)
    start = begin(game.play.board, game.play.layout)
    with writing(player) as tx:
        # Locked, since the entry points at it.
        loading.get(tx, player.id, game_id, lock=True)
        challenge = _first_of_series(player, name, start, chosen=False)
        if earlier := entries.carried_into(tx, player.id, game_id):
            return earlier
        _add(tx, player, challenge, start)
        entry = new_entry(new_entry_id(), challenge, player, name, game.row)
        entries.add(tx, entry, game.row.saved)
        if entry.unmarked:
            marks.keep(tx, game.row)
    player.site.worker.wake()
    return challenge.id


def rematch(player: Player, token: str) -> str:
    """All who ask get the same one, so it is safe to repeat."""
    visit = access.visit(player, token)
    if visit.rematch_id:
        return visit.rematch_id
    access.check_unlocked(visit)
    if visit.challenge.number >= MAX_BOARDS:
        full = msg(
            "A challenge and its rematches can have at most {most} boards. Make a new challenge.",
            most=MAX_BOARDS,
        )
        raise TooMany(full, code="too_many_rematches")
    limits.spend_a_challenge(player)
    with reading(player) as tx:
        last = access.starting_position(tx, token)
    start = _fresh_start(player, _another_like(last.board))
    with access.changing(player, token) as (tx, visit):
        # Dealing held no lock, so someone else may have been quicker.
        if visit.rematch_id:
            return visit.rematch_id
        before = visit.challenge
        challenge = before._replace(**_about(start), number=before.number + 1, chosen=False)
        challenges.add(tx, challenge, saved.dump(start))
        challenges.note_use(tx, token, clock.now())
    return challenge.id


def _fresh_start(player: Player, board: Board) -> Playthrough:
    """Dealt again while the opening clears it, as on a board with few gophers it often does."""
    for _ in range(_MOST_DEALS):
        start = games.preview(player, board).play
        if start.status == "playing":
            break
        board = _another_like(board)
    return start


def _another_like(board: Board) -> Board:
    """A drawn board is of no kind, so it is followed by the game's default."""
    seed = secrets.token_bytes(SEED_BYTES)
    if isinstance(board, Dealt):
        return seeded(board.game, board.size, board.deal, seed)
    return read_board({"game": board.game}, seed, fixed=True)


def _first_of_series(player: Player, name: str, start: Playthrough, *, chosen: bool) -> Challenge:
    return Challenge(
        **_about(start),
        series_id=secrets.token_hex(8),
        number=1,
        chosen=chosen,
        maker_id=player.id,
        maker_name=name,
        version=0,
        used_at=clock.now(),
    )


def _about(start: Playthrough) -> dict[str, Any]:
    """A new token, and the fields that describe this board."""
    if start.status != "playing":
        cleared = msg("This board's opening clears all of it, so there is nothing left to play.")
        raise Refusal(cleared, code="bad_board")
    board, alphabet = start.board, string.ascii_letters + string.digits
    return {
        "id": "".join(secrets.choice(alphabet) for _ in range(_TOKEN_LENGTH)),
        "game": board.game,
        "preset": board.preset,
        "deal": board.deal if isinstance(board, Dealt) else None,
        "width": start.layout.width,
        "height": start.layout.height,
        "explored_at_start": start.view().progress,
    }


def _made_before(tx: Transaction, player: Player, new: Challenge, key: str | None) -> str | None:
    return receipts.earlier_result(
        tx,
        f"challenge:{player.id}",
        key,
        new_id=new.id,
        find=lambda token: token if challenges.visit(tx, token, player.id) else None,
    )


def _add(tx: Transaction, player: Player, challenge: Challenge, start: Playthrough) -> str:
    challenges.add(tx, challenge, saved.dump(start))
    return challenge.id
