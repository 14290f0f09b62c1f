"""What differs between kinds of play. The service asks a policy, and knows no feature."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.errors import WrongTime
from webapp.games.models import GameRow
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg

if TYPE_CHECKING:
    from webapp.games.marks import Mark


class Policy:
    """The terms of one game at one moment. These are solo play's; a feature overrides some."""

    mode: ClassVar[str] = "solo"
    """Stored with each game, so it never changes."""
    timed_from_start: ClassVar[bool] = False
    """The clock runs from when the game is made, and not from its first move."""

    def __init__(self, key: str | None = None) -> None:
        self.key = key
        """Stored too, and given back to `load`."""
        self.now = clock.now()

    @classmethod
    def load(cls, tx: Transaction, key: str | None, *, lock: bool) -> Self | None:
        """None if it is gone. With `lock`, its answers must hold until the transaction ends."""
        return cls(key)

    @classmethod
    def of_game(cls, tx: Transaction, row: GameRow, *, lock: bool) -> Self | None:
        """Override this in place of `load` if the terms differ between players."""
        return cls.load(tx, row.mode_key, lock=lock)

    def keeps_secret(self, status: Status) -> bool:
        """Whether the board's link and layout are withheld from its player."""
        return False

    @property
    def game_time(self) -> int:
        """The time on the clock that moves are stamped with."""
        return self.now

    @property
    def badge(self) -> Text | None:
        """What lists call this kind of play."""
        return None

    @property
    def label(self) -> Text | None:
        """What to call the board, in place of its kind and size."""
        return None

    @property
    def facts(self) -> Mapping[str, object]:
        """The badge, as fields of the history's JSON."""
        return {}

    def why_no_moves(self) -> WrongTime | None:
        return None

    def why_no_hints(self) -> WrongTime | None:
        """Asked only of a game that takes moves."""
        return None

    def why_no_review(self, status: Status) -> WrongTime | None:
        if status != "playing":
            return None
        return WrongTime(
            msg("This game is still being played. Finish it, then come back for its review."),
            code="game_not_over",
        )

    def why_no_deleting(self) -> WrongTime | None:
        return None

    def on_start(self, tx: Transaction, player: Player, row: GameRow) -> None:
        """Writes whatever else must be stored with a new game, or not at all."""

    def on_move(self, tx: Transaction, row: GameRow, play: Playthrough) -> None:
        """The same for a move. `row` and `play` are as it left them."""

    def on_help(self, tx: Transaction, row: GameRow) -> None:
        """The same for the first hint or odds, which mark the game as assisted."""

    def on_mark(self, tx: Transaction, row: GameRow, mark: "Mark") -> None:
        """The same for the game's `Mark`, exactly once. Nothing is locked yet."""


PolicyClass = TypeVar("PolicyClass", bound=type[Policy])

_BY_MODE: dict[str, type[Policy]] = {Policy.mode: Policy}


def register(policy: PolicyClass) -> PolicyClass:
    """A class decorator, which lets the service open stored games of this mode."""
    _BY_MODE[policy.mode] = policy
    return policy


def policy_of(tx: Transaction, row: GameRow, *, lock: bool = False) -> Policy | None:
    return _BY_MODE[row.mode].of_game(tx, row, lock=lock)
