"""A session's games: the unfinished ones in `boards`, the rest in `history`."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    union_all,
    update,
)

from webapp.infra.database import Transaction
from webapp.store.records import Record
from webapp.store.schema import boards, history, seats

MAX_UNFINISHED = 20
TABLES = (boards, history)

_PLAYER: ColumnElement[str] = bindparam("player_id")
_CHANGING = (
    "assisted",
    "shows_odds",
    "board_key",
    "status",
    "turn",
    "progress",
    "elapsed",
    "updated_at",
    "explored_at",
    "move_key",
    "saved",
)


def summaries(table: Table) -> Select[Any]:
    """Rows that make Records, without the weight of their saved games."""
    return select(*list(table.c)[:-1], literal(b"", LargeBinary).label("saved"))


def played_by(table: Table) -> ColumnElement[bool]:
    """The games of the browser `player_id`, and of the class seats that it holds."""
    held = select(seats.c.id).where(seats.c.holder_id == _PLAYER)
    return table.c.session_id.in_(union_all(select(cast(_PLAYER, Text)), held))


def _one(table: Table) -> Select[Any]:
    held = exists().where(seats.c.id == table.c.session_id, seats.c.holder_id == _PLAYER)
    mine = (table.c.session_id == _PLAYER) | held
    return select(table).where(table.c.id == bindparam("game_id"), mine)


_FIND = union_all(*map(_one, TABLES))
_LOCK = {table: _one(table).with_for_update(of=table) for table in TABLES}
_INSERT = {table: insert(table) for table in TABLES}
_DELETE = {table: delete(table).where(table.c.id == bindparam("id")) for table in TABLES}
_UPDATE = (
    update(boards)
    .where(boards.c.id == bindparam("game_id"))
    .values({name: bindparam(name) for name in _CHANGING})
)
_OVERFLOW = (
    select(boards)
    .where(boards.c.session_id == bindparam("session_id"), boards.c.id != bindparam("game_id"))
    .order_by(boards.c.updated_at.desc(), boards.c.created_at.desc())
    .limit(MAX_UNFINISHED)
    .offset(MAX_UNFINISHED - 1)
)
_SAME_BOARD = union_all(
    *(
        select(table.c.id).where(
            table.c.session_id == bindparam("session_id"),
            table.c.board_key == bindparam("board_key"),
        )
        for table in TABLES
    )
).limit(1)
_COUNT = union_all(
    *(select(func.count()).where(table.c.session_id == bindparam("session_id")) for table in TABLES)
)
_UNFINISHED = (
    summaries(boards)
    .where(boards.c.session_id == bindparam("session_id"))
    .order_by(boards.c.updated_at.desc())
)


def find(tx: Transaction, player_id: str, game_id: str) -> Record | None:
    row = tx.row(_FIND, player_id=player_id, game_id=game_id)
    return Record._make(row) if row else None


def lock(tx: Transaction, player_id: str, game_id: str) -> Record | None:
    """Like `find`, and nobody else changes the game until the transaction ends."""
    for table in TABLES:
        if row := tx.row(_LOCK[table], player_id=player_id, game_id=game_id):
            return Record._make(row)
    return None


def add(tx: Transaction, record: Record) -> Record:
    """Stores a new game where it belongs, and returns it as stored."""
    if record.status == "playing":
        tx.run(_INSERT[boards], **record._asdict())
        for row in tx.rows(_OVERFLOW, session_id=record.session_id, game_id=record.id):
            tx.run(_DELETE[boards], id=row[0])
            tx.run(_INSERT[history], **Record._make(row)._asdict())
        return record
    twin = tx.row(_SAME_BOARD, session_id=record.session_id, board_key=record.board_key)
    record = record._replace(repeated=twin is not None)
    tx.run(_INSERT[history], **record._asdict())
    return record


def save(tx: Transaction, record: Record) -> Record:
    """Stores a locked game's changes. One that ends goes to history; one resumed comes back."""
    if record.status == "playing" and tx.run(_UPDATE, game_id=record.id, **record._asdict()):
        return record
    for table in TABLES:
        tx.run(_DELETE[table], id=record.id)
    return add(tx, record)


def count(tx: Transaction, session_id: str) -> int:
    return sum(row[0] for row in tx.rows(_COUNT, session_id=session_id))


def unfinished(tx: Transaction, session_id: str) -> list[Record]:
    """The games in the session itself, latest first."""
    return [Record._make(row) for row in tx.rows(_UNFINISHED, session_id=session_id)]
