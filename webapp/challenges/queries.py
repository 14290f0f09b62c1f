"""The SQL of challenges and their entries."""

from sqlalchemy import (
    bindparam,
    case,
    delete,
    desc,
    exists,
    func,
    insert,
    select,
    true,
    union,
    union_all,
    update,
)

from webapp.challenges.models import Challenge, Entry, Visit
from webapp.challenges.tables import challenges, entries, series
from webapp.games.marks import UNMARKED, awaited, gambles_in
from webapp.games.models import GameRow
from webapp.games.tables import games, marks
from webapp.infra.database import Transaction
from webapp.infra.tables import delete_some
from webapp.players.names import name_key

_GAMBLES = case((entries.c.status == "won", gambles_in(entries.c.mark_id)))
_ENTRY_COLUMNS = [_GAMBLES if name == "gambles" else entries.c[name] for name in Entry._fields]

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
        *_ENTRY_COLUMNS,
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
_THIS_SERIES = series.c.id == bindparam("series_id")
_ITS_SERIES = series.c.id == select(challenges.c.series_id).where(_THIS).scalar_subquery()
_NEXT_VERSION = update(series).values(version=series.c.version + 1)
_NOTE_CHANGE = _NEXT_VERSION.where(_ITS_SERIES)
_NOTE_SERIES_CHANGE = _NEXT_VERSION.where(_THIS_SERIES)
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
    split = len(Challenge._fields)
    challenge, own = Challenge._make(row[:split]), row[split:-3]
    is_maker = challenge.maker_id == player_id
    return Visit(challenge, Entry._make(own) if own[0] else None, is_maker, *row[-3:])


def latest_of(tx: Transaction, player_id: str, most: int) -> list[Challenge]:
    """The last board of each series that this person made or entered, the liveliest first."""
    return list(map(Challenge._make, tx.rows(_LATEST, player=player_id, most=most)))


def of_series(tx: Transaction, series_id: str) -> list[Challenge]:
    return list(map(Challenge._make, tx.rows(_BOARDS, series_id=series_id)))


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


# Entries.


_STANDING = select(*_ENTRY_COLUMNS).where(~entries.c.removed)
_IN_ORDER = _STANDING.order_by(entries.c.started_at, entries.c.id)
_IN_CHALLENGE = entries.c.challenge_id == bindparam("token")
_ENTRY_IN_SERIES = entries.c.challenge_id.in_(
    select(challenges.c.id).where(challenges.c.series_id == bindparam("series_id"))
)
_THIS_ENTRY = entries.c.id == bindparam("entry_id")
_OF_GAME = _IN_CHALLENGE & (entries.c.game_id == bindparam("of_game"))

_FIND_ENTRY = _STANDING.where(_IN_CHALLENGE, _THIS_ENTRY)
_OF_CHALLENGE = _IN_ORDER.where(_IN_CHALLENGE)
_COUNT = select(func.count()).where(_IN_CHALLENGE, ~entries.c.removed)
_SERIES_ENTRIES = _IN_ORDER.where(_ENTRY_IN_SERIES)
_NAMED = _STANDING.where(_ENTRY_IN_SERIES, entries.c.name_key == bindparam("key")).limit(1)
_CARRIED = (
    select(entries.c.challenge_id)
    .where(entries.c.carried, entries.c.game_id == bindparam("of_game"))
    .where(entries.c.session_id == bindparam("player_id"))
    .order_by(entries.c.started_at, entries.c.id)
)
_FURTHEST = select(func.coalesce(func.max(entries.c.progress), 0)).where(
    _IN_CHALLENGE, entries.c.status == "playing", ~entries.c.removed
)
_SAVED = select(entries.c.saved).where(_THIS_ENTRY)
_ADD_ENTRY = insert(entries)
_FOLLOWED = ("status", "turn", "progress", "elapsed", "assisted")
_FOLLOW = update(entries).where(_OF_GAME).values({name: bindparam(name) for name in _FOLLOWED})
_CLOSE = (
    update(entries)
    .where(_OF_GAME, ~entries.c.removed)
    .values(saved=bindparam("saved"), seen=entries.c.seen | bindparam("repeated"))
)
_REMOVE = update(entries).where(_THIS_ENTRY).values(removed=True, name="", name_key="", saved=None)
_DELETE_ENTRY = delete(entries).where(_THIS_ENTRY)
_DELETE_SOME_ENTRIES = delete_some(entries, _ENTRY_IN_SERIES)
_ERASE_BOARDS = (
    update(challenges)
    .where(challenges.c.series_id == bindparam("of_series"), func.length(challenges.c.start) > 0)
    .values(start=b"")
)
_DELETE_SERIES = delete(series).where(_THIS_SERIES)


def find_entry(tx: Transaction, token: str, entry_id: str) -> Entry | None:
    """Like most reads here, it passes over removed entries."""
    row = tx.row(_FIND_ENTRY, token=token, entry_id=entry_id)
    return Entry._make(row) if row else None


def entries_in(tx: Transaction, token: str) -> list[Entry]:
    """The first to start comes first."""
    return list(map(Entry._make, tx.rows(_OF_CHALLENGE, token=token)))


def count_entries(tx: Transaction, token: str) -> int:
    return int(tx.value(_COUNT, token=token))


def entries_in_series(tx: Transaction, series_id: str) -> list[Entry]:
    return list(map(Entry._make, tx.rows(_SERIES_ENTRIES, series_id=series_id)))


def entry_named(tx: Transaction, series_id: str, name: str) -> Entry | None:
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


def add_entry(tx: Transaction, entry: Entry, saved: bytes | None = None) -> None:
    more = {"name_key": name_key(entry.name), "mark_id": entry.game_id, "saved": saved}
    tx.run(_ADD_ENTRY, **entry._asdict(), **more)


def follow_game(tx: Transaction, row: GameRow) -> None:
    """Copies how a game stands to its entry, if it still has one."""
    stands = {name: getattr(row, name) for name in _FOLLOWED}
    tx.run(_FOLLOW, token=row.mode_key, of_game=row.id, **stands)


def close_entry(tx: Transaction, row: GameRow) -> None:
    tx.run(_CLOSE, token=row.mode_key, of_game=row.id, saved=row.saved, repeated=row.repeated)


def mark_removed(tx: Transaction, entry_id: str) -> None:
    tx.run(_REMOVE, entry_id=entry_id)


def forget_entry(tx: Transaction, entry_id: str) -> None:
    tx.run(_DELETE_ENTRY, entry_id=entry_id)


def remove_series(tx: Transaction, series_id: str) -> bool:
    """Whether to call it again. Its entries go a few at a time, and then the rest."""
    tx.run(_NOTE_SERIES_CHANGE, series_id=series_id)
    # First, or a player whose entry has gone could have a second try.
    tx.run(_ERASE_BOARDS, of_series=series_id)
    if tx.run(_DELETE_SOME_ENTRIES, series_id=series_id):
        return True
    tx.run(_DELETE_SERIES, series_id=series_id)
    return False


# The name that a person last gave. No session keeps a copy, so it goes when its entry does.


_USED = series.c.used_at.label("used")
_AS_ENTRANT = (
    select(entries.c.name, _USED)
    .select_from(entries.join(challenges).join(series))
    .where(entries.c.session_id == bindparam("player"), ~entries.c.removed)
)
_AS_MAKER = select(series.c.maker_name, _USED).where(series.c.maker_id == bindparam("player"))
_LATEST_NICKNAME = union_all(_AS_ENTRANT, _AS_MAKER).order_by(desc("used")).limit(1)


def latest_nickname(tx: Transaction, player_id: str) -> str:
    """Its name in the series that was played most lately, or ""."""
    return tx.value(_LATEST_NICKNAME, player=player_id) or ""


# All of one person's challenges and entries, for a merge, an export or a deletion.


_OWN_ENTRY = entries.c.session_id == bindparam("player")
_ENTRIES_OF = select(*_ENTRY_COLUMNS).where(_OWN_ENTRY).order_by(entries.c.started_at, entries.c.id)
_TAKEN_PART = union(_MADE, select(challenges.c.series_id).join(entries).where(_OWN_ENTRY))
_ONE_ENTRY = select(entries.c.id, entries.c.challenge_id).where(_OWN_ENTRY).limit(1)
_REPEATED = exists().where(games.c.id == entries.c.game_id, games.c.repeated)
_CHOSEN_BY_THEM = exists().where(
    challenges.c.id == entries.c.challenge_id,
    challenges.c.chosen,
    series.c.id == challenges.c.series_id,
    series.c.maker_id == bindparam("player"),
)
_MARK_SEEN = update(entries).where(_OWN_ENTRY, _REPEATED | _CHOSEN_BY_THEM).values(seen=true())


def made_by(tx: Transaction, person_id: str) -> list[str]:
    """The ids of their series."""
    return [row[0] for row in tx.rows(_MADE, player=person_id)]


def entries_of(tx: Transaction, person_id: str) -> list[Entry]:
    """Removed ones too."""
    return list(map(Entry._make, tx.rows(_ENTRIES_OF, player=person_id)))


def keep_first_entries(tx: Transaction, source: str, target: str, begun_at: dict[str, int]) -> None:
    """Of two in one challenge, the later try leaves the table. This locks both people's series.

    `begun_at` is by game. An untouched start is no try, but a removed entry still bars its player.
    """

    def lateness(entry: Entry) -> tuple[bool, int, int]:
        tried = entry.removed or entry.finished or entry.turn or entry.assisted
        return not tried, begun_at.get(entry.game_id or "", entry.started_at), entry.started_at

    both = {row[0] for one in (source, target) for row in tx.rows(_TAKEN_PART, player=one)}
    for series_id in sorted(both):
        tx.run(_NOTE_SERIES_CHANGE, series_id=series_id)
    kept = {entry.challenge_id: entry for entry in entries_of(tx, target)}
    for entry in entries_of(tx, source):
        if rival := kept.get(entry.challenge_id):
            forget_entry(tx, max(entry, rival, key=lateness).id)


def mark_seen_boards(tx: Transaction, person_id: str) -> None:
    """After a merge, which may show that they knew a board before their try."""
    tx.run(_MARK_SEEN, player=person_id)


def remove_some_of(tx: Transaction, person_id: str) -> bool:
    """Whether there was any: a part of a series that they made, or else one of their entries."""
    if series_id := tx.value(_MADE, player=person_id):
        remove_series(tx, series_id)
    elif entry := tx.row(_ONE_ENTRY, player=person_id):
        note_change(tx, entry[1])
        forget_entry(tx, entry[0])
    return bool(series_id or entry)
