"""Making a challenge, playing it, and looking after it."""

import secrets
import string
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from webapp.challenges import queries
from webapp.challenges.models import Challenge, Entry, Visit
from webapp.challenges.policy import ChallengePolicy
from webapp.engine import saved
from webapp.engine.board import Board, Dealt
from webapp.engine.playthrough import Playthrough, begin
from webapp.errors import Missing, NotAllowed, TooMany, WrongTime
from webapp.games import marks, new_games
from webapp.games.game import Game, game_if_any, get_game, load_game
from webapp.games.models import GameRow
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import limits, receipts
from webapp.players.names import name_in_use, name_key, read_nickname
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Grouped, msg, plural

LISTED_AT_HOME = 5
MAX_BOARDS = 100
"""In one series."""
_TOKEN_LENGTH = 16
"""Letters and digits, which survive any chat program: 95 bits."""
_REPEAT_WINDOW = clock.MINUTE


def nickname(player: Player) -> str:
    with reading(player) as tx:
        return queries.latest_nickname(tx, player.person_id)


def make_on_board(player: Player, name: str, board: Board, key: str | None, *, chosen: bool) -> str:
    """Gives the token. The maker has no entry until they start, as everyone does."""
    name = read_nickname(name)
    limits.spend_a_challenge(player)
    start = (
        new_games.preview(player, board).play if chosen else new_games.fresh_start(player, board)
    )
    with writing(player) as tx:
        challenge = _first_of_series(player, name, start, chosen=chosen)
        if earlier := receipts.earlier_result(
            tx,
            f"challenge:{player.id}",
            key,
            new_id=challenge.id,
            find=lambda token: token if queries.visit(tx, token, player.person_id) else None,
        ):
            return earlier
        queries.add(tx, challenge, saved.dump(start))
    return challenge.id


def make_from_game(player: Player, name: str, game_id: str) -> str:
    """The game is carried in as its player's entry. It makes one challenge, however often asked."""
    game = load_game(player, game_id)
    assert game.row is not None
    if game.play.status == "playing":
        unfinished = msg("Finish this game first. Then you can challenge a friend to its board.")
        raise WrongTime(unfinished, code="game_not_over")
    if game.secret:
        secret = msg("This board is a secret while others in your class can still play it.")
        raise WrongTime(secret, code="secret_board")
    name = read_nickname(name)
    if earlier := made_from(player, game_id):
        return earlier
    limits.spend_a_challenge(player)
    start = begin(game.play.board, game.play.layout)
    with writing(player) as tx:
        # Locked, since the entry points at it.
        get_game(tx, player.id, game_id, lock=True)
        challenge = _first_of_series(player, name, start, chosen=False)
        if earlier := queries.carried_into(tx, player.person_id, game_id):
            return earlier
        queries.add(tx, challenge, saved.dump(start))
        entry = _new_entry(secrets.token_hex(8), challenge, player, name, game.row)
        queries.add_entry(tx, entry, game.row.saved)
        if entry.unmarked:
            marks.keep(tx, game.row)
    player.site.worker.wake()
    return challenge.id


def made_from(player: Player, game_id: str) -> str | None:
    """The token of the player's challenge from this finished game, if they have made one."""
    with reading(player) as tx:
        return queries.carried_into(tx, player.person_id, game_id)


def _first_of_series(player: Player, name: str, start: Playthrough, *, chosen: bool) -> Challenge:
    return Challenge(
        **_board_fields(start),
        series_id=secrets.token_hex(8),
        number=1,
        chosen=chosen,
        maker_id=player.person_id,
        maker_name=name,
        version=0,
        used_at=clock.now(),
    )


def _board_fields(start: Playthrough) -> dict[str, Any]:
    """A new token, and the fields that describe this board."""
    new_games.check_playable(start)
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


# Opening its link, and playing.


def latest(player: Player, most: int = LISTED_AT_HOME) -> list[Challenge]:
    with reading(player) as tx:
        return queries.latest_of(tx, player.person_id, most)


def find_visit(player: Player, token: str) -> Visit:
    with reading(player) as tx:
        return _visit(tx, player, token)


def play(player: Player, token: str, typed_name: str, key: str | None) -> Game:
    """Started, or resumed under the name that it has."""
    visit = find_visit(player, token)
    if visit.own:
        with reading(player) as tx:
            return _resumed(tx, player, visit)
    name = read_nickname(typed_name)
    limits.spend_a_game(player)
    with _changing(player, token) as (tx, visit):
        if visit.own:
            return _resumed(tx, player, visit)
        challenge = visit.challenge
        entry_id = _id_for_entry(tx, challenge, name, key)
        _check_room(tx, player, challenge)
        _check_name_is_free(tx, player, challenge, name)
        start = _starting_position(tx, token)
        game = new_games.add_own(tx, player, start, ChallengePolicy(token), None)
        assert game.row is not None
        queries.add_entry(tx, _new_entry(entry_id, challenge, player, name, game.row))
        queries.note_use(tx, token, clock.now())
    return game


def _resumed(tx: Transaction, player: Player, visit: Visit) -> Game:
    _check_not_removed(visit)
    game_id = visit.own and visit.own.game_id
    if game := game_id and game_if_any(tx, player.id, game_id):
        return game
    used = msg("This browser has had its one try at this challenge, and that game is gone.")
    raise WrongTime(used, code="no_more_tries")


def _id_for_entry(tx: Transaction, challenge: Challenge, name: str, key: str | None) -> str:
    """A repeated start takes the place of the first.

    A newcomer's double click is two browsers to us, and only the second gets its cookie.
    """
    entry_id = secrets.token_hex(8)
    earlier = key and receipts.earlier_result(
        tx,
        f"entry:{challenge.id}:{key}",
        key,
        new_id=entry_id,
        find=lambda earlier_id: queries.find_entry(tx, challenge.id, earlier_id),
        kept_for=_REPEAT_WINDOW,
    )
    if earlier and earlier.name == name and not (earlier.turn or earlier.assisted):
        queries.forget_entry(tx, earlier.id)
        return earlier.id
    return entry_id


def _check_room(tx: Transaction, player: Player, challenge: Challenge) -> None:
    if queries.count_entries(tx, challenge.id) >= (most := player.site.settings.max_entries):
        full = plural(
            "This challenge is full: it can have {most} entry.",
            "This challenge is full: it can have {most} entries.",
            most,
            most=Grouped(most),
        )
        raise WrongTime(full, code="challenge_full")


def _check_name_is_free(tx: Transaction, player: Player, challenge: Challenge, name: str) -> None:
    """In the whole series, since its running score goes by names. The maker's is kept for them."""
    namesake = queries.entry_named(tx, challenge.series_id, name)
    if name_key(name) == name_key(challenge.maker_name):
        owner = challenge.maker_id
    else:
        owner = namesake.session_id if namesake else player.person_id
    if owner != player.person_id:
        raise name_in_use(name)


def _new_entry(
    entry_id: str, challenge: Challenge, player: Player, name: str, row: GameRow
) -> Entry:
    return Entry(
        id=entry_id,
        challenge_id=challenge.id,
        session_id=player.person_id,
        game_id=row.id,
        name=name,
        started_at=row.created_at,
        carried=row.mode_key != challenge.id,
        removed=False,
        gambles=None,
        status=row.status,
        turn=row.turn,
        progress=row.progress,
        elapsed=row.elapsed,
        assisted=bool(row.assisted),
        seen=bool(
            row.practice
            or row.repeated
            or (challenge.chosen and challenge.maker_id == player.person_id)
        ),
    )


def rematch(player: Player, token: str) -> str:
    """All who ask get the same one, so it is safe to repeat."""
    visit = find_visit(player, token)
    if visit.rematch_id:
        return visit.rematch_id
    check_unlocked(visit)
    if visit.challenge.number >= MAX_BOARDS:
        full = msg(
            "A challenge and its rematches can have at most {most} boards. Make a new challenge.",
            most=MAX_BOARDS,
        )
        raise TooMany(full, code="too_many_rematches")
    limits.spend_a_challenge(player)
    with reading(player) as tx:
        last = _starting_position(tx, token)
    start = new_games.fresh_start(player, new_games.another_like(last.board))
    with _changing(player, token) as (tx, visit):
        # Dealing held no lock, so someone else may have been quicker.
        if visit.rematch_id:
            return visit.rematch_id
        before = visit.challenge
        challenge = before._replace(**_board_fields(start), number=before.number + 1, chosen=False)
        queries.add(tx, challenge, saved.dump(start))
        queries.note_use(tx, token, clock.now())
    return challenge.id


def check_unlocked(visit: Visit) -> None:
    _check_not_removed(visit)
    if not visit.unlocked:
        locked = msg("Finish your own game in this challenge first.")
        raise WrongTime(locked, code="game_not_over")


def _check_not_removed(visit: Visit) -> None:
    if visit.own and visit.own.removed:
        raise WrongTime(
            msg("The maker of this challenge removed your entry."), code="no_more_tries"
        )


def _starting_position(tx: Transaction, token: str) -> Playthrough:
    if start := queries.start_of(tx, token):
        return saved.load(start)
    raise _no_such_challenge()


# Its maker removes an entry, or deletes it.


def boards_to_look_after(player: Player, visit: Visit) -> list[str]:
    """The tokens of the whole series, in order: a name on any board is in the running score."""
    _check_maker(visit)
    with reading(player) as tx:
        return [board.id for board in queries.of_series(tx, visit.challenge.series_id)]


def remove_entry(player: Player, token: str, entry_id: str) -> bool:
    """Whether it was still there. Its player keeps their game."""
    with _changing(player, token) as (tx, visit):
        _check_maker(visit)
        if entry := queries.find_entry(tx, token, entry_id):
            queries.mark_removed(tx, entry.id)
    return entry is not None


def delete(player: Player, token: str) -> None:
    """With all the boards of its series. The players keep their games."""
    with _changing(player, token) as (_, visit):
        _check_maker(visit)
    player.site.database.delete_in_batches([visit.challenge.series_id], queries.remove_series)


def _check_maker(visit: Visit) -> None:
    if not visit.is_maker:
        refused = msg("Only the browser that made this challenge can change it.")
        raise NotAllowed(refused, code="not_maker")


@contextmanager
def _changing(player: Player, token: str) -> Iterator[tuple[Transaction, Visit]]:
    """One change to a series at a time."""
    with writing(player) as tx:
        queries.note_change(tx, token)
        yield tx, _visit(tx, player, token)


def _visit(tx: Transaction, player: Player, token: str) -> Visit:
    if found := queries.visit(tx, token, player.person_id):
        return found
    raise _no_such_challenge()


def no_such_entry() -> Missing:
    gone = msg("This challenge has no such entry. It may have been removed.")
    return Missing(gone, code="no_such_entry")


def _no_such_challenge() -> Missing:
    gone = msg(
        "There is no challenge at this address. Check that all of the link was copied. "
        "It may also have been deleted, or have expired."
    )
    return Missing(gone, code="no_such_challenge")
