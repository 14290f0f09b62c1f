"""A game as one request sees it: what may be shown, and what may be done."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from werkzeug.exceptions import Conflict, NotFound

from webapp.engine import saved
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import View
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import games, rounds
from webapp.store.records import Record
from webapp.store.rounds import Round
from webapp.web.site import public_url, session

_NOT_YOURS = (
    "There is no such game in this browser. A game's address works only for its player; "
    "to send someone a board, use its Share link."
)
_CLOSED = {
    "lobby": "This round has not started yet.",
    "paused": "Your teacher has paused this round.",
    "ended": "This round has ended, so it takes no more moves.",
}


@dataclass
class Sitting:
    play: Playthrough
    """For the engine only. Templates and JSON use `view`, so that nothing hidden can leak."""
    record: Record | None = None
    """None for a shared board that nobody has moved on yet."""
    round: Round | None = None
    now: int = 0

    @classmethod
    def of(cls, tx: Transaction, record: Record, *, lock: bool = False) -> Self:
        round_ = rounds.find(tx, record.round_id, hold=lock) if record.round_id else None
        if record.round_id and round_ is None:
            raise NotFound(_NOT_YOURS)
        return cls(saved.load(record.saved), record, round_, clock.now())

    @cached_property
    def view(self) -> View:
        return self.play.view(reveal=not self.secret)

    @property
    def phase(self) -> rounds.Phase:
        """A game outside a class is always open."""
        return self.round.phase(self.now) if self.round else "open"

    @property
    def secret(self) -> bool:
        """Until its round ends, a game gives away no link, layout or review."""
        return self.round is not None and self.phase != "ended"

    @property
    def takes_moves(self) -> bool:
        return self.play.status == "playing" and self.phase == "open"

    @property
    def allows_hints(self) -> bool:
        return self.takes_moves and (self.round is None or bool(self.round.hints))

    @property
    def reviewable(self) -> bool:
        return may_review(self.play.status, self.round, self.now)

    @property
    def game_time(self) -> int:
        return self.round.clock(self.now) if self.round else self.now

    @property
    def elapsed(self) -> int:
        return self.play.elapsed(self.game_time)

    @property
    def code(self) -> str | None:
        return None if self.secret else self.play.code

    @cached_property
    def link(self) -> str | None:
        code = self.code
        return public_url("links.show", code=code) if code else None

    def check_round_is_open(self) -> None:
        if self.phase != "open":
            raise Conflict(_CLOSED[self.phase])


def may_review(status: str, round_: Round | None, now: int) -> bool:
    """A class's games wait for their round to end, finished or not."""
    return round_.phase(now) == "ended" if round_ else status != "playing"


def load_game(game_id: str) -> Sitting:
    with session.read() as tx:
        return Sitting.of(tx, _found(games.find(tx, session.id, game_id)))


def lock_game(tx: Transaction, game_id: str) -> Sitting:
    """Inside `session.write()`. Neither the game nor its round can change meanwhile."""
    return Sitting.of(tx, _found(games.lock(tx, session.id, game_id)), lock=True)


def _found(record: Record | None) -> Record:
    if record is None:
        raise NotFound(_NOT_YOURS)
    return record
