"""The entries of challenges."""

from sqlalchemy import bindparam, case, delete, func, insert, select, update

from webapp.challenges.models import Entry
from webapp.challenges.tables import challenges, entries
from webapp.games.marks import gambles_in
from webapp.games.row import GameRow
from webapp.infra.database import Transaction
from webapp.players.names import name_key

_GAMBLES = case((entries.c.status == "won", gambles_in(entries.c.mark_id)))
COLUMNS = [_GAMBLES if name == "gambles" else entries.c[name] for name in Entry._fields]

_STANDING = select(*COLUMNS).where(~entries.c.removed)
_IN_ORDER = _STANDING.order_by(entries.c.started_at, entries.c.id)
_IN_CHALLENGE = entries.c.challenge_id == bindparam("token")
_IN_SERIES = entries.c.challenge_id.in_(
    select(challenges.c.id).where(challenges.c.series_id == bindparam("series_id"))
)
_THIS = entries.c.id == bindparam("entry_id")
_OF_GAME = _IN_CHALLENGE & (entries.c.game_id == bindparam("of_game"))

_FIND = _STANDING.where(_IN_CHALLENGE, _THIS)
_OF_CHALLENGE = _IN_ORDER.where(_IN_CHALLENGE)
_COUNT = select(func.count()).where(_IN_CHALLENGE, ~entries.c.removed)
_OF_SERIES = _IN_ORDER.where(_IN_SERIES)
_NAMED = _STANDING.where(_IN_SERIES, entries.c.name_key == bindparam("key")).limit(1)
_CARRIED = (
    select(entries.c.challenge_id)
    .where(entries.c.carried, entries.c.game_id == bindparam("of_game"))
    .where(entries.c.session_id == bindparam("player_id"))
    .order_by(entries.c.started_at, entries.c.id)
)
_FURTHEST = select(func.coalesce(func.max(entries.c.progress), 0)).where(
    _IN_CHALLENGE, entries.c.status == "playing", ~entries.c.removed
)
_SAVED = select(entries.c.saved).where(_THIS)
_INSERT = insert(entries)
_FOLLOWED = ("status", "turn", "progress", "elapsed", "assisted")
_FOLLOW = update(entries).where(_OF_GAME).values({name: bindparam(name) for name in _FOLLOWED})
_CLOSE = (
    update(entries)
    .where(_OF_GAME, ~entries.c.removed)
    .values(saved=bindparam("saved"), seen=entries.c.seen | bindparam("repeated"))
)
_REMOVE = update(entries).where(_THIS).values(removed=True, name="", name_key="", saved=None)
_DELETE = delete(entries).where(_THIS)


def find(tx: Transaction, token: str, entry_id: str) -> Entry | None:
    """Like most reads here, it passes over removed entries."""
    row = tx.row(_FIND, token=token, entry_id=entry_id)
    return Entry._make(row) if row else None


def of_challenge(tx: Transaction, token: str) -> list[Entry]:
    """The first to start comes first."""
    return list(map(Entry._make, tx.rows(_OF_CHALLENGE, token=token)))


def count(tx: Transaction, token: str) -> int:
    return int(tx.value(_COUNT, token=token))


def of_series(tx: Transaction, series_id: str) -> list[Entry]:
    return list(map(Entry._make, tx.rows(_OF_SERIES, series_id=series_id)))


def named(tx: Transaction, series_id: str, name: str) -> Entry | None:
    row = tx.row(_NAMED, series_id=series_id, key=name_key(name))
    return Entry._make(row) if row else None


def carried_into(tx: Transaction, player_id: str, game_id: str) -> str | None:
    """The token of the challenge that this player made from this game, even if they left it."""
    token: str | None = tx.value(_CARRIED, player_id=player_id, of_game=game_id)
    return token


def furthest_unfinished(tx: Transaction, token: str) -> float:
    return float(tx.value(_FURTHEST, token=token))


def saved_game(tx: Transaction, entry_id: str) -> bytes | None:
    """None until it is finished."""
    saved: bytes | None = tx.value(_SAVED, entry_id=entry_id)
    return saved


def add(tx: Transaction, entry: Entry, saved: bytes | None = None) -> None:
    more = {"name_key": name_key(entry.name), "mark_id": entry.game_id, "saved": saved}
    tx.run(_INSERT, **entry._asdict(), **more)


def follow(tx: Transaction, row: GameRow) -> None:
    """Copies how a game stands to its entry, if it still has one."""
    stands = {name: getattr(row, name) for name in _FOLLOWED}
    tx.run(_FOLLOW, token=row.mode_key, of_game=row.id, **stands)


def close(tx: Transaction, row: GameRow) -> None:
    tx.run(_CLOSE, token=row.mode_key, of_game=row.id, saved=row.saved, repeated=row.repeated)


def mark_removed(tx: Transaction, entry_id: str) -> None:
    tx.run(_REMOVE, entry_id=entry_id)


def forget(tx: Transaction, entry_id: str) -> None:
    tx.run(_DELETE, entry_id=entry_id)
