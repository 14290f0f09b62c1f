"""The SQL of games.

A `player_id` is a browser's, so that a query finds both its seats and the person at it.
"""

from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Select,
    Text,
    Update,
    bindparam,
    case,
    cast,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    text,
    true,
    union_all,
    update,
)

from webapp.games.models import GameRow, Kind, Tally
from webapp.games.tables import games, known_boards, marks, withdrawn_games
from webapp.infra.database import Transaction
from webapp.players.passes import person_behind, person_of
from webapp.players.tables import sessions, sign_ins

SUMMARIES: Select[Any] = select(*list(games.c)[:-1], literal(b"", LargeBinary).label("saved"))
"""Rows without the weight of their saved games."""

_PLAYER: ColumnElement[str] = bindparam("player_id")
_PERSON = person_behind(cast(_PLAYER, Text))
_HELD = exists().where(sessions.c.id == games.c.session_id, sessions.c.holder_id == _PLAYER)
_HELD_SESSIONS = select(sessions.c.id).where(sessions.c.holder_id == _PLAYER)
# A class game belongs to its seat, and so is never a browser's own.
_OWN = games.c.session_id == _PERSON
_THIS = games.c.id == bindparam("game_id")

_FIND = select(games).where(_THIS, _OWN | _HELD)
_LOCK = _FIND.with_for_update(of=games)
_WITHDRAWN = (
    select(withdrawn_games.c.game_id)
    .join(sessions)
    .where(sessions.c.holder_id == _PLAYER, withdrawn_games.c.game_id == bindparam("game_id"))
)
_INSERT = insert(games)
_COUNT = select(func.count()).where(_OWN)
_ON_BOARD = select(games.c.board_key).where(games.c.board_key == bindparam("board_key"))
_IN_A_SEAT = exists().where(sessions.c.id == games.c.session_id, sessions.c.holder_id.is_not(None))
# A seat's game can be reviewed without a move, and practice follows a game that was seen.
_SEEN = (
    (games.c.turn > 0)
    | games.c.assisted
    | games.c.practice
    | (games.c.status != "playing")
    | _IN_A_SEAT
)
_BROWSERS = union_all(
    select(_PERSON), select(sign_ins.c.browser_id).where(sign_ins.c.person_id == _PERSON)
)
_HELD_ANYWHERE = select(sessions.c.id).where(sessions.c.holder_id.in_(_BROWSERS))
_SEEN_BOARD = union_all(
    _ON_BOARD.where(_OWN, ~_THIS, _SEEN),
    # Not a drawn class board, or drawing a guess at it would tell whether the guess was right.
    _ON_BOARD.where(games.c.session_id.in_(_HELD_ANYWHERE), games.c.deal.is_not(None)),
    select(known_boards.c.board_key).where(
        known_boards.c.session_id == _PERSON, known_boards.c.board_key == bindparam("board_key")
    ),
)
# Both databases spell this alike, but Core has a separate construct for each.
_REMEMBER_BOARD = text("""
    INSERT INTO known_boards (session_id, board_key) VALUES (:session_id, :board_key)
    ON CONFLICT DO NOTHING
""")


def was_withdrawn(tx: Transaction, player_id: str, game_id: str) -> bool:
    return tx.row(_WITHDRAWN, player_id=player_id, game_id=game_id) is not None


def find(tx: Transaction, player_id: str, game_id: str, *, lock: bool = False) -> GameRow | None:
    """A game of this session, or of one that it holds."""
    row = tx.row(_LOCK if lock else _FIND, player_id=player_id, game_id=game_id)
    return GameRow._make(row) if row else None


def count(tx: Transaction, session_id: str) -> int:
    return int(tx.value(_COUNT, player_id=session_id))


def has_seen_board(
    tx: Transaction, session_id: str, board_key: str | None, *, besides: str = ""
) -> bool:
    """Whether a game, even a deleted one, has shown more of this board than its link shows."""
    seen = tx.row(_SEEN_BOARD, player_id=session_id, game_id=besides, board_key=board_key)
    return seen is not None


def remember_board(tx: Transaction, player_id: str, board_key: str) -> None:
    tx.run(_REMEMBER_BOARD, session_id=person_of(tx, player_id), board_key=board_key)


def add(tx: Transaction, row: GameRow) -> None:
    tx.run(_INSERT, **row._asdict())


def change(tx: Transaction, row: GameRow, **columns: Any) -> GameRow:
    """Give only the columns that change, since SQLite rewrites the indexes of all that are set."""
    tx.run(_update_of(*columns), game_id=row.id, **columns)
    return row._replace(**columns)


@cache
def _update_of(*columns: str) -> Update:
    return update(games).where(_THIS).values({name: bindparam(name) for name in columns})


# Listing, counting and deleting a player's games. Nothing here decodes a saved game.

OWN_OR_HELD = games.c.session_id.in_(union_all(select(_PERSON), _HELD_SESSIONS))
_FINISHED = _OWN & (games.c.status != "playing")
_FIRST_TRY = ~games.c.practice & ~games.c.repeated & (games.c.turn > 0)
_COUNTS = _FINISHED & _FIRST_TRY
_WON = games.c.status == "won"
_TIMED = _WON & ~games.c.assisted & games.c.preset.is_not(None)
SETS_A_TIME = _COUNTS & _TIMED
"""For the table of best times."""
_TOUCHED = (games.c.turn > 0) | games.c.assisted
_KIND = (games.c.game, games.c.preset, games.c.deal)

_UNFINISHED = (
    SUMMARIES.where(_OWN, games.c.status == "playing")
    .order_by(_TOUCHED.desc(), games.c.updated_at.desc(), games.c.created_at.desc())
    .limit(bindparam("size"))
)
_PAGE = (
    SUMMARIES.where(OWN_OR_HELD)
    .order_by(games.c.updated_at.desc(), games.c.id)
    .limit(bindparam("size"))
    .offset(bindparam("skip"))
)
_TOTAL = select(func.count()).where(OWN_OR_HELD)
_TALLIES = (
    select(
        *_KIND,
        func.count(),
        func.count(case((_WON, games.c.id))),
        func.min(case((_TIMED, games.c.elapsed))),
    )
    .where(_COUNTS)
    .group_by(*_KIND)
)
_COUNT_FINISHED = select(func.count()).where(_FINISHED)
_ALL_FINISHED = select(games.c.id, games.c.board_key).where(_FINISHED)
_IN_PROGRESS = (
    _ON_BOARD.with_only_columns(games.c.id)
    .where(_OWN, games.c.status == "playing", games.c.turn > 0)
    .order_by(games.c.updated_at.desc(), games.c.id)
    .limit(1)
)
_DELETE_ONE = delete(games).where(_THIS, _OWN | _HELD)


def unfinished(tx: Transaction, player_id: str, size: int) -> list[GameRow]:
    """Untouched games come last, so they are the first to be left out."""
    return list(map(GameRow._make, tx.rows(_UNFINISHED, player_id=player_id, size=size)))


def id_in_progress(tx: Transaction, player_id: str, board_key: str | None) -> str | None:
    row = tx.row(_IN_PROGRESS, player_id=player_id, board_key=board_key)
    return row[0] if row else None


def page(tx: Transaction, player_id: str, skip: int, size: int) -> list[GameRow]:
    """Every game of this browser and of the sessions that it holds, the latest first."""
    return list(map(GameRow._make, tx.rows(_PAGE, player_id=player_id, skip=skip, size=size)))


def total(tx: Transaction, player_id: str) -> int:
    return int(tx.value(_TOTAL, player_id=player_id))


def tallies(tx: Transaction, player_id: str) -> list[Tally]:
    return list(map(Tally._make, tx.rows(_TALLIES, player_id=player_id)))


def count_finished(tx: Transaction, player_id: str) -> int:
    return int(tx.value(_COUNT_FINISHED, player_id=player_id))


def finished(tx: Transaction, player_id: str) -> list[tuple[str, str]]:
    """Each one's id and board key."""
    return tx.rows(_ALL_FINISHED, player_id=player_id)


def discard(tx: Transaction, player_id: str, row: GameRow) -> int:
    """Deletes a game, and remembers its board if another game there would be a repeat."""
    if row.board_key and row.shows_its_board:
        remember_board(tx, player_id, row.board_key)
    return delete_game(tx, player_id, row.id)


def delete_game(tx: Transaction, player_id: str, game_id: str) -> int:
    return tx.run(_DELETE_ONE, player_id=player_id, game_id=game_id)


# The latest games that show how their player reasons, each with the figures of its mark.

MARK_COLUMNS = marks.c["accuracy", "gambles", "skills", "ideas"]

_UNAIDED = SUMMARIES.where(games.c.status != "playing", _FIRST_TRY, ~games.c.assisted).order_by(
    games.c.updated_at.desc(), games.c.id
)
_LATEST_KIND = _UNAIDED.with_only_columns(*_KIND).where(_OWN, games.c.preset.is_not(None)).limit(1)


def _with_marks(*wanted: ColumnElement[bool]) -> Select[Any]:
    latest = _UNAIDED.where(*wanted).limit(bindparam("size")).subquery()
    return (
        select(latest, *MARK_COLUMNS)
        .outerjoin_from(latest, marks, marks.c.game_id == latest.c.id)
        .order_by(latest.c.updated_at.desc(), latest.c.id)
    )


_ANY_UNAIDED = _with_marks(OWN_OR_HELD)
_UNAIDED_OF_KIND = _with_marks(_OWN, *(column == bindparam(column.name) for column in _KIND))

WithFigures = tuple[GameRow, tuple[Any, ...]]


def unaided(tx: Transaction, player_id: str, size: int) -> list[WithFigures]:
    """Class games too. The latest first."""
    return list(map(_split, tx.rows(_ANY_UNAIDED, player_id=player_id, size=size)))


def unaided_of(tx: Transaction, player_id: str, kind: Kind, size: int) -> list[WithFigures]:
    rows = tx.rows(_UNAIDED_OF_KIND, player_id=player_id, size=size, **kind._asdict())
    return list(map(_split, rows))


def latest_kind(tx: Transaction, player_id: str) -> Kind | None:
    row = tx.row(_LATEST_KIND, player_id=player_id)
    return Kind._make(row) if row else None


def _split(row: tuple[Any, ...]) -> WithFigures:
    return GameRow._make(row[: -len(MARK_COLUMNS)]), row[-len(MARK_COLUMNS) :]


# Two people turn out to be one.

_other = games.alias()
_OWNERS = games.c.session_id == bindparam("owner_id")
_ON_SHARED_BOARDS = select(games).where(
    _OWNERS,
    exists().where(
        _other.c.session_id == bindparam("other_id"), _other.c.board_key == games.c.board_key
    ),
)
_KNOWN_TO_OTHER = exists().where(
    known_boards.c.session_id == bindparam("other_id"),
    known_boards.c.board_key == games.c.board_key,
)
_MARK_KNOWN = (
    update(games)
    .where(_OWNERS, games.c.status != "playing", ~games.c.repeated, _KNOWN_TO_OTHER)
    .values(repeated=true())
)


def on_shared_boards(tx: Transaction, owner_id: str, other_id: str) -> list[GameRow]:
    """The owner's games on boards where the other has a game too."""
    rows = tx.rows(_ON_SHARED_BOARDS, owner_id=owner_id, other_id=other_id)
    return list(map(GameRow._make, rows))


def mark_known_to(tx: Transaction, owner_id: str, other_id: str) -> None:
    """As repeats: the owner's finished games on boards that the other deleted or had in class."""
    tx.run(_MARK_KNOWN, owner_id=owner_id, other_id=other_id)
