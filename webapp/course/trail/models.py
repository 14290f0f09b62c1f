"""What a learner has done at a stop, and what a game there is worth."""

from typing import NamedTuple

from webapp.engine.playthrough import Playthrough
from webapp.games.models import GameRow

WON, UNAIDED, FLAWLESS = 1, 2, 3
"""The stars for a win, for one without help, and for one that was all reasoned too."""
TRIES_BEFORE_MOVING_ON = 3


class Record(NamedTuple):
    stop: str
    stars: int = 0
    """The best so far."""
    earned: int = 0
    """The best in this session, leaving out what was copied between a person and their seat."""
    tries: int = 0
    """The games that have ended."""
    played_at: int = 0
    """When a game last began or ended."""

    @property
    def brought(self) -> bool:
        return self.stars > self.earned

    @property
    def given_up(self) -> bool:
        """It was lost so often that the trail leads past it."""
        return not self.stars and self.tries >= TRIES_BEFORE_MOVING_ON


def stars_for(play: Playthrough, row: GameRow, gambles: int | None) -> int:
    """`gambles` is from the game's mark, and None until that is made."""
    if play.status != "won":
        return 0
    if row.assisted or row.repeated:
        return WON
    return FLAWLESS if gambles == 0 and not first_bomb(play) else UNAIDED


def first_bomb(play: Playthrough) -> int | None:
    """Its turn. A review does not judge a bomb, but it skips the idea that the stop is about."""
    return next(
        (turn for turn, (move, _) in enumerate(play.moves(), 1) if move.verb == "bomb"), None
    )
