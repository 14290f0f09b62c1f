"""A class round, as far as the games played in it need to know."""

from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select

from webapp.store.database import Transaction
from webapp.store.schema import classes, rounds

Phase = Literal["lobby", "open", "paused", "ended"]


class Round(NamedTuple):
    id: str
    class_code: str
    number: int
    hints: bool
    retries: bool
    started_at: int | None
    paused_at: int | None
    paused_for: int
    """The length of all earlier pauses."""
    ends_at: int | None

    def phase(self, now: int) -> Phase:
        if self.paused_at is not None:
            return "paused"
        if self.ends_at is not None and now >= self.ends_at:
            return "ended"
        return "lobby" if self.started_at is None else "open"

    def clock(self, now: int) -> int:
        """The time for this round's games, which stands still in a pause and after the end."""
        return (self.paused_at or min(now, self.ends_at or now)) - self.paused_for


ROUNDS = select(
    *(classes.c.code if name == "class_code" else rounds.c[name] for name in Round._fields)
).join_from(rounds, classes)
_FIND = ROUNDS.where(rounds.c.id == bindparam("round_id"))
_HOLD = _FIND.with_for_update(read=True, of=rounds)


def find(tx: Transaction, round_id: str, *, hold: bool = False) -> Round | None:
    """With `hold`, the round cannot be paused or ended until the transaction is over."""
    row = tx.row(_HOLD if hold else _FIND, round_id=round_id)
    return Round._make(row) if row else None
