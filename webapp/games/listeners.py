"""For a layer above that must note each game which a browser starts for itself, of any kind."""

from collections.abc import Callable

from webapp.games.models import GameRow
from webapp.infra.database import Transaction
from webapp.players.player import Player

Listener = Callable[[Transaction, Player, GameRow], None]
AT_OWN_START: list[Listener] = []
"""Each is called in the transaction that stores the game."""


def at_own_start(listener: Listener) -> Listener:
    AT_OWN_START.append(listener)
    return listener
