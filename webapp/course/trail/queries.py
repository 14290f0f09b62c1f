"""The SQL of stars, and of the games that earn them."""

from sqlalchemy import bindparam, delete, insert, select, text

from webapp.course import queries as course_queries
from webapp.course.trail.models import Record
from webapp.course.trail.tables import claims, stars
from webapp.games.tables import games, marks
from webapp.infra.database import Transaction
from webapp.players.tables import sessions

MODE = "trail"

_RECORDS = (
    select(*stars.c[Record._fields])
    .where(stars.c.session_id == bindparam("session_id"))
    .order_by(stars.c.stop)
)
# The two databases have different names for the greater of two values.
_HIGHER = ", ".join(
    f"{name} = CASE WHEN excluded.{name} > trail_stars.{name} "
    f"THEN excluded.{name} ELSE trail_stars.{name} END"
    for name in ("stars", "earned", "played_at")
)
_ADD = text(f"""
    INSERT INTO trail_stars (session_id, {", ".join(Record._fields)})
    VALUES (:session_id, :{", :".join(Record._fields)})
    ON CONFLICT (session_id, stop) DO UPDATE
    SET {_HIGHER}, tries = trail_stars.tries + excluded.tries
""")

_UNFINISHED = select(games.c.mode_key, games.c.id).where(
    games.c.session_id == bindparam("session_id"), games.c.status == "playing", games.c.mode == MODE
)
_HOLDER = select(sessions.c.holder_id).where(sessions.c.id == bindparam("session_id"))

_CLAIMED = claims.c.game_id == marks.c.game_id
_GAMBLES = select(marks.c.gambles).where(marks.c.game_id == bindparam("game_id"))
_ADD_CLAIM = insert(claims)
_DECIDED = select(claims, marks.c.gambles).where(_CLAIMED, marks.c.gambles.is_not(None)).limit(1)
_REMOVE_CLAIM = delete(claims).where(
    claims.c.game_id == bindparam("game_id"), claims.c.session_id == bindparam("session_id")
)
OPEN_CLAIM = select(claims.c.game_id).where(
    _CLAIMED, claims.c.session_id == bindparam("session_id"), marks.c.failures == 0
)
"""For `marks.wait`."""


def records(tx: Transaction, session_id: str) -> dict[str, Record]:
    """For the stops that have a row."""
    return {row[0]: Record._make(row) for row in tx.rows(_RECORDS, session_id=session_id)}


def add(tx: Transaction, session_id: str, more: Record) -> None:
    """Tries add up, and of all else the higher stays."""
    tx.run(_ADD, session_id=session_id, **more._asdict())


def award(tx: Transaction, session_id: str, result: Record) -> None:
    """The same, and the pass that keeps a seat's lessons gets its stars too."""
    add(tx, session_id, result)
    if result.stars and (keeper := course_queries.hold_keeper(tx, session_id)):
        credit(tx, keeper, result)


def credit(tx: Transaction, session_id: str, result: Record) -> None:
    """With stars that were earned in another session. The tries stay where they were made."""
    add(tx, session_id, result._replace(earned=0, tries=0))


def unfinished(tx: Transaction, session_id: str) -> dict[str, str]:
    """The id of the game at each stop that has one."""
    return dict(tx.rows(_UNFINISHED, session_id=session_id))


def gambles(tx: Transaction, game_id: str) -> int | None:
    """None until the game is marked."""
    count: int | None = tx.value(_GAMBLES, game_id=game_id)
    return count


def holder_of(tx: Transaction, session_id: str) -> str | None:
    """The browser that sits in it, if it is a seat."""
    holder_id: str | None = tx.value(_HOLDER, session_id=session_id)
    return holder_id


def add_claim(tx: Transaction, game_id: str, session_id: str, stop: str) -> None:
    tx.run(_ADD_CLAIM, game_id=game_id, session_id=session_id, stop=stop)


def decided_claim(tx: Transaction) -> tuple[str, str, str, int] | None:
    """One whose game is marked: the game, the learner, the stop, and the needless gambles."""
    return tx.row(_DECIDED)


def remove_claim(tx: Transaction, game_id: str, session_id: str) -> bool:
    return bool(tx.run(_REMOVE_CLAIM, game_id=game_id, session_id=session_id))
