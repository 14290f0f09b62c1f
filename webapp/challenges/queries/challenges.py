"""Challenges, and the series that they belong to."""

from sqlalchemy import bindparam, exists, func, insert, select, union, update

from webapp.challenges.models import Challenge, Entry, Visit
from webapp.challenges.queries.entries import COLUMNS
from webapp.challenges.tables import challenges, entries, series
from webapp.games.marks import UNMARKED, awaited
from webapp.games.tables import marks
from webapp.infra.database import Transaction

_OF_SERIES = ("maker_id", "maker_name", "version", "used_at")
_OWN = tuple(name for name in Challenge._fields if name not in _OF_SERIES)
_ALL = select(*challenges.c[_OWN], *series.c[_OF_SERIES]).join_from(challenges, series)
_THIS = challenges.c.id == bindparam("token")

_others, _later = entries.alias(), challenges.alias()
_IS_LATER = (_later.c.series_id == challenges.c.series_id) & (_later.c.number > challenges.c.number)
_IN_SERIES = (
    _others.c.mark_id == marks.c.game_id,
    _later.c.id == _others.c.challenge_id,
    _later.c.series_id == challenges.c.series_id,
)
AWAITED = awaited(*_IN_SERIES, _THIS)
_UNMARKED = (
    select(func.count())
    .select_from(marks)
    .where(UNMARKED, exists().where(*_IN_SERIES).correlate(marks, challenges))
)
_VISIT = (
    _ALL.add_columns(
        *COLUMNS,
        select(func.count()).where(_others.c.challenge_id == challenges.c.id).scalar_subquery(),
        _UNMARKED.scalar_subquery(),
        select(_later.c.id)
        .where(_IS_LATER)
        .order_by(_later.c.number.desc())
        .limit(1)
        .scalar_subquery(),
    )
    .outerjoin_from(
        challenges,
        entries,
        (entries.c.challenge_id == challenges.c.id) & (entries.c.session_id == bindparam("player")),
    )
    .where(_THIS)
)
_MADE = select(series.c.id).where(series.c.maker_id == bindparam("player"))
_ENTERED = (
    select(challenges.c.series_id)
    .join(entries)
    .where(entries.c.session_id == bindparam("player"), ~entries.c.removed)
)
_LATEST = (
    _ALL.where(challenges.c.series_id.in_(union(_MADE, _ENTERED)), ~exists().where(_IS_LATER))
    .order_by(series.c.used_at.desc(), series.c.id)
    .limit(bindparam("most"))
)
_BOARDS = _ALL.where(challenges.c.series_id == bindparam("series_id")).order_by(challenges.c.number)
_START = select(challenges.c.start).where(_THIS)
_INSERT, _INSERT_SERIES = insert(challenges), insert(series)
_ITS_SERIES = series.c.id == select(challenges.c.series_id).where(_THIS).scalar_subquery()
_NOTE_CHANGE = update(series).where(_ITS_SERIES).values(version=series.c.version + 1)
_NOTE_USE = (
    update(series)
    .where(_ITS_SERIES, series.c.used_at < bindparam("now"))
    .values(used_at=bindparam("now"))
)


def visit(tx: Transaction, token: str, player_id: str) -> Visit | None:
    """One statement, since every poll asks it."""
    row = tx.row(_VISIT, token=token, player=player_id)
    if row is None:
        return None
    challenge, own = (
        Challenge._make(row[: len(Challenge._fields)]),
        row[len(Challenge._fields) : -3],
    )
    is_maker = challenge.maker_id == player_id
    return Visit(challenge, Entry._make(own) if own[0] else None, is_maker, *row[-3:])


def latest_of(tx: Transaction, player_id: str, most: int) -> list[Challenge]:
    """The last board of each series that this browser made or entered, the liveliest first."""
    return list(map(Challenge._make, tx.rows(_LATEST, player=player_id, most=most)))


def of_series(tx: Transaction, series_id: str) -> list[Challenge]:
    return list(map(Challenge._make, tx.rows(_BOARDS, series_id=series_id)))


def tokens_of(tx: Transaction, series_id: str) -> list[str]:
    return [challenge.id for challenge in of_series(tx, series_id)]


def start_of(tx: Transaction, token: str) -> bytes | None:
    start: bytes | None = tx.value(_START, token=token)
    return start


def add(tx: Transaction, challenge: Challenge, start: bytes) -> None:
    """The first of a series makes the series too."""
    if challenge.number == 1:
        shared = {name: getattr(challenge, name) for name in _OF_SERIES}
        tx.run(_INSERT_SERIES, id=challenge.series_id, **shared)
    tx.run(_INSERT, start=start, **{name: getattr(challenge, name) for name in _OWN})


def note_change(tx: Transaction, token: str) -> None:
    """This locks the series too."""
    tx.run(_NOTE_CHANGE, token=token)


def note_use(tx: Transaction, token: str, now: int) -> None:
    tx.run(_NOTE_USE, token=token, now=now)
