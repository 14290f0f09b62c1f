"""The boards of an assignment, each dealt when a student reaches it."""

import hashlib
import secrets
from contextlib import suppress

from webapp.classroom.assignments.models import Assignment
from webapp.coach.gopher.three_bv import digs_left
from webapp.engine.board import SEED_BYTES, Dealt, seeded
from webapp.engine.errors import NoFairBoard
from webapp.engine.gopher import GopherView
from webapp.engine.playthrough import Playthrough
from webapp.games import new_games
from webapp.players import limits
from webapp.players.player import Player
from webapp.sentences import msg

_SEEDS_TRIED = 20
"""At a custom size, some seeds give no board of the level, or one that its opening clears."""
_FEWEST_DIGS = 10
"""With fewer, blind digs now and then all fall on provable cells, and pass for reasoning."""
_SEEDS_PASSED_OVER = 8
"""A tiny or sparse size may deal only short boards."""


def deal_board(player: Player, assignment: Assignment, number: int) -> Playthrough:
    """Never call this inside a transaction."""
    first = assignment.board
    limits.spend_a_game(player)
    if not isinstance(first, Dealt) or (assignment.named and number == 1):
        return new_games.preview(player, first).play
    source = first.seed if assignment.same else secrets.token_bytes(SEED_BYTES)
    # Shared boards must stay the same even if the teacher adds or drops the wins.
    choosy = assignment.wins and not assignment.same
    for attempt in range(_SEEDS_TRIED):
        seed = hashlib.sha256(source + f" {number} {attempt}".encode()).digest()[:SEED_BYTES]
        with suppress(NoFairBoard):
            play = new_games.preview(player, seeded(first.game, first.size, first.deal, seed)).play
            passed_over = choosy and attempt < _SEEDS_PASSED_OVER and is_short(play)
            if play.status == "playing" and not passed_over:
                return play
    raise NoFairBoard(
        msg("No more boards of this size and level could be found. Tell your teacher.")
    )


def is_short(start: Playthrough) -> bool:
    view = start.view()
    return isinstance(view, GopherView) and digs_left(start.layout, view) < _FEWEST_DIGS
