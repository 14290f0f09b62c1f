"""Any turn of a game on demand, without replaying all that came before it."""

import hashlib
from collections.abc import Collection, Hashable
from itertools import chain, islice

from webapp.engine.playthrough import LOG_ENTRY, Playthrough, advance, replay
from webapp.engine.protocol import View

MOST_CHECKPOINTS = 100
FEWEST_TURNS_BETWEEN = 16


class Timeline:
    def __init__(self, play: Playthrough) -> None:
        self._play = play
        self._stride = max(FEWEST_TURNS_BETWEEN, play.turn // MOST_CHECKPOINTS + 1)
        # Without their logs, which would each repeat most of the game's.
        self._checkpoints = [
            past._replace(log=b"") for _, past in replay(play) if past.turn % self._stride == 0
        ]

    def view(self, turn: int) -> View:
        """What the player saw after this many moves."""
        checkpoint, ahead = divmod(turn, self._stride)
        past = self._checkpoints[checkpoint]
        log = self._play.log[(turn - ahead) * LOG_ENTRY.size : turn * LOG_ENTRY.size]
        for move, _ in self._play._replace(log=log).moves():
            past = advance(past, move, 0, lambda _board: self._play.layout)
        return past.view(reveal=False)


def positions_before(play: Playthrough, turns: Collection[int]) -> dict[int, bytes]:
    """A digest of the evidence that the player had before each of these moves."""
    return {
        past.turn + 1: hashlib.blake2s(past.view().evidence.encode(), digest_size=8).digest()
        for _, past in replay(play)
        if past.turn + 1 in turns
    }


def changes(play: Playthrough, turns: range, reveal: bool) -> list[dict[int, Hashable]]:
    """The tiles that are new at each of these turns, by index. At the first, that is all of them.

    `reveal` is for the view after the last move.
    """
    found: list[dict[int, Hashable]] = []
    before: list[Hashable] = []
    for _, past in islice(replay(play), turns.start, turns.stop):
        tiles = list(chain(*past.view(reveal=reveal and past.turn == play.turn).tiles))
        found.append({at: new for at, new in enumerate(tiles) if not before or new != before[at]})
        before = tiles
    return found
