"""The SQL of rounds, of the attempts in them, and of the totals over all of them."""

from typing import Any, Literal

from sqlalchemy import Select, Text, bindparam, case, func, insert, select, update

from webapp.classroom.classes.tables import classes
from webapp.classroom.rounds.models import Attempt, Round
from webapp.classroom.rounds.tables import attempts, rounds, totals
from webapp.games.marks import awaited, gambles_in
from webapp.games.ranking import Score
from webapp.games.tables import games, marks
from webapp.infra.database import Transaction
from webapp.infra.sweeper import CUTOFF

COLUMNS = [classes.c.code if name == "class_code" else rounds.c[name] for name in Round._fields]

_TIMES = ("started_at", "paused_at", "resumed_at", "paused_for", "ends_at", "ended")
_THIS = rounds.c.id == bindparam("round_id")
_ROUNDS = select(*COLUMNS).join_from(rounds, classes)
_FIND = {
    None: _ROUNDS.where(_THIS),
    "hold": _ROUNDS.where(_THIS).with_for_update(read=True, of=rounds),
    "update": _ROUNDS.where(_THIS).with_for_update(key_share=True, of=rounds),
}
_OF_CLASS = _ROUNDS.where(rounds.c.class_id == bindparam("class_id"))
_AFTER = _OF_CLASS.where(rounds.c.number > bindparam("number")).order_by(rounds.c.number)
_NUMBERED = _OF_CLASS.where(rounds.c.number == bindparam("number"))
_LATEST = _OF_CLASS.order_by(rounds.c.number.desc()).limit(1)
_LOCK_LATEST = _LATEST.with_for_update(key_share=True, of=rounds)
_START = select(rounds.c.start).where(_THIS)
_INSERT = insert(rounds)
_UPDATE = update(rounds).where(_THIS).values({name: bindparam(name) for name in _TIMES})
_MARK_ENDED = update(rounds).where(_THIS).values(ended=True)
OVERDUE = ~rounds.c.ended & rounds.c.paused_at.is_(None) & (rounds.c.ends_at <= CUTOFF)
_RAN_OUT = select(rounds.c.id).where(OVERDUE, rounds.c.ends_at > bindparam("since"))


def ran_out_between(tx: Transaction, since: int, now: int) -> list[str]:
    """The ids of those that are not yet stored as ended."""
    return [round_id for (round_id,) in tx.rows(_RAN_OUT, since=since, cutoff=now)]


def mark_ended(tx: Transaction, round_id: str) -> None:
    tx.run(_MARK_ENDED, round_id=round_id)


def find(
    tx: Transaction, round_id: str, *, lock: Literal["hold", "update"] | None = None
) -> Round | None:
    """A held round cannot be paused or ended until the transaction is over."""
    row = tx.row(_FIND[lock], round_id=round_id)
    return Round._make(row) if row else None


def numbered(tx: Transaction, class_id: str, number: int) -> Round | None:
    row = tx.row(_NUMBERED, class_id=class_id, number=number)
    return Round._make(row) if row else None


def latest(tx: Transaction, class_id: str, *, lock: bool = False) -> Round | None:
    """`lock` waits for the moves in flight, and keeps new ones waiting."""
    row = tx.row(_LOCK_LATEST if lock else _LATEST, class_id=class_id)
    return Round._make(row) if row else None


def after(tx: Transaction, class_id: str, number: int) -> list[Round]:
    return list(map(Round._make, tx.rows(_AFTER, class_id=class_id, number=number)))


def start_of(tx: Transaction, round_id: str) -> bytes:
    """The saved game that every attempt starts from."""
    return bytes(tx.value(_START, round_id=round_id) or b"")


def add(tx: Transaction, round_: Round, start: bytes, explored: float, hazards_key: str) -> None:
    board = {"start": start, "explored_at_start": explored, "hazards_key": hazards_key}
    tx.run(_INSERT, **board, **round_._asdict())


def save_times(tx: Transaction, round_: Round) -> None:
    tx.run(_UPDATE, round_id=round_.id, **round_._asdict())


# Attempts: the games played in rounds.


_FIRST = attempts.c.number == 1
_COUNTED = _FIRST & (games.c.status == "won") & (rounds.c.rank == "reasoning")
_GAMBLES = gambles_in(attempts.c.game_id)
ATTEMPT_COLUMNS = (
    *attempts.c[Attempt._fields[:5]],
    case((_COUNTED, _GAMBLES)),
    case((_COUNTED, _GAMBLES.is_(None)), else_=False),
    *games.c[Attempt._fields[7:]],
    rounds.c.explored_at_start,
)

_ATTEMPTS = (
    select(*ATTEMPT_COLUMNS)
    .join_from(attempts, games, games.c.id == attempts.c.game_id)
    .join_from(attempts, rounds)
)
_IN_CLASS = rounds.c.class_id == bindparam("class_id")
_OF_ROUND = _ATTEMPTS.where(attempts.c.round_id == bindparam("round_id"))
_OF_SEAT = _OF_ROUND.where(attempts.c.seat_id == bindparam("seat_id"))
_OF_GAME = _OF_ROUND.where(attempts.c.game_id == bindparam("game_id"))
_LATEST_FIRSTS = (
    _ATTEMPTS.add_columns(rounds.c.number, rounds.c.game)
    .where(_IN_CLASS, rounds.c.number <= bindparam("up_to"))
    .where(attempts.c.seat_id == bindparam("seat_id"), _FIRST)
    .order_by(rounds.c.number.desc())
    .limit(bindparam("most"))
)
_BY_ROUND = (
    select(rounds.c.id, func.count())
    .join_from(rounds, attempts)
    .where(_IN_CLASS, _FIRST)
    .group_by(rounds.c.id)
)
_ON_HAZARDS = _ATTEMPTS.where(_IN_CLASS, rounds.c.hazards_key == bindparam("hazards_key")).limit(1)
_THESE = attempts.c.round_id == bindparam("in_round"), attempts.c.seat_id == bindparam("of_seat")
_ADD_ATTEMPT = insert(attempts).values(
    round_id=bindparam("in_round"),
    seat_id=bindparam("of_seat"),
    game_id=bindparam("game_id"),
    number=select(func.count() + 1).where(*_THESE).scalar_subquery(),
)
_NOTE_START = (
    update(attempts)
    .where(*_THESE, attempts.c.game_id == bindparam("of_game"))
    .values(started_at=bindparam("at"))
)
_SAVED_SINCE = select(*games.c["id", "turn", "saved"]).where(
    games.c.mode_key == bindparam("round_id"), games.c.updated_at >= bindparam("since")
)
_NOTE_MARK = (
    update(classes)
    .where(classes.c.id == bindparam("class_id"))
    .values(results_version=classes.c.results_version + 1)
)
_KEY = bindparam("key", type_=Text)
AWAITED = awaited(
    games.c.id == marks.c.game_id,
    rounds.c.id == games.c.mode_key,
    classes.c.id == rounds.c.class_id,
    _KEY.in_([classes.c.host_key, classes.c.screen_key])
    | ((classes.c.code == _KEY) & (rounds.c.ends_at <= bindparam("now"))),
)


def attempt_from_row(row: tuple[Any, ...]) -> Attempt:
    attempt, given = Attempt._make(row[:-1]), row[-1]
    return attempt._replace(progress=(attempt.progress - given) / (1 - given))


def attempts_in(tx: Transaction, round_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_ROUND, round_id=round_id)


def attempts_of(tx: Transaction, round_id: str, seat_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_SEAT, round_id=round_id, seat_id=seat_id)


def attempt_at(tx: Transaction, round_id: str, game_id: str) -> Attempt | None:
    return next(iter(_in_order(tx, _OF_GAME, round_id=round_id, game_id=game_id)), None)


def latest_firsts(
    tx: Transaction, class_id: str, seat_id: str, up_to: int, most: int
) -> list[tuple[int, str, Attempt]]:
    """A seat's first attempts, the latest first, each after its round's number and game."""
    rows = tx.rows(_LATEST_FIRSTS, class_id=class_id, seat_id=seat_id, up_to=up_to, most=most)
    return [(row[-2], row[-1], attempt_from_row(row[:-2])) for row in rows]


def saved_since(tx: Transaction, round_id: str, since: int) -> list[tuple[Any, ...]]:
    """The id, turn and saved form of each of a round's games that changed at that time or later."""
    return tx.rows(_SAVED_SINCE, round_id=round_id, since=since)


def count_by_round(tx: Transaction, class_id: str) -> dict[str, int]:
    """How many students played each round."""
    return dict(tx.rows(_BY_ROUND, class_id=class_id))


def any_on_hazards(tx: Transaction, class_id: str, hazards_key: str) -> bool:
    return tx.row(_ON_HAZARDS, class_id=class_id, hazards_key=hazards_key) is not None


def add_attempt(tx: Transaction, round_id: str, seat_id: str, game_id: str) -> None:
    """As a locked seat's next attempt."""
    tx.run(_ADD_ATTEMPT, in_round=round_id, of_seat=seat_id, game_id=game_id)


def note_start(tx: Transaction, round_id: str, seat_id: str, game_id: str, at: int) -> None:
    tx.run(_NOTE_START, in_round=round_id, of_seat=seat_id, of_game=game_id, at=at)


def note_mark(tx: Transaction, class_id: str) -> None:
    """So that the class's live pages and remembered leaderboards change."""
    tx.run(_NOTE_MARK, class_id=class_id)


def _in_order(tx: Transaction, query: Select[Any], **values: str) -> list[Attempt]:
    return sorted(map(attempt_from_row, tx.rows(query, **values)))


# Totals: each seat's score over all rounds, as it stood when one of them ended.


_FIELDS = Score._fields[:-1]
"""Not `unmarked`, since totals are stored only when they are whole."""
_CLASS_TOTALS = totals.c.class_id == bindparam("class_id")
_LAST_TOTALLED = select(func.max(totals.c.round)).where(
    _CLASS_TOTALS, totals.c.round <= bindparam("number")
)
_TOTALS = select(totals.c.seat_id, *totals.c[_FIELDS]).where(
    _CLASS_TOTALS, totals.c.round == bindparam("number")
)
_ADD_TOTAL = insert(totals)


def latest_totals(tx: Transaction, class_id: str, up_to: int) -> tuple[int, dict[str, Score]]:
    """The last round that has totals, or 0, and those totals by seat id."""
    number = tx.value(_LAST_TOTALLED, class_id=class_id, number=up_to) or 0
    rows = tx.rows(_TOTALS, class_id=class_id, number=number)
    return number, {row[0]: Score(*row[1:]) for row in rows}


def has_totals(tx: Transaction, round_: Round) -> bool:
    last: int | None = tx.value(_LAST_TOTALLED, class_id=round_.class_id, number=round_.number)
    return last == round_.number


def add_total(tx: Transaction, round_: Round, seat_id: str, score: Score) -> None:
    where = {"class_id": round_.class_id, "round": round_.number, "seat_id": seat_id}
    tx.run(_ADD_TOTAL, **where, **{name: getattr(score, name) for name in _FIELDS})
