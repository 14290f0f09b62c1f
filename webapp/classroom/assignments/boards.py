"""An assignment's boards, each dealt when a student first reaches it."""

import hashlib
import secrets
from contextlib import suppress

from webapp import games
from webapp.classroom.assignments.models import Assignment
from webapp.engine import links
from webapp.engine.board import SEED_BYTES, Dealt, seeded
from webapp.engine.errors import NoFairBoard
from webapp.engine.playthrough import Playthrough
from webapp.players.player import Player
from webapp.sentences import msg

_SEEDS_TRIED = 20
"""At a custom size, some seeds give no board of the level, or one that its opening clears."""


def deal_board(player: Player, assignment: Assignment, number: int) -> Playthrough:
    """Never call this inside a transaction."""
    first = assignment.board
    if not isinstance(first, Dealt) or (assignment.named and number == 1):
        return games.deal(player, first).play
    source = first.seed if assignment.same else secrets.token_bytes(SEED_BYTES)
    for attempt in range(_SEEDS_TRIED):
        seed = hashlib.sha256(source + f" {number} {attempt}".encode()).digest()[:SEED_BYTES]
        with suppress(NoFairBoard):
            play = games.deal(player, _like(first, seed)).play
            if play.status == "playing":
                return play
    raise NoFairBoard(
        msg("No more boards of this size and level could be found. Tell your teacher.")
    )


def with_fresh_boards(assignment: Assignment) -> Assignment:
    """For a copy, whose students may have talked to the first class."""
    if assignment.lesson or assignment.named:
        return assignment._replace(guessable=assignment.named)
    first = assignment.board
    assert isinstance(first, Dealt)
    code = links.encode(_like(first, secrets.token_bytes(SEED_BYTES)))
    return assignment._replace(board_code=code, guessable=False)


def _like(board: Dealt, seed: bytes) -> Dealt:
    return seeded(board.game, board.size, board.deal, seed)
